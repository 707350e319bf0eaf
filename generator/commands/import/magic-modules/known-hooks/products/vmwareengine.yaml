- resources: [ PrivateCloud ]
  closes: [ pre_delete:vmwareengine_private_cloud ]
  resource:
    requests:
      delete:
        query:
          delay_hours: 'self.deletion_delay_hours > 0 || self.send_deletion_delay_hours_if_zero ? string(self.deletion_delay_hours) : ""'
  pins:
    templates/terraform/pre_delete/vmwareengine_private_cloud.go.tmpl: 8462ee7a14fa

- closes: [ error_retry_predicates:transport_tpg.ExternalIpServiceNotActive ]
  resource:
    retry_on: [ { status: 400, message: network service is not active, until_timeout: true } ]
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ diff_suppress_func:ResourceVersionDiffSuppress, constants:vmwareengine_resource ]
  field:
    same_when: '[[self, oldSelf].map(n, n.matches("^(v1|beta)/") ? n.split("/", 2)[1] : n)].all(pair, pair[0] == pair[1])'
  pins:
    templates/terraform/constants/vmwareengine_resource.go.tmpl: 62a4bf4a0788

- closes: [ post_create:vmwareengine_cluster, post_update:vmwareengine_cluster ]
  lacks:
    missing: Each datastore that is added or removed is mounted or unmounted by a call of its own.
    next_step: Delete datastoreMountConfig, and mount datastores yourself.
  pins:
    templates/terraform/post_create/vmwareengine_cluster.go.tmpl: 1e4ecf8da43e
    templates/terraform/constants/vmwareengine_cluster.go.tmpl: 48f8da2db97e
    templates/terraform/post_update/vmwareengine_cluster.go.tmpl: de309a05acfe

- closes: [ decoder:private_cloud, pre_create:vmwareengine_private_cloud, post_update:private_cloud ]
  lacks:
    missing: The management cluster is read and updated as a resource of its own, and a create restores a deleted cloud.
    next_step: Mark managementCluster `immutable` and `ignore_read`, and manage it as a Cluster.
  pins:
    templates/terraform/decoders/private_cloud.go.tmpl: 677c8700e380
    templates/terraform/pre_create/vmwareengine_private_cloud.go.tmpl: 4c45777f9306
    templates/terraform/constants/vmwareengine_private_cloud.go.tmpl: 95d448f95746
    templates/terraform/post_update/private_cloud.go.tmpl: b3586bbc0deb
