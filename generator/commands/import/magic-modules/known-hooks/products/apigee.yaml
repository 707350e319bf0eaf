- closes_any:
    - custom_import:apigee_addons
    - custom_import:apigee_api_product
    - custom_import:apigee_app_group
    - custom_import:apigee_data_collector
    - custom_import:apigee_datastore
    - custom_import:apigee_developer
    - custom_import:apigee_dns_zone
    - custom_import:apigee_endpoint_attachment
    - custom_import:apigee_environment_keystore
    - custom_import:apigee_environment_reference
    - custom_import:apigee_environment_group
    - custom_import:apigee_environment_group_attachment
    - custom_import:apigee_environment
    - custom_import:apigee_env_addons
    - custom_import:apigee_environment_keyvaluemaps
    - custom_import:apigee_environment_keyvaluemaps_entries
    - custom_import:apigee_instance
    - custom_import:apigee_instance_attachment
    - custom_import:apigee_env_keystore_alias_self_signed_cert
    - custom_import:apigee_nat_address
    - custom_import:apigee_security_feedback
    - custom_import:apigee_security_monitoring_condition
    - custom_import:apigee_security_profile_v2
    - custom_import:apigee_space
    - custom_import:apigee_target_server
  does: Each reads an id whose parent holds slashes, as the resource's import formats do.
  pins:
    templates/terraform/custom_import/apigee_addons.go.tmpl: 3c85bdd7b1c1
    templates/terraform/custom_import/apigee_api_product.go.tmpl: ff7eb64a683e
    templates/terraform/custom_import/apigee_app_group.go.tmpl: 2340b8ddfe10
    templates/terraform/custom_import/apigee_data_collector.go.tmpl: 627f3ac36226
    templates/terraform/custom_import/apigee_datastore.go.tmpl: 60c0484c07c3
    templates/terraform/custom_import/apigee_developer.go.tmpl: 3cc162bb5b37
    templates/terraform/custom_import/apigee_dns_zone.go.tmpl: d8a87105f574
    templates/terraform/custom_import/apigee_endpoint_attachment.go.tmpl: 6d8cbe75d93c
    templates/terraform/custom_import/apigee_environment_keystore.go.tmpl: 2310e1652b32
    templates/terraform/custom_import/apigee_environment_reference.go.tmpl: ec99c219eb86
    templates/terraform/custom_import/apigee_environment_group.go.tmpl: 7caaec5e11cf
    templates/terraform/custom_import/apigee_environment_group_attachment.go.tmpl: 339f9d73cbbc
    templates/terraform/custom_import/apigee_environment.go.tmpl: 6995a0851b7d
    templates/terraform/custom_import/apigee_env_addons.go.tmpl: a48397f4b320
    templates/terraform/custom_import/apigee_environment_keyvaluemaps.go.tmpl: 5840ef7b8b57
    templates/terraform/custom_import/apigee_environment_keyvaluemaps_entries.go.tmpl: a7cbbaf185d9
    templates/terraform/custom_import/apigee_instance.go.tmpl: c74a4ee6b823
    templates/terraform/custom_import/apigee_instance_attachment.go.tmpl: 64f5a2106a09
    templates/terraform/custom_import/apigee_env_keystore_alias_self_signed_cert.go.tmpl: a86e8cca5802
    templates/terraform/custom_import/apigee_nat_address.go.tmpl: 56938a3f9b83
    templates/terraform/custom_import/apigee_security_feedback.go.tmpl: f8bb4e2cff4c
    templates/terraform/custom_import/apigee_security_monitoring_condition.go.tmpl: 294fed02752a
    templates/terraform/custom_import/apigee_security_profile_v2.go.tmpl: 88a74c8aaa1e
    templates/terraform/custom_import/apigee_space.go.tmpl: 4ebf3271fefe
    templates/terraform/custom_import/apigee_target_server.go.tmpl: b26cd298f6e7

- closes: [ custom_flatten:apigee_api_product_scopes ]
  field: { same_when: self.sort() == oldSelf.sort() }
  pins:
    templates/terraform/custom_flatten/apigee_api_product_scopes.go.tmpl: 5075273fdf0f

- closes: [ decoder:apigee_datastore ]
  fields:
    name: { read_name: self, name_format: short }
  pins:
    templates/terraform/decoders/apigee_datastore.go.tmpl: 6f000d356381

- closes: [ decoder:apigee_developer_app, post_create:apigee_developer_app_credentials, custom_update:apigee_developer_app ]
  lacks:
    missing: Products, scopes and a chosen key belong to the app's credentials, which are changed one request at a time.
    next_step: Make apiProducts and scopes `immutable` and `ignore_read`, and delete consumerKey and consumerSecret.
  pins:
    templates/terraform/decoders/apigee_developer_app.go.tmpl: 177d705eb511
    templates/terraform/post_create/apigee_developer_app_credentials.go.tmpl: 9de0ae353e91
    templates/terraform/custom_update/apigee_developer_app.go.tmpl: 3b04e1c71236
    templates/terraform/constants/apigee_developer_app.go.tmpl: 8c1c838c1e92

- closes: [ decoder:apigee_env_addons ]
  fields:
    analyticsEnabled: { read_name: analyticsConfig.enabled }
  pins:
    templates/terraform/decoders/apigee_env_addons.go.tmpl: 9e6e2d39faa7

- closes: [ decoder:apigee_environment_keyvaluemaps, custom_create:apigee_environment_keyvaluemaps ]
  does: The create is the usual one. A read lists the entries, and so does not give the name.
  resource: { id_format: '{{%envId}}/keyvaluemaps/{{name}}' }
  fields:
    name: { ignore_read: true }
  pins:
    templates/terraform/decoders/apigee_environment_keyvaluemaps.go.tmpl: 9b26d60beb83
    templates/terraform/custom_create/apigee_environment_keyvaluemaps.go.tmpl: e6f8b9547f95

- closes: [ diff_suppress_func:projectListDiffSuppress, constants:apigee_instance ]
  does: The server reports projects in another form and order, so only the length of the list is compared.
  field: { same_when: self.size() == oldSelf.size() }
  pins:
    templates/terraform/constants/apigee_instance.go.tmpl: d60081436ef6

- closes: [ error_retry_predicates:transport_tpg.IsApigeeRetryableError ]
  resource:
    retry_on: [ { status: 400, message: the resource is locked by another operation, until_timeout: true } ]
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes:
    - encoder:apigee_nat_address
    - decoder:apigee_nat_address
    - constants:apigee_nat_address
    - post_create:apigee_nat_address
    - custom_update:apigee_nat_address
  differs: The value of activate is not read back. The output state shows whether the address is active.
  fields:
    activate: null
  resource:
    immutable: true
    virtual_fields: [ { name: activate, type: Boolean, default_value: false, description: Whether to activate the address once it is reserved. } ]
    ready: { status_field: state, ready_values: [ RESERVED, ACTIVE ] }
    rules: [ { name: stays_active, assert: self.activate || !oldSelf.activate, message: An address cannot be deactivated. Delete it instead. } ]
    calls:
      - after: [ create, update ]
        when: self.activate && self.state != "ACTIVE"
        url: '{{%instanceId}}/natAddresses/{{name}}:activate'
        async: true
  pins:
    templates/terraform/encoders/apigee_nat_address.go.tmpl: cf36efd61267
    templates/terraform/decoders/apigee_nat_address.go.tmpl: 6be3e6f0ef8d
    templates/terraform/constants/apigee_nat_address.go.tmpl: 739bba1d53a8
    templates/terraform/post_create/apigee_nat_address.go.tmpl: cd4a1a5adb7a
    third_party/terraform/services/apigee/apigee_utils.go: 0f54ac487ef2
    templates/terraform/custom_update/apigee_nat_address.go.tmpl: a9d1d390cd97

- closes: [ custom_flatten:apigee_organization_property, encoder:apigee_organization, custom_import:apigee_organization ]
  differs: An import leaves the project's id empty, and the next apply only records it.
  fields:
    properties.property: { list_key: name }
  resource:
    requests:
      create: &named { body: 'body.merge({"name": self.projectId})' }
      update: *named
  pins:
    templates/terraform/custom_flatten/apigee_organization_property.go.tmpl: 51226a575b9b
    templates/terraform/encoders/apigee_organization.go.tmpl: f78fd537da26
    templates/terraform/custom_import/apigee_organization.go.tmpl: 85acd5c62011

- closes: [ custom_update:apigee_security_action ]
  lacks:
    missing: A change of state is a call to :enable or :disable, and not part of the update.
    next_step: Set `update_mask`, and replace state by a Boolean with a `toggle`.
  pins:
    templates/terraform/custom_update/apigee_security_action.go.tmpl: 867fe439c230
    templates/terraform/constants/apigee_security_action.go.tmpl: 76f893195c41
