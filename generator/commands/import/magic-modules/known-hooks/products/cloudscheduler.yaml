- closes: [ error_retry_predicates:transport_tpg.Is409SyncMutateCannotBeQueuedError ]
  resource:
    retry_on:
      - { status: 409, message: sync mutate calls cannot be queued, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes:
    - custom_flatten:cloud_scheduler_paused
    - encoder:cloud_scheduler
    - update_encoder:cloud_scheduler
    - post_create:cloud_scheduler
    - post_update:cloud_scheduler
  differs: A new job, which runs anyway, is not resumed.
  fields:
    paused:
      toggle:
        field: state
        true_when: [ PAUSED ]
        true_url: projects/{{project}}/locations/{{region}}/jobs/{{name}}:pause
        false_url: projects/{{project}}/locations/{{region}}/jobs/{{name}}:resume
  pins:
    templates/terraform/custom_flatten/cloud_scheduler_paused.go.tmpl: f094f1871cdf
    templates/terraform/encoders/cloud_scheduler.go.tmpl: bba99001ba5b
    templates/terraform/update_encoder/cloud_scheduler.go.tmpl: bba99001ba5b
    templates/terraform/post_create/cloud_scheduler.go.tmpl: 057a1017bcf5
    templates/terraform/post_update/cloud_scheduler.go.tmpl: dd6a231aa2bf

- closes: [ custom_flatten:http_headers, validation:~ae5544 ]
  field:
    validation: { forbidden_keys: [ Content-Length, X-Google-*, X-AppEngine-* ], hint: The service sets that header itself. }
    reads_back_as: { '*': [ '* AppEngine-Google; (+http://code.google.com/appengine)' ] }
    server_added:
      - { key: User-Agent, value: Google-Cloud-Scheduler }
      - { key: User-Agent, value: '*AppEngine-Google; (+http://code.google.com/appengine)' }
      - { key: Content-Type, value: application/octet-stream }
      - { key: Content-Length }
      - { key: Authorization }
      - { key: X-Google-* }
      - { key: X-AppEngine-* }
  pins:
    templates/terraform/custom_flatten/http_headers.tmpl: efc207974a2a
    templates/terraform/constants/scheduler.tmpl: c85d31522209

- closes:
    - custom_flatten:cloudscheduler_job_appenginerouting
    - diff_suppress_func:authHeaderDiffSuppress
    - constants:scheduler
    - custom_diff:validateAuthHeaders
  fields:
    appEngineHttpTarget.appEngineRouting: &kept { ignore_empty_read: true }
    appEngineHttpTarget.appEngineRouting.service: *kept
    appEngineHttpTarget.appEngineRouting.version: *kept
    appEngineHttpTarget.appEngineRouting.instance: *kept
    httpTarget.oauthToken: { conflicts: [ oidcToken ] }
    httpTarget.oauthToken.scope: { server_default: 'https://www.googleapis.com/auth/cloud-platform' }
    httpTarget.oidcToken.audience: { server_default_from: self.httpTarget.uri }
  pins:
    templates/terraform/custom_flatten/cloudscheduler_job_appenginerouting.go.tmpl: 5be82d813fdc
    templates/terraform/constants/scheduler.tmpl: c85d31522209
