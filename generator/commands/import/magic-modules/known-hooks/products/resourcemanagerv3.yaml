- closes: [ custom_import:resource_manager_capability ]
  does: It reads the id that the URL spells out.
  pins:
    templates/terraform/custom_import/resource_manager_capability.go.tmpl: 2530dcf014af
