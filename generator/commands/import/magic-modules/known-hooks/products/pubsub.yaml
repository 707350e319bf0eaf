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
