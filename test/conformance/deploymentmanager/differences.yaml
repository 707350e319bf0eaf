# Imported resources whose made-up example does not expand to the body that the core sends.
# Each has the keys that differ, or the start of an error. The test fails when an entry stops being true.
- reason: The template sends an optional object that is written empty. The core leaves it out.
  resources:
    agentidentity.AuthProvider: authProviderTypeParams
    gkeonprem.VmwareAdminCluster: networkConfig

- reason: The example does not match the field's pattern, so the schema is right to refuse it.
  resources:
    apigee.DataCollector: 'refused: dataCollectorId'
    storage.Folder: 'refused: name'
    storage.ManagedFolder: 'refused: name'

- reason: The create URL needs a value that the example lacks, so the core has no request to compare.
  resources:
    chronicle.DashboardChart: nativeDashboard has no value
    logging.LinkedDataset: parent is not set
    logging.LogScope: parent is not set
    logging.LogView: parent is not set
