- resources: [ WorkerPool ]
  closes: [ update_encoder:cloudrunv2_worker_pool ]
  does: It only keeps the create's encoder from updates.
  pins:
    templates/terraform/update_encoder/cloudrunv2_worker_pool.go.tmpl: daf186874b00
