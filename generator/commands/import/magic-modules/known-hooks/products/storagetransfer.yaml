- closes: [ constants:agent_pool, post_create:agent_pool, pre_update:agent_pool, post_import:agent_pool ]
  differs: The pool is awaited after each write, and not before an update or an import.
  resource:
    ready: { status_field: state, ready_values: [ CREATED ], failed_values: [ DELETING ] }
  pins:
    templates/terraform/constants/agent_pool.go.tmpl: 40e39b72f866
    templates/terraform/post_create/agent_pool.go.tmpl: 76be2962a614
    templates/terraform/pre_update/agent_pool.go.tmpl: 6a45e13d7d5c
    templates/terraform/post_import/agent_pool.go.tmpl: 89e73c0562eb
