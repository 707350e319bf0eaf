# yaml-language-server: $schema=../../schemas/api.schema.json
name: Pubsub
display_name: Pub/Sub
versions:
  - name: ga
    base_url: https://pubsub.googleapis.com/v1/
scopes: [https://www.googleapis.com/auth/cloud-platform]

resources:
  - name: Topic
    description: A named channel to which messages are published.
    base_url: projects/{{project}}/topics
    create_verb: PUT
    update_verb: PATCH
    update_mask: true
    requests:
      update:
        body: '{"topic": body}'
    properties:
      - name: name
        type: String
        description: The topic's id, unique in its project.
        required: true
        # Users write the short id, and the API gets the whole path.
        name_format: full
      - name: labels
        type: KeyValueLabels
        description: Labels for filtering and billing.
      - name: messageRetentionDuration
        type: String
        description: How long messages are kept for replay, from 10 minutes to 31 days.
        validation: { format: duration, min: 600, max: 2678400 }
    # Each example goes into every target's docs, and `modsmith verify` runs it in the real tools.
    examples:
      - name: basic
        values:
          name: orders
          labels: { team: shop }
          messageRetentionDuration: 3600s
        update:
          messageRetentionDuration: 86400s
