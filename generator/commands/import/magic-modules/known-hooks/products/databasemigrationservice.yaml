- closes:
    - custom_flatten:database_migration_service_connection_profile_mysql_password
    - custom_flatten:database_migration_service_connection_profile_mysql_ssl_client_key
    - custom_flatten:database_migration_service_connection_profile_mysql_ssl_client_certificate
    - custom_flatten:database_migration_service_connection_profile_mysql_ssl_ca_certificate
    - custom_flatten:database_migration_service_connection_profile_postgresql_password
    - custom_flatten:database_migration_service_connection_profile_postgresql_ssl_client_key
    - custom_flatten:database_migration_service_connection_profile_postgresql_ssl_client_certificate
    - custom_flatten:database_migration_service_connection_profile_postgresql_ssl_ca_certificate
    - custom_flatten:database_migration_service_connection_profile_oracle_password
    - custom_flatten:database_migration_service_connection_profile_oracle_ssl_client_key
    - custom_flatten:database_migration_service_connection_profile_oracle_ssl_client_certificate
    - custom_flatten:database_migration_service_connection_profile_oracle_ssl_ca_certificate
    - custom_flatten:database_migration_service_connection_profile_oracle_forward_ssh_password
    - custom_flatten:database_migration_service_connection_profile_oracle_forward_ssh_private_key
    - custom_flatten:database_migration_service_connection_profile_cloudsql_settings_root_password
    - custom_flatten:database_migration_service_connection_profile_alloydb_settings_initial_user_password
  field: { ignore_read: true }
  pins:
    templates/terraform/custom_flatten/database_migration_service_connection_profile_mysql_password.go.tmpl: 75aba18a004e
    templates/terraform/custom_flatten/database_migration_service_connection_profile_mysql_ssl_client_key.go.tmpl: 1c6b685efadd
    templates/terraform/custom_flatten/database_migration_service_connection_profile_mysql_ssl_client_certificate.go.tmpl: c8beca627468
    templates/terraform/custom_flatten/database_migration_service_connection_profile_mysql_ssl_ca_certificate.go.tmpl: 0ef049a27ca0
    templates/terraform/custom_flatten/database_migration_service_connection_profile_postgresql_password.go.tmpl: 2f3dcad89372
    templates/terraform/custom_flatten/database_migration_service_connection_profile_postgresql_ssl_client_key.go.tmpl: 8c31d8a3378b
    templates/terraform/custom_flatten/database_migration_service_connection_profile_postgresql_ssl_client_certificate.go.tmpl: 7dc227c1b91c
    templates/terraform/custom_flatten/database_migration_service_connection_profile_postgresql_ssl_ca_certificate.go.tmpl: 8217f3c8fa0a
    templates/terraform/custom_flatten/database_migration_service_connection_profile_oracle_password.go.tmpl: 9613740f4d93
    templates/terraform/custom_flatten/database_migration_service_connection_profile_oracle_ssl_client_key.go.tmpl: e6955a1fc5c3
    templates/terraform/custom_flatten/database_migration_service_connection_profile_oracle_ssl_client_certificate.go.tmpl: fce14ac6dc45
    templates/terraform/custom_flatten/database_migration_service_connection_profile_oracle_ssl_ca_certificate.go.tmpl: a1a853d3f94f
    templates/terraform/custom_flatten/database_migration_service_connection_profile_oracle_forward_ssh_password.go.tmpl: fbb45de15593
    templates/terraform/custom_flatten/database_migration_service_connection_profile_oracle_forward_ssh_private_key.go.tmpl: 25f48c06be51
    templates/terraform/custom_flatten/database_migration_service_connection_profile_cloudsql_settings_root_password.go.tmpl: 74984e81d70f
    templates/terraform/custom_flatten/database_migration_service_connection_profile_alloydb_settings_initial_user_password.go.tmpl: 6d9a1b0f9de8

- closes: [ custom_flatten:dms_migration_job_state, post_update:dms_migration_job ]
  lacks:
    missing: Starting a job verifies it first, and desiredState is worked out from its state and phase.
    next_step: Move desiredState to `virtual_fields`, and state :verify and :start under `calls`.
  pins:
    templates/terraform/custom_flatten/dms_migration_job_state.go.tmpl: fc9df3f5bf60
    templates/terraform/post_update/dms_migration_job.go.tmpl: c29e8c3fbc94
