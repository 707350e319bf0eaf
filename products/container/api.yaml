# yaml-language-server: $schema=../../docs/schemas/api.schema.json
name: Container
display_name: Kubernetes Engine
description: A small subset of GKE, enough to create a cluster with the Cloud Run add-on.
versions:
  - name: ga
    base_url: https://container.googleapis.com/v1/
scopes: [https://www.googleapis.com/auth/cloud-platform]

resources:
  - name: Cluster
    description: >-
      A GKE Standard cluster with its default node pool. This is a small subset of the API: the version, the
      nodes' number and machine type, and two add-ons.
    references:
      guides:
        GKE documentation: https://cloud.google.com/kubernetes-engine/docs/
      api: https://cloud.google.com/kubernetes-engine/docs/reference/rest/v1/projects.locations.clusters
    base_url: projects/{{project}}/locations/{{location}}/clusters
    requests:
      create:
        body: '{"cluster": body}'
    # There is no general update. GKE takes one change in each request, so fields have their own.
    immutable: true
    async:
      operation:
        base_url: projects/{{project}}/locations/{{location}}/operations/{{op_id}}
        style: status
        detail_fields: [statusMessage, clusterConditions, nodepoolConditions]
    ready:
      status_field: status
      ready_values: [RUNNING]
      failed_values: [ERROR, DEGRADED]
    timeouts: { insert_minutes: 40, update_minutes: 60, delete_minutes: 40 }
    retry_on:
      # A cluster runs one operation at a time, its own upgrades and repairs included.
      - { status: 400, message: incompatible operation, until_timeout: true }
    parameters:
      - name: location
        type: String
        description: A zone, or a region for a cluster with nodes in several zones. Defaults to the configured region, or else the configured zone.
        allow_zone: true
    virtual_fields:
      - name: deletionProtection
        type: Boolean
        description: Refuses to delete or replace the cluster. Apply `false` first to allow that.
        default_value: true
        blocks_delete: true
      - name: skipCloudRunCheck
        type: Boolean
        description: Sends the request although the Cloud Run add-on is not known to work with these settings.
    properties:
      - name: name
        type: String
        description: The cluster's id, unique in its location.
        required: true
        validation:
          regex: '^[a-z]([a-z0-9-]*[a-z0-9])?$'
          max_length: 40
          hint: Use lower-case letters, digits and hyphens, starting with a letter.
      - name: initialNodeCount
        type: Integer
        description: How many nodes to start with in each zone.
        default_value: 3
        # Clusters that gcloud made hold the number in their node pool only.
        ignore_empty_read: true
        validation: { min: 1 }
      - name: nodeConfig
        type: NestedObject
        description: The machines of the default node pool.
        default_from_api: true
        properties:
          - name: machineType
            type: String
            description: The Compute Engine machine type. Defaults to `e2-medium`.
            default_from_api: true
            server_default: e2-medium
      - name: addonsConfig
        type: NestedObject
        description: Components that GKE runs in the cluster. To turn one off, disable it; removing its entry changes nothing.
        default_from_api: true
        update_url: projects/{{project}}/locations/{{location}}/clusters/{{name}}
        update_verb: PUT
        update_name: update.desiredAddonsConfig
        update_id: addons
        properties:
          - name: httpLoadBalancing
            type: NestedObject
            description: The controller that makes load balancers for Ingress objects. It is on by default.
            default_from_api: true
            server_default: { disabled: false }
            properties:
              - { name: disabled, type: Boolean, required: true, description: Turns it off. }
          - name: cloudrunConfig
            api_name: cloudRunConfig
            type: NestedObject
            description: The Cloud Run add-on, which Knative serving on fleets has superseded. It is off by default.
            default_from_api: true
            # An absent entry means off and an empty one means on.
            allow_empty_object: true
            properties:
              - { name: disabled, type: Boolean, required: true, description: Turns it off. }
              - name: loadBalancerType
                type: Enum
                description: Whether services are reached from the internet or only from the network.
                enum_values: [LOAD_BALANCER_TYPE_EXTERNAL, LOAD_BALANCER_TYPE_INTERNAL]
                server_default: LOAD_BALANCER_TYPE_EXTERNAL
      - name: minMasterVersion
        api_name: initialClusterVersion
        read_name: currentMasterVersion
        type: String
        description: >-
          The control plane's least version, such as `1.33` or `latest`. Raising it upgrades the control
          plane, and an upgrade by GKE is no difference.
        compare: minimum_version
        # GKE's alias for its default. Any version satisfies an alias, so omitting the field changes nothing.
        server_default: '-'
        update_url: projects/{{project}}/locations/{{location}}/clusters/{{name}}
        update_verb: PUT
        update_name: update.desiredMasterVersion
        update_id: version
      - name: masterVersion
        api_name: currentMasterVersion
        type: String
        description: The version that the control plane runs now.
        output: true
      - { name: endpoint, type: String, output: true, stable: true, description: The control plane's IP address. }
      - { name: selfLink, type: String, output: true, description: The cluster's URL in the API. }
    rules:
      # Only while the add-on is being turned on: a cluster that has it may be upgraded afterwards.
      - name: cloud_run_addon_version
        assert: >-
          !has(self.addonsConfig.cloudrunConfig.disabled) || self.addonsConfig.cloudrunConfig.disabled ||
          !changed(self.addonsConfig.cloudrunConfig.disabled) || self.minMasterVersion.versionAtMost("1.22")
        opt_out: skipCloudRunCheck
        message: >-
          The Cloud Run add-on is reported to install only on GKE 1.22 or older. With a newer version,
          `latest` or none, GKE works for minutes and then says only "Failed to create cluster". Set the
          minimum master version to 1.22 or older, such as 1.22.17-gke.7500, and raise it once the cluster
          exists.
      - name: cloud_run_addon_load_balancing
        assert: >-
          !has(self.addonsConfig.cloudrunConfig.disabled) || self.addonsConfig.cloudrunConfig.disabled ||
          !self.addonsConfig.httpLoadBalancing.disabled
        opt_out: skipCloudRunCheck
        message: The Cloud Run add-on needs the HTTP load balancing add-on, so that cannot be disabled.
    # GKE leaves alone the add-ons that an update does not name.
    never_sent: [addonsConfig.*]
    omitted:
      [
        addonsConfig.agentSandboxConfig, addonsConfig.configConnectorConfig, addonsConfig.dnsCacheConfig,
        addonsConfig.gcePersistentDiskCsiDriverConfig, addonsConfig.gcpFilestoreCsiDriverConfig,
        addonsConfig.gcsFuseCsiDriverConfig, addonsConfig.gkeBackupAgentConfig,
        addonsConfig.highScaleCheckpointingConfig, addonsConfig.horizontalPodAutoscaling,
        addonsConfig.kubernetesDashboard, addonsConfig.lustreCsiDriverConfig,
        addonsConfig.networkPolicyConfig, addonsConfig.nodeReadinessConfig,
        addonsConfig.parallelstoreCsiDriverConfig, addonsConfig.podSnapshotConfig,
        addonsConfig.rayOperatorConfig, addonsConfig.sliceControllerConfig, addonsConfig.slurmOperatorConfig,
        addonsConfig.statefulHaConfig, alphaClusterFeatureGates, anonymousAuthenticationConfig,
        authenticatorGroupsConfig, autopilot, autoscaling, binaryAuthorization,
        checkAutopilotCompatibility(), clusterIpv4Cidr, completeControlPlaneUpgrade(), completeIpRotation(),
        compliancePostureConfig, conditions, confidentialNodes, controlPlaneEgress,
        controlPlaneEndpointsConfig, costManagementConfig, createTime, currentEmulatedVersion,
        currentNodeCount, currentNodeVersion, databaseEncryption, defaultMaxPodsConstraint, description,
        enableK8sBetaApis, enableKubernetesAlpha, enableTpu, enterpriseConfig, etag, expireTime,
        fetchClusterUpgradeInfo(), fleet, getJwks(), gkeAutoUpgradeConfig, id, identityServiceConfig,
        instanceGroupUrls, ipAllocationPolicy, labelFingerprint, legacyAbac, locations, loggingConfig,
        loggingService, maintenancePolicy, managedMachineLearningDiagnosticsConfig,
        managedOpentelemetryConfig, masterAuth, masterAuthorizedNetworksConfig, meshCertificates,
        monitoringConfig, monitoringService, network, networkConfig, networkPolicy, nodeConfig.accelerators,
        nodeConfig.advancedMachineFeatures, nodeConfig.bootDisk, nodeConfig.bootDiskKmsKey,
        nodeConfig.confidentialNodes, nodeConfig.consolidationDelay, nodeConfig.containerdConfig,
        nodeConfig.diskSizeGb, nodeConfig.diskType, nodeConfig.effectiveCgroupMode,
        nodeConfig.enableConfidentialStorage, nodeConfig.ephemeralStorageLocalSsdConfig,
        nodeConfig.fastSocket, nodeConfig.flexStart, nodeConfig.gcfsConfig, nodeConfig.gpuDirectConfig,
        nodeConfig.gvnic, nodeConfig.imageType, nodeConfig.kubeletConfig, nodeConfig.labels,
        nodeConfig.linuxNodeConfig, nodeConfig.localNvmeSsdBlockConfig, nodeConfig.localSsdCount,
        nodeConfig.localSsdEncryptionMode, nodeConfig.loggingConfig, nodeConfig.maxRunDuration,
        nodeConfig.metadata, nodeConfig.minCpuPlatform, nodeConfig.nodeGroup, nodeConfig.nodeImageConfig,
        nodeConfig.oauthScopes, nodeConfig.preemptible, nodeConfig.reservationAffinity,
        nodeConfig.resourceLabels, nodeConfig.resourceManagerTags, nodeConfig.sandboxConfig,
        nodeConfig.secondaryBootDiskUpdateStrategy, nodeConfig.secondaryBootDisks, nodeConfig.serviceAccount,
        nodeConfig.shieldedInstanceConfig, nodeConfig.soleTenantConfig, nodeConfig.spot,
        nodeConfig.storagePools, nodeConfig.tags, nodeConfig.taintConfig, nodeConfig.taints,
        nodeConfig.windowsNodeConfig, nodeConfig.workloadMetadataConfig, nodeCreationConfig,
        nodeIpv4CidrSize, nodePoolAutoConfig, nodePoolDefaults, nodePools, notificationConfig,
        parentProductConfig, podAutoscaling, privateClusterConfig, rbacBindingConfig, releaseChannel,
        resourceLabels, resourceUsageExportConfig, rollbackSafeUpgrade, satisfiesPzi, satisfiesPzs,
        scheduleUpgradeConfig, secretManagerConfig, secretSyncConfig, securityPostureConfig,
        servicesIpv4Cidr, setAddons(), setLegacyAbac(), setLocations(), setLogging(), setMaintenancePolicy(),
        setMasterAuth(), setMonitoring(), setNetworkPolicy(), setResourceLabels(), shieldedNodes,
        startIpRotation(), statusMessage, subnetwork, tpuIpv4CidrBlock, updateMaster(),
        userManagedKeysConfig, verticalPodAutoscaling, workloadIdentityConfig, zone,
      ]
    examples:
      - name: basic
        title: A small cluster
        description: A one-node cluster on GKE's default version.
        values:
          name: sandbox
          location: us-central1-a
          deletionProtection: false
          initialNodeCount: 1
        update:
          addonsConfig:
            httpLoadBalancing: { disabled: true }
      - name: cloud_run
        title: The Cloud Run add-on
        description: Installs the Cloud Run add-on on a version that takes it. The update then upgrades the cluster.
        values:
          name: serving
          location: us-central1-a
          deletionProtection: false
          minMasterVersion: 1.22.17-gke.7500
          initialNodeCount: 3
          nodeConfig: { machineType: e2-standard-4 }
          addonsConfig:
            httpLoadBalancing: { disabled: false }
            cloudrunConfig: { disabled: false, loadBalancerType: LOAD_BALANCER_TYPE_INTERNAL }
        update:
          minMasterVersion: 1.23.17-gke.1700
