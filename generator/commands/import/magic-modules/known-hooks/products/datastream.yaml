- resources: [ PrivateConnection ]
  closes: [ pre_delete:private_connection, deletion_policy_default:FORCE ]
  resource:
    requests:
      delete:
        query:
          force: 'self.deletionPolicy == "FORCE" ? "true" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and FORCE deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, FORCE ]
        default_value: FORCE
  pins:
    templates/terraform/pre_delete/private_connection.go.tmpl: 3c32a997df0d

- closes:
    - custom_flatten:datastream_connection_profile_oracle_profile_password
    - custom_flatten:datastream_connection_profile_mysql_profile_password
    - custom_flatten:datastream_connection_profile_mysql_profile_ssl_config_client_key
    - custom_flatten:datastream_connection_profile_mysql_profile_ssl_config_client_certificate
    - custom_flatten:datastream_connection_profile_mysql_profile_ssl_config_ca_certificate
    - custom_flatten:datastream_connection_profile_postgresql_profile_password
    - custom_flatten:datastream_connection_profile_sql_server_profile_password
    - custom_flatten:datastream_connection_profile_forward_ssh_connectivity_password
    - custom_flatten:datastream_connection_profile_forward_ssh_connectivity_private_key
  field: { ignore_read: true }
  pins:
    templates/terraform/custom_flatten/datastream_connection_profile_oracle_profile_password.go.tmpl: 06191ded3afe
    templates/terraform/custom_flatten/datastream_connection_profile_mysql_profile_password.go.tmpl: 550d41b233e8
    templates/terraform/custom_flatten/datastream_connection_profile_mysql_profile_ssl_config_client_key.go.tmpl: fac18285f24d
    templates/terraform/custom_flatten/datastream_connection_profile_mysql_profile_ssl_config_client_certificate.go.tmpl: 336b71f4ea8d
    templates/terraform/custom_flatten/datastream_connection_profile_mysql_profile_ssl_config_ca_certificate.go.tmpl: ed9f4572b3ff
    templates/terraform/custom_flatten/datastream_connection_profile_postgresql_profile_password.go.tmpl: 87a5f77d02ac
    templates/terraform/custom_flatten/datastream_connection_profile_sql_server_profile_password.go.tmpl: 2ab9e85098a7
    templates/terraform/custom_flatten/datastream_connection_profile_forward_ssh_connectivity_password.go.tmpl: 07812a708fe7
    templates/terraform/custom_flatten/datastream_connection_profile_forward_ssh_connectivity_private_key.go.tmpl: 5f840cf86d6b

- closes:
    - diff_suppress_func:resourceDataStreamStreamCreateWithoutValidationDiffSuppress
    - constants:datastream_connection_profile
    - pre_create:datastream_connection_profile
    - pre_update:datastream_connection_profile
  differs: A change to a MongoDB profile names all of its parts that can change in the mask.
  resource:
    requests:
      create: &forced { query: { force: self.create_without_validation } }
      update: *forced
  fields:
    mongodbProfile:
      update_mask_fields:
        - mongodbProfile
        - mongodbProfile.username
        - mongodbProfile.password
        - mongodbProfile.replicaSet
        - mongodbProfile.hostAddresses
        - mongodbProfile.additionalOptions
  pins:
    templates/terraform/constants/datastream_connection_profile.go.tmpl: bd2ce0f63f08
    templates/terraform/pre_create/datastream_connection_profile.go.tmpl: 65e879719ca7
    templates/terraform/pre_update/datastream_connection_profile.go.tmpl: 28191ac1cb18

- resources: [ PrivateConnection ]
  closes: [ state_upgraders, constants:private_connection, post_create:private_connection, post_import:private_connection ]
  differs: An import does not wait until the connection is ready.
  resource:
    ready: { status_field: state, ready_values: [ CREATED ], failed_values: [ FAILED, DELETING, FAILED_TO_DELETE ] }
  pins:
    templates/terraform/constants/private_connection.go.tmpl: ec68b6535799
    templates/terraform/post_create/private_connection.go.tmpl: ffe111d58592
    templates/terraform/post_import/private_connection.go.tmpl: 363aee13c4e2

- closes:
    - custom_expand:datastream_stream_dataset_id
    - diff_suppress_func:resourceDatastreamStreamDatabaseIdDiffSuppress
    - encoder:datastream_stream
    - constants:datastream_stream
    - post_create:datastream_stream
    - pre_update:datastream_stream
    - post_update:datastream_stream
    - post_import:datastream_stream
    - custom_diff:resourceDatastreamStreamCustomDiff
  differs: The state changes in a request of its own, which is awaited, but the stream may still be starting or draining after it.
  fields:
    destinationConfig.bigqueryDestinationConfig.singleTargetDataset.datasetId:
      expand: 'self.contains("projects/") ? self.split("projects/")[1].replace("/datasets/", ":") : self'
      same_when: self.endsWith("projects/" + oldSelf.replace(":", "/datasets/"))
    sourceConfig.salesforceSourceConfig.includeObjects.objects: { list_key: objectName }
    sourceConfig.salesforceSourceConfig.excludeObjects.objects: { list_key: objectName }
  resource:
    ready: { status_field: state, ready_values: [ NOT_STARTED, RUNNING, PAUSED ], failed_values: [ MAINTENANCE, FAILED, FAILED_PERMANENTLY ] }
    requests:
      create: { body: 'body.merge({"state": self.desired_state})' }
      update: *forced
    rules:
      - name: cannot_unstart
        assert: self.desired_state != "NOT_STARTED" || oldSelf.desired_state == "NOT_STARTED"
        message: A stream that has started cannot go back to NOT_STARTED. Pause it instead.
    calls:
      - after: [ create, update ]
        when: self.desired_state != "NOT_STARTED" && self.desired_state != self.state
        verb: PATCH
        url: projects/{{project}}/locations/{{location}}/streams/{{streamId}}?updateMask=state
        query: { force: self.create_without_validation }
        body: '{"state": self.desired_state}'
        async: true
  pins:
    templates/terraform/custom_expand/datastream_stream_dataset_id.go.tmpl: 13b07e6a48eb
    templates/terraform/constants/datastream_stream.go.tmpl: 79d9d3df07ab
    templates/terraform/encoders/datastream_stream.go.tmpl: e17099c07766
    templates/terraform/post_create/datastream_stream.go.tmpl: 960490acb842
    templates/terraform/pre_update/datastream_stream.go.tmpl: cf0394175214
    templates/terraform/post_update/datastream_stream.go.tmpl: 8035de88d604
    templates/terraform/post_import/datastream_stream.go.tmpl: f7ba367057d4
