- closes: [ custom_delete:clear_iap_settings, custom_import:iap_settings ]
  does: Deleting writes empty settings.
  resource:
    delete_verb: PATCH
    import_format: [ '{{%name}}/iapSettings', '{{%name}}' ]
  pins:
    templates/terraform/custom_delete/clear_iap_settings.go.tmpl: a140b7e7dcc6
    templates/terraform/custom_import/iap_settings.go.tmpl: 2ccf7ca66df0

- closes: [ iam_policy.custom_diff_suppress:templates/terraform/iam/iap_web_appengine_diff_suppress.go.tmpl ]
  does: It lets the app's id stand for the whole path, and state keeps the user's spelling anyway.
  pins:
    templates/terraform/iam/iap_web_appengine_diff_suppress.go.tmpl: 759fc3f19462
