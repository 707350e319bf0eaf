- closes: [ custom_flatten:parameter_version_parameter_data, custom_import:parameter_manager_parameter_version ]
  does: A disabled version is returned without its data.
  fields:
    parameter_data: { flatten: self.fromBase64(), ignore_empty_read: true }
  pins:
    templates/terraform/custom_flatten/parameter_version_parameter_data.go.tmpl: f7d9c953aac5
    templates/terraform/custom_import/parameter_manager_parameter_version.go.tmpl: ba9c3aeb39d5
