- resources: [ Channel ]
  closes: [ custom_expand:eventarc_channel_name, custom_flatten:eventarc_channel_name, error_retry_predicates:transport_tpg.EventarcChannel403Retry ]
  field: { name_format: full, compare: null }
  resource:
    retry_on: [ { status: 403, message: the caller does not have permission, until_timeout: true } ]
  pins:
    templates/terraform/custom_expand/eventarc_channel_name.go.tmpl: fb782e1a1ee3
    third_party/terraform/services/eventarc/eventarc_utils.go: 10e4a233b2ff
    templates/terraform/custom_flatten/eventarc_channel_name.go.tmpl: 8c4b6007b1a2
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- resources: [ Trigger ]
  closes:
    - custom_expand:eventarc_trigger_name
    - custom_expand:eventarc_trigger_destination_workflow
    - custom_expand:eventarc_trigger_transport_pubsub_topic
    - custom_flatten:eventarc_trigger_conditions_flatten
  fields:
    name: { name_format: full, compare: null }
    destination.workflow: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/locations/{{location}}/workflows/{{workflow}}' }
    transport.pubsub.topic: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/topics/{{topic}}' }
    conditions:
      type: Map
      value_type: { type: String, flatten: 'has(self.message) ? self.message : has(self.code) ? self.code : ""' }
  pins:
    templates/terraform/custom_expand/eventarc_trigger_name.go.tmpl: 95a82ca8a51b
    third_party/terraform/services/eventarc/eventarc_utils.go: 10e4a233b2ff
    templates/terraform/custom_expand/eventarc_trigger_destination_workflow.go.tmpl: 75bcb06dad3a
    templates/terraform/custom_expand/eventarc_trigger_transport_pubsub_topic.go.tmpl: 28765eed945a
    templates/terraform/custom_flatten/eventarc_trigger_conditions_flatten.go.tmpl: ec947826e91c
