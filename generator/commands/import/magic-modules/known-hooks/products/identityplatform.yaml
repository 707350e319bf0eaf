- closes:
    - custom_flatten:identity_platform_config_email
    - custom_flatten:identity_platform_config_phone_number
    - custom_flatten:identity_platform_config_anonymous
    - custom_flatten:identity_platform_config_forward_inbound_credentials
    - custom_flatten:identity_platform_config_client_permissions
    - custom_flatten:identity_platform_config_multi_tenant
    - custom_flatten:identity_platform_config_logging
  does: An absent flag reads as false, as it does in every runtime.
  pins:
    templates/terraform/custom_flatten/identity_platform_config_email.go.tmpl: d741159b88dc
    templates/terraform/custom_flatten/identity_platform_config_phone_number.go.tmpl: d1a0795669c6
    templates/terraform/custom_flatten/identity_platform_config_anonymous.go.tmpl: 9a40ee5931ab
    templates/terraform/custom_flatten/identity_platform_config_forward_inbound_credentials.go.tmpl: a29c7b668531
    templates/terraform/custom_flatten/identity_platform_config_client_permissions.go.tmpl: 94b2d44389e8
    templates/terraform/custom_flatten/identity_platform_config_multi_tenant.go.tmpl: 3e726eb18db2
    templates/terraform/custom_flatten/identity_platform_config_logging.go.tmpl: 9a40ee5931ab

- closes: [ custom_create:identity_platform_config ]
  does: The create only switches the service on, and an update then sends the settings.
  fields:
    autodeleteAnonymousUsers: &later { update_only: true }
    signIn: *later
    blockingFunctions: *later
    quota: *later
    authorizedDomains: *later
    smsRegionConfig: *later
    client: *later
    mfa: *later
    multiTenant: *later
    monitoring: *later
  pins:
    templates/terraform/custom_create/identity_platform_config.go.tmpl: d71b0afb83ca
