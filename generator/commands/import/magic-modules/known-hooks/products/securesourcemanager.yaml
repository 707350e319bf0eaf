- closes: [ pre_delete:securesourcemanager_deletion_policy ]
  does: It follows the deletion policy, as every runtime does.
  pins:
    templates/terraform/pre_delete/securesourcemanager_deletion_policy.go.tmpl: c50d44ccc2c5
