# Hooks around a resource's requests that several products share.
- closes: [ decoder:treat_deleted_state_as_gone ]
  resource:
    gone_when: { field: state, values: [ DELETED ] }
  pins:
    templates/terraform/decoders/treat_deleted_state_as_gone.go.tmpl: 1aec4f52d1bc

- closes: [ decoder:treat_destroyed_state_as_gone ]
  resource:
    gone_when: { field: state, values: [ DESTROYED ] }
  pins:
    templates/terraform/decoders/treat_destroyed_state_as_gone.tmpl: a4b99192fcc2

- closes_any: [ post_create:sleep, post_update:sleep, post_delete:sleep ]
  resource: { settle_seconds: 5 }
  pins:
    templates/terraform/post_create/sleep.go.tmpl: 8c6cbf298d2e
    templates/terraform/post_delete/sleep.go.tmpl: 4ee82a46022f

- closes_any: [ post_create:sleep_10s, post_update:sleep_10s, post_delete:sleep_10s ]
  resource: { settle_seconds: 10 }
  pins:
    templates/terraform/post_update/sleep_10s.go.tmpl: 3878ced18175

- closes_any: [ post_create:sleep_1_min, post_update:sleep_1_min, post_delete:sleep_1_min ]
  resource: { settle_seconds: 60 }
  pins:
    templates/terraform/post_create/sleep_1_min.go.tmpl: 3360747b4db8

- closes_any: [ post_create:sleep_2_min, post_update:sleep_2_min, post_delete:sleep_2_min ]
  resource: { settle_seconds: 120 }
  pins:
    templates/terraform/post_create/sleep_2_min.go.tmpl: 2aa2c32a694e

- closes_any: [ post_create:sleep_5_min, post_update:sleep_5_min, post_delete:sleep_5_min ]
  resource: { settle_seconds: 300 }
  pins:
    templates/terraform/post_create/sleep_5_min.go.tmpl: 4ac3232e33c3

- closes: [ custom_delete:only_remove_from_state ]
  resource: { exclude_delete: true, delete_url: null, delete_verb: null }
  pins:
    templates/terraform/custom_delete/only_remove_from_state.go.tmpl: a2839cdfff9d

- closes: [ encoder:wrap_object ]
  resource:
    requests:
      create: { body: '{"<resource>": body}' }
      update: { body: '{"<resource>": body}' }
  pins:
    templates/terraform/encoders/wrap_object.go.tmpl: 330799fc0150

- closes: [ update_encoder:wrap_object ]
  resource:
    requests:
      update: { body: '{"<resource>": body}' }
  pins:
    templates/terraform/encoders/wrap_object.go.tmpl: 330799fc0150

- closes_any:
    - custom_diff:tpgresource.DefaultProviderProject
    - custom_diff:tpgresource.DefaultProviderRegion
    - custom_diff:tpgresource.DefaultProviderZone
  does: Every runtime fills these URL variables from the provider's settings.
  pins:
    third_party/terraform/tpgresource/utils.go: c33b09c8f0d4

- closes_any:
    - pre_delete:active_directory_domain
    - pre_delete:chronicle_environment
    - pre_delete:cloudrunv2_job_deletion_policy
    - pre_delete:cloudrunv2_service_deletion_policy
    - pre_delete:cloudrunv2_worker_pool_deletion_policy
    - pre_delete:compute_storage_pool
    - pre_delete:memcache_instance
    - pre_delete:metastore_federation
    - pre_delete:oracledatabase_autonomous_database
    - pre_delete:oracledatabase_cloud_exadata_infrastructure
    - pre_delete:oracledatabase_cloud_vmcluster
    - pre_delete:oracledatabase_db_system
    - pre_delete:oracledatabase_exadb_vm_cluster
    - pre_delete:oracledatabase_exascale_db_storage_vault
    - pre_delete:oracledatabase_goldengate_connection
    - pre_delete:oracledatabase_goldengate_connection_assignment
    - pre_delete:oracledatabase_odbnetwork
    - pre_delete:oracledatabase_odbsubnet
    - pre_delete:redis_instance
    - pre_delete:regional_secret
    - pre_delete:secret_manager_secret
    - pre_delete:storage_batch_operations_job
    - pre_delete:workflows_workflow
  does: Each only refuses a delete while the resource is protected, as the field's `blocks_delete` does.
  pins:
    templates/terraform/pre_delete/active_directory_domain.go.tmpl: f429d07e6241
    templates/terraform/pre_delete/chronicle_environment.go.tmpl: 9fd4d5174196
    templates/terraform/pre_delete/cloudrunv2_job_deletion_policy.go.tmpl: 943a2c06e4b4
    templates/terraform/pre_delete/cloudrunv2_service_deletion_policy.go.tmpl: b6caf03b961d
    templates/terraform/pre_delete/cloudrunv2_worker_pool_deletion_policy.go.tmpl: d007bfdbbf07
    templates/terraform/pre_delete/compute_storage_pool.go.tmpl: da754a04922a
    templates/terraform/pre_delete/memcache_instance.go.tmpl: a7ab8c4cec73
    templates/terraform/pre_delete/metastore_federation.go.tmpl: 071d9345701d
    templates/terraform/pre_delete/oracledatabase_autonomous_database.go.tmpl: e772db1773f7
    templates/terraform/pre_delete/oracledatabase_cloud_exadata_infrastructure.go.tmpl: 19a9da78423d
    templates/terraform/pre_delete/oracledatabase_cloud_vmcluster.go.tmpl: 99bb659de4ad
    templates/terraform/pre_delete/oracledatabase_db_system.go.tmpl: 207fcb045fc7
    templates/terraform/pre_delete/oracledatabase_exadb_vm_cluster.go.tmpl: bb81ba13de7e
    templates/terraform/pre_delete/oracledatabase_exascale_db_storage_vault.go.tmpl: 9f5bd9442a4a
    templates/terraform/pre_delete/oracledatabase_goldengate_connection.go.tmpl: a2b2da851371
    templates/terraform/pre_delete/oracledatabase_goldengate_connection_assignment.go.tmpl: 71d0ed80fc31
    templates/terraform/pre_delete/oracledatabase_odbnetwork.go.tmpl: 081ea05f5911
    templates/terraform/pre_delete/oracledatabase_odbsubnet.go.tmpl: 79327c2a953c
    templates/terraform/pre_delete/redis_instance.go.tmpl: f60d1947b851
    templates/terraform/pre_delete/secret_manager_secret.go.tmpl: 390ee4d1dea2
    templates/terraform/pre_delete/regional_secret.go.tmpl: ff8e7a6287ee
    templates/terraform/pre_delete/storage_batch_operations_job.go.tmpl: d66b90131d70
    templates/terraform/pre_delete/workflows_workflow.go.tmpl: 6e5bb45af010

- closes: [exclude_read]
  lacks:
    missing: The API has no read, so the official provider keeps what it sent.
    next_step: Make the call once, outside your configuration. A resource that cannot be read has no definition yet.

- closes: [supports_indirect_user_project_override]
  lacks:
    missing: With user_project_override and no billing project, the project in the parent's path is billed.
    next_step: Set the provider's billing project, and delete `exclude`.
