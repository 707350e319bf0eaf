- closes: [ custom_import:apihub_api_hub_instance_set_id ]
  resource: { self_link: null }
  fields:
    apiHubInstanceId: { default_from_api: true, read_name: name, name_format: short }
  pins:
    templates/terraform/custom_import/apihub_api_hub_instance_set_id.go.tmpl: 80c4d780b8cc
