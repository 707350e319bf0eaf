- resources: [ WorkerPool ]
  closes: [ update_encoder:cloudrunv2_worker_pool ]
  does: It only keeps the create's encoder from updates.
  pins:
    templates/terraform/update_encoder/cloudrunv2_worker_pool.go.tmpl: daf186874b00

- closes: [ diff_suppress_func:cloudRunV2ServiceResourceLimitsDiffSuppress ]
  field: { server_added: [ { key: cpu } ] }
  pins:
    third_party/terraform/services/cloudrunv2/resource_cloud_run_v2_service_utils.go: 34745e551e3c

- closes: [ encoder:cloudrunv2_worker_pool ]
  resource:
    requests:
      create: { body: 'body.without(["name"])' }
  pins:
    templates/terraform/encoders/cloudrunv2_worker_pool.go.tmpl: 88a5629e389f
