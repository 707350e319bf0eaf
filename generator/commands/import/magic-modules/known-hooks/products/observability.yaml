- closes_any: [ pre_create:observability_folder_settings, pre_create:observability_organization_settings, pre_create:observability_project_settings ]
  resource:
    requests:
      create:
        query: { updateMask: '((has(self.defaultStorageLocation) ? ["defaultStorageLocation"] : []) + (has(self.kmsKeyName) ? ["kmsKeyName"] : [])).join(",")' }
  pins:
    templates/terraform/pre_create/observability_folder_settings.go.tmpl: 2576b2990624
    templates/terraform/pre_create/observability_organization_settings.go.tmpl: 2576b2990624
    templates/terraform/pre_create/observability_project_settings.go.tmpl: dd7d4b3fdabc
