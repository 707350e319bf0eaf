- resources: [ RowAccessPolicy ]
  closes: [ pre_delete:bigquery_row_access_policy ]
  resource:
    requests:
      delete:
        body: '{"force": true}'
  pins:
    templates/terraform/pre_delete/bigquery_row_access_policy.go.tmpl: ca03619b3252

- resources: [ Dataset ]
  closes:
    - set_hash_func:resourceBigqueryDatasetAccessHash
    - custom_expand:string_to_lower_case
    - custom_flatten:string_to_lower_case
    - validation:validateDatasetId
    - validation:validateDefaultTableExpirationMs
    - custom_flatten:bigquery_dataset_location
    - custom_expand:bigquery_dataset_default_collation
    - constants:bigquery_dataset
    - pre_read:bigquery_dataset
    - update_encoder:bigquery_dataset
  differs: An access list that is configured is sent with every update, and not only when it has changed.
  resource:
    read_query_params: '?accessPolicyVersion=3'
    requests:
      update: { body: 'has(self.access) ? body : body.without(["access"])' }
  fields:
    datasetId: { validation: { regex: '^[0-9A-Za-z_]+$', max_length: 1024 } }
    defaultTableExpirationMs: { validation: { min: 3600000 } }
    location: { ignore_empty_read: true }
    access.userByEmail: &email { expand: self.lowerAscii(), compare: case }
    access.groupByEmail: *email
    access.role:
      reads_back_as: { roles/bigquery.dataOwner: [ OWNER ], roles/bigquery.dataEditor: [ WRITER ], roles/bigquery.dataViewer: [ READER ] }
  pins:
    templates/terraform/constants/bigquery_dataset.go.tmpl: 75defc8fd9fb
    templates/terraform/custom_expand/string_to_lower_case.go.tmpl: 311aae5f627b
    templates/terraform/custom_flatten/string_to_lower_case.go.tmpl: 772d6dfc473c
    templates/terraform/custom_flatten/bigquery_dataset_location.go.tmpl: d23709626a2b
    templates/terraform/custom_expand/bigquery_dataset_default_collation.go.tmpl: 52cab26c529f
    templates/terraform/pre_read/bigquery_dataset.go.tmpl: fd4d36fef8f3
    templates/terraform/update_encoder/bigquery_dataset.go.tmpl: 3b82abbb8ec0

- closes:
    - custom_expand:bigquery_table_ref
    - custom_flatten:bigquery_table_ref_query_destinationtable
    - custom_flatten:bigquery_table_ref_load_destinationtable
    - custom_flatten:bigquery_table_ref_copy_destinationtable
    - custom_flatten:bigquery_table_ref_extract_sourcetable
  does: A table's id may be its whole path, which then gives the project and the dataset.
  field: &table
    expand: >-
      !self.tableId.matches("^projects/[^/]+/datasets/[^/]+/tables/.") ? {"projectId": self.projectId, "datasetId": self.datasetId, "tableId": self.tableId} : [self.tableId.split("/", 6)].map(p, {"projectId": p[1], "datasetId": p[3], "tableId": p[5]})[0]
    flatten: self
    same_when: self.tableId == "projects/" + oldSelf.projectId + "/datasets/" + oldSelf.datasetId + "/tables/" + oldSelf.tableId
  pins:
    templates/terraform/custom_expand/bigquery_table_ref.go.tmpl: e2c9c36bb55a
    templates/terraform/custom_flatten/bigquery_table_ref_query_destinationtable.go.tmpl: d8effeafb3e2
    templates/terraform/custom_flatten/bigquery_table_ref_load_destinationtable.go.tmpl: 95317ae90431
    templates/terraform/custom_flatten/bigquery_table_ref_copy_destinationtable.go.tmpl: 2109815d8a7c
    templates/terraform/custom_flatten/bigquery_table_ref_extract_sourcetable.go.tmpl: 3d453ab735e8

- closes: [ custom_expand:bigquery_table_ref_array, custom_flatten:bigquery_table_ref_copy_sourcetables ]
  field: { item_type: *table }
  pins:
    templates/terraform/custom_expand/bigquery_table_ref_array.go.tmpl: ea6c7e8f7472
    templates/terraform/custom_flatten/bigquery_table_ref_copy_sourcetables.go.tmpl: d120d8f540cf

- closes: [ custom_expand:bigquery_dataset_ref, custom_flatten:bigquery_dataset_ref ]
  field:
    expand: >-
      self.datasetId.matches("^projects/[^/]+/datasets/.") ? {"projectId": self.datasetId.split("/")[1], "datasetId": self.datasetId.split("/")[3]} : has(self.projectId) ? {"projectId": self.projectId, "datasetId": self.datasetId} : {"datasetId": self.datasetId}
    flatten: self
    same_when: self.datasetId == "projects/" + oldSelf.projectId + "/datasets/" + oldSelf.datasetId
  pins:
    templates/terraform/custom_expand/bigquery_dataset_ref.go.tmpl: df4906959aa3
    templates/terraform/custom_flatten/bigquery_dataset_ref.go.tmpl: 68649897249a

- resources: [ Job ]
  closes: [ state_upgraders, custom_flatten:bigquery_kms_version, constants:bigquery_job, encoder:bigquery_job ]
  does: The upgrader only splits the labels, as every upgrade does.
  resource:
    requests:
      create: { body: 'body.merge({"jobReference": {"project": self.project}})' }
  fields:
    query.destinationEncryptionConfiguration.kmsKeyName: &key { flatten: 'self.split("/cryptoKeyVersions/")[0]' }
    query.destinationEncryptionConfiguration.kmsKeyVersion: &version
      read_name: kmsKeyName
      flatten: 'self.contains("/cryptoKeyVersions/") ? self : ""'
    load.destinationEncryptionConfiguration.kmsKeyName: *key
    load.destinationEncryptionConfiguration.kmsKeyVersion: *version
    copy.destinationEncryptionConfiguration.kmsKeyName: *key
    copy.destinationEncryptionConfiguration.kmsKeyVersion: *version
  pins:
    templates/terraform/custom_flatten/bigquery_kms_version.go.tmpl: 80b33eae9b07
    templates/terraform/constants/bigquery_job.go.tmpl: 8c4d9a74fc2f
    templates/terraform/encoders/bigquery_job.go.tmpl: 6f1ecafe5a7f

- closes: [ custom_expand:bigquery_routine_ref ]
  resource:
    requests:
      create: &routine
        body: 'body.merge({"routineReference": {"projectId": self.project, "datasetId": self.datasetId, "routineId": self.routineId}})'
      update: *routine
  pins:
    templates/terraform/custom_expand/bigquery_routine_ref.go.tmpl: dc6dca897dee

- closes: [ custom_expand:bigquery_row_access_policy_ref ]
  resource:
    requests:
      create: &policy
        body: >-
          body.merge({"rowAccessPolicyReference":
            {"projectId": self.project, "datasetId": self.datasetId, "tableId": self.tableId, "policyId": self.policyId}})
      update: *policy
  pins:
    templates/terraform/custom_expand/bigquery_row_access_policy_ref.go.tmpl: d4d8a48ade2e

- closes: [ post_create:bigquery_dataset_access ]
  lacks:
    missing: The API stores an IAM member under another field, so the item is not found by what was sent.
    next_step: Grant with userByEmail, groupByEmail or domain, and give those the comparison case.
  pins:
    templates/terraform/post_create/bigquery_dataset_access.go.tmpl: cc3c41322745
    templates/terraform/constants/bigquery_dataset_access.go.tmpl: 104aeba05db0
