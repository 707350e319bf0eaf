# yaml-language-server: $schema=../../docs/schemas/emulator.schema.json
resources:
  Service:
    type_name: google.cloud.run.v2.Service
    quoted_etag: true
    id_pattern: '^[a-z]([a-z0-9-]{0,47}[a-z0-9])?$'
    not_found: Resource '{{name}}' of kind 'SERVICE' in region '{{location}}' in project '{{project}}' does not exist.
    already_exists: &exists Resource '{{name}}' already exists.
    list: { newest_first: true, any_parent: false }
    children: { revisions: revisions }
    no_default: [scaling.scalingMode]
    defaults:
      # The real service wants a template. Several of Google's samples have none, as they change a service that exists.
      template: {}
      template.serviceAccount: &account '{{projectNumber}}-compute@developer.gserviceaccount.com'
      template.containers[].resources: { cpuIdle: true }
      traffic: [{ type: TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST, percent: 100 }]
    admit:
      file: hooks/emulator-service.ts
      function: admitService
      cases:
        - name: less than one CPU serves one request at a time
          input: { template: { containers: [{ image: app, resources: { limits: { cpu: 500m } } }] } }
          expected: { template: { maxInstanceRequestConcurrency: 1 } }
        - name: a Cloud SQL volume is mounted
          input: { template: { containers: [{ image: app }], volumes: [{ name: cloudsql, cloudSqlInstance: {} }] } }
          expected: { template: { containers: [{ volumeMounts: [{ name: cloudsql, mountPath: /cloudsql }] }] } }
        - name: traffic must add up
          input: { template: {}, traffic: [{ percent: 60 }] }
          error: should add up to 100
        - name: a revision's name is a label
          input: { template: { revision: __proto__ } }
          error: only letters, digits and hyphens
    settle:
      file: hooks/emulator-service.ts
      function: settleService
      cases:
        - name: an image that never starts
          input: { template: { containers: [{ image: example.com/never-ready }] } }
          error: failed to start

  Job:
    type_name: google.cloud.run.v2.Job
    quoted_etag: true
    id_pattern: &id '^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$'
    not_found: Resource '{{name}}' of kind 'JOB' in region '{{location}}' in project '{{project}}' does not exist.
    already_exists: *exists
    list: { newest_first: true }
    keep_zero: [template.template.maxRetries]
    defaults:
      latestCreatedExecution: {}
      template.template.maxRetries: 3
      template.template.executionEnvironment: EXECUTION_ENVIRONMENT_GEN2
      template.template.serviceAccount: *account
    admit: { file: hooks/emulator-job.ts, function: admitJob }
    settle: { file: hooks/emulator-job.ts, function: settleJob }

  WorkerPool:
    type_name: google.cloud.run.v2.WorkerPool
    quoted_etag: true
    id_pattern: *id
    not_found: Resource '{{name}}' of kind 'WORKER_POOL' in region '{{location}}' in project '{{project}}' does not exist.
    already_exists: *exists
    list: { newest_first: true, any_parent: false }
    children: { revisions: revisions }
    keep_zero: [scaling.manualInstanceCount]
    defaults:
      template: {}
      template.serviceAccount: *account
      instanceSplits: [{ type: INSTANCE_SPLIT_ALLOCATION_TYPE_LATEST, percent: 100 }]
    admit: { file: hooks/emulator-service.ts, function: admitWorkerPool }
    settle: { file: hooks/emulator-service.ts, function: settleWorkerPool }

enum_numbers:
  launchStage: { EARLY_ACCESS: 1, ALPHA: 2, BETA: 3, GA: 4, DEPRECATED: 5, UNIMPLEMENTED: 6, PRELAUNCH: 7 }
  ingress: { INGRESS_TRAFFIC_ALL: 1, INGRESS_TRAFFIC_INTERNAL_ONLY: 2, INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER: 3 }
  executionEnvironment: { EXECUTION_ENVIRONMENT_GEN1: 1, EXECUTION_ENVIRONMENT_GEN2: 2 }
  vpcAccess.egress: { ALL_TRAFFIC: 1, PRIVATE_RANGES_ONLY: 2 }
  emptyDir.medium: { MEMORY: 1 }
  scaling.scalingMode: { AUTOMATIC: 1, MANUAL: 2 }
  terminalCondition.state: &states
    { CONDITION_PENDING: 1, CONDITION_RECONCILING: 2, CONDITION_FAILED: 3, CONDITION_SUCCEEDED: 4 }
  conditions.state: *states
  traffic.type: &targets { TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST: 1, TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION: 2 }
  trafficStatuses.type: *targets
  instanceSplits.type: &splits { INSTANCE_SPLIT_ALLOCATION_TYPE_LATEST: 1, INSTANCE_SPLIT_ALLOCATION_TYPE_REVISION: 2 }
  instanceSplitStatuses.type: *splits
