- closes: [ pre_update:datafusion_instance_update ]
  lacks:
    missing: An update sends the whole instance, with a mask that names only those of four fields that have changed.
    next_step: Set `update_mask`, and list the two options that accelerators add in `server_added`.
  pins:
    templates/terraform/pre_update/datafusion_instance_update.go.tmpl: d1e2ef84ac46
