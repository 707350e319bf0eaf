- closes: [ custom_flatten:storage_batch_operations_job_delete_object, custom_update:storage_batch_operations_job ]
  does: Only delete_protection can change, which sends nothing.
  resource: { immutable: true }
  field: { allow_empty_object: true }
  pins:
    templates/terraform/custom_flatten/storage_batch_operations_job_delete_object.go.tmpl: d484e55b2297
    templates/terraform/custom_update/storage_batch_operations_job.go.tmpl: 861288d0bd07
