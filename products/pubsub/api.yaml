# yaml-language-server: $schema=../../docs/schemas/api.schema.json
name: Pubsub
display_name: Pub/Sub
description: Passes messages from publishers to subscribers.
versions:
  - name: ga
    base_url: https://pubsub.googleapis.com/v1/
scopes: [https://www.googleapis.com/auth/cloud-platform]

types:
  - name: FederatedAccount
    type: String
    description: The Google service account whose identity the source accepts.
    required: true
  - name: AwsRole
    type: String
    description: The ARN of the AWS role to read as.
    required: true

resources:
  - name: Topic
    description: A named channel to which messages are published.
    references:
      guides:
        Pub/Sub documentation: https://cloud.google.com/pubsub/docs
      api: https://cloud.google.com/pubsub/docs/reference/rest/v1/projects.topics
    base_url: projects/{{project}}/topics
    create_verb: PUT
    update_verb: PATCH
    update_mask: true
    requests:
      update:
        body: '{"topic": body}'
    retry_on:
      # A project that has just been created answers this for a while.
      - { status: 400, message: retry this operation }
    iam_policy: { parent_resource_attribute: topic }
    properties:
      - name: name
        type: String
        description: The topic's id, unique in its project.
        required: true
        name_format: full
        validation:
          regex: '^[A-Za-z][A-Za-z0-9._~+%-]*$'
          min_length: 3
          max_length: 255
      - name: labels
        type: KeyValueLabels
        description: Labels for filtering and billing. Those that others add are left alone.
      - name: kmsKeyName
        type: String
        description: The Cloud KMS key that encrypts messages.
        compare: name
      - name: messageRetentionDuration
        type: String
        description: How long messages are kept for replay, from 10 minutes to 31 days.
        validation: { format: duration, min: 600, max: 2678400 }
      - name: messageStoragePolicy
        type: NestedObject
        description: Where messages may be stored. Defaults to the organisation's policy.
        default_from_api: true
        properties:
          - name: allowedPersistenceRegions
            type: Array
            item_type: String
            description: The regions.
            required: true
            is_set: true
          - name: enforceInTransit
            type: Boolean
            description: Also refuses to publish or deliver through other regions.
      - name: schemaSettings
        type: NestedObject
        description: Refuses messages that do not fit a schema.
        properties:
          - name: schema
            type: String
            description: The schema, as `projects/PROJECT/schemas/SCHEMA` or as an id in the topic's project.
            required: true
            name_format: full
            name_pattern: projects/{{project}}/schemas/{{schema}}
          - name: encoding
            type: Enum
            description: How messages are encoded.
            enum_values: [ENCODING_UNSPECIFIED, JSON, BINARY]
            server_default: ENCODING_UNSPECIFIED
            reads_back_as: { ENCODING_UNSPECIFIED: [''] }
      - name: messageTransforms
        type: Array
        description: Steps that change or drop each message, in order.
        item_type:
          type: NestedObject
          properties:
            - { name: disabled, type: Boolean, description: Skips this step. }
            - name: javascriptUdf
              type: NestedObject
              description: Runs a JavaScript function.
              conflicts: [aiInference]
              properties:
                - { name: functionName, type: String, required: true, description: The function to call. }
                - name: code
                  type: String
                  description: Source that defines it. It gets the message, and returns one or null.
                  required: true
            - name: aiInference
              type: NestedObject
              description: Adds a Vertex AI model's answer to the message.
              properties:
                - { name: endpoint, type: String, required: true, description: The endpoint's or model's whole name. }
                - { name: serviceAccountEmail, type: String, description: The identity that calls it. }
                - name: unstructuredInference
                  type: NestedObject
                  description: Passes the message on as it is, which must be JSON.
                  allow_empty_object: true
                  properties:
                    - { name: parameters, type: KeyValuePairs, description: Parameters to add to each call. }
      - name: ingestionDataSourceSettings
        type: NestedObject
        description: Publishes what it reads from one outside source.
        properties:
          - name: cloudStorage
            type: NestedObject
            description: Reads the objects in a bucket.
            conflicts: [awsKinesis, awsMsk, azureEventHubs, confluentCloud]
            properties:
              - { name: bucket, type: String, required: true, description: 'The bucket''s name, without `gs://`.' }
              - { name: matchGlob, type: String, description: Reads only the objects whose names match. }
              - { name: minimumObjectCreateTime, type: Time, description: Skips objects that are older. }
              - name: textFormat
                type: NestedObject
                description: Makes a message of each line of text.
                allow_empty_object: true
                exactly_one_of: [textFormat, avroFormat, pubsubAvroFormat]
                properties:
                  - name: delimiter
                    type: String
                    description: What ends a line. Defaults to a line feed.
                    server_default: "\n"
              - name: avroFormat
                type: NestedObject
                description: Makes a message of each Avro record.
                properties: []
              - name: pubsubAvroFormat
                type: NestedObject
                description: Restores the messages that a Cloud Storage subscription wrote.
                properties: []
          - name: awsKinesis
            type: NestedObject
            description: Reads an Amazon Kinesis data stream.
            conflicts: [awsMsk, azureEventHubs, confluentCloud]
            properties:
              - { name: streamArn, type: String, required: true, description: The stream's ARN. }
              - { name: consumerArn, type: String, required: true, description: The ARN of an enhanced fan-out consumer. }
              - { name: awsRoleArn, type: AwsRole }
              - { name: gcpServiceAccount, type: FederatedAccount }
          - name: awsMsk
            type: NestedObject
            description: Reads a Kafka topic in Amazon MSK.
            conflicts: [azureEventHubs, confluentCloud]
            properties:
              - { name: clusterArn, type: String, required: true, description: The cluster's ARN. }
              - { name: topic, type: String, required: true, description: The Kafka topic. }
              - { name: awsRoleArn, type: AwsRole }
              - { name: gcpServiceAccount, type: FederatedAccount }
          - name: azureEventHubs
            type: NestedObject
            description: Reads an Azure event hub.
            conflicts: [confluentCloud]
            properties:
              - { name: subscriptionId, type: String, description: The Azure subscription. }
              - { name: resourceGroup, type: String, description: The resource group in it. }
              - { name: namespace, type: String, description: The Event Hubs namespace. }
              - { name: eventHub, type: String, description: The event hub. }
              - { name: tenantId, type: String, description: The tenant of the Azure application to read as. }
              - { name: clientId, type: String, description: That application's id. }
              - { name: gcpServiceAccount, type: FederatedAccount, required: false }
          - name: confluentCloud
            type: NestedObject
            description: Reads a Kafka topic in Confluent Cloud.
            properties:
              - { name: bootstrapServer, type: String, required: true, description: 'The server, as `HOST:PORT`.' }
              - { name: clusterId, type: String, description: The cluster's id. }
              - { name: topic, type: String, required: true, description: The Kafka topic. }
              - { name: identityPoolId, type: String, required: true, description: The identity pool to read as. }
              - { name: gcpServiceAccount, type: FederatedAccount }
          - name: platformLogsSettings
            type: NestedObject
            description: What ingestion writes to Cloud Logging.
            properties:
              - name: severity
                type: Enum
                description: The least severe entries to write.
                enum_values: [SEVERITY_UNSPECIFIED, DISABLED, DEBUG, INFO, WARNING, ERROR]
                server_default: SEVERITY_UNSPECIFIED
                reads_back_as: { SEVERITY_UNSPECIFIED: [''] }
      - name: tags
        type: KeyValuePairs
        description: Resource Manager tags to bind on creation, from `tagKeys/ID` to `tagValues/ID`.
        immutable: true
        ignore_read: true
    rules:
      - name: reserved_id
        assert: >-
          !(changed(self.name) && self.name.matches("(^|/)goog[^/]*$"))
        message: A topic's id cannot start with `goog`.
      - name: repeated_function
        assert: >-
          self.messageTransforms.all(a, !has(a.javascriptUdf) ||
          self.messageTransforms.exists_one(b, b.javascriptUdf.functionName == a.javascriptUdf.functionName))
        message: Each JavaScript function of a topic needs a name of its own.
    # `enabled` is the old form of `disabled`, and would contradict a change of that.
    never_sent: [ingestionDataSourceSettings.*.state, messageTransforms.enabled]
    omitted:
      - ingestionDataSourceSettings.awsKinesis.state
      - ingestionDataSourceSettings.awsMsk.state
      - ingestionDataSourceSettings.azureEventHubs.state
      - ingestionDataSourceSettings.cloudStorage.state
      - ingestionDataSourceSettings.confluentCloud.state
      - messageTransforms.compression
      - messageTransforms.enabled
      - publish()
      - satisfiesPzs
      - schemaSettings.firstRevisionId
      - schemaSettings.lastRevisionId
      - state
    examples:
      - name: basic
        title: Retention and storage
        description: A topic that keeps its messages for a day, in Europe.
        values:
          name: order-events
          labels: { team: shop }
          messageRetentionDuration: 86400s
          kmsKeyName: projects/my-project/locations/europe/keyRings/pubsub/cryptoKeys/orders
          messageStoragePolicy: { allowedPersistenceRegions: [europe-west1, europe-west4] }
          schemaSettings: { schema: projects/my-project/schemas/order, encoding: JSON }
        update:
          labels: { tier: gold }
          messageRetentionDuration: 604800s
          messageStoragePolicy: { enforceInTransit: true }
      - name: from_bucket
        title: Ingest from Cloud Storage
        description: Publishes the rows of CSV files as they arrive, and drops the empty ones.
        values:
          name: uploaded-rows
          ingestionDataSourceSettings:
            cloudStorage:
              bucket: my-project-uploads
              matchGlob: '**.csv'
              minimumObjectCreateTime: '2026-01-01T00:00:00Z'
              textFormat: { delimiter: ; }
            platformLogsSettings: { severity: WARNING }
          messageTransforms:
            - javascriptUdf:
                functionName: dropEmpty
                code: 'function dropEmpty(message) { return message.data ? message : null; }'
        update:
          ingestionDataSourceSettings:
            platformLogsSettings: { severity: ERROR }
      - name: from_kinesis
        title: Ingest from Amazon Kinesis
        description: Publishes the records of an Amazon Kinesis stream.
        values:
          name: clicks
          ingestionDataSourceSettings:
            awsKinesis:
              streamArn: arn:aws:kinesis:us-west-2:111122223333:stream/clicks
              consumerArn: arn:aws:kinesis:us-west-2:111122223333:stream/clicks/consumer/pubsub:1700000000
              awsRoleArn: arn:aws:iam::111122223333:role/pubsub-reader
              gcpServiceAccount: ingest@my-project.iam.gserviceaccount.com
        update:
          labels: { source: kinesis }
