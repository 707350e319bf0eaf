- closes:
    - custom_flatten:memorystore_instance_desired_user_created_connections_desired_endpoints
    - custom_delete:memorystore_instance_desired_user_created_endpoints
  resource:
    delete_url: projects/{{project}}/locations/{{region}}/instances/{{name}}?updateMask=endpoints
    delete_verb: PATCH
    requests:
      delete: { body: '{"async_instance_endpoints_deletion_enabled": true}' }
      read:
        reply: >-
          !has(reply.endpoints) ? reply : reply.merge({"endpoints": reply.endpoints
            .filter(e, has(e.connections) && e.connections.exists(c, has(c.pscConnection)))
            .map(e, {"connections": e.connections.filter(c, has(c.pscConnection))})})
  pins:
    templates/terraform/custom_flatten/memorystore_instance_desired_user_created_connections_desired_endpoints.go.tmpl: 3c90469a8b31
    templates/terraform/custom_delete/memorystore_instance_desired_user_created_endpoints.go.tmpl: e23426a18f67

- resources: [ Instance ]
  closes:
    - custom_expand:memorystore_instance_automated_backup_config
    - custom_flatten:memorystore_instance_automated_backup_config
    - diff_suppress_func:memorystoreInstancedDesiredAutoConnectionsDiffSuppress
    - encoder:memorystore_instance
    - decoder:memorystore_instance
    - constants:memorystore_instance
  differs: The desired endpoints and connections are not read back, so an import does not show them.
  fields:
    automatedBackupConfig:
      expand: 'self.merge({"automatedBackupMode": "ENABLED"})'
      flatten: 'has(self.automatedBackupMode) && self.automatedBackupMode == "DISABLED" ? null : self.without(["automatedBackupMode"])'
  resource:
    requests:
      create:
        body: >-
          {"automatedBackupConfig": {"automatedBackupMode": "DISABLED"}}.merge(body).merge({
            "endpoints": !has(self.desired_auto_created_endpoints) ? null : [{"connections":
              self.desired_auto_created_endpoints.map(e, {"pscAutoConnection": {"projectId": e.project_id, "network": e.network}})}],
            "pscAutoConnections": !has(self.desired_psc_auto_connections) ? null :
              self.desired_psc_auto_connections.map(c, {"projectId": c.project_id, "network": c.network})})
      update:
        body: '{"automatedBackupConfig": {"automatedBackupMode": "DISABLED"}}.merge(body)'
    calls:
      - after: [ read ]
        when: self.transitEncryptionMode == "SERVER_AUTHENTICATION" && self.serverCaMode != "CUSTOMER_MANAGED_CAS_CA"
        url: projects/{{project}}/locations/{{location}}/instances/{{instanceId}}/certificateAuthority
        reply: 'reply.without(["name"])'
  pins:
    templates/terraform/custom_expand/memorystore_instance_automated_backup_config.go.tmpl: f5701c4027ba
    templates/terraform/custom_flatten/memorystore_instance_automated_backup_config.go.tmpl: 57f9b01e9ffc
    templates/terraform/constants/memorystore_instance.go.tmpl: 5ecc0294f394
    templates/terraform/encoders/memorystore_instance.go.tmpl: 667d02b5ab86
    templates/terraform/decoders/memorystore_instance.go.tmpl: 7bb19b299961
