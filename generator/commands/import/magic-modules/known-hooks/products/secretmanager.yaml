- resources: [ Secret ]
  closes: [ constants:secret_manager_secret, pre_update:secret_manager_secret, custom_diff:secretManagerSecretAutoCustomizeDiff ]
  does: The keys of a replication change in place, but not its kind or places. An update holds only what has changed, so never both ttl and expireTime.
  fields:
    replication:
      immutable: null
      replace_when: self.userManaged.replicas.map(r, r.location) != oldSelf.userManaged.replicas.map(r, r.location)
    replication.auto: { immutable: null }
    replication.userManaged: { immutable: null }
    replication.userManaged.replicas: { immutable: null }
  pins:
    templates/terraform/constants/secret_manager_secret.go.tmpl: 964a03eb5aab
    templates/terraform/pre_update/secret_manager_secret.go.tmpl: c6a430f42ee4

- resources: [ SecretVersion ]
  closes:
    - state_upgraders
    - custom_expand:secret_version_enable
    - custom_flatten:secret_version_enable
    - custom_flatten:secret_version_version
    - custom_expand:secret_version_access
    - custom_flatten:secret_version_access
    - pre_create:secret_manager_secret_version
    - post_create:secret_version
    - pre_read:secret_version_is_secret_data_base64
    - custom_update:secret_version
    - pre_delete:secret_version_deletion_policy
    - custom_import:secret_version
    - constants:secret_version
  differs: The secret itself, which cannot change, is never read back, so an import does not put it in state.
  resource:
    base_url: projects/{{project}}/secrets/{{secret}}/versions
    self_link: projects/{{project}}/secrets/{{secret}}/versions/{{version}}
    create_url: projects/{{project}}/secrets/{{secret}}:addVersion
    delete_url: projects/{{project}}/secrets/{{secret}}/versions/{{version}}:destroy
    exclude_list: null
    immutable: true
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
    calls: [ { after: [ create ], when: '!self.enabled', url: &disable 'projects/{{project}}/secrets/{{secret}}/versions/{{version}}:disable' } ]
  fields:
    secretData: { ignore_read: true }
    version: { read_name: name, name_format: short }
    enabled:
      api_name: null
      toggle: { field: state, true_when: [ ENABLED ], true_url: 'projects/{{project}}/secrets/{{secret}}/versions/{{version}}:enable', false_url: *disable }
  pins:
    templates/terraform/custom_expand/secret_version_enable.go.tmpl: c7d1a33f0492
    templates/terraform/custom_flatten/secret_version_enable.go.tmpl: c509b826b27f
    templates/terraform/custom_flatten/secret_version_version.go.tmpl: c931fe512378
    templates/terraform/custom_expand/secret_version_access.go.tmpl: 03022a6ac590
    templates/terraform/custom_flatten/secret_version_access.go.tmpl: 5f5875a4a006
    templates/terraform/pre_create/secret_manager_secret_version.go.tmpl: 7e92b07d9624
    templates/terraform/post_create/secret_version.go.tmpl: 482e9445330f
    templates/terraform/constants/secret_version.go.tmpl: 4ef8dc615f4e
    templates/terraform/pre_read/secret_version_is_secret_data_base64.go.tmpl: c3e481fede78
    templates/terraform/custom_update/secret_version.go.tmpl: fcdf2b73f507
    templates/terraform/pre_delete/secret_version_deletion_policy.go.tmpl: 9283fbb4c4a7
    templates/terraform/custom_import/secret_version.go.tmpl: f3e57d4d95ee
