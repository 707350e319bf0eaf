- closes: [ error_retry_predicates:transport_tpg.FirestoreField409RetryUnderlyingDataChanged ]
  resource:
    retry_on:
      - { status: 409, message: underlying data changed, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ pre_delete:firestore_database ]
  differs: The API, and not the provider, refuses to delete a database while deleteProtectionState is enabled.
  pins:
    templates/terraform/pre_delete/firestore_database.go.tmpl: 5caffd35e7b1

- closes: [ decoder:firestore_document, custom_import:firestore_document ]
  resource:
    base_url: projects/{{project}}/databases/{{database}}/documents/{{%collection}}
    create_url: projects/{{project}}/databases/{{database}}/documents/{{%collection}}?documentId={{documentId}}
    self_link: projects/{{project}}/databases/{{database}}/documents/{{%collection}}/{{documentId}}
  fields:
    path: { read_name: name, flatten: 'self.split("/", 6)[5]' }
  pins:
    templates/terraform/decoders/firestore_document.go.tmpl: d8d6f8f22694
    templates/terraform/custom_import/firestore_document.go.tmpl: cf8879a47536

- resources: [ Field ]
  closes:
    - custom_expand:firestore_field_index_config
    - custom_flatten:firestore_field_index_config
    - custom_expand:firestore_field_ttl_config
    - custom_create:firestore_field
    - custom_update:firestore_field
    - encoder:firestore_field
    - custom_delete:firestore_field_delete
    - custom_import:firestore_field
  lacks:
    missing: With skip_wait, a write does not wait for the index to be built. Ours always waits.
    next_step: Delete `exclude`, and allow for the build in `timeouts`.
  resource:
    self_link: projects/{{project}}/databases/{{database}}/collectionGroups/{{collection}}/fields/{{field}}
    create_url: null
    delete_verb: PATCH
    requests:
      delete:
        query: { updateMask: 'self.field == "*" ? "indexConfig" : "indexConfig,ttlConfig"' }
  fields:
    ttlConfig: { send_empty_value: null, allow_empty_object: true }
    indexConfig:
      send_empty_value: null
      allow_empty_object: true
      expand: >-
        !has(self.indexes) ? {} : {"indexes": self.indexes.map(i, {
          "queryScope": i.queryScope,
          "fields": [{}.merge({"order": has(i.order) ? i.order : null, "arrayConfig": has(i.arrayConfig) ? i.arrayConfig : null})]})}
      flatten: >-
        has(self.usesAncestorConfig) && self.usesAncestorConfig ? null : {"indexes": (has(self.indexes) ? self.indexes : []).map(i,
          i.fields[0].without(["fieldPath"]).merge({"queryScope": has(i.queryScope) ? i.queryScope : null}))}
  pins:
    templates/terraform/custom_expand/firestore_field_index_config.go.tmpl: 0f97af4f2dad
    templates/terraform/custom_flatten/firestore_field_index_config.go.tmpl: 98b8e4f350e9
    templates/terraform/custom_expand/firestore_field_ttl_config.go.tmpl: 21a8e5872976
    templates/terraform/custom_create/firestore_field.go.tmpl: df973df62e20
    templates/terraform/custom_update/firestore_field.go.tmpl: ba8476062689
    templates/terraform/encoders/firestore_field.go.tmpl: 3b8b52d6be76
    templates/terraform/custom_delete/firestore_field_delete.go.tmpl: 24827de2913e
    templates/terraform/custom_import/firestore_field.go.tmpl: 0b12771c511f

- resources: [ Index ]
  closes:
    - diff_suppress_func:firestoreIFieldsDiffSuppress
    - custom_flatten:firestore_index_geospec
    - constants:firestore_index
    - encoder:index
    - custom_create:firestore_index
    - error_retry_predicates:transport_tpg.FirestoreIndex409Retry
  lacks:
    missing: With skip_wait, a write does not wait for the index to be built. Ours always waits.
    next_step: Delete `exclude`, and allow for the build in `timeouts`.
  resource:
    retry_on:
      - { status: 409, message: cross-transaction contention, until_timeout: true }
      - { status: 409, message: underlying data changed, until_timeout: true }
  fields:
    database: { url_param_only: true, ignore_read: null }
    collection: { url_param_only: true, ignore_read: null }
    fields: { server_added: [ { item: { fieldPath: __name__ } } ] }
    fields.searchConfig.geoSpec: { send_empty_value: null, allow_empty_object: true }
  pins:
    templates/terraform/constants/firestore_index.go.tmpl: 7bb5274fb210
    templates/terraform/custom_flatten/firestore_index_geospec.go.tmpl: 9fee0e4275f9
    templates/terraform/encoders/index.go.tmpl: f93f4c8a19a0
    templates/terraform/custom_create/firestore_index.go.tmpl: f04c26f190c6
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ error_retry_predicates:transport_tpg.FirestoreUserCreds409Retry ]
  resource:
    retry_on: [ { status: 409, when: '!("ALREADY_EXISTS" in self.reasons)', until_timeout: true } ]
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ post_create:firestore_user_creds ]
  lacks:
    missing: Only the create's reply holds the password, which must then stay in state.
    next_step: Delete securePassword and `exclude`, and reset the password outside your configuration.
  pins:
    templates/terraform/post_create/firestore_user_creds.go.tmpl: a36ea59f8687
