- resources: [ Instance ]
  closes: [ pre_delete:looker_instance, deletion_policy_default:DEFAULT ]
  resource:
    requests:
      delete:
        query:
          force: 'self.deletionPolicy == "FORCE" ? "True" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and FORCE deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, DEFAULT, FORCE ]
        default_value: DEFAULT
  pins:
    templates/terraform/pre_delete/looker_instance.go.tmpl: 25ee93a05b8f
