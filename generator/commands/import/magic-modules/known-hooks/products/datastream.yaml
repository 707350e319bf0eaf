- resources: [ PrivateConnection ]
  closes: [ pre_delete:private_connection, deletion_policy_default:FORCE ]
  resource:
    requests:
      delete:
        query:
          force: 'self.deletionPolicy == "FORCE" ? "true" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and FORCE deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, FORCE ]
        default_value: FORCE
  pins:
    templates/terraform/pre_delete/private_connection.go.tmpl: 3c32a997df0d
