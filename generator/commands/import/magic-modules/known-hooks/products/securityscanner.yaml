- closes: [ custom_flatten:scan_config_auth_custom_password, custom_flatten:scan_config_auth_google_password ]
  field: { ignore_read: true }
  pins:
    templates/terraform/custom_flatten/scan_config_auth_custom_password.go.tmpl: b42d71f39363
    templates/terraform/custom_flatten/scan_config_auth_google_password.go.tmpl: dd5f6d026150
