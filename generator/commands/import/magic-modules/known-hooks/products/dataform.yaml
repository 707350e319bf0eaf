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

- closes: [ post_create:dataform_folder ]
  does: It takes the id from the reply's name, as every runtime does.
  pins:
    templates/terraform/post_create/dataform_folder.tmpl: 1e46b56e493d
