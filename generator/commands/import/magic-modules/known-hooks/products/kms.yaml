- resources: [ AutokeyConfig ]
  closes:
    - diff_suppress_func:folderPrefixSuppress
    - constants:autokey_config_folder_diff
    - pre_create:kms_autokey_config_folder
    - pre_read:kms_autokey_config_folder
    - pre_update:kms_autokey_config_folder
    - pre_delete:kms_autokey_config_folder
  does: They let the folder be written as folders/ID.
  resource: { import_format: [ 'folders/{{folder}}/autokeyConfig', 'folders/{{folder}}' ] }
  pins:
    templates/terraform/constants/autokey_config_folder_diff.go.tmpl: 5d85ea0dcb4d
    templates/terraform/pre_create/kms_autokey_config_folder.go.tmpl: c0664459691c
    templates/terraform/pre_read/kms_autokey_config_folder.go.tmpl: c0e2a2e9a5ab
    templates/terraform/pre_update/kms_autokey_config_folder.go.tmpl: c0e2a2e9a5ab
    templates/terraform/pre_delete/kms_autokey_config_folder.go.tmpl: c0e2a2e9a5ab

- closes: [ post_create:kms_autokey_config_sleep, post_update:kms_autokey_config_sleep ]
  resource: { settle_seconds: 10 }
  pins:
    templates/terraform/post_create/kms_autokey_config_sleep.go.tmpl: 95f8b785f69d

- closes: [ decoder:kms ]
  does: It keeps the short name in state, as every runtime does with an id.
  pins:
    templates/terraform/decoders/kms.go.tmpl: 87806376fbca

- resources: [ KeyRing ]
  closes: [ encoder:send_nil_body ]
  fields:
    location: { url_param_only: true, ignore_read: null }
    name: { url_param_only: true }
  pins:
    templates/terraform/encoders/send_nil_body.go.tmpl: 9cfd119108b5

- closes: [ diff_suppress_func:kmsCryptoKeyRingsEquivalent ]
  differs: State from before 2019, which holds the key ring as project/location/name, must first be refreshed by the official provider.
  pins:
    third_party/terraform/services/kms/kms_utils.go: a097bada9ae4

- closes: [ custom_import:kms_key_ring_import_job ]
  does: The id holds the key ring's path and the job's id, as the URL does.
  pins:
    templates/terraform/custom_import/kms_key_ring_import_job.go.tmpl: 5b35561077ec

- resources: [ CryptoKey ]
  closes: [ encoder:kms_crypto_key, update_encoder:kms_crypto_key, custom_delete:kms_crypto_key ]
  lacks:
    missing: A rotation period is sent with a next rotation time that is computed from the clock, and deleting destroys each version and stops rotation.
    next_step: Add nextRotationTime as a field, and write a pre_delete hook that destroys the versions.
  pins:
    templates/terraform/encoders/kms_crypto_key.go.tmpl: 8597c5eefc9e
    third_party/terraform/services/kms/kms_utils.go: a097bada9ae4
    templates/terraform/update_encoder/kms_crypto_key.go.tmpl: d64d03353975
    templates/terraform/custom_delete/kms_crypto_key.tmpl: d62029ed1368
    third_party/terraform/services/kms/client.go: ecd8c3a9bb36

- resources: [ CryptoKeyVersion ]
  closes: [ pre_update:kms_crypto_key_version, custom_delete:kms_crypto_key_version, custom_import:kms_crypto_key_version ]
  differs: A destroy that the API refuses is reported. The official provider forgets the version all the same.
  resource:
    self_link: '{{%cryptoKey}}/cryptoKeyVersions/{{name}}'
    delete_url: '{{%cryptoKey}}/cryptoKeyVersions/{{name}}:destroy'
    requests:
      update:
        query:
          updateMask: >-
            mask.replace("externalProtectionLevelOptions", "externalProtectionLevelOptions." +
              (self.protectionLevel == "EXTERNAL" ? "externalKeyUri" : "ekmConnectionKeyPath"))
  pins:
    templates/terraform/pre_update/kms_crypto_key_version.go.tmpl: bd27bda43c7d
    templates/terraform/custom_delete/kms_crypto_key_version.tmpl: 022c668f96e8
    third_party/terraform/services/kms/kms_utils.go: a097bada9ae4
    third_party/terraform/services/kms/client.go: ecd8c3a9bb36
    templates/terraform/custom_import/kms_crypto_key_version.go.tmpl: 6862d68b71c0
