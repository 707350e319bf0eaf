# yaml-language-server: $schema=../../docs/schemas/terraform.schema.json
resources:
  Service:
    moved_from:
      - type: cloud_run_service
        iam_parent: service
        attributes:
          labels: metadata.labels
          terraform_labels: metadata.terraform_labels
          annotations: metadata.annotations
        # From products/cloudrun/mapping.yaml, without the fields that are kept anyway while they are omitted.
        shared:
          metadata.annotations:
            binaryAuthorization: [run.googleapis.com/binary-authorization*]
            buildConfig: [run.googleapis.com/build-*]
            customAudiences: [run.googleapis.com/custom-audiences]
            defaultUriDisabled: [run.googleapis.com/default-url-disabled]
            description: [run.googleapis.com/description]
            iapEnabled: [run.googleapis.com/iap-enabled]
            invokerIamDisabled: [run.googleapis.com/invoker-iam-disabled]
            multiRegionSettings: [run.googleapis.com/regions]
            scaling.scalingMode: [run.googleapis.com/scalingMode]
            sshEnabled: [run.googleapis.com/ssh-enabled]
          template.metadata.labels:
            template.labels: ['*']
          template.metadata.annotations:
            template.annotations: ['*']
            template.containers[].baseImageUri: [run.googleapis.com/base-images]
            template.containers[].dependsOn: [run.googleapis.com/container-dependencies]
            template.containers[].resources.startupCpuBoost: [run.googleapis.com/startup-cpu-boost]
            template.encryptionKey: [run.googleapis.com/encryption-key]
            template.executionEnvironment: [run.googleapis.com/execution-environment]
            template.gpuZonalRedundancyDisabled: [run.googleapis.com/gpu-zonal-redundancy-disabled]
            template.healthCheckDisabled: [run.googleapis.com/health-check-disabled]
            template.scaling.concurrencyUtilization: [run.googleapis.com/scaling-concurrency-target]
            template.scaling.cpuUtilization: [run.googleapis.com/scaling-cpu-target]
            template.scaling.minInstanceCount: [autoscaling.knative.dev/minScale]
            template.serviceMesh: [run.googleapis.com/mesh]
            template.sessionAffinity: [run.googleapis.com/sessionAffinity]
            template.volumes[name=cloudsql]: [run.googleapis.com/cloudsql-instances]
            template.vpcAccess: [run.googleapis.com/vpc-access-*, run.googleapis.com/network-interfaces]
            template.workloadIdentityConfig: [run.googleapis.com/identity*]
