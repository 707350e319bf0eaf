- closes_any: [ post_import:scc_v1_folder_notification_config, custom_import:scc_mute_config ]
  does: It takes from the id the variables that the URL spells out.
  pins:
    templates/terraform/post_import/scc_v1_folder_notification_config.go.tmpl: f61f75d90220
    templates/terraform/custom_import/scc_mute_config.go.tmpl: e249e5790bcb
