- closes: [ diff_suppress_func:CloudDataprocBatchRuntimeConfigVersionDiffSuppress, decoder:cloud_dataproc_batch, constants:cloud_dataproc_batch ]
  fields:
    runtimeConfig.version: { same_when: self.startsWith(oldSelf) || oldSelf.startsWith(self) }
    runtimeConfig.properties: { ignore_read: true }
    runtimeConfig.effective_properties: { read_name: properties }
  pins:
    templates/terraform/constants/cloud_dataproc_batch.go.tmpl: 0c119ab0a0f8
    templates/terraform/decoders/cloud_dataproc_batch.go.tmpl: d5e741bb1f5b

- resources: [ SessionTemplate ]
  closes: [ diff_suppress_func:tpgresource.EmptyOrUnsetBlockDiffSuppress ]
  field: { ignore_empty_read: true }
  pins:
    third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
