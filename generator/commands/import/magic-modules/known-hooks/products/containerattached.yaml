- resources: [ Cluster ]
  closes: [ pre_delete:container_attached_deletion_policy ]
  resource:
    requests:
      delete:
        query:
          ignore_errors: 'self.deletionPolicy == "DELETE_IGNORE_ERRORS" ? "true" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and DELETE_IGNORE_ERRORS deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, DELETE_IGNORE_ERRORS ]
        default_value: DELETE
  pins:
    templates/terraform/pre_delete/container_attached_deletion_policy.go.tmpl: 31bb76f07e34

- closes:
    - custom_expand:containerattached_cluster_empty_logging
    - diff_suppress_func:suppressAttachedClustersLoggingConfigDiff
    - custom_expand:containerattached_cluster_authorization_user
    - custom_flatten:containerattached_cluster_authorization_user
    - constants:containerattached_cluster_diff
    - pre_update:containerattached_update
  differs: A change to the administrators names both users and groups in the mask. They are sent in the API's own camelCase.
  resource:
    requests:
      create: { body: '{"loggingConfig": {}}.merge(body)' }
  fields:
    loggingConfig:
      default_from_api: true
      same_when: '!has(self.componentConfig.enableComponents)'
      update_mask_fields: [ logging_config.component_config.enable_components ]
    authorization: { update_mask_fields: [ authorization.admin_users, authorization.admin_groups ] }
    authorization.adminUsers: { item_type: { expand: '{"username": self}', flatten: self.username } }
    authorization.adminGroups: { item_type: { expand: '{"group": self}', flatten: self.group } }
    monitoringConfig: { update_mask_fields: [ monitoring_config.managed_prometheus_config.enabled ] }
    binaryAuthorization: { update_mask_fields: [ binary_authorization.evaluation_mode ] }
    proxyConfig: { update_mask_fields: [ proxy_config.kubernetes_secret.name, proxy_config.kubernetes_secret.namespace ] }
    securityPostureConfig: { update_mask_fields: [ security_posture_config.vulnerability_mode ] }
  pins:
    templates/terraform/custom_expand/containerattached_cluster_empty_logging.go.tmpl: 4e3f55e9955e
    templates/terraform/constants/containerattached_cluster_diff.go.tmpl: 558bce184872
    templates/terraform/custom_expand/containerattached_cluster_authorization_user.go.tmpl: 4b5edd9d43e6
    templates/terraform/custom_flatten/containerattached_cluster_authorization_user.go.tmpl: 3f344bab90a8
    templates/terraform/pre_update/containerattached_update.go.tmpl: 20bfa77558ed
