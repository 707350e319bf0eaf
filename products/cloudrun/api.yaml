# yaml-language-server: $schema=../../docs/schemas/api.schema.json
name: CloudRun
display_name: Cloud Run
description: Runs containers as services, through the Knative-style v1 API.
versions:
  - name: ga
    base_url: https://{{location}}-run.googleapis.com/
  - name: beta
    base_url: https://{{location}}-run.googleapis.com/
scopes: [https://www.googleapis.com/auth/cloud-platform]

types:
  - name: Location
    type: String
    description: The service's region.
    required: true
    validation: { format: region }
  - name: Count
    type: Integer
    default_from_api: true
    zero_is_unset: true
    validation: { min: 0 }
  - name: Port
    type: Integer
    description: The port to probe. Defaults to the container's.
    default_from_api: true
    zero_is_unset: true
    validation: { min: 1, max: 65535 }
  - name: FileMode
    type: Integer
    validation: { min: 0, max: 511, hint: 'Write the mode in decimal: 292 for 0444.' }

  # Metadata and status
  - name: ServerMetadata
    type: NestedObject
    properties:
      - { name: generation, type: Integer, output: true, description: A number that each change raises. }
      - name: resourceVersion
        type: String
        description: Changes with each write, so that none is overwritten unseen.
        output: true
      - { name: selfLink, type: String, output: true, stable: true, description: The object's path in the API. }
      - { name: uid, type: String, output: true, stable: true, description: An id that lasts until the object is deleted. }
  - name: Metadata
    type: NestedObject
    description: Labels, annotations and what the server records.
    default_from_api: true
    include: [ServerMetadata]
    properties:
      - name: namespace
        type: String
        description: The project's id or number. Defaults to the project.
        default_from: self.project
        compare: project
      - name: labels
        type: KeyValueLabels
        description: Labels for filtering and billing. Those that others add are left alone.
        server_added:
          - { key: cloud.googleapis.com/location }
          - { key: run.googleapis.com/overrideAt }
      - name: annotations
        type: KeyValueAnnotations
        description: Settings such as `run.googleapis.com/ingress`, and notes for other tools. Those that others add are left alone.
        server_added:
          - { key: serving.knative.dev/* }
          - { key: client.knative.dev/* }
          - { key: run.googleapis.com/client-* }
          - { key: run.googleapis.com/operation-id }
          - { key: run.googleapis.com/ingress, value: all }
          - { key: run.googleapis.com/ingress-status }
          - { key: run.googleapis.com/urls }
  - name: Status
    type: NestedObject
    description: What the server has made of the request.
    output: true
    properties:
      - name: conditions
        type: Array
        description: Whether it is ready, and the state of each of its parts.
        item_type:
          type: NestedObject
          properties:
            - { name: type, type: String, description: 'What the condition is about, such as `Ready`.' }
            - { name: status, type: String, description: 'True, False or Unknown.' }
            - { name: reason, type: String, description: A code for the cause. }
            - { name: message, type: String, description: An explanation for people. }
      - { name: observedGeneration, type: Integer, description: The generation that this status describes. }
  - name: TrafficTarget
    type: NestedObject
    properties:
      - name: percent
        type: Integer
        description: The share. All of them add up to 100.
        required: true
        validation: { min: 0, max: 100 }
      - name: latestRevision
        type: Boolean
        description: Whether the share follows the latest ready revision.
        default_from_api: true
      - { name: revisionName, type: String, description: The revision that the share stays with. }
      - { name: tag, type: String, description: Gives the revision a URL of its own that starts with this word. }
      - { name: url, type: String, output: true, description: The tag's URL. }

  # Probes
  - name: GrpcAction
    type: NestedObject
    description: Probes with the gRPC health checking protocol.
    allow_empty_object: true
    properties:
      - { name: port, type: Port }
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
      - name: httpGet
        type: NestedObject
        description: Probes with an HTTP GET.
        allow_empty_object: true
        properties:
          - { name: path, type: String, default_value: /, description: The path to request. }
          - { name: port, type: Port }
          - name: httpHeaders
            type: Array
            description: Headers to send.
            item_type:
              type: NestedObject
              properties:
                - { name: name, type: String, required: true, description: The header's name. }
                - { name: value, type: String, description: The header's value. }
      - { name: grpc, type: GrpcAction }
  - name: ReadinessProbe
    type: NestedObject
    description: Takes an instance out of service while it fails.
    properties:
      - { name: timeoutSeconds, type: Count, description: Seconds that one probe may take. }
      - { name: periodSeconds, type: Count, description: Seconds between probes. }
      - { name: successThreshold, type: Count, description: Successes in a row after which the instance serves again. }
      - { name: failureThreshold, type: Count, description: Failures in a row after which the instance stops serving. }
      - name: httpGet
        type: NestedObject
        description: Probes with an HTTP GET.
        allow_empty_object: true
        exactly_one_of: [httpGet, grpc]
        properties:
          - { name: path, type: String, default_from_api: true, description: The path to request. }
          - { name: port, type: Port }
      - { name: grpc, type: GrpcAction }

  # Containers and volumes
  - name: SecretName
    type: String
    description: The secret's id, or an alias from the `run.googleapis.com/secrets` annotation.
    required: true
  - name: SecretVersion
    type: String
    description: The secret's version, as a number or `latest`.
    required: true
  - name: EnvSource
    type: NestedObject
    properties:
      - { name: optional, type: Boolean, description: Whether the source may be missing. }
      - name: localObjectReference
        type: NestedObject
        description: The source.
        properties:
          - { name: name, type: String, required: true, description: Its name. }
  - name: Container
    type: NestedObject
    properties:
      - name: name
        type: String
        description: The container's name, by which others depend on it.
        default_from_api: true
      - name: image
        type: String
        description: The image, in Artifact Registry or on Docker Hub.
        required: true
      - name: command
        type: Array
        item_type: String
        description: Replaces the image's entry point. No shell reads it.
      - { name: args, type: Array, item_type: String, description: Replaces the image's arguments. }
      - { name: workingDir, type: String, description: Replaces the image's working directory. }
      - name: env
        type: Array
        description: Environment variables.
        list_key: name
        is_set: true
        item_type:
          type: NestedObject
          properties:
            - { name: name, type: String, description: The variable's name. }
            - name: value
              type: String
              description: Its value, in which `$(NAME)` stands for another variable.
            - name: valueFrom
              type: NestedObject
              description: Takes the value from elsewhere.
              conflicts: [value]
              properties:
                - name: secretKeyRef
                  type: NestedObject
                  description: Takes the value from Secret Manager when an instance starts.
                  required: true
                  properties:
                    - { name: name, type: SecretName }
                    - { name: key, type: SecretVersion }
      - name: envFrom
        type: Array
        description: Kubernetes objects whose entries become environment variables.
        deprecation_message: Cloud Run does not support this. List each variable in `env`.
        item_type:
          type: NestedObject
          properties:
            - { name: prefix, type: String, description: Text to put before each variable's name. }
            - { name: configMapRef, type: EnvSource, description: Reads a ConfigMap. }
            - { name: secretRef, type: EnvSource, description: Reads a Secret. }
      - name: ports
        type: Array
        description: The port that gets requests. Only one container of a service may have it.
        default_from_api: true
        moves_between_items: true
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
            - name: protocol
              type: String
              description: The transport, which is always TCP.
              server_default: TCP
              ignore_empty_read: true
      - name: resources
        type: NestedObject
        description: What the container may use.
        default_from_api: true
        properties:
          - name: limits
            type: KeyValuePairs
            description: Amounts of `cpu`, `memory` and `nvidia.com/gpu`. The server fills in the first two.
            default_from_api: true
            shared: true
            compare: quantity
          - name: requests
            type: KeyValuePairs
            description: The least amounts that the container needs.
            compare: quantity
      - name: volumeMounts
        type: Array
        description: Where volumes appear in the container.
        list_key: mountPath
        item_type:
          type: NestedObject
          properties:
            - { name: name, type: String, required: true, description: The volume's name. }
            - name: mountPath
              type: String
              description: The path in the container.
              required: true
              validation: { regex: '^[^:]*$', hint: A mount's path cannot hold a colon. }
            - { name: subPath, type: String, description: The folder of the volume to mount. Defaults to its root. }
      - name: startupProbe
        type: Probe
        description: Tells when the container has started. Other probes wait for it.
        default_from_api: true
        # The server's own probe connects to the container's port, so it has to follow that port.
        recomputed_with: [ports]
        properties:
          - name: tcpSocket
            type: NestedObject
            description: Probes by opening a TCP connection.
            allow_empty_object: true
            exactly_one_of: [httpGet, tcpSocket, grpc]
            properties:
              - { name: port, type: Port }
      - name: livenessProbe
        type: Probe
        description: Restarts the container when it fails.
        properties:
          - { name: httpGet, exactly_one_of: [httpGet, grpc] }
      - { name: readinessProbe, type: ReadinessProbe }
      - { name: sandboxLauncher, type: Boolean, min_version: beta, description: Lets the container start sandboxes. }
  - name: Volume
    type: NestedObject
    properties:
      - { name: name, type: String, required: true, description: The name by which containers mount it. }
      - name: secret
        type: NestedObject
        description: A secret's versions as files.
        exactly_one_of: [secret, emptyDir, csi, nfs]
        properties:
          - { name: secretName, type: SecretName }
          - { name: defaultMode, type: FileMode, description: The mode of files that state none. Defaults to 0444. }
          - name: items
            type: Array
            description: The files. By default there is one, named after the secret, with its latest version.
            list_key: path
            item_type:
              type: NestedObject
              properties:
                - { name: path, type: String, required: true, description: The file's path in the volume. }
                - { name: key, type: SecretVersion }
                - { name: mode, type: FileMode, description: The file's mode. Zero means the volume's default. }
      - name: emptyDir
        type: NestedObject
        description: Scratch space that an instance's containers share.
        allow_empty_object: true
        properties:
          - name: medium
            type: String
            description: Where the files are kept. Defaults to `Memory`.
            server_default: Memory
            compare: case
          - { name: sizeLimit, type: String, compare: quantity, description: 'The most that it holds, such as `256Mi`.' }
      - name: csi
        type: NestedObject
        description: Storage that a driver provides.
        properties:
          - name: driver
            type: String
            description: The driver. `gcsfuse.run.googleapis.com` mounts a Cloud Storage bucket.
            required: true
          - { name: readOnly, type: Boolean, default_from_api: true, description: Refuses writes. }
          - name: volumeAttributes
            type: KeyValuePairs
            description: The driver's settings, such as `bucketName` and `mountOptions`.
      - name: nfs
        type: NestedObject
        description: An NFS share.
        properties:
          - { name: server, type: String, required: true, description: The server's host name or address. }
          - { name: path, type: String, required: true, description: The exported path. }
          - { name: readOnly, type: Boolean, description: Refuses writes. }

resources:
  - name: Service
    description: Containers that answer requests at a stable URL, and scale with them. The v2 API shows the same services.
    references:
      guides:
        Cloud Run documentation: https://cloud.google.com/run/docs/
      api: https://cloud.google.com/run/docs/reference/rest/v1/namespaces.services
    base_url: apis/serving.knative.dev/v1/namespaces/{{project}}/services
    collection_url_key: items
    paging: &knative_paging { token_parameter: continue, next_token: metadata.continue }
    id_format: locations/{{location}}/namespaces/{{project}}/services/{{name}}
    import_format:
      - locations/{{location}}/namespaces/{{project}}/services/{{name}}
      - projects/{{project}}/locations/{{location}}/services/{{name}}
    body_constants: { apiVersion: serving.knative.dev/v1, kind: Service }
    concurrency_token: metadata.resourceVersion
    ready:
      condition: status.conditions[type=Ready]
      status_field: status
      ready_values: ['True']
      failed_values: ['False']
      generation: metadata.generation
      observed_generation: status.observedGeneration
      ever_ready: status.latestReadyRevisionName
    iam_policy:
      base_url: v1/projects/{{project}}/locations/{{location}}/services/{{service}}
      parent_resource_attribute: service
      import_format: ['projects/{{project}}/locations/{{location}}/services/{{service}}']
    parameters:
      - { name: location, type: Location }
    virtual_fields:
      - name: autogenerateRevisionName
        type: Boolean
        description: Refuses a revision name of your own. The server makes one up whenever you give none.
        default_value: false
    properties:
      - name: name
        api_name: metadata.name
        type: String
        description: The service's id, unique in its region.
        required: true
        validation:
          regex: '^[a-z]([a-z0-9-]*[a-z0-9])?$'
          max_length: 63
          hint: Use lower-case letters, digits and hyphens, starting with a letter.
      - { name: metadata, type: Metadata }
      - name: template
        api_name: spec.template
        type: NestedObject
        description: What each new revision runs. Any change here makes a revision.
        properties:
          - name: metadata
            type: ServerMetadata
            description: The revision's name, labels and annotations.
            default_from_api: true
            properties:
              - name: name
                type: String
                description: A name for the revision, which must change whenever the template does. By default the server makes one up.
                default_from_api: true
                stamp: true
              - name: namespace
                type: String
                description: The project's id or number.
                default_from_api: true
                ignore_empty_read: true
                compare: project
              - name: labels
                type: KeyValuePairs
                description: The revision's labels. Those that others add are left alone.
                default_from_api: true
                shared: true
                server_added:
                  - { key: run.googleapis.com/startupProbeType }
                  - { key: client.knative.dev/* }
              - name: annotations
                type: KeyValuePairs
                description: Settings such as `autoscaling.knative.dev/maxScale`. Those that others add are left alone.
                default_from_api: true
                shared: true
                server_added:
                  - { key: run.googleapis.com/client-* }
                  - { key: client.knative.dev/* }
          - name: spec
            type: NestedObject
            description: The revision's containers and limits.
            default_from_api: true
            properties:
              - name: containers
                type: Array
                item_type: Container
                description: The containers that make up one instance.
                default_from_api: true
                list_key: name
              - name: volumes
                type: Array
                item_type: Volume
                description: Storage that the containers may mount.
                list_key: name
              - name: containerConcurrency
                type: Count
                description: The most requests that one instance serves at once. Zero asks for the default, which is 80.
                validation: { min: 0, max: 1000 }
              - name: timeoutSeconds
                type: Count
                description: Seconds that a request may take. Defaults to 300.
                server_default: 300
              - name: serviceAccountName
                type: String
                description: The email address of the identity to run as. Defaults to the project's Compute Engine account.
                default_from_api: true
              - name: nodeSelector
                type: KeyValuePairs
                description: The hardware to run on. `run.googleapis.com/accelerator` names a kind of GPU.
              - name: servingState
                type: String
                description: Always empty.
                output: true
                deprecation_message: Cloud Run no longer reports this.
      - name: traffic
        api_name: spec.traffic
        type: Array
        item_type: TrafficTarget
        description: How requests are split between revisions. Defaults to all for the latest.
        default_from_api: true
      - name: status
        type: Status
        properties:
          - { name: url, type: String, stable: true, description: The service's main URL. }
          - { name: latestCreatedRevisionName, type: String, description: The newest revision. }
          - { name: latestReadyRevisionName, type: String, description: The newest revision that became ready. }
          - { name: traffic, type: Array, item_type: TrafficTarget, description: How requests are split now. }
    rules:
      - name: revision_name_reused
        assert: >-
          !has(self.template.metadata.name) || changed(self.template.metadata.name) || !changed(self.template)
        message: >-
          A revision never changes, so a changed template needs a new revision name. Give it one, or remove
          the name to have one made up.
      - name: revision_name_with_autogenerate
        assert: >-
          !(has(self.template.metadata.name) && changed(self.template.metadata.name) && self.autogenerateRevisionName)
        message: Revision names are to be generated, so the template cannot give one. Remove one of the two settings.
      - name: one_port
        assert: self.template.spec.containers.filter(c, has(c.ports)).size() <= 1
        message: Only the container that serves requests may have a port. Remove the ports of the others.
      # The annotation is JSON, in which each list names the containers that one depends on.
      - name: dependency_without_probe
        assert: >-
          self.template.spec.containers.all(c, has(c.startupProbe) || has(c.ports) ||
          !self.template.metadata.annotations.exists(key, key == "run.googleapis.com/container-dependencies" &&
          self.template.metadata.annotations[key].split("[").exists(part,
          part.contains("]") && part.split("]")[0].contains('"' + c.name + '"'))))
        message: A container that another depends on needs a startup probe, which tells when it has started.
      - name: unknown_volume
        assert: >-
          self.template.spec.containers.all(c, c.volumeMounts.all(m,
          m.mountPath in ["", "/cloudsql"] || self.template.spec.volumes.exists(v, v.name == m.name)))
        message: A container mounts a volume that the template does not have. Add the volume, or correct the name.
      - name: probe_timeout
        assert: >-
          self.template.spec.containers.all(c,
          (c.startupProbe.periodSeconds == 0 || c.startupProbe.timeoutSeconds <= c.startupProbe.periodSeconds) &&
          (c.livenessProbe.periodSeconds == 0 || c.livenessProbe.timeoutSeconds <= c.livenessProbe.periodSeconds))
        message: A probe's timeout cannot be longer than its period, which is 10 seconds unless it is set.
      - name: latest_and_named_revision
        assert: self.traffic.all(t, !(t.latestRevision && has(t.revisionName)))
        message: A share of traffic goes to the latest revision or to a named one. Remove one of the two.
    never_sent: ['*.creationTimestamp', '*.deletionTimestamp']
    undocumented: [spec.template.spec.servingState, spec.template.spec.sandboxes]
    omitted:
      [
        metadata.clusterName, metadata.creationTimestamp, metadata.deletionGracePeriodSeconds,
        metadata.deletionTimestamp, metadata.finalizers, metadata.generateName, metadata.ownerReferences,
        spec.template.metadata.clusterName, spec.template.metadata.creationTimestamp,
        spec.template.metadata.deletionGracePeriodSeconds, spec.template.metadata.deletionTimestamp,
        spec.template.metadata.finalizers, spec.template.metadata.generateName,
        spec.template.metadata.ownerReferences, spec.template.spec.containers.env.valueFrom.configMapKeyRef,
        spec.template.spec.containers.env.valueFrom.secretKeyRef.localObjectReference,
        spec.template.spec.containers.env.valueFrom.secretKeyRef.optional,
        spec.template.spec.containers.envFrom.configMapRef.name,
        spec.template.spec.containers.envFrom.secretRef.name, spec.template.spec.containers.imagePullPolicy,
        spec.template.spec.containers.livenessProbe.exec,
        spec.template.spec.containers.livenessProbe.httpGet.host,
        spec.template.spec.containers.livenessProbe.httpGet.scheme,
        spec.template.spec.containers.livenessProbe.successThreshold,
        spec.template.spec.containers.livenessProbe.tcpSocket,
        spec.template.spec.containers.readinessProbe.exec,
        spec.template.spec.containers.readinessProbe.httpGet.host,
        spec.template.spec.containers.readinessProbe.httpGet.httpHeaders,
        spec.template.spec.containers.readinessProbe.httpGet.scheme,
        spec.template.spec.containers.readinessProbe.initialDelaySeconds,
        spec.template.spec.containers.readinessProbe.tcpSocket,
        spec.template.spec.containers.securityContext, spec.template.spec.containers.startupProbe.exec,
        spec.template.spec.containers.startupProbe.httpGet.host,
        spec.template.spec.containers.startupProbe.httpGet.scheme,
        spec.template.spec.containers.startupProbe.successThreshold,
        spec.template.spec.containers.startupProbe.tcpSocket.host,
        spec.template.spec.containers.terminationMessagePath,
        spec.template.spec.containers.terminationMessagePolicy,
        spec.template.spec.containers.volumeMounts.readOnly, spec.template.spec.enableServiceLinks,
        spec.template.spec.imagePullSecrets, spec.template.spec.runtimeClassName,
        spec.template.spec.volumes.configMap, spec.template.spec.volumes.secret.optional,
        spec.traffic.configurationName, status.address, status.conditions.lastTransitionTime,
        status.conditions.severity, status.traffic.configurationName,
      ]
    examples:
      - name: basic
        title: A web service
        description: A web service that scales up to five instances.
        values:
          name: blog
          location: us-central1
          autogenerateRevisionName: true
          metadata:
            labels: { team: content }
            annotations: { example.com/runbook: blog }
          template:
            metadata:
              annotations: { autoscaling.knative.dev/maxScale: '5' }
            spec:
              containers:
                - image: us-docker.pkg.dev/cloudrun/container/hello
                  env:
                    - { name: LOG_LEVEL, value: info }
          traffic:
            - { percent: 100, latestRevision: true }
        update:
          metadata:
            annotations: { run.googleapis.com/ingress: internal }
          template:
            spec:
              containerConcurrency: 20
              containers:
                - image: us-docker.pkg.dev/cloudrun/container/hello:v2
                  env:
                    - { name: LOG_LEVEL, value: debug }
      - name: private
        title: A private API
        description: An API with health checks, secrets, volumes and named revisions. The update splits the traffic.
        values:
          name: comments
          location: us-central1
          template:
            metadata:
              name: comments-blue
              labels: { component: api }
              annotations:
                run.googleapis.com/cloudsql-instances: my-project:us-central1:comments
                run.googleapis.com/execution-environment: gen2
            spec:
              serviceAccountName: comments@my-project.iam.gserviceaccount.com
              timeoutSeconds: 60
              containers:
                - name: api
                  image: us-docker.pkg.dev/my-project/blog/comments:1.4
                  command: [/app/server]
                  args: [--listen, ':9000']
                  ports: [{ name: h2c, containerPort: 9000 }]
                  resources: { limits: { cpu: '2', memory: 1Gi } }
                  env:
                    - name: DB_PASSWORD
                      valueFrom: { secretKeyRef: { name: comments-db, key: '3' } }
                  volumeMounts:
                    - { name: tls, mountPath: /etc/tls }
                    - { name: scratch, mountPath: /scratch }
                    - { name: avatars, mountPath: /avatars }
                    - { name: archive, mountPath: /archive }
                  startupProbe: { initialDelaySeconds: 2, periodSeconds: 5, tcpSocket: { port: 9000 } }
                  livenessProbe:
                    httpGet: { path: /alive, port: 9000, httpHeaders: [{ name: X-Probe, value: liveness }] }
                  readinessProbe: { periodSeconds: 15, timeoutSeconds: 5, grpc: { port: 9000, service: comments } }
              volumes:
                - name: tls
                  secret: { secretName: comments-tls, defaultMode: 292, items: [{ path: key.pem, key: latest, mode: 256 }] }
                - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 128Mi } }
                - name: avatars
                  csi:
                    driver: gcsfuse.run.googleapis.com
                    readOnly: true
                    volumeAttributes: { bucketName: my-project-avatars }
                - { name: archive, nfs: { server: 10.0.0.2, path: /archive, readOnly: true } }
        update:
          template:
            metadata: { name: comments-green }
            spec: { timeoutSeconds: 120 }
          traffic:
            - { percent: 90, revisionName: comments-blue }
            - { percent: 10, revisionName: comments-green, tag: canary }

  - name: DomainMapping
    description: Serves a service at a domain that you have verified.
    references:
      guides:
        Custom domains: https://cloud.google.com/run/docs/mapping-custom-domains
      api: https://cloud.google.com/run/docs/reference/rest/v1/projects.locations.domainmappings
    base_url: apis/domains.cloudrun.com/v1/namespaces/{{project}}/domainmappings
    collection_url_key: items
    paging: *knative_paging
    id_format: locations/{{location}}/namespaces/{{project}}/domainmappings/{{name}}
    import_format:
      - locations/{{location}}/namespaces/{{project}}/domainmappings/{{name}}
      - projects/{{project}}/locations/{{location}}/domainmappings/{{name}}
    immutable: true
    body_constants: { apiVersion: domains.cloudrun.com/v1, kind: DomainMapping }
    ready:
      condition: status.conditions[type=Ready]
      status_field: status
      ready_values: ['True']
      failed_values: ['False']
      # The certificate waits for DNS records that only this resource's status tells.
      ready_reasons: [CertificatePending]
      generation: metadata.generation
      observed_generation: status.observedGeneration
    parameters:
      - { name: location, type: Location }
    properties:
      - name: name
        api_name: metadata.name
        type: String
        description: The domain, such as `www.example.com`.
        required: true
      - { name: metadata, type: Metadata }
      - name: spec
        type: NestedObject
        description: What the domain leads to.
        required: true
        properties:
          - name: routeName
            type: String
            description: The service, which must be in the same region.
            required: true
            name_format: short
          - name: certificateMode
            type: Enum
            description: Whether Google provides a TLS certificate.
            enum_values: [NONE, AUTOMATIC]
            default_value: AUTOMATIC
          - name: forceOverride
            type: Boolean
            description: Takes the domain over if another mapping has it.
            ignore_read: true
      - name: status
        type: Status
        properties:
          - { name: mappedRouteName, type: String, description: The service that the domain leads to now. }
          - name: resourceRecords
            type: Array
            description: The DNS records that you must publish.
            item_type:
              type: NestedObject
              properties:
                - { name: name, type: String, description: 'The record''s name, relative to the zone.' }
                - { name: type, type: String, description: 'A, AAAA or CNAME.' }
                - { name: rrdata, type: String, description: The record's value. }
    omitted:
      - metadata.clusterName
      - metadata.creationTimestamp
      - metadata.deletionGracePeriodSeconds
      - metadata.deletionTimestamp
      - metadata.finalizers
      - metadata.generateName
      - metadata.ownerReferences
      - status.conditions.lastTransitionTime
      - status.conditions.severity
      - status.url
    examples:
      - name: basic
        title: A custom domain
        description: Serves the service `blog` at a domain of its own.
        values:
          name: blog.example.com
          location: us-central1
          metadata:
            namespace: my-project
            labels: { team: content }
            annotations: { example.com/runbook: blog }
          spec: { routeName: blog, certificateMode: AUTOMATIC, forceOverride: true }

lookups:
  - name: Locations
    description: The regions in which the project can use Cloud Run.
    url: v1/projects/{{project}}/locations
    collection_url_key: locations
    value_field: locationId
