- closes: [ custom_import:apihub_api_hub_instance_set_id ]
  resource: { self_link: 'projects/{{project}}/locations/{{location}}/apiHubInstances/{{apiHubInstanceId}}' }
  fields:
    apiHubInstanceId: { default_from_api: true }
  pins:
    templates/terraform/custom_import/apihub_api_hub_instance_set_id.go.tmpl: 80c4d780b8cc
