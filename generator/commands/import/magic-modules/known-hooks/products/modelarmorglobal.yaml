- closes:
    - custom_flatten:modelarmor_floorsetting_multilanguage_detection
    - post_create:modelarmor_floorsetting_sleep
    - post_update:modelarmor_floorsetting_sleep
    - custom_import:modelarmorglobal_floorsetting
  does: An absent flag reads as false anyway, and the import's forms follow from the URL.
  resource: { settle_seconds: 30 }
  pins:
    templates/terraform/custom_flatten/modelarmor_floorsetting_multilanguage_detection.go.tmpl: "064442531608"
    templates/terraform/post_create/modelarmor_floorsetting_sleep.go.tmpl: b1eff96e42d6
    templates/terraform/custom_import/modelarmorglobal_floorsetting.go.tmpl: 51014c0620a1
