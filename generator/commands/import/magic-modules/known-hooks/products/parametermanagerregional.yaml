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
      - { name: ownLocation, type: String, description: The location that holds it., output: true, read_name: name, flatten: 'self.split("/")[3]' }
  # Under the name of the host's variable, the output would be taken for a part of the id.
  terraform: { properties: { ownLocation: { name: location } } }
  pins:
    templates/terraform/custom_flatten/parameter_version_parameter_data.go.tmpl: f7d9c953aac5
    templates/terraform/pre_create/parameter_manager_regional_parameter_version.go.tmpl: f96e12928c03
    templates/terraform/custom_import/parameter_manager_regional_parameter_version.go.tmpl: 21b0b78f4ee0
