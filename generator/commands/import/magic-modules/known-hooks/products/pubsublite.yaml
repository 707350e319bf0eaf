- closes: [ encoder:pubsub_lite ]
  does: It only checks that there is a zone, which the URL needs anyway.
  pins:
    templates/terraform/encoders/pubsub_lite.tmpl: 6f6aae60fa03

- closes: [ custom_expand:computed_lite_subscription_topic ]
  field: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/locations/{{zone}}/topics/{{topic}}' }
  pins:
    templates/terraform/custom_expand/computed_lite_subscription_topic.tmpl: 9f7ee3394100

- closes: [ custom_expand:pubsublite_topic_reservation_config_throughput_reservation ]
  field: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/locations/{{region}}/reservations/{{reservation}}' }
  pins:
    templates/terraform/custom_expand/pubsublite_topic_reservation_config_throughput_reservation.go.tmpl: 57f3e3e76ec7
