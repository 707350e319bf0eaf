- closes:
    - encoder:no_send_name
    - decoder:long_name_to_self_link
    - constants:vpc_access_connector
    - pre_update:vpc_access_connector_instances
    - custom_diff:~a6d343
    - custom_diff:~227aa2
  fields:
    name: { url_param_only: true, name_format: null }
    selfLink: { read_name: name }
    minInstances: &bound
      update_mask_fields: [ minInstances, maxInstances ]
      replace_when: self < oldSelf
    maxInstances: *bound
  pins:
    templates/terraform/encoders/no_send_name.go.tmpl: 0a89bb6705d3
    templates/terraform/decoders/long_name_to_self_link.go.tmpl: 48c5f89d9e50
    templates/terraform/constants/vpc_access_connector.go.tmpl: d0ad323572e2
    templates/terraform/pre_update/vpc_access_connector_instances.go.tmpl: b8ea8426013e
