- resources: [ App ]
  closes: [ mutex:~ec8e49 ]
  resource:
    self_link: &app projects/{{project}}/locations/{{location}}/apps/{{appId}}
    mutex: *app

- closes: [ post_read:ces_app_root_agent_association ]
  lacks:
    missing: The association is gone once the app names another root agent.
    next_step: Set rootAgent on the app itself, or give agentId `api_name` rootAgent and a `name_pattern`.
  pins:
    templates/terraform/post_read/ces_app_root_agent_association.go.tmpl: ad4965e30a98
