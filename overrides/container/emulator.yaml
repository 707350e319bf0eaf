# yaml-language-server: $schema=../../docs/schemas/emulator.schema.json
resources:
  Cluster:
    id_pattern: '^[a-z]([a-z0-9-]{0,38}[a-z0-9])?$'
    not_found: 'Not found: {{path}}.'
    already_exists: 'Already exists: {{path}}.'
    server_owned: [statusMessage, createTime, location]
    # GKE leaves this add-on out of its replies, although it is on.
    no_default: [addonsConfig.httpLoadBalancing]
    defaults:
      location: '{{location}}'
      zone: '{{location}}'
      endpoint: 203.0.113.10
      addonsConfig: {}
      addonsConfig.gcePersistentDiskCsiDriverConfig: { enabled: true }
      addonsConfig.kubernetesDashboard: { disabled: true }
      addonsConfig.networkPolicyConfig: { disabled: true }
    admit:
      file: hooks/emulator.ts
      function: admitCluster
      cases:
        - name: a minor version stands for a whole one
          input: { currentMasterVersion: '1.22' }
          expected: { currentMasterVersion: 1.22.17-gke.7500, status: PROVISIONING }
        - name: an update leaves the add-ons that it does not name
          input: { addonsConfig: { httpLoadBalancing: {} } }
          context: { action: update, previous: { addonsConfig: { cloudRunConfig: {} } } }
          expected: { addonsConfig: { httpLoadBalancing: {}, cloudRunConfig: {} } }
    settle:
      file: hooks/emulator.ts
      function: settleCluster
      cases:
        - name: the Cloud Run add-on fails after 1.22
          input: { currentMasterVersion: 1.25.8-gke.500, addonsConfig: { cloudRunConfig: {} } }
          error: Failed to create cluster
        - name: and installs on 1.22
          input: { currentMasterVersion: 1.22.17-gke.7500, addonsConfig: { cloudRunConfig: {} } }
          expected: { status: RUNNING }
    operation: { file: hooks/emulator.ts, function: describeOperation }
