- closes:
    - post_create:integration_connectors_connection
    - post_update:integration_connectors_connection
    - post_import:integration_connectors_connection
    - constants:integration_connectors_connection
  differs: An import does not wait for a connection that is being created or updated.
  resource:
    ready:
      condition: status
      status_field: state
      ready_values: [ ACTIVE, INACTIVE, ERROR, AUTHORIZATION_REQUIRED, DELETING, STATE_UNSPECIFIED ]
  pins:
    templates/terraform/post_create/integration_connectors_connection.go.tmpl: ccc2e32c900a
    templates/terraform/constants/integration_connectors_connection.go.tmpl: 2e24241bcc6c
    templates/terraform/post_update/integration_connectors_connection.go.tmpl: ab4079e951e6
    templates/terraform/post_import/integration_connectors_connection.go.tmpl: 669f02e570ab
