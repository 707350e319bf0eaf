- closes: [ extra_schema_entry:api_config, encoder:api_config ]
  lacks:
    missing: Without an id, one is made up from api_config_id_prefix and the time.
    next_step: Give each configuration an id, such as one from a random_id resource, and delete `exclude`.
  pins:
    templates/terraform/extra_schema_entry/api_config.tmpl: 45488466a31b
    templates/terraform/encoders/api_config.go.tmpl: 5be3902fe51a
