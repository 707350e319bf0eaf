- resources: [ RemoteConfig ]
  closes: [ pre_create:firebase_remote_config_remote_config, pre_update:firebase_remote_config_remote_config ]
  resource:
    requests:
      create:
        headers:
          If-Match: '"*"'
      update:
        headers:
          If-Match: '"*"'
  pins:
    templates/terraform/pre_update/firebase_remote_config_remote_config.go.tmpl: d668fbadd33b
