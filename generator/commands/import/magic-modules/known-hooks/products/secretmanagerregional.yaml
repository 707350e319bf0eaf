- closes: [ pre_update:secret_manager_regional_secret ]
  does: It leaves an unchanged expireTime out of an update, which with a mask holds only what has changed.
  pins:
    templates/terraform/pre_update/secret_manager_regional_secret.go.tmpl: 051d8c2afdb0

- resources: [ RegionalSecretVersion ]
  closes:
    - custom_flatten:regional_secret_version_version
    - custom_expand:regional_secret_version_enable
    - custom_flatten:secret_version_enable
    - custom_flatten:regional_secret_version_access
    - custom_expand:secret_version_secret_data
    - pre_create:secret_manager_regional_secret_version
    - post_create:regional_secret_version
    - pre_read:secret_manager_regional_secret_version
    - custom_update:regional_secret_version
    - pre_delete:regional_secret_version_deletion_policy
    - custom_import:regional_secret_version
    - constants:regional_secret_version
  differs: The secret itself, which cannot change, is never read back, so an import does not put it in state.
  resource:
    base_url: '{{%secret}}/versions'
    self_link: '{{%secret}}/versions/{{version}}'
    delete_url: '{{%secret}}/versions/{{version}}:destroy'
    exclude_list: null
    immutable: true
    properties:
      - { name: ownLocation, type: String, description: The location that holds it., output: true, read_name: name, flatten: 'self.split("/")[3]' }
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the version, and DISABLE disables it instead of destroying it.
        enum_values: [ DELETE, PREVENT, ABANDON, DISABLE ]
        default_value: DELETE
    requests:
      create:
        body: 'self.is_secret_data_base64 ? body : {"payload": {"data": body.payload.data.toBase64()}}'
      delete:
        url: 'self.deletionPolicy == "DISABLE" ? self.name + ":disable" : ""'
    calls: [ { after: [ create ], when: '!self.enabled', url: &disable '{{%secret}}/versions/{{version}}:disable' } ]
  fields:
    location: null
    secret_data: { ignore_read: true }
    version: { read_name: name, name_format: short }
    enabled:
      api_name: null
      toggle: { field: state, true_when: [ ENABLED ], true_url: '{{%secret}}/versions/{{version}}:enable', false_url: *disable }
  # Under the name of the host's variable, the output would be taken for a part of the id.
  terraform: { properties: { ownLocation: { name: location } } }
  pins:
    templates/terraform/custom_flatten/regional_secret_version_version.go.tmpl: 1a4094b0a5b4
    templates/terraform/custom_expand/regional_secret_version_enable.go.tmpl: c7d1a33f0492
    templates/terraform/custom_flatten/secret_version_enable.go.tmpl: c509b826b27f
    templates/terraform/custom_flatten/regional_secret_version_access.go.tmpl: 5e421d1d0a48
    templates/terraform/custom_expand/secret_version_secret_data.go.tmpl: 602ac121cf7f
    templates/terraform/pre_create/secret_manager_regional_secret_version.go.tmpl: 461c43b52b3f
    templates/terraform/post_create/regional_secret_version.go.tmpl: 9dac4e96882b
    templates/terraform/constants/regional_secret_version.go.tmpl: 0b7742619848
    templates/terraform/pre_read/secret_manager_regional_secret_version.go.tmpl: 507c1efb8c0a
    templates/terraform/custom_update/regional_secret_version.go.tmpl: d8fbfc1dfc92
    templates/terraform/pre_delete/regional_secret_version_deletion_policy.go.tmpl: 8a20645348b3
    templates/terraform/custom_import/regional_secret_version.go.tmpl: 9d035e53f45c
