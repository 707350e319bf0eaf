- closes: [ diff_suppress_func:dataprocMetastoreServiceOverrideSuppress ]
  field:
    server_added: [ { key: hive.metastore.warehouse.dir } ]
  pins:
    third_party/terraform/services/dataprocmetastore/dataproc_metastore_service_diff_supress.go: e90a5f8fed17
