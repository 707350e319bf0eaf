- closes: [ custom_update:storage_managed_folder ]
  does: Only force_destroy can change, which sends nothing.
  resource: { immutable: true }
  pins:
    templates/terraform/custom_update/storage_managed_folder.go.tmpl: 206772bf4920

- closes: [ custom_delete:storage_folder_delete ]
  lacks:
    missing: With force_destroy, a delete first removes the objects and folders inside.
    next_step: Delete force_destroy, and empty a folder before you delete it.
  pins:
    templates/terraform/custom_delete/storage_folder_delete.go.tmpl: 75ff7002a20e
    third_party/terraform/services/storage/client.go: f9b4abea8cc1

- closes:
    - diff_suppress_func:StorageAnywhereCacheAdmissionPolicyDiffSuppress
    - constants:storage_anywhere_cache
    - custom_create:storage_anywhere_cache
    - custom_update:storage_anywhere_cache
  lacks:
    missing: An operation is polled at its selfLink, and is cancelled if the wait fails.
    next_step: State the operations' URL in `async.operation.base_url`.
  pins:
    templates/terraform/constants/storage_anywhere_cache.go.tmpl: ddd7c5f98d8a
    templates/terraform/custom_create/storage_anywhere_cache.go.tmpl: ec97358dd49a
    third_party/terraform/services/storage/storage_operation.go: ff079fc3acdc
    templates/terraform/custom_update/storage_anywhere_cache.go.tmpl: b3567e4cd797

- closes: [ post_create:storage_hmac_key, pre_delete:storage_hmac_key ]
  lacks:
    missing: Only the create's reply holds the secret, which must then stay in state, and a key is deactivated before it is deleted.
    next_step: Create the key outside your configuration. No key keeps an output that reads lack yet.
  pins:
    templates/terraform/post_create/storage_hmac_key.go.tmpl: 108425043c02
    templates/terraform/pre_delete/storage_hmac_key.go.tmpl: 37006c1320e4
