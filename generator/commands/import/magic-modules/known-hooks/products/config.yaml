- closes: [ custom_expand:config_input_value, custom_flatten:config_input_value ]
  field: { type: Json }
  pins:
    templates/terraform/custom_expand/config_input_value.go.tmpl: 12d1396db18f
    templates/terraform/custom_flatten/config_input_value.go.tmpl: 1c82132fa88f
