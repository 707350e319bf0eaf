- resources: [ Instance ]
  closes: [ custom_flatten:filestore_instance_networks_reserved_ip_range, constants:filestore_instance, post_create:filestore_instance, post_update:filestore_instance ]
  fields:
    networks.reservedIpRange: { ignore_read: true }
  resource:
    calls:
      - after: [ create, update ]
        when: self.desired_replica_state == "PAUSED" && self.effectiveReplication.replicas.exists(r, r.state == "READY")
        url: projects/{{project}}/locations/{{location}}/instances/{{name}}:pauseReplica
        async: true
      - after: [ update ]
        when: self.desired_replica_state == "READY" && self.effectiveReplication.replicas.exists(r, r.state == "PAUSED")
        url: projects/{{project}}/locations/{{location}}/instances/{{name}}:resumeReplica
        async: true
  pins:
    templates/terraform/custom_flatten/filestore_instance_networks_reserved_ip_range.go.tmpl: cdda3428ca11
    templates/terraform/constants/filestore_instance.go.tmpl: 17b01e162fde
    templates/terraform/post_create/filestore_instance.go.tmpl: 04ec310618db
    templates/terraform/post_update/filestore_instance.go.tmpl: 531cf7617651

- closes: [ pre_create:filestore_instance, state_upgraders ]
  lacks:
    missing: Without a location, the instance goes into its deprecated zone or the provider's zone. Ours would take the provider's region.
    next_step: Mark location `required`, and replace the field zone by an entry in location's `former_names`.
  pins:
    templates/terraform/pre_create/filestore_instance.go.tmpl: afbe24aeaa86
