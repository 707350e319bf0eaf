- resources: [ Listing ]
  closes: [ pre_delete:bigquery_analytics_hub_listing ]
  resource:
    requests:
      delete:
        query:
          deleteCommercial: string(self.delete_commercial)
  pins:
    templates/terraform/pre_delete/bigquery_analytics_hub_listing.go.tmpl: d25cfb2799bd

- resources: [ DataExchangeSubscription ]
  closes:
    - custom_flatten:bigquery_dataset_location
    - encoder:bigqueryanalyticshub_data_exchange_subscription
    - decoder:bigqueryanalyticshub_data_exchange_subscription
    - post_read:bigqueryanalyticshub_data_exchange_subscription
    - custom_update:bigqueryanalyticshub_data_exchange_subscription
  fields:
    subscriptionId: { api_name: subscription, read_name: name, name_format: short }
  resource:
    immutable: true
    requests:
      create: { body: 'body.merge({"destination": "projects/" + self.project + "/locations/" + self.location})' }
    calls:
      - after: [ read ]
        when: self.refresh_policy == "ON_READ" || self.refresh_policy == "ON_STALE" && self.state == "STATE_STALE"
        verb: POST
        url: projects/{{project}}/locations/{{location}}/subscriptions/{{subscriptionId}}:refresh
        reply: '{}'
  pins:
    templates/terraform/custom_flatten/bigquery_dataset_location.go.tmpl: d23709626a2b
    templates/terraform/encoders/bigqueryanalyticshub_data_exchange_subscription.go.tmpl: 23e50620acf3
    templates/terraform/decoders/bigqueryanalyticshub_data_exchange_subscription.go.tmpl: 31b23744d6d9
    templates/terraform/post_read/bigqueryanalyticshub_data_exchange_subscription.go.tmpl: a6b9ce0bfc25
    templates/terraform/custom_update/bigqueryanalyticshub_data_exchange_subscription.go.tmpl: 635724f53206

- closes: [ pre_update:bigqueryanalyticshub_listing ]
  fields:
    pubsubTopic: { update_mask_fields: [ pubsubTopic.dataAffinityRegions ] }
    bigqueryDataset:
      immutable: null
      update_mask_fields: [ bigqueryDataset.replicaLocations ]
  pins:
    templates/terraform/pre_update/bigqueryanalyticshub_listing.go.tmpl: 5360082da519

- closes: [ pre_read:bigqueryanalyticshub_listing_subscription, post_import:analytics_hub_subscription ]
  lacks:
    missing: The subscription lives in the project of its dataset, and an import asks Resource Manager for that project's id.
    next_step: Read and delete at the output name with `requests.read.url` and `requests.delete.url`, and unwrap the create's reply.
  pins:
    templates/terraform/pre_read/bigqueryanalyticshub_listing_subscription.tmpl: 6c9fa4b23a79
    templates/terraform/post_import/analytics_hub_subscription.go.tmpl: 3c6d19857e60

- closes: [ custom_delete:bigquery_analytics_hub_query_template, deletion_policy_default:DELETE_IF_DRAFTED ]
  lacks:
    missing: By default, a template that the server refuses to delete because it was submitted is only forgotten.
    next_step: State :submit under `calls`, and give submitted templates the deletion policy ABANDON.
  pins:
    templates/terraform/custom_delete/bigquery_analytics_hub_query_template.go.tmpl: 29fa5a125649
