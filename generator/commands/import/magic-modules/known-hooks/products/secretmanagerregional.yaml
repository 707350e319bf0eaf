- closes: [ pre_update:secret_manager_regional_secret ]
  does: It leaves an unchanged expireTime out of an update, which with a mask holds only what has changed.
  pins:
    templates/terraform/pre_update/secret_manager_regional_secret.go.tmpl: 051d8c2afdb0
