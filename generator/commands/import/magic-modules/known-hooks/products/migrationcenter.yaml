- closes: [ custom_delete:clear_migration_center_settings ]
  resource:
    delete_url: projects/{{project}}/locations/{{location}}/settings?updateMask=preferenceSet
    delete_verb: PATCH
    requests:
      delete: { body: '{"preferenceSet": ""}' }
  pins:
    templates/terraform/custom_delete/clear_migration_center_settings.go.tmpl: 02fbb7449ab8
