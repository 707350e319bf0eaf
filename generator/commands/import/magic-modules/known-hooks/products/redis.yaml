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
