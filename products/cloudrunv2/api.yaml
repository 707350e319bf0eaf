# yaml-language-server: $schema=../../docs/schemas/api.schema.json
name: CloudRunV2
display_name: Cloud Run (v2 API)
description: Runs containers as services, jobs and worker pools.
versions:
  - name: ga
    base_url: https://run.googleapis.com/v2/
  - name: beta
    base_url: https://run.googleapis.com/v2/
scopes: [https://www.googleapis.com/auth/cloud-platform]

types:
  # Small values
  - name: Duration
    type: String
    validation: { format: duration }
  - name: Count
    type: Integer
    validation: { min: 0 }
  - name: CountOrDefault
    type: Count
    default_from_api: true
    zero_is_unset: true
  - name: Percent
    type: Integer
    validation: { min: 0, max: 100 }
  - name: Port
    type: Integer
    default_from_api: true
    zero_is_unset: true
    validation: { min: 1, max: 65535 }
  - name: FileMode
    type: Integer
    validation: { min: 0, max: 511, hint: 'Write the mode in decimal: 292 for 0444.' }
  - name: Id
    type: String
    required: true
    validation:
      regex: '^[a-z]([a-z0-9-]*[a-z0-9])?$'
      max_length: 63
      hint: Use lower-case letters, digits and hyphens, starting with a letter.
  - name: Location
    type: String
    description: The region to run in.
    required: true
    validation: { format: region }
  - name: Description
    type: String
    description: A note for people.
    validation: { max_length: 512 }
  - name: Tags
    type: KeyValuePairs
    description: Resource Manager tags to bind on creation, from `tagKeys/ID` to `tagValues/ID`.
    min_version: beta
    immutable: true
    ignore_read: true
  - name: DeletionProtection
    type: Boolean
    description: Refuses to delete or replace the resource. Apply `false` first to allow that.
    default_value: true
    blocks_delete: true
  - name: Client
    type: String
    description: Names the tool that deployed. Unless you set it, what other tools write here is ignored.
    stamp: true
  - name: ClientVersion
    type: String
    description: That tool's version. Unless you set it, what other tools write here is ignored.
    stamp: true
  - name: ExecutionEnvironment
    type: Enum
    description: The sandbox generation. The second is a full Linux, and starts more slowly.
    enum_values: [EXECUTION_ENVIRONMENT_GEN1, EXECUTION_ENVIRONMENT_GEN2]
  - name: ExecutionToken
    type: String
    min_version: beta
    trigger: true
    trigger_result: latestCreatedExecution.name
  - name: TemplateMetadata
    type: KeyValuePairs
    validation: &reserved_keys
      forbidden_keys:
        - run.googleapis.com/*
        - cloud.googleapis.com/*
        - serving.knative.dev/*
        - autoscaling.knative.dev/*
      hint: The v2 API has fields for these settings.
    # gcloud writes a nonce to force a new revision.
    server_added: [{ key: client.knative.dev/* }]

  # Probes
  - name: ProbePort
    type: Port
    description: The port to probe. Defaults to the container's.
  - name: HttpGetAction
    type: NestedObject
    description: Probes with an HTTP GET.
    allow_empty_object: true
    properties:
      - { name: path, type: String, default_value: /, description: The path to request. }
      - { name: port, type: ProbePort }
      - name: httpHeaders
        type: Array
        description: Headers to send.
        item_type:
          type: NestedObject
          properties:
            - { name: name, type: String, required: true, description: The header's name. }
            - { name: value, type: String, description: The header's value. }
  - name: GrpcAction
    type: NestedObject
    description: Probes with the gRPC health checking protocol.
    allow_empty_object: true
    properties:
      - { name: port, type: ProbePort }
      - { name: service, type: String, description: The service to ask about. Defaults to the whole server. }
  - name: Probe
    type: NestedObject
    properties:
      - name: initialDelaySeconds
        type: Integer
        description: Seconds between the container's start and the first probe.
        default_value: 0
        validation: { min: 0, max: 3600 }
      - name: timeoutSeconds
        type: Integer
        description: Seconds that one probe may take, at most the period.
        default_value: 1
        zero_is_unset: true
        validation: { min: 1, max: 3600 }
      - name: periodSeconds
        type: Integer
        description: Seconds between probes.
        default_value: 10
        zero_is_unset: true
        validation: { min: 1, max: 3600 }
      - name: failureThreshold
        type: Integer
        description: Failures in a row after which the check has failed.
        default_value: 3
        zero_is_unset: true
        validation: { min: 1 }
      - { name: httpGet, type: HttpGetAction, exactly_one_of: [httpGet, tcpSocket, grpc] }
      - name: tcpSocket
        type: NestedObject
        description: Probes by opening a TCP connection.
        allow_empty_object: true
        properties:
          - { name: port, type: ProbePort }
      - { name: grpc, type: GrpcAction }
  - name: WorkerProbe
    type: Probe
    properties:
      - name: httpGet
        properties:
          - name: httpHeaders
            properties:
              - { name: name, required: false }
              # hashicorp/google has this in place of `name`. The API has no such field.
              - name: port
                type: Integer
                description: Has no effect.
                client_side: true
                deprecation_message: A header has no port. Set its name, and the probe's own port.
  - name: ReadinessProbe
    type: NestedObject
    description: Takes an instance out of service while it fails.
    properties:
      - { name: timeoutSeconds, type: CountOrDefault, description: Seconds that one probe may take. }
      - { name: periodSeconds, type: CountOrDefault, description: Seconds between probes. }
      - name: successThreshold
        type: CountOrDefault
        description: Successes in a row after which the instance serves again.
        ignore_empty_read: true
      - name: failureThreshold
        type: CountOrDefault
        description: Failures in a row after which the instance stops serving.
      - name: httpGet
        type: NestedObject
        description: Probes with an HTTP GET.
        allow_empty_object: true
        exactly_one_of: [httpGet, grpc]
        properties:
          - { name: path, type: String, default_from_api: true, description: The path to request. }
          - { name: port, type: ProbePort }
      - { name: grpc, type: GrpcAction }

  # Containers
  - name: Secret
    type: String
    description: The secret's id, or `projects/PROJECT/secrets/SECRET` if it is in another project.
    required: true
    compare: name
  - name: SecretVersion
    type: String
    description: The secret's version, as a number or `latest`.
    server_default: latest
  - name: EnvVar
    type: NestedObject
    properties:
      - { name: name, type: String, required: true, description: The variable's name. }
      - name: value
        type: String
        description: Its value.
      - name: valueSource
        type: NestedObject
        description: Takes the value from elsewhere.
        conflicts: [value]
        properties:
          - name: secretKeyRef
            type: NestedObject
            description: Takes the value from Secret Manager when an instance starts.
            properties:
              - { name: secret, type: Secret }
              - { name: version, type: SecretVersion }
  - name: Process
    type: NestedObject
    properties:
      - name: name
        type: String
        description: The container's name, by which others depend on it.
      - name: image
        type: String
        description: The image, in Artifact Registry or on Docker Hub.
        required: true
      - name: command
        type: Array
        item_type: String
        description: Replaces the image's entry point. No shell reads it.
      - name: args
        type: Array
        item_type: String
        description: Replaces the image's arguments.
      - name: env
        type: Array
        item_type: EnvVar
        description: Environment variables.
        list_key: name
        is_set: true
      - name: volumeMounts
        type: Array
        description: Where volumes appear in the container. A Cloud SQL volume is mounted without being listed.
        list_key: mountPath
        server_added: [{ item: { mountPath: /cloudsql } }, { item: { mountPath: '' } }]
        item_type:
          type: NestedObject
          properties:
            - { name: name, type: String, required: true, description: The volume's name. }
            - name: mountPath
              type: String
              description: The path in the container. For Cloud SQL it must be `/cloudsql`, or empty.
              required: true
              send_empty_value: true
              reads_back_as: { '': [/cloudsql] }
              validation: { regex: '^[^:]*$', hint: A mount's path cannot hold a colon. }
            - { name: subPath, type: String, description: The folder of the volume to mount. Defaults to its root. }
      - name: workingDir
        type: String
        description: Replaces the image's working directory.
  - name: Container
    type: NestedObject
    include: [Process]
    properties:
      - { name: name, default_from_api: true }
      - name: resources
        type: NestedObject
        description: What the container may use.
        default_from_api: true
        allow_empty_object: true
        properties:
          - name: limits
            type: KeyValuePairs
            description: Amounts of `cpu`, `memory` and `nvidia.com/gpu`. The server fills in the first two.
            default_from_api: true
            shared: true
            compare: quantity
      - name: ports
        type: Array
        description: The ports on which the container listens.
        item_type:
          type: NestedObject
          properties:
            - name: name
              type: String
              description: 'The protocol: `http1`, or `h2c` for HTTP/2.'
              default_from_api: true
              server_default: http1
            - name: containerPort
              type: Port
              description: The port's number, which the container gets as `PORT`.
              server_default: 8080
      - name: dependsOn
        type: Array
        item_type: String
        description: Names of the containers that must have started before this one.
      - name: startupProbe
        type: Probe
        description: Tells when the container has started. Other probes wait for it.
      - name: sandboxLauncher
        type: Boolean
        description: Lets the container start sandboxes.
        min_version: beta
  - name: ServiceContainer
    type: Container
    properties:
      - name: resources
        properties:
          - name: cpuIdle
            type: Boolean
            description: Gives the container CPU only while it serves requests. True without `resources`, and false by default within it.
          - { name: startupCpuBoost, type: Boolean, description: Gives the container more CPU while it starts. }
      - name: ports
        description: The port that gets requests. Only one container of a service may have it.
        max_size: 1
        default_from_api: true
        moves_between_items: true
      # The server's own probe connects to the container's port, so it has to follow that port.
      - { name: startupProbe, default_from_api: true, recomputed_with: [ports] }
      - { name: livenessProbe, type: Probe, description: Restarts the container when it fails. }
      - { name: readinessProbe, type: ReadinessProbe }
      - name: baseImageUri
        type: String
        description: A base image that Google keeps up to date beneath this one.
      - name: buildInfo
        type: NestedObject
        description: How the image was built.
        output: true
        properties:
          - { name: functionTarget, type: String, description: The function that the image runs. }
          - { name: sourceLocation, type: String, description: Where the source was. }
      - name: sourceCode
        type: NestedObject
        description: Source to run on the base image without a build.
        min_version: beta
        properties:
          - name: cloudStorageSource
            type: NestedObject
            description: An archive in Cloud Storage.
            exactly_one_of: [cloudStorageSource]
            properties:
              - { name: bucket, type: String, required: true, description: The bucket's name. }
              - { name: object, type: String, required: true, description: The archive's name. }
              - { name: generation, type: String, description: The archive's generation. Defaults to the latest. }
  - name: WorkerContainer
    type: Container
    omit: [ports]
    properties:
      - name: startupProbe
        type: WorkerProbe
        description: Tells when the container has started. Other probes wait for it.
      - { name: livenessProbe, type: WorkerProbe, description: Restarts the container when it fails. }

  # Volumes
  - name: Volume
    type: NestedObject
    properties:
      - { name: name, type: String, required: true, description: The name by which containers mount it. }
      - name: secret
        type: NestedObject
        description: A secret's versions as files.
        exactly_one_of: [secret, cloudSqlInstance, emptyDir, gcs, nfs]
        properties:
          - { name: secret, type: Secret }
          - { name: defaultMode, type: FileMode, description: The mode of files that state none. Defaults to 0444. }
          - name: items
            type: Array
            description: The files. By default there is one, named after the secret, with its latest version.
            list_key: path
            item_type:
              type: NestedObject
              properties:
                - { name: path, type: String, required: true, description: The file's path in the volume. }
                - { name: version, type: SecretVersion }
                - { name: mode, type: FileMode, description: The file's mode. Zero means the volume's default. }
      - name: cloudSqlInstance
        type: NestedObject
        description: Sockets that connect to Cloud SQL.
        allow_empty_object: true
        properties:
          - name: instances
            type: Array
            item_type: String
            description: Connection names, each as `PROJECT:REGION:INSTANCE`.
            is_set: true
      - name: emptyDir
        type: NestedObject
        description: Scratch space that an instance's containers share.
        allow_empty_object: true
        properties:
          - name: medium
            type: Enum
            description: Where the files are kept.
            enum_values: [MEMORY, DISK]
            default_value: MEMORY
          - { name: sizeLimit, type: String, compare: quantity, description: 'The most that it holds, such as `256Mi`.' }
      - name: gcs
        type: NestedObject
        description: A Cloud Storage bucket, through Cloud Storage FUSE.
        properties:
          - { name: bucket, type: String, required: true, description: The bucket's name. }
          - { name: readOnly, type: Boolean, description: Refuses writes. }
          - name: mountOptions
            type: Array
            item_type: String
            description: Flags for gcsfuse, without their leading dashes.
      - name: nfs
        type: NestedObject
        description: An NFS share.
        properties:
          - { name: server, type: String, required: true, description: The server's host name or address. }
          - { name: path, type: String, required: true, description: The exported path. }
          - { name: readOnly, type: Boolean, description: Refuses writes. }

  # Templates
  - name: Workload
    type: NestedObject
    properties:
      - name: containers
        type: Array
        item_type: Container
        description: The containers that make up one instance.
        list_key: name
      - name: volumes
        type: Array
        item_type: Volume
        description: Storage that the containers may mount.
        list_key: name
      - name: serviceAccount
        type: String
        description: The email address of the identity to run as. Defaults to the project's Compute Engine account.
        default_from_api: true
      - name: encryptionKey
        type: String
        description: The Cloud KMS key that encrypts the image.
        compare: name
      - name: vpcAccess
        type: NestedObject
        description: Sends outgoing traffic into a VPC network.
        properties:
          - name: connector
            type: String
            description: A Serverless VPC Access connector, as `projects/PROJECT/locations/REGION/connectors/ID`.
            compare: name
            conflicts: [networkInterfaces]
          - name: egress
            type: Enum
            description: Which traffic goes there. Defaults to private ranges only.
            enum_values: [ALL_TRAFFIC, PRIVATE_RANGES_ONLY]
            default_from_api: true
            server_default: PRIVATE_RANGES_ONLY
          - name: networkInterfaces
            type: Array
            description: Attaches instances to the network without a connector.
            item_type:
              type: NestedObject
              properties:
                - name: network
                  type: String
                  description: The network. Defaults to the subnetwork's.
                  at_least_one_of: [network, subnetwork]
                  default_from_api: true
                  compare: name
                - name: subnetwork
                  type: String
                  description: The subnetwork. Defaults to the one that is named like the network.
                  default_from_api: true
                  compare: name
                - { name: tags, type: Array, item_type: String, description: Network tags for firewall rules. }
      - name: nodeSelector
        type: NestedObject
        description: The hardware to run on.
        properties:
          - { name: accelerator, type: String, required: true, description: 'The kind of GPU, such as `nvidia-l4`.' }
      - name: gpuZonalRedundancyDisabled
        type: Boolean
        description: Gives up GPU capacity reserved in other zones, for a lower price.
  - name: Revision
    type: NestedObject
    description: What each new revision runs. Any change here makes a revision.
    required: true
    allow_empty_object: true
    include: [Workload]
    properties:
      - name: revision
        type: String
        description: A name for the revision, which must change whenever the template does. By default the server makes one up.
        stamp: true
      - { name: labels, type: TemplateMetadata, description: The revision's labels. }
      - { name: annotations, type: TemplateMetadata, description: The revision's annotations. }
      - { name: client, type: Client, min_version: beta }
      - { name: clientVersion, type: ClientVersion, min_version: beta }

  # Shares of traffic and instances
  - name: Share
    type: NestedObject
    properties:
      - name: revision
        type: String
        description: The revision's name, if the type asks for one.
        compare: name
      - { name: percent, type: Percent, default_from_api: true, description: The share. All of them add up to 100. }
  - name: TrafficTarget
    type: Share
    properties:
      - name: type
        type: Enum
        description: Whether the share follows the latest ready revision or stays with a named one.
        enum_values: [TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION]
        default_from_api: true
      - { name: tag, type: String, description: Gives the revision a URL of its own that starts with this word. }
  - name: InstanceSplit
    type: Share
    properties:
      - name: type
        type: Enum
        description: Whether the share follows the latest ready revision or stays with a named one.
        enum_values: [INSTANCE_SPLIT_ALLOCATION_TYPE_LATEST, INSTANCE_SPLIT_ALLOCATION_TYPE_REVISION]
        default_from_api: true
  - name: Scaling
    type: NestedObject
    description: How many instances run, over all revisions. A change here makes no revision.
    properties:
      - name: scalingMode
        type: Enum
        description: Whether the number follows the load or is fixed.
        enum_values: [AUTOMATIC, MANUAL]
      - name: minInstanceCount
        type: Count
        description: The fewest instances, in automatic mode.
        default_from_api: true
        server_default: 0
      - name: maxInstanceCount
        type: CountOrDefault
        description: The most instances, in automatic mode.
      - name: manualInstanceCount
        type: Count
        description: The number of instances, in manual mode.
        default_from_api: true
        recomputed_with: [scalingMode]

  # What the three resources have in common
  - name: Condition
    type: NestedObject
    properties:
      - { name: type, type: String, description: 'What the condition is about, such as `Ready`.' }
      - { name: state, type: String, description: 'Whether it is pending, reconciling, failed or succeeded.' }
      - { name: message, type: String, description: An explanation for people. }
      - { name: lastTransitionTime, type: Time, description: When the state last changed. }
      - { name: severity, type: String, description: How much a failure matters. }
      - { name: reason, type: String, description: A code for the cause. }
      - { name: revisionReason, type: String, description: A code for a cause that lies in a revision. }
      - { name: executionReason, type: String, description: A code for a cause that lies in an execution. }
  - name: Common
    type: NestedObject
    properties:
      - name: labels
        type: KeyValueLabels
        description: Labels for filtering and billing. Those that others add are left alone.
        validation: *reserved_keys
      - name: annotations
        type: KeyValueAnnotations
        description: Notes for other tools. Those that others add are left alone.
        validation: *reserved_keys
      - { name: client, type: Client }
      - { name: clientVersion, type: ClientVersion }
      - name: launchStage
        type: Enum
        description: The least mature features that may be used. The server reports the stage that is really needed.
        enum_values: [UNIMPLEMENTED, PRELAUNCH, EARLY_ACCESS, ALPHA, BETA, GA, DEPRECATED]
        default_from_api: true
        server_default: GA
        reads_back_as: { ALPHA: [BETA, GA], BETA: [GA] }
      - name: binaryAuthorization
        type: NestedObject
        description: Admits only the images that a Binary Authorization policy allows.
        properties:
          - { name: useDefault, type: Boolean, conflicts: [policy], description: Uses the project's default policy. }
          - name: policy
            type: String
            description: The policy to use, as `projects/PROJECT/platforms/cloudRun/POLICY`.
          - name: breakglassJustification
            type: String
            description: Deploys although the policy refuses, and logs this reason.
      - { name: uid, type: String, output: true, description: An id that lasts until the resource is deleted. }
      - { name: generation, type: String, output: true, description: A number that each change raises. }
      - { name: observedGeneration, type: String, output: true, description: The generation that the status describes. }
      - { name: createTime, type: Time, output: true, description: When it was created. }
      - { name: updateTime, type: Time, output: true, description: When it was last changed. }
      - { name: deleteTime, type: Time, output: true, stable: true, description: When it was deleted. }
      - { name: expireTime, type: Time, output: true, stable: true, description: When a deleted resource is purged. }
      - { name: creator, type: String, output: true, stable: true, description: Who created it. }
      - { name: lastModifier, type: String, output: true, description: Who last changed it. }
      - { name: terminalCondition, type: Condition, output: true, description: 'Whether it is ready, and if not, why.' }
      - { name: conditions, type: Array, item_type: Condition, output: true, description: The state of each of its parts. }
      - { name: reconciling, type: Boolean, output: true, description: Whether a change is still being rolled out. }
      - { name: etag, type: Fingerprint, description: 'Changes with each write, so that none is overwritten unseen.' }
  - name: Revisions
    type: NestedObject
    properties:
      - { name: latestReadyRevision, type: String, output: true, description: The newest revision that became ready. }
      - { name: latestCreatedRevision, type: String, output: true, description: The newest revision. }

resources:
  - name: Service
    description: Containers that answer requests at a stable URL, and scale with them.
    references:
      guides:
        Cloud Run documentation: https://cloud.google.com/run/docs/
        Who may call a service: https://cloud.google.com/run/docs/securing/managing-access
      api: https://cloud.google.com/run/docs/reference/rest/v2/projects.locations.services
    base_url: projects/{{project}}/locations/{{location}}/services
    create_url: projects/{{project}}/locations/{{location}}/services?serviceId={{name}}
    update_verb: PATCH
    import_format:
      - projects/{{project}}/locations/{{location}}/services/{{name}}
      - locations/{{location}}/namespaces/{{project}}/services/{{name}}
    async: { type: OpAsync }
    ready: &revision_is_ready
      condition: terminalCondition
      status_field: state
      ready_values: [CONDITION_SUCCEEDED]
      failed_values: [CONDITION_FAILED]
      generation: generation
      observed_generation: observedGeneration
      reconciling: reconciling
      ever_ready: latestReadyRevision
    iam_policy: { parent_resource_attribute: name }
    parameters:
      - { name: location, type: Location }
      - { name: name, type: Id, description: 'The service''s id, unique in its region.' }
    virtual_fields:
      - { name: deletionProtection, type: DeletionProtection }
    include: [Common, Revisions]
    properties:
      - { name: description, type: Description }
      - name: ingress
        type: Enum
        description: Where requests may come from. Defaults to anywhere.
        enum_values:
          [INGRESS_TRAFFIC_ALL, INGRESS_TRAFFIC_INTERNAL_ONLY, INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER, INGRESS_TRAFFIC_NONE]
        default_from_api: true
        server_default: INGRESS_TRAFFIC_ALL
      - name: template
        type: Revision
        properties:
          - { name: containers, item_type: ServiceContainer }
          - name: scaling
            type: NestedObject
            description: How many instances of this revision run.
            default_from_api: true
            properties:
              - { name: minInstanceCount, type: Count, description: The fewest instances. }
              - name: maxInstanceCount
                type: CountOrDefault
                description: The most instances.
              - name: cpuUtilization
                type: Double
                description: The share of CPU in use above which instances are added. Zero ignores CPU.
                min_version: beta
                validation: { min: 0, max: 1 }
              - name: concurrencyUtilization
                type: Double
                description: The share of request slots in use above which instances are added. Zero ignores them.
                min_version: beta
                validation: { min: 0, max: 1 }
          - name: timeout
            type: Duration
            description: How long a request may take. Defaults to `300s`.
            default_from_api: true
            server_default: 300s
          - name: maxInstanceRequestConcurrency
            type: Integer
            description: The most requests that one instance serves at once. Defaults to 80, or to 1 below one CPU.
            default_from_api: true
            zero_is_unset: true
            validation: { min: 0, max: 1000 }
          - { name: executionEnvironment, type: ExecutionEnvironment }
          - { name: sessionAffinity, type: Boolean, description: Tries to keep each client on one instance. }
          - { name: healthCheckDisabled, type: Boolean, description: Deploys without first checking that an instance starts. }
          - name: serviceMesh
            type: NestedObject
            description: Joins a Cloud Service Mesh.
            min_version: beta
            properties:
              - { name: mesh, type: String, compare: name, description: 'The mesh, as `projects/PROJECT/locations/global/meshes/ID`.' }
          - name: workloadIdentityConfig
            type: NestedObject
            description: The identity that instances prove to other workloads.
            min_version: beta
            properties:
              - { name: identity, type: String, default_from_api: true, description: The identity's SPIFFE id. }
              - name: identityType
                type: Enum
                description: The kind of identity.
                enum_values: [IDENTITY_TYPE_SERVICE_ACCOUNT, IDENTITY_TYPE_AGENT_IDENTITY]
              - { name: identityCertificateEnabled, type: Boolean, description: Gives each instance a certificate for it. }
          - name: sandboxes
            type: NestedObject
            description: Isolated environments that a launcher container may start.
            min_version: beta
            properties:
              - name: templates
                type: Array
                description: What a sandbox can be started from.
                list_key: name
                item_type:
                  type: Process
                  omit: [env.valueSource]
                  properties:
                    - { name: name, required: true, description: The name by which the launcher asks for it. }
      - name: traffic
        type: Array
        item_type: TrafficTarget
        description: How requests are split between revisions. Defaults to all for the latest.
        default_from_api: true
      - name: scaling
        type: Scaling
        properties:
          - { name: scalingMode, server_default: AUTOMATIC }
      - name: customAudiences
        type: Array
        item_type: String
        description: Audiences that identity tokens may have, beside the service's URL.
      - { name: defaultUriDisabled, type: Boolean, description: Switches off the `run.app` URLs. }
      - { name: invokerIamDisabled, type: Boolean, description: 'Lets anyone call the service, whatever its IAM policy says.' }
      - { name: iapEnabled, type: Boolean, description: Puts Identity-Aware Proxy in front of the service. }
      - { name: sshEnabled, type: Boolean, min_version: beta, description: Allows SSH into instances. }
      - name: buildConfig
        type: NestedObject
        description: How a function's image is built from source.
        properties:
          - { name: name, type: String, output: true, description: The latest build that succeeded. }
          - { name: sourceLocation, type: String, description: The `gs://` URL of the source. }
          - { name: functionTarget, type: String, description: The function to run. }
          - { name: imageUri, type: String, description: Where the built image is stored. }
          - { name: baseImage, type: String, description: The image to build on. }
          - { name: enableAutomaticUpdates, type: Boolean, description: Keeps the base image up to date. }
          - { name: workerPool, type: String, compare: name, description: The Cloud Build private pool to build in. }
          - { name: environmentVariables, type: KeyValuePairs, description: The build's environment. }
          - name: serviceAccount
            type: String
            description: The identity to build as, written `projects/PROJECT/serviceAccounts/EMAIL`.
            compare: name
      - name: multiRegionSettings
        type: NestedObject
        description: Runs the service in several regions. The location must then be `global`.
        properties:
          - { name: regions, type: Array, item_type: String, description: The regions. }
          - { name: multiRegionId, type: String, output: true, stable: true, description: The id that the regional copies share. }
      - { name: tags, type: Tags }
      - name: trafficStatuses
        type: Array
        description: How requests are split now.
        output: true
        item_type:
          type: TrafficTarget
          properties:
            - { name: uri, type: String, description: The tag's URL. }
      - name: uri
        type: String
        description: The service's main URL.
        output: true
        stable: true
        recomputed_with: [defaultUriDisabled]
      - name: urls
        type: Array
        item_type: String
        description: Every URL at which it answers.
        output: true
        stable: true
        recomputed_with: [defaultUriDisabled]
    rules:
      - &revision_name_reused
        name: revision_name_reused
        assert: >-
          !has(self.template.revision) || changed(self.template.revision) || !changed(self.template)
        message: >-
          A revision never changes, so a changed template needs a new revision name. Give it one, or remove
          the name to have one made up.
      - &egress_without_network
        name: egress_without_network
        assert: >-
          !has(self.template.vpcAccess.egress) ||
          has(self.template.vpcAccess.connector) || has(self.template.vpcAccess.networkInterfaces)
        message: &needs_network VPC access needs a connector or a network interface. Add one, or remove the egress setting.
      # Only new services: those made through the v1 API may have longer ids.
      - name: id_too_long
        assert: >-
          !(changed(self.name) && self.name.matches("[^/]{50}$"))
        message: A new service's id must have fewer than 50 characters.
      - name: one_port
        assert: self.template.containers.filter(c, has(c.ports)).size() <= 1
        message: Only the container that serves requests may have a port. Remove the ports of the others.
      # The server gives the container that has the port a probe of its own.
      - name: dependency_without_probe
        assert: >-
          self.template.containers.all(c, has(c.startupProbe) || has(c.ports) ||
          !self.template.containers.exists(other, c.name in other.dependsOn))
        message: A container that another depends on needs a startup probe, which tells when it has started.
      - &unknown_volume
        name: unknown_volume
        assert: >-
          self.template.containers.all(c, c.volumeMounts.all(m,
          m.mountPath in ["", "/cloudsql"] || self.template.volumes.exists(v, v.name == m.name)))
        message: &needs_volume A container mounts a volume that the template does not have. Add the volume, or correct the name.
      - &probe_timeout
        name: probe_timeout
        assert: >-
          self.template.containers.all(c,
          (c.startupProbe.periodSeconds == 0 || c.startupProbe.timeoutSeconds <= c.startupProbe.periodSeconds) &&
          (c.livenessProbe.periodSeconds == 0 || c.livenessProbe.timeoutSeconds <= c.livenessProbe.periodSeconds))
        message: A probe's timeout cannot be longer than its period, which is 10 seconds unless it is set.
      - &breakglass_without_default
        name: breakglass_without_default
        assert: >-
          !has(self.binaryAuthorization.breakglassJustification) || self.binaryAuthorization.useDefault ||
          has(self.binaryAuthorization.policy)
        message: Breaking glass overrides a policy, so it needs one. Use the default policy, or remove the justification.
      - name: nothing_to_scale_by
        assert: >-
          !(has(self.template.scaling.cpuUtilization) && self.template.scaling.cpuUtilization == 0.0 &&
          has(self.template.scaling.concurrencyUtilization) && self.template.scaling.concurrencyUtilization == 0.0)
        message: A service scales by CPU or by concurrency, so only one of the two thresholds may be zero.
    never_sent: [satisfiesPzs, threatDetectionEnabled]
    undocumented:
      - tags
      - template.sandboxes
      - template.containers.readinessProbe.successThreshold
    omitted:
      - conditions.instanceReason
      - functionalType
      - satisfiesPzs
      - template.containers.readinessProbe.httpGet.httpHeaders
      - template.containers.readinessProbe.initialDelaySeconds
      - template.containers.readinessProbe.tcpSocket
      - template.encryptionKeyRevocationAction
      - template.encryptionKeyShutdownDuration
      - terminalCondition.instanceReason
      - threatDetectionEnabled
    examples:
      - name: basic
        title: A public web service
        description: A public web service that scales to zero.
        values:
          name: storefront
          location: us-central1
          deletionProtection: false
          description: The shop's web pages.
          labels: { team: shop }
          annotations: { example.com/runbook: storefront }
          ingress: INGRESS_TRAFFIC_ALL
          invokerIamDisabled: true
          template:
            scaling: { maxInstanceCount: 10 }
            containers:
              - image: us-docker.pkg.dev/cloudrun/container/hello
                env:
                  - { name: LOG_LEVEL, value: info }
                resources: { limits: { cpu: '1', memory: 512Mi }, cpuIdle: true }
        update:
          labels: { tier: web }
          template:
            scaling: { minInstanceCount: 1 }
            containers:
              - image: us-docker.pkg.dev/cloudrun/container/hello:v2
                env:
                  - { name: LOG_LEVEL, value: debug }
                  - { name: THEME, value: dark }
                resources: { limits: { cpu: '2', memory: 1Gi }, cpuIdle: true, startupCpuBoost: true }
      - name: private
        title: An internal API with a sidecar
        description: An internal API with a sidecar, health checks, secrets and a database.
        values:
          name: orders-api
          location: us-central1
          deletionProtection: false
          ingress: INGRESS_TRAFFIC_INTERNAL_ONLY
          customAudiences: [https://orders.example.com]
          binaryAuthorization: { useDefault: true }
          scaling: { minInstanceCount: 1, maxInstanceCount: 20 }
          template:
            labels: { component: api }
            annotations: { example.com/commit: 3f2a9c1 }
            serviceAccount: orders@my-project.iam.gserviceaccount.com
            encryptionKey: projects/my-project/locations/us-central1/keyRings/run/cryptoKeys/images
            executionEnvironment: EXECUTION_ENVIRONMENT_GEN2
            timeout: 60s
            maxInstanceRequestConcurrency: 40
            sessionAffinity: true
            vpcAccess:
              egress: ALL_TRAFFIC
              networkInterfaces: [{ network: default, subnetwork: default, tags: [orders] }]
            containers:
              - name: api
                image: us-docker.pkg.dev/my-project/shop/orders:1.4
                command: [/app/server]
                args: [--listen, ':9000']
                workingDir: /app
                dependsOn: [collector]
                ports: [{ name: h2c, containerPort: 9000 }]
                env:
                  - name: DB_PASSWORD
                    valueSource: { secretKeyRef: { secret: orders-db, version: '3' } }
                volumeMounts:
                  - { name: cloudsql, mountPath: /cloudsql }
                  - { name: tls, mountPath: /etc/tls }
                  - { name: scratch, mountPath: /scratch }
                startupProbe: { initialDelaySeconds: 2, periodSeconds: 5, tcpSocket: { port: 9000 } }
                livenessProbe: { timeoutSeconds: 3, grpc: { port: 9000, service: orders } }
              - name: collector
                image: us-docker.pkg.dev/my-project/shop/collector:0.9
                startupProbe:
                  failureThreshold: 10
                  httpGet: { path: /ready, port: 13133, httpHeaders: [{ name: X-Probe, value: startup }] }
            volumes:
              - { name: cloudsql, cloudSqlInstance: { instances: ['my-project:us-central1:orders'] } }
              - name: tls
                secret: { secret: orders-tls, defaultMode: 292, items: [{ path: key.pem, version: latest, mode: 256 }] }
              - { name: scratch, emptyDir: { medium: MEMORY, sizeLimit: 128Mi } }
          traffic:
            - { type: TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, percent: 100, tag: current }
        update:
          ingress: INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER
          defaultUriDisabled: true
          template: { timeout: 120s, sessionAffinity: false }
      - name: gpu
        title: A model server on a GPU
        description: A model server on a GPU, with named revisions. The update tries a second one on a tenth of the traffic.
        values:
          name: captions
          location: us-central1
          deletionProtection: false
          launchStage: BETA
          iapEnabled: true
          template:
            revision: captions-blue
            nodeSelector: { accelerator: nvidia-l4 }
            gpuZonalRedundancyDisabled: true
            scaling: { maxInstanceCount: 2 }
            vpcAccess: { connector: projects/my-project/locations/us-central1/connectors/models }
            containers:
              - image: us-docker.pkg.dev/my-project/models/captions:7
                resources: { limits: { cpu: '4', memory: 16Gi, nvidia.com/gpu: '1' }, cpuIdle: false }
                readinessProbe: { periodSeconds: 15, timeoutSeconds: 5, failureThreshold: 2, httpGet: { path: /ready } }
                volumeMounts:
                  - { name: weights, mountPath: /weights, subPath: captions }
                  - { name: cache, mountPath: /cache }
            volumes:
              - { name: weights, gcs: { bucket: my-project-weights, readOnly: true, mountOptions: [implicit-dirs] } }
              - { name: cache, nfs: { server: 10.0.0.2, path: /cache } }
        update:
          template: { revision: captions-green, maxInstanceRequestConcurrency: 4 }
          traffic:
            - { type: TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION, revision: captions-blue, percent: 90 }
            - { type: TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION, revision: captions-green, percent: 10, tag: canary }

  - name: Job
    description: Containers that run to completion each time the job is executed.
    references:
      guides:
        Cloud Run documentation: https://cloud.google.com/run/docs/
      api: https://cloud.google.com/run/docs/reference/rest/v2/projects.locations.jobs
    base_url: projects/{{project}}/locations/{{location}}/jobs
    create_url: projects/{{project}}/locations/{{location}}/jobs?jobId={{name}}
    update_verb: PATCH
    async: { type: OpAsync }
    ready:
      condition: terminalCondition
      status_field: state
      ready_values: [CONDITION_SUCCEEDED]
      failed_values: [CONDITION_FAILED]
      generation: generation
      observed_generation: observedGeneration
      reconciling: reconciling
      ever_ready: latestCreatedExecution.name
    iam_policy: { parent_resource_attribute: name }
    parameters:
      - { name: location, type: Location }
      - { name: name, type: Id, description: 'The job''s id, unique in its region.' }
    virtual_fields:
      - { name: deletionProtection, type: DeletionProtection }
    include: [Common]
    properties:
      - name: template
        type: NestedObject
        description: What each execution is made from.
        required: true
        properties:
          - { name: labels, type: TemplateMetadata, description: Each execution's labels. }
          - { name: annotations, type: TemplateMetadata, description: Each execution's annotations. }
          - name: taskCount
            type: CountOrDefault
            description: How many tasks must succeed. Defaults to 1.
            server_default: 1
          - name: parallelism
            type: Count
            description: The most tasks that run at once. Zero means as many as possible.
            default_from_api: true
            server_default: 0
          - name: delayExecution
            type: Boolean
            description: Lets Cloud Run put off the start of an execution.
            min_version: beta
          - name: template
            type: Workload
            description: What each task runs.
            required: true
            properties:
              - name: volumes
                properties:
                  - { name: cloudSqlInstance, properties: [{ name: instances, is_set: false }] }
                  - { name: nfs, properties: [{ name: path, required: false }] }
              - name: maxRetries
                type: Count
                description: How many times a failed task is tried again.
                default_value: 3
              - name: timeout
                type: Duration
                description: How long one attempt at a task may take. Defaults to `600s`.
                default_from_api: true
                server_default: 600s
              - { name: executionEnvironment, type: ExecutionEnvironment, default_from_api: true }
      - name: startExecutionToken
        type: ExecutionToken
        description: Each new value starts an execution with that suffix. The job is ready once it has started.
        conflicts: [runExecutionToken]
      - name: runExecutionToken
        type: ExecutionToken
        description: Each new value starts an execution with that suffix. The job is ready once it has finished.
      - { name: tags, type: Tags }
      - { name: executionCount, type: Integer, output: true, description: How many executions there have been. }
      - name: latestCreatedExecution
        type: NestedObject
        description: The newest execution.
        output: true
        properties:
          - { name: name, type: String, description: Its name. }
          - { name: createTime, type: Time, description: When it was created. }
          - { name: completionTime, type: Time, description: When it finished. }
    rules:
      - name: egress_without_network
        assert: >-
          !has(self.template.template.vpcAccess.egress) ||
          has(self.template.template.vpcAccess.connector) || has(self.template.template.vpcAccess.networkInterfaces)
        message: *needs_network
      - name: unknown_volume
        assert: >-
          self.template.template.containers.all(c, c.volumeMounts.all(m,
          m.mountPath in ["", "/cloudsql"] || self.template.template.volumes.exists(v, v.name == m.name)))
        message: *needs_volume
      - *breakglass_without_default
      - name: token_too_long
        assert: >-
          [self.startExecutionToken, self.runExecutionToken].all(token,
          token == "" || self.name.contains("/") || self.name.size() + token.size() < 63)
        message: The job's id and an execution token name an execution, so together they must have fewer than 63 characters.
    never_sent: [satisfiesPzs, template.client, template.clientVersion, template.template.containers.buildInfo]
    undocumented: [tags]
    omitted:
      - conditions.instanceReason
      - functionalType
      - latestCreatedExecution.completionStatus
      - latestCreatedExecution.deleteTime
      - run()
      - satisfiesPzs
      - template.client
      - template.clientVersion
      - template.template.containers.baseImageUri
      - template.template.containers.buildInfo
      - template.template.containers.livenessProbe
      - template.template.containers.readinessProbe
      - template.template.containers.resources.cpuIdle
      - template.template.containers.resources.startupCpuBoost
      - template.template.containers.sourceCode
      - template.template.workloadIdentityConfig
      - terminalCondition.instanceReason
    examples:
      - name: basic
        title: A single task
        description: A task that must never run twice.
        values:
          name: migrate-schema
          location: us-central1
          deletionProtection: false
          template:
            template:
              maxRetries: 0
              containers:
                - image: us-docker.pkg.dev/cloudrun/container/job
        update:
          labels: { team: shop }
          template: { template: { timeout: 1800s } }
      - name: batch
        title: Parallel tasks
        description: Twenty tasks, five at a time, that read a database and write to a bucket.
        values:
          name: export-orders
          location: us-central1
          deletionProtection: false
          labels: { team: data }
          annotations: { example.com/runbook: exports }
          binaryAuthorization: { useDefault: true }
          template:
            labels: { kind: export }
            annotations: { example.com/commit: 3f2a9c1 }
            taskCount: 20
            parallelism: 5
            template:
              serviceAccount: exports@my-project.iam.gserviceaccount.com
              encryptionKey: projects/my-project/locations/us-central1/keyRings/run/cryptoKeys/images
              executionEnvironment: EXECUTION_ENVIRONMENT_GEN2
              maxRetries: 2
              timeout: 900s
              vpcAccess:
                egress: PRIVATE_RANGES_ONLY
                networkInterfaces: [{ network: default, subnetwork: default, tags: [exports] }]
              containers:
                - name: export
                  image: us-docker.pkg.dev/my-project/data/export:2.0
                  command: [/app/export]
                  args: [--format, parquet]
                  workingDir: /app
                  dependsOn: [proxy]
                  env:
                    - { name: TABLE, value: orders }
                    - name: DB_PASSWORD
                      valueSource: { secretKeyRef: { secret: orders-db, version: latest } }
                  resources: { limits: { cpu: '2', memory: 2Gi } }
                  volumeMounts:
                    - { name: output, mountPath: /output }
                    - { name: scratch, mountPath: /scratch }
                - name: proxy
                  image: us-docker.pkg.dev/my-project/data/proxy:1.1
                  startupProbe: { periodSeconds: 2, failureThreshold: 15, tcpSocket: { port: 5432 } }
              volumes:
                - { name: cloudsql, cloudSqlInstance: { instances: ['my-project:us-central1:orders'] } }
                - { name: output, gcs: { bucket: my-project-exports } }
                - { name: scratch, emptyDir: { sizeLimit: 512Mi } }
        update:
          template: { parallelism: 10, template: { maxRetries: 0 } }

  - name: WorkerPool
    description: Containers that run all the time and fetch their own work, without a URL.
    references:
      guides:
        Cloud Run documentation: https://cloud.google.com/run/docs/
      api: https://cloud.google.com/run/docs/reference/rest/v2/projects.locations.workerPools
    base_url: projects/{{project}}/locations/{{location}}/workerPools
    create_url: projects/{{project}}/locations/{{location}}/workerPools?workerPoolId={{name}}
    update_verb: PATCH
    async: { type: OpAsync }
    ready: *revision_is_ready
    iam_policy: { parent_resource_attribute: name }
    parameters:
      - { name: location, type: Location }
      - { name: name, type: Id, description: 'The pool''s id, unique in its region.' }
    virtual_fields:
      - { name: deletionProtection, type: DeletionProtection }
    include: [Common, Revisions]
    properties:
      - { name: description, type: Description }
      - name: template
        type: Revision
        properties:
          - { name: containers, item_type: WorkerContainer }
          - name: encryptionKeyRevocationAction
            type: Enum
            description: What happens to instances when the encryption key is revoked.
            enum_values: [PREVENT_NEW, SHUTDOWN]
          - name: encryptionKeyShutdownDuration
            type: Duration
            description: With SHUTDOWN, how long instances keep running, in whole hours written as seconds.
      - name: instanceSplits
        type: Array
        item_type: InstanceSplit
        description: How instances are split between revisions. Defaults to all for the latest.
        default_from_api: true
      - name: scaling
        type: Scaling
        default_from_api: true
        properties:
          - { name: scalingMode, ignore_empty_read: true }
      - name: customAudiences
        type: Array
        item_type: String
        description: Has no effect.
        deprecation_message: A worker pool takes no requests, so it has no audiences.
      - name: instanceSplitStatuses
        type: Array
        item_type: InstanceSplit
        description: How instances are split now.
        output: true
    rules:
      - *revision_name_reused
      - *egress_without_network
      - *unknown_volume
      - *probe_timeout
      - *breakglass_without_default
    never_sent: [satisfiesPzs, threatDetectionEnabled, template.containers.buildInfo]
    undocumented: [scaling.scalingMode, scaling.minInstanceCount, scaling.maxInstanceCount]
    omitted:
      - conditions.instanceReason
      - satisfiesPzs
      - template.containers.baseImageUri
      - template.containers.buildInfo
      - template.containers.ports
      - template.containers.readinessProbe
      - template.containers.resources.cpuIdle
      - template.containers.resources.startupCpuBoost
      - template.containers.sourceCode
      - template.serviceMesh
      - terminalCondition.instanceReason
      - threatDetectionEnabled
    examples:
      - name: basic
        title: A fixed number of workers
        description: Two workers, and later none.
        values:
          name: mailer
          location: us-central1
          deletionProtection: false
          scaling: { manualInstanceCount: 2 }
          template:
            containers:
              - image: us-docker.pkg.dev/cloudrun/container/worker-pool
        update:
          scaling: { manualInstanceCount: 0 }
      - name: consumer
        title: A queue consumer
        description: A queue consumer in a VPC network, with health checks and a secret.
        values:
          name: order-events
          location: us-central1
          deletionProtection: false
          description: Reads order events from Kafka.
          labels: { team: shop }
          annotations: { example.com/runbook: order-events }
          binaryAuthorization: { useDefault: true }
          scaling: { manualInstanceCount: 3 }
          instanceSplits:
            - { type: INSTANCE_SPLIT_ALLOCATION_TYPE_LATEST, percent: 100 }
          template:
            labels: { component: consumer }
            serviceAccount: orders@my-project.iam.gserviceaccount.com
            encryptionKey: projects/my-project/locations/us-central1/keyRings/run/cryptoKeys/images
            encryptionKeyRevocationAction: SHUTDOWN
            encryptionKeyShutdownDuration: 3600s
            vpcAccess:
              egress: ALL_TRAFFIC
              networkInterfaces: [{ network: default, subnetwork: default }]
            containers:
              - name: consumer
                image: us-docker.pkg.dev/my-project/shop/consumer:3.2
                command: [/app/consume]
                args: [--topic, orders]
                env:
                  - { name: BROKER, value: '10.0.0.5:9092' }
                resources: { limits: { cpu: '1', memory: 1Gi } }
                volumeMounts: [{ name: credentials, mountPath: /etc/kafka }]
                startupProbe: { periodSeconds: 5, tcpSocket: { port: 8080 } }
                livenessProbe: { httpGet: { path: /alive, port: 8080 } }
            volumes:
              - { name: credentials, secret: { secret: kafka-client, items: [{ path: client.json, version: '2' }] } }
        update:
          description: Reads order and refund events from Kafka.
          template: { encryptionKeyShutdownDuration: 7200s }
