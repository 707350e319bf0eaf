- resources: [ DataTable ]
  closes: [ pre_delete:chronicle_data_table, deletion_policy_default:DEFAULT ]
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
    templates/terraform/pre_delete/chronicle_data_table.go.tmpl: f81bc771a7cc

- resources: [ Rule ]
  closes: [ pre_delete:chronicle_rule, deletion_policy_default:DEFAULT ]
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
    templates/terraform/pre_delete/chronicle_rule.go.tmpl: 79d2fd9fbdd7
