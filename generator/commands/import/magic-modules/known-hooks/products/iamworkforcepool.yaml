- closes: [ validation:ValidateWorkforcePoolId, constants:iam_workforce_pool ]
  field:
    validation: { regex: '^[a-z][a-z0-9-]{4,61}[a-z0-9]$' }
  resource:
    rules: [ { name: reserved_id, assert: '!self.workforcePoolId.startsWith("gcp-")', message: &reserved Ids that start with gcp- are reserved. } ]
  pins:
    templates/terraform/constants/iam_workforce_pool.go.tmpl: 316a0bb4702f

- closes: [ validation:ValidateWorkforcePoolProviderKeyId, constants:iam_workforce_pool_provider_key ]
  field: &short
    validation: { regex: '^[a-z0-9-]{4,32}$' }
  resource:
    rules: [ { name: reserved_id, assert: '!self.keyId.startsWith("gcp-")', message: *reserved } ]
  pins:
    templates/terraform/constants/iam_workforce_pool_provider_key.go.tmpl: 3abc9efdd0d4

- closes: [ validation:ValidateWorkforcePoolProviderId ]
  field: *short
  resource:
    rules: [ { name: reserved_id, assert: '!self.providerId.startsWith("gcp-")', message: *reserved } ]
  pins:
    templates/terraform/constants/iam_workforce_pool_provider.go.tmpl: b7b5853fe9f4

- closes:
    - custom_flatten:iam_workforce_pool_provider_oidc_client_secret_value
    - custom_flatten:iam_workforce_pool_provider_extra_attributes_oauth2_config_client_secret_value
    - custom_flatten:iam_workforce_pool_provider_extended_attributes_oauth2_config_client_secret_value
    - post_create:iam_workforce_pool_provider
    - post_update:iam_workforce_pool_provider
    - constants:iam_workforce_pool_provider
  differs: A client secret that someone else changes shows as a new thumbprint, but plans no update.
  fields:
    oidc.clientSecret.value.plainText: { ignore_read: true }
    extraAttributesOauth2Client.clientSecret.value.plainText: { ignore_read: true }
    extendedAttributesOauth2Client.clientSecret.value.plainText: { ignore_read: true }
  pins:
    templates/terraform/custom_flatten/iam_workforce_pool_provider_oidc_client_secret_value.go.tmpl: 11f36263f3d5
    templates/terraform/custom_flatten/iam_workforce_pool_provider_extra_attributes_oauth2_config_client_secret_value.go.tmpl: 96ae587c0347
    templates/terraform/custom_flatten/iam_workforce_pool_provider_extended_attributes_oauth2_config_client_secret_value.go.tmpl: dfbe99908d78
    templates/terraform/post_create/iam_workforce_pool_provider.go.tmpl: b3b39b7b0d20
    templates/terraform/post_update/iam_workforce_pool_provider.go.tmpl: 868a65c70a34
    templates/terraform/constants/iam_workforce_pool_provider.go.tmpl: b7b5853fe9f4

- closes: [ post_create:iam_workforce_pool_provider_scim_token ]
  lacks:
    missing: Only the create's reply holds the token, which must then stay in state.
    next_step: Create the token outside your configuration. No key keeps an output that reads lack yet.
  pins:
    templates/terraform/post_create/iam_workforce_pool_provider_scim_token.go.tmpl: 1e4115895b8e
