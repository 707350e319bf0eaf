- closes: [ pre_create:dialogflow_set_endpoint ]
  lacks:
    missing: Outside the location global, requests go to the location's own host.
    next_step: Set the product's endpoint to that host, or put the resource into a product whose `base_url` starts with {{location}}.
  pins:
    templates/terraform/pre_create/dialogflow_set_endpoint.go.tmpl: 060e0cda6257

- resources: [ Fulfillment ]
  closes: [ custom_import:self_link_as_name_set_project ]
  resource: { self_link: 'projects/{{project}}/agent/fulfillment' }
  pins:
    templates/terraform/custom_import/self_link_as_name_set_project.go.tmpl: b17859f13b7e

- closes: [ custom_import:dialogflowcx_version ]
  does: It reads the resource's own path.
  pins:
    templates/terraform/custom_import/dialogflowcx_version.go.tmpl: 5d7397f414ff
