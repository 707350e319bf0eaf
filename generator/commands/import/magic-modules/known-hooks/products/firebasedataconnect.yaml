- resources: [ Service ]
  closes: [ pre_delete:firebasedataconnect_service, deletion_policy_default:DEFAULT ]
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
    templates/terraform/pre_delete/firebasedataconnect_service.go.tmpl: 3f03e04ed971
