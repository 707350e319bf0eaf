- closes: [ post_create:saas_runtime_unit_operation_wait ]
  lacks:
    missing: A create waits for the operation to succeed only with wait_for_completion.
    next_step: State the states in `ready` if you always want to wait; otherwise delete `exclude`.
  pins:
    templates/terraform/post_create/saas_runtime_unit_operation_wait.go.tmpl: 1b626dfb6cf3
