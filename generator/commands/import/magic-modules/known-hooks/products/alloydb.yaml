- resources: [ Cluster ]
  closes: [ pre_delete:alloydb_cluster, deletion_policy_default:DEFAULT ]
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
    templates/terraform/pre_delete/alloydb_cluster.go.tmpl: eeafb9f99ef7

- closes: [ encoder:alloydb_backup ]
  resource:
    requests:
      create: &onDemand { body: 'body.merge({"type": "ON_DEMAND"})' }
      update: *onDemand
  pins:
    templates/terraform/encoders/alloydb_backup.tmpl: a5bc7fbe0e54

- closes: [ pre_create:alloydb_cluster, pre_update:alloydb_cluster ]
  lacks:
    missing: Restores and secondary clusters are created at URLs of their own, and an upgrade or a promotion is a request of its own.
    next_step: Delete the restore and secondary fields, and give databaseVersion the `update_url` of :upgrade.
  pins:
    templates/terraform/pre_create/alloydb_cluster.go.tmpl: 86158184b1c3
    templates/terraform/pre_update/alloydb_cluster.go.tmpl: c0b267fe86a7

- closes: [ pre_create:alloydb_instance, pre_delete:alloydb_instance ]
  lacks:
    missing: A secondary instance is created with :createsecondary, and deleting it only forgets it.
    next_step: Choose the URL in `requests.create.url`, and give secondary instances the deletion policy ABANDON.
  pins:
    templates/terraform/pre_create/alloydb_instance.go.tmpl: 16f3710bd15b
    templates/terraform/pre_delete/alloydb_instance.go.tmpl: 2a191c33f8ff

- closes: [ custom_import:alloydb_user, pre_update:alloydb_user ]
  does: An import reads the resource's own path, and a new version of the write-only password sends it, as with any `write_only` field.
  pins:
    templates/terraform/custom_import/alloydb_user.go.tmpl: 03a0a3828db1
    templates/terraform/pre_update/alloydb_user.go.tmpl: 68a8b68ddfc4
