- closes_any: [ post_import:scc_v2_folder_notification_config, post_import:scc_v2_organization_big_query_export_config ]
  does: It takes from the id the variables that the URL spells out.
  pins:
    templates/terraform/post_import/scc_v2_folder_notification_config.go.tmpl: 02f6a545e9c1
    templates/terraform/post_import/scc_v2_organization_big_query_export_config.go.tmpl: bed44f733b3f
