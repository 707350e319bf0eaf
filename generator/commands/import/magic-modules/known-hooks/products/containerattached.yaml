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
