- closes: [ decoder:oracledatabase_cloud_exadata_infrastructure_exascale_config ]
  resource:
    gone_when: { field: properties.exascaleConfig.totalStorageSizeGb, values: [ '' ] }
  fields:
    totalStorageSizeGb: { read_name: properties.exascaleConfig.totalStorageSizeGb }
  pins:
    templates/terraform/decoders/oracledatabase_cloud_exadata_infrastructure_exascale_config.go.tmpl: c819892ae70e
