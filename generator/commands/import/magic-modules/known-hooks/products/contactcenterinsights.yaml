- closes: [ pre_read:contactcenterinsights_set_endpoint ]
  lacks:
    missing: Outside us-central1, requests go to the location's own host.
    next_step: Put the resource into a product of its own whose `base_url` starts with {{location}}, and wrap the key under `requests`.
  pins:
    templates/terraform/pre_create/contactcenterinsights_set_endpoint.go.tmpl: ce6759add7af

- closes: [ pre_create:contact_center_insights_qa_scorecard_revision ]
  lacks:
    missing: Without an id, a create adopts the scorecard's newest revision.
    next_step: Require the id, and import the revision that exists.
  pins:
    templates/terraform/pre_create/contact_center_insights_qa_scorecard_revision.go.tmpl: bfe51933f3d1
