- closes: [ custom_expand:spanner_instance_config ]
  field: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/instanceConfigs/{{config}}' }
  pins:
    templates/terraform/custom_expand/spanner_instance_config.go.tmpl: fb3b46ce5cc0

- closes: [ encoder:spanner_schedule_backup, decoder:spanner_schedule_backup, pre_update:spanner_schedule_backup ]
  resource:
    id_format: '{{instance}}/{{database}}/{{name}}'
    import_format: [ 'projects/{{project}}/instances/{{instance}}/databases/{{database}}/backupSchedules/{{name}}' ]
  fields:
    name: { name_format: full, name_pattern: 'projects/{{project}}/instances/{{instance}}/databases/{{database}}/backupSchedules/{{name}}' }
    spec: { update_mask_fields: [ spec.cron_spec.text ] }
  pins:
    templates/terraform/encoders/spanner_schedule_backup.go.tmpl: 80d7249e4c7b
    templates/terraform/decoders/spanner_schedule_backup.go.tmpl: c0a438c43fd6
    templates/terraform/pre_update/spanner_schedule_backup.go.tmpl: e2c8fbe39360

- closes: [ encoder:spanner_instance_partition, pre_update:spanner_instance_partition ]
  differs: A change within autoscalingConfig names the whole object in the mask, and sends all of it.
  resource:
    update_mask: true
    requests:
      create: { body: '{"instancePartitionId": self.name, "instancePartition": body}' }
      update:
        body: '{"instancePartition": body}'
        query:
          field_mask: >-
            mask + ("autoscaling_config" in mask.split(",") && !has(self.autoscalingConfig) && !mask.contains("processing_units") ? ",processing_units" : "")
  fields:
    name: { url_param_only: true, name_format: null }
    displayName: { update_mask_fields: [ display_name ] }
    nodeCount: { update_mask_fields: [ node_count ] }
    processingUnits: { update_mask_fields: [ processing_units ] }
    autoscalingConfig: { update_mask_fields: [ autoscaling_config ] }
  pins:
    templates/terraform/encoders/spanner_instance_partition.go.tmpl: e40f821b116f
    templates/terraform/pre_update/spanner_instance_partition.go.tmpl: cdfe95c560cb

- closes: [ pre_delete:spanner_instance ]
  lacks:
    missing: With force_destroy, a delete first lists the instance's backups and deletes each.
    next_step: Write a pre_delete hook that deletes them, and state the envelopes under `requests`.
  pins:
    templates/terraform/pre_delete/spanner_instance.go.tmpl: a0a309489eab
    templates/terraform/constants/spanner_instance.go.tmpl: 744138ef4966

- closes: [ encoder:spanner_instance_config, decoder:spanner_instance_config ]
  lacks:
    missing: The base configuration's replicas are fetched, added to a create, and taken out of each reply.
    next_step: List every replica in the configuration, and state the envelope under `requests`.
  pins:
    templates/terraform/encoders/spanner_instance_config.go.tmpl: c833f1c3785e
    templates/terraform/constants/spanner_instance_config.go.tmpl: b5919892e50c
    templates/terraform/decoders/spanner_instance_config.go.tmpl: 12ad3b08180e

- closes: [ update_encoder:spanner_database, post_create:spanner_database ]
  lacks:
    missing: Statements that are appended to ddl, the retention period and the time zone are sent as DDL in calls of their own.
    next_step: Make those fields immutable, and write a post_create hook that sends the DDL.
  pins:
    templates/terraform/update_encoder/spanner_database.go.tmpl: 27a1e63dfdb7
    templates/terraform/post_create/spanner_database.go.tmpl: 74df143059f5
