- closes: [ custom_delete:firebase_app_deletion_policy ]
  resource:
    settle_seconds: 5
    requests:
      delete: { body: '{"immediate": true}' }
  pins:
    templates/terraform/custom_delete/firebase_app_deletion_policy.tmpl: a3329e2def0f

- closes: [ pre_create:firebase_project, constants:firebase_project ]
  lacks:
    missing: A create adopts a project that already has Firebase. Ours fails, since it never takes over what it did not make.
    next_step: Import such a project, and delete `exclude`.
  pins:
    templates/terraform/pre_create/firebase_project.go.tmpl: ebd8bf72925b
    templates/terraform/constants/firebase_project.go.tmpl: c9023ef64093
