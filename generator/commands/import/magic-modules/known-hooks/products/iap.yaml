- closes: [ custom_delete:clear_iap_settings, custom_import:iap_settings ]
  does: Deleting writes empty settings.
  resource:
    delete_verb: PATCH
    import_format: [ '{{%name}}/iapSettings', '{{%name}}' ]
  pins:
    templates/terraform/custom_delete/clear_iap_settings.go.tmpl: a140b7e7dcc6
    templates/terraform/custom_import/iap_settings.go.tmpl: 2ccf7ca66df0
