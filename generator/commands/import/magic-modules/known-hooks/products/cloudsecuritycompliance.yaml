- closes: [ pre_create:cloudsecuritycompliance_pre_create, pre_read:cloudsecuritycompliance_pre_read ]
  lacks:
    missing: Without a parent, the deprecated field organization gives one.
    next_step: Delete organization, write the parent as organizations/ID, and delete `exclude`.
  pins:
    templates/terraform/pre_create/cloudsecuritycompliance_pre_create.go.tmpl: b78a36141a29
    templates/terraform/pre_read/cloudsecuritycompliance_pre_read.go.tmpl: 6ea1a2d3c761
