# yaml-language-server: $schema=../../docs/schemas/mapping.schema.json
# A v1 service and a v2 service are one thing. The emulator stores both as v2 by these rules, and
# `modsmith migrate terraform` rewrites configuration by them. The pairing is inferred from the two
# Discovery documents; the values' forms are those that gcloud sends.
resources:
  - name: Service
    product: cloudrunv2
    resource: Service
    reserved:
      - run.googleapis.com/*
      - cloud.googleapis.com/*
      - serving.knative.dev/*
      - autoscaling.knative.dev/*
    aliases: { from: &template spec.template.metadata.annotations, key: run.googleapis.com/secrets }
    most_items: 10 # containers in one instance
    rules:
      # The service
      - { from: metadata.labels, to: labels, others: true }
      - { from: &service metadata.annotations, to: annotations, others: true }
      - { from: *service, key: run.googleapis.com/description, to: description }
      - { from: *service, key: run.googleapis.com/client-name, to: client }
      - { from: *service, key: run.googleapis.com/client-version, to: clientVersion }
      - { from: *service, key: run.googleapis.com/launch-stage, to: launchStage, default: GA }
      - from: *service
        key: run.googleapis.com/ingress
        to: ingress
        values: &ingress
          all: INGRESS_TRAFFIC_ALL
          internal: INGRESS_TRAFFIC_INTERNAL_ONLY
          internal-and-cloud-load-balancing: INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER
      - from: *service
        key: run.googleapis.com/binary-authorization
        matches: ^default$
        to: binaryAuthorization.useDefault
        values: { default: true }
      - from: *service
        key: run.googleapis.com/binary-authorization
        matches: ^projects/
        to: binaryAuthorization.policy
      - from: *service
        key: run.googleapis.com/binary-authorization-breakglass
        to: binaryAuthorization.breakglassJustification
      - { from: *service, key: run.googleapis.com/minScale, to: scaling.minInstanceCount, convert: integer }
      - { from: *service, key: run.googleapis.com/maxScale, to: scaling.maxInstanceCount, convert: integer }
      - from: *service
        key: run.googleapis.com/scalingMode
        to: scaling.scalingMode
        values: { automatic: AUTOMATIC, manual: MANUAL }
      - from: *service
        key: run.googleapis.com/manualInstanceCount
        to: scaling.manualInstanceCount
        convert: integer
      - { from: *service, key: run.googleapis.com/invoker-iam-disabled, to: invokerIamDisabled, convert: boolean }
      - { from: *service, key: run.googleapis.com/default-url-disabled, to: defaultUriDisabled, convert: boolean }
      - { from: *service, key: run.googleapis.com/iap-enabled, to: iapEnabled, convert: boolean }
      - { from: *service, key: run.googleapis.com/ssh-enabled, to: sshEnabled, convert: boolean }
      - { from: *service, key: run.googleapis.com/custom-audiences, to: customAudiences, convert: json }
      - { from: *service, key: run.googleapis.com/regions, to: multiRegionSettings.regions, convert: comma_list }
      - { from: *service, key: run.googleapis.com/build-source-location, to: buildConfig.sourceLocation }
      - { from: *service, key: run.googleapis.com/build-function-target, to: buildConfig.functionTarget }
      - { from: *service, key: run.googleapis.com/build-image-uri, to: buildConfig.imageUri }
      - { from: *service, key: run.googleapis.com/build-base-image, to: buildConfig.baseImage }
      - { from: *service, key: run.googleapis.com/build-worker-pool, to: buildConfig.workerPool }
      - { from: *service, key: run.googleapis.com/build-service-account, to: buildConfig.serviceAccount }
      - from: *service
        key: run.googleapis.com/build-enable-automatic-updates
        to: buildConfig.enableAutomaticUpdates
        convert: boolean
      - from: *service
        key: run.googleapis.com/build-environment-variables
        to: buildConfig.environmentVariables
        convert: json
      - from: spec.traffic
        to: traffic
        each:
          - &type
            from: latestRevision
            to: type
            values:
              'true': TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST
              'false': TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION
            default: TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION
          - { from: revisionName, to: revision }
          - { from: percent }
          - { from: tag }

      # The revision's template
      - { from: spec.template.metadata.name, to: template.revision }
      - { from: spec.template.metadata.labels, to: template.labels, others: true }
      - { from: *template, to: template.annotations, others: true }
      - { from: *template, key: run.googleapis.com/client-name, to: template.client }
      - { from: *template, key: run.googleapis.com/client-version, to: template.clientVersion }
      - { from: spec.template.spec.timeoutSeconds, to: template.timeout, convert: seconds }
      - { from: spec.template.spec.serviceAccountName, to: template.serviceAccount }
      - { from: spec.template.spec.containerConcurrency, to: template.maxInstanceRequestConcurrency }
      - from: spec.template.spec.nodeSelector
        key: run.googleapis.com/accelerator
        to: template.nodeSelector.accelerator
      - from: *template
        key: autoscaling.knative.dev/minScale
        to: template.scaling.minInstanceCount
        convert: integer
      - from: *template
        key: autoscaling.knative.dev/maxScale
        to: template.scaling.maxInstanceCount
        convert: integer
      - from: *template
        key: run.googleapis.com/scaling-cpu-target
        to: template.scaling.cpuUtilization
        convert: double
      - from: *template
        key: run.googleapis.com/scaling-concurrency-target
        to: template.scaling.concurrencyUtilization
        convert: double
      - from: *template
        key: run.googleapis.com/execution-environment
        to: template.executionEnvironment
        values: { gen1: EXECUTION_ENVIRONMENT_GEN1, gen2: EXECUTION_ENVIRONMENT_GEN2 }
      - from: *template
        key: run.googleapis.com/sandbox
        matches: ^gvisor$
        drop: the server once added it by itself, and execution-environment has taken its place
      - { from: *template, key: run.googleapis.com/vpc-access-connector, to: template.vpcAccess.connector }
      - from: *template
        key: run.googleapis.com/vpc-access-egress
        to: template.vpcAccess.egress
        values: { all-traffic: ALL_TRAFFIC, private-ranges-only: PRIVATE_RANGES_ONLY, all: ALL_TRAFFIC }
      - from: *template
        key: run.googleapis.com/network-interfaces
        to: template.vpcAccess.networkInterfaces
        convert: json
      - { from: *template, key: run.googleapis.com/encryption-key, to: template.encryptionKey }
      - from: *template
        key: run.googleapis.com/post-key-revocation-action-type
        to: template.encryptionKeyRevocationAction
        values: { shut-down: SHUTDOWN, prevent-new: PREVENT_NEW }
      - from: *template
        key: run.googleapis.com/encryption-key-shutdown-hours
        to: template.encryptionKeyShutdownDuration
        convert: hours
      - { from: *template, key: run.googleapis.com/sessionAffinity, to: template.sessionAffinity, convert: boolean }
      - from: *template
        key: run.googleapis.com/health-check-disabled
        to: template.healthCheckDisabled
        convert: boolean
      - from: *template
        key: run.googleapis.com/gpu-zonal-redundancy-disabled
        to: template.gpuZonalRedundancyDisabled
        convert: boolean
      - { from: *template, key: run.googleapis.com/mesh, to: template.serviceMesh.mesh }
      - { from: *template, key: run.googleapis.com/identity, to: template.workloadIdentityConfig.identity }
      - from: *template
        key: run.googleapis.com/identity-type
        to: template.workloadIdentityConfig.identityType
        values:
          service-account: IDENTITY_TYPE_SERVICE_ACCOUNT
          agent-identity: IDENTITY_TYPE_AGENT_IDENTITY
      - from: *template
        key: run.googleapis.com/identity-certificate-enabled
        to: template.workloadIdentityConfig.identityCertificateEnabled
        convert: boolean

      # Containers
      - from: spec.template.spec.containers
        to: template.containers
        each:
          - { from: name }
          - { from: image }
          - { from: command }
          - { from: args }
          - { from: workingDir }
          - { from: sandboxLauncher }
          - { from: resources.limits }
          - { from: resources.requests, drop: v2 sizes a container by its limits alone }
          - { from: startupProbe }
          - { from: livenessProbe }
          - { from: readinessProbe }
          - from: ports
            each: [{ from: name }, { from: containerPort }, { from: protocol, drop: it is always TCP }]
          - from: env
            each:
              - { from: name }
              - { from: value }
              - { from: valueFrom.secretKeyRef.name, to: valueSource.secretKeyRef.secret, convert: alias }
              - { from: valueFrom.secretKeyRef.key, to: valueSource.secretKeyRef.version }
          - from: volumeMounts
            skip: { name: cloudsql }
            each: [{ from: name }, { from: mountPath }, { from: subPath }]
      # v1 throttles unless told not to. v2 does so only if it is told to, once `resources` is present.
      - from: *template
        key: run.googleapis.com/cpu-throttling
        to: template.containers[].resources.cpuIdle
        convert: boolean
        default: true
      - from: *template
        key: run.googleapis.com/startup-cpu-boost
        to: template.containers[].resources.startupCpuBoost
        convert: boolean
      - from: *template
        key: run.googleapis.com/container-dependencies
        to: template.containers[].dependsOn
        convert: json
        by: name
      - from: *template
        key: run.googleapis.com/base-images
        to: template.containers[].baseImageUri
        convert: json
        by: name

      # Volumes
      - from: spec.template.spec.volumes
        to: template.volumes
        skip: { name: cloudsql }
        each:
          - { from: name }
          - { from: secret.secretName, to: secret.secret, convert: alias }
          - { from: secret.defaultMode }
          - { from: secret.items, each: [{ from: path }, { from: key, to: version }, { from: mode }] }
          - { from: emptyDir }
          - { from: emptyDir.medium, values: { Memory: MEMORY, Disk: DISK } }
          - { from: nfs }
          - { from: csi.driver, to: gcs, constant: gcsfuse.run.googleapis.com }
          - { from: csi.readOnly, to: gcs.readOnly }
          - { from: csi.volumeAttributes, key: bucketName, to: gcs.bucket }
          - { from: csi.volumeAttributes, key: mountOptions, to: gcs.mountOptions, convert: comma_list }
      # The server mounts this volume at /cloudsql by itself.
      - from: *template
        key: run.googleapis.com/cloudsql-instances
        to: template.volumes[name=cloudsql].cloudSqlInstance.instances
        convert: comma_list

      # What the server sets
      - { from: metadata.name, to: name, convert: last_segment, output: true }
      - { from: metadata.uid, to: uid, output: true }
      - { from: metadata.generation, to: generation, convert: int64, output: true }
      - { from: metadata.resourceVersion, to: etag, convert: quoted, output: true }
      - { from: metadata.creationTimestamp, to: createTime, output: true }
      - { from: metadata.deletionTimestamp, to: deleteTime, output: true }
      - { from: *service, key: serving.knative.dev/creator, to: creator, output: true }
      - { from: *service, key: serving.knative.dev/lastModifier, to: lastModifier, output: true }
      - { from: *service, key: run.googleapis.com/ingress-status, to: ingress, values: *ingress, output: true }
      - { from: *service, key: run.googleapis.com/urls, to: urls, convert: json, output: true }
      - { from: *service, key: run.googleapis.com/build-name, to: buildConfig.name, output: true }
      - { from: status.url, to: uri, output: true }
      - { from: status.address.url, to: uri, output: true }
      - { from: status.observedGeneration, to: observedGeneration, convert: int64, output: true }
      - { from: status.latestReadyRevisionName, to: latestReadyRevision, convert: last_segment, output: true }
      - { from: status.latestCreatedRevisionName, to: latestCreatedRevision, convert: last_segment, output: true }
      - from: status.traffic
        to: trafficStatuses
        output: true
        each:
          - *type
          - { from: revisionName, to: revision, otherwise: status.latestReadyRevisionName }
          - { from: percent }
          - { from: tag }
          - { from: url, to: uri }
      - from: status.conditions[type=Ready].status
        to: terminalCondition.state
        values: &states { 'True': CONDITION_SUCCEEDED, 'False': CONDITION_FAILED, Unknown: CONDITION_PENDING }
        output: true
      - { from: 'status.conditions[type=Ready].message', to: terminalCondition.message, output: true }
      - from: status.conditions[type=Ready].reason
        to: terminalCondition.reason
        values: &reasons { ContainerMissing: CONTAINER_MISSING, RevisionFailed: REVISION_FAILED }
        output: true
      - from: status.conditions[type=Ready].lastTransitionTime
        to: terminalCondition.lastTransitionTime
        output: true
      - from: status.conditions
        to: conditions
        output: true
        each:
          - { from: type }
          - { from: status, to: state, values: *states }
          - { from: reason, values: *reasons }
          - { from: message }
          - { from: lastTransitionTime }
