- closes: [ pre_update:workbench_instance, post_update:workbench_instance ]
  lacks:
    missing: An update names single settings in its mask, stops and restarts the instance for some, and resizes disks by calls of their own.
    next_step: Mark gceSetup `immutable`, and state desired_state as calls of :stop and :start.
  pins:
    templates/terraform/pre_update/workbench_instance.go.tmpl: 78e7a419eac2
    templates/terraform/constants/workbench_instance.go.tmpl: 1a2f319cfd2f
    templates/terraform/post_update/workbench_instance.go.tmpl: e457c1942c2e
