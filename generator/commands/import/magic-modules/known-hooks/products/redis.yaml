- closes: [ custom_flatten:redis_cluster_user_created_connections, custom_delete:redis_cluster_user_created_connections ]
  resource:
    delete_url: projects/{{project}}/locations/{{region}}/clusters/{{name}}?updateMask=clusterEndpoints
    delete_verb: PATCH
    requests:
      delete: { body: '{"async_cluster_endpoints_deletion_enabled": true}' }
      read:
        reply: >-
          !has(reply.clusterEndpoints) ? reply : reply.merge({"clusterEndpoints": reply.clusterEndpoints
            .filter(e, has(e.connections) && e.connections.exists(c, has(c.pscConnection)))
            .map(e, {"connections": e.connections.filter(c, has(c.pscConnection))})})
  pins:
    templates/terraform/custom_flatten/redis_cluster_user_created_connections.go.tmpl: 338c13483a0a
    templates/terraform/custom_delete/redis_cluster_user_created_connections.go.tmpl: 6a42ac85686f

- closes: [ custom_expand:redis_cluster_automated_backup_config, custom_flatten:redis_cluster_automated_backup_config, encoder:redis_cluster ]
  field:
    expand: 'self.merge({"automatedBackupMode": "ENABLED"})'
    flatten: 'has(self.automatedBackupMode) && self.automatedBackupMode == "DISABLED" ? null : self.without(["automatedBackupMode"])'
  pins:
    templates/terraform/custom_expand/redis_cluster_automated_backup_config.go.tmpl: f50f80d4c1bc
    templates/terraform/custom_flatten/redis_cluster_automated_backup_config.go.tmpl: df4f4389a467
    templates/terraform/encoders/redis_cluster.go.tmpl: a3ee4e62b669

- closes: [ custom_expand:redis_instance_authorized_network, diff_suppress_func:secondaryIpDiffSuppress, constants:redis_instance, custom_diff:~c96173 ]
  fields:
    authorizedNetwork: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/global/networks/{{network}}' }
    secondaryIpRange: { same_when: 'self.lowerAscii() == "auto" && oldSelf != ""' }
    redisVersion:
      replace_when: >-
        [self, oldSelf].all(v, v.matches(r"^REDIS_\d+_\d+$")) && double(self.substring(6).replace("_", ".")) < double(oldSelf.substring(6).replace("_", "."))
  pins:
    templates/terraform/custom_expand/redis_instance_authorized_network.tmpl: 764a68e88f00
    templates/terraform/constants/redis_instance.go.tmpl: 3f99fd4679df

- closes: [ decoder:redis_cluster ]
  resource:
    calls:
      - after: [ read ]
        when: self.transitEncryptionMode == "TRANSIT_ENCRYPTION_MODE_SERVER_AUTHENTICATION" && self.serverCaMode != "SERVER_CA_MODE_CUSTOMER_MANAGED_CAS_CA"
        url: projects/{{project}}/locations/{{region}}/clusters/{{name}}/certificateAuthority
        reply: 'reply.without(["name"])'
  pins:
    templates/terraform/decoders/redis_cluster.go.tmpl: 9ee879f2a0ca

- closes: [ extra_schema_entry:redis_instance, decoder:redis_instance ]
  resource:
    properties:
      - { name: authString, type: String, description: The password that clients give while authEnabled is true., output: true, sensitive: true }
    calls: [ { after: [ read ], when: self.authEnabled, url: 'projects/{{project}}/locations/{{region}}/instances/{{name}}/authString' } ]
  pins:
    templates/terraform/extra_schema_entry/redis_instance.tmpl: 566392d33d20
    templates/terraform/decoders/redis_instance.go.tmpl: 33a35654583f

- closes: [ encoder:redis_location_id_for_fallback_zone ]
  lacks:
    missing: Without a region, the instance goes into the region of its locationId. Ours takes the provider's.
    next_step: Give the region wherever it is not the provider's, and delete `exclude`.
  pins:
    templates/terraform/encoders/redis_location_id_for_fallback_zone.go.tmpl: 44e08ff8e6b6
