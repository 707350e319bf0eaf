- resources: [ Volume ]
  closes: [ pre_delete:netapp_volume_force_delete, deletion_policy_default:DEFAULT ]
  resource:
    requests:
      delete:
        query:
          force: 'self.deletionPolicy == "FORCE" ? "true" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and FORCE deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, DEFAULT, FORCE ]
        default_value: DEFAULT
  pins:
    templates/terraform/pre_delete/netapp_volume_force_delete.go.tmpl: 7fa198ab90f5
