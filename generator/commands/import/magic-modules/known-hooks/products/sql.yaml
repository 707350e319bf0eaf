- closes:
    - encoder:sql_source_representation_instance
    - decoder:sql_source_representation_instance
    - custom_flatten:source_representation_instance_configuration_password
  fields:
    password: { ignore_read: true }
  resource:
    requests:
      create:
        body: >-
          body.merge({"onPremisesConfiguration": {"hostPort": self.host + ":" + string(self.port), "host": null, "port": null}})
      read:
        reply: >-
          has(reply.onPremisesConfiguration) ? reply.merge({"onPremisesConfiguration": { "host": reply.onPremisesConfiguration.hostPort.split(":")[0], "port": int(reply.onPremisesConfiguration.hostPort.split(":")[1])}}) : reply
  pins:
    templates/terraform/encoders/sql_source_representation_instance.go.tmpl: dcbc2866b8f5
    templates/terraform/decoders/sql_source_representation_instance.go.tmpl: f9afdf9d3e0a
    templates/terraform/custom_flatten/source_representation_instance_configuration_password.go.tmpl: 0d1f81387231

- closes: [ pre_read:sql_database_activation_policy ]
  lacks:
    missing: While its instance is stopped, the database is not read and its state stands.
    next_step: Refresh only while the instance runs.
  pins:
    templates/terraform/pre_read/sql_database_activation_policy.tmpl: 3507a2b5c065
    third_party/terraform/services/sql/client.go: f89f3b945471
