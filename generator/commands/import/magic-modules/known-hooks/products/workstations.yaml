- closes: [ custom_flatten:workstations_config_shielded_instance, custom_flatten:workstations_config_confidential_instance ]
  does: An absent flag reads as false, as it does in every runtime.
  pins:
    templates/terraform/custom_flatten/workstations_config_shielded_instance.go.tmpl: 25eecf9ac088
    templates/terraform/custom_flatten/workstations_config_confidential_instance.go.tmpl: d5b69e4691fb
