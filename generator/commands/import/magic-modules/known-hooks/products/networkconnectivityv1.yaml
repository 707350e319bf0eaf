- closes: [ custom_delete:internal_range_retry ]
  resource:
    retry_on: [ { status: 400, message: already being used } ]
  differs: A range that stays in use fails its delete, where the official provider gives up and forgets it.
  pins:
    templates/terraform/custom_delete/internal_range_retry.go.tmpl: 22b6ed7156cc

- closes: [ update_encoder:service_connection_policy ]
  fields:
    network: { send_unchanged: true }
  pins:
    templates/terraform/encoders/service_connection_policy.go.tmpl: "958141463029"
