- closes:
    - custom_flatten:bigquery_connection_flatten
    - custom_flatten:bigquery_connection_configuration_authentication_flatten
    - encoder:bigquery_connection
  fields:
    cloudSql.credential: { ignore_read: true }
    configuration.authentication.usernamePassword.password.plaintext: { ignore_read: true }
  resource:
    requests:
      create: { body: 'body.without(["connectionId"])' }
  pins:
    templates/terraform/custom_flatten/bigquery_connection_flatten.go.tmpl: f919587cb8e4
    templates/terraform/custom_flatten/bigquery_connection_configuration_authentication_flatten.go.tmpl: e1d6f5befc0b
    templates/terraform/encoders/bigquery_connection.go.tmpl: 4e13fde33f4e
