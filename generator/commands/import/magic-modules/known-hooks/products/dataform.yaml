- resources: [ Repository ]
  closes: [ pre_delete:dataform_repository ]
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
        default_value: DELETE
  pins:
    templates/terraform/pre_delete/dataform_repository.go.tmpl: b59121778dd7
