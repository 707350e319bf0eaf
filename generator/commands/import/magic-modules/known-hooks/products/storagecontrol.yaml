- closes_any:
    - diff_suppress_func:intelligenceFilterDiffSuppress
    - diff_suppress_func:intelligenceFilterExcludedCloudStorageBucketsDiffSuppress
    - diff_suppress_func:intelligenceFilterincludedCloudStorageBucketsDiffSuppress
    - diff_suppress_func:intelligenceFilterExcludedCloudStorageLocationsDiffSuppress
    - diff_suppress_func:intelligenceFilterincludedCloudStorageLocationsDiffSuppress
    - constants:storage_control_intelligence
  does: A block of empty lists is the same as none, as it is in every runtime.
  pins:
    templates/terraform/constants/storage_control_intelligence.go.tmpl: 52c9b967837f

- closes: [ pre_create:storage_control_intelligence_config ]
  resource:
    requests:
      create:
        query: { updateMask: 'has(self.editionConfig) ? "filter,editionConfig" : "filter"' }
  pins:
    templates/terraform/pre_create/storage_control_intelligence_config.go.tmpl: 4904120d8ac4
