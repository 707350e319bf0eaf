- resources: [ Subscription ]
  closes: [ update_encoder:pubsub_subscription ]
  resource:
    requests:
      update:
        body: '{"subscription": body}'
  pins:
    templates/terraform/update_encoder/pubsub_subscription.tmpl: 309c630fb3ad

- resources: [ Topic ]
  closes: [ update_encoder:pubsub_topic ]
  resource:
    requests:
      update:
        body: '{"topic": body}'
  pins:
    templates/terraform/update_encoder/pubsub_topic.tmpl: 2ca70797ada4

- closes: [ error_retry_predicates:transport_tpg.PubsubTopicProjectNotReady ]
  resource:
    retry_on:
      - { status: 400, message: retry this operation, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ encoder:no_send_name ]
  fields:
    name: { url_param_only: true, name_format: null }
  pins:
    templates/terraform/encoders/no_send_name.go.tmpl: 0a89bb6705d3

- resources: [ Subscription ]
  closes:
    - custom_expand:computed_subscription_topic
    - diff_suppress_func:~5d8188
    - custom_flatten:pubsub_no_wrapper_write_metadata_flatten
    - diff_suppress_func:comparePubsubSubscriptionExpirationPolicy
    - constants:subscription
    - pre_update:pubsub_subscription
  resource:
    requests:
      update:
        query:
          updateMask: '"bigqueryConfig" in mask.split(",") ? mask : mask + ",bigqueryConfig"'
  fields:
    topic: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/topics/{{topic}}' }
    bigqueryConfig: { send_unchanged: true }
    pushConfig.attributes: { server_added: [ { key: x-goog-version } ] }
    pushConfig.noWrapper: { allow_empty_object: true }
    expirationPolicy.ttl: { compare: duration }
  pins:
    templates/terraform/custom_expand/computed_subscription_topic.tmpl: ab337aff42db
    templates/terraform/constants/subscription.go.tmpl: aad62aa446d6
    templates/terraform/custom_flatten/pubsub_no_wrapper_write_metadata_flatten.go.tmpl: c420271a3db4
    templates/terraform/pre_update/pubsub_subscription.go.tmpl: 9b8cd905d7eb

- closes: [ update_encoder:pubsub_schema ]
  resource:
    requests:
      update:
        body: >-
          {"name": "projects/" + self.project + "/schemas/" + self.name,
            "schema": body.merge({"name": "projects/" + self.project + "/schemas/" + self.name})}
  pins:
    templates/terraform/update_encoder/pubsub_schema.tmpl: 2a0498344053

- resources: [ Schema ]
  closes: [ polling:~0af18e, polling:transport_tpg.PollCheckForAbsence ]
  differs: Each write is followed by a fixed wait. The official provider reads until ten replies in a row show it.
  resource: { settle_seconds: 15 }
  pins:
    third_party/terraform/transport/common_polling.go: c66331d10141
