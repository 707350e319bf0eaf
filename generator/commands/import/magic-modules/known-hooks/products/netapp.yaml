- resources: [ Volume ]
  closes: [ pre_delete:netapp_volume_force_delete, deletion_policy_default:DEFAULT ]
  resource:
    requests:
      delete:
        query:
          force: 'self.deletionPolicy == "FORCE" ? "true" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and FORCE deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, DEFAULT, FORCE ]
        default_value: DEFAULT
  pins:
    templates/terraform/pre_delete/netapp_volume_force_delete.go.tmpl: 7fa198ab90f5

- closes: [ pre_update:netapp_storagepool ]
  lacks:
    missing: Swapping zone and replicaZone of a regional FLEX pool calls :switch, and leaves both out of the update.
    next_step: Give both fields the `update_url` of :switch, if all your pools are regional.
  pins:
    templates/terraform/pre_update/netapp_storagepool.go.tmpl: 83a5ad45af5b

- closes: [ pre_update:netapp_volume_update ]
  lacks:
    missing: An update sends either hasRootAccess or squashMode of each export rule, whichever has changed.
    next_step: Delete hasRootAccess, which squashMode has replaced, and leave sizeGib and identifier of block devices out of updates.
  pins:
    templates/terraform/pre_update/netapp_volume_update.go.tmpl: ed64b6683a3d

- closes: [ post_create:KMS_Verify ]
  resource:
    calls: [ { after: [ create ], url: 'projects/{{project}}/locations/{{location}}/kmsConfigs/{{name}}:verify' } ]
  pins:
    templates/terraform/post_create/KMS_Verify.go.tmpl: 50ff37b7463e

- closes: [ post_create:netapp_volume_replication_post_create, post_delete:netapp_volume_replication_delete_destination_volume ]
  lacks:
    missing: Options wait for the mirror, and delete the destination volume after the replication.
    next_step: Delete wait_for_mirror and delete_destination_volume, and state :stop and :resume under `calls`.
  pins:
    templates/terraform/post_create/netapp_volume_replication_post_create.go.tmpl: 98c052ff2c15
    templates/terraform/constants/netapp_volume_replication.go.tmpl: 58f7ff0e84b2
    templates/terraform/post_delete/netapp_volume_replication_delete_destination_volume.go.tmpl: 2d7a4b8a7a88
