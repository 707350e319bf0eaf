- closes: [ extra_schema_entry:workflow, encoder:workflow ]
  lacks:
    missing: Without a name, one is made up from name_prefix or from nothing.
    next_step: Give each workflow a name, and delete `exclude`.
  pins:
    templates/terraform/extra_schema_entry/workflow.tmpl: 468a73dcfd34
    templates/terraform/encoders/workflow.go.tmpl: bc5c6455b811

- closes: [ state_upgraders ]
  does: Old state holds the whole path as the name, which counts as the same.
