- closes:
    - custom_flatten:parameter_version_parameter_data
    - pre_create:parameter_manager_regional_parameter_version
    - custom_import:parameter_manager_regional_parameter_version
  does: A disabled version is returned without its data. The parameter's path tells the regional host.
  fields:
    parameter_data: { flatten: self.fromBase64(), ignore_empty_read: true }
    location: null
  resource:
    properties:
      - { name: location, type: String, description: The location that holds it., output: true, read_name: name, flatten: 'self.split("/")[3]' }
  pins:
    templates/terraform/custom_flatten/parameter_version_parameter_data.go.tmpl: f7d9c953aac5
    templates/terraform/pre_create/parameter_manager_regional_parameter_version.go.tmpl: f96e12928c03
    templates/terraform/custom_import/parameter_manager_regional_parameter_version.go.tmpl: 21b0b78f4ee0
