- closes: [ post_create:storage_insights_dataset_config, pre_update:storage_insights_dataset_config ]
  does: Of a choice between two fields, the mask names only the one that is set.
  resource:
    update_mask: true
    requests:
      update:
        query:
          updateMask: >-
            mask.split(",").filter(path, [{
              "includeCloudStorageLocations": has(self.includeCloudStorageLocations),
              "excludeCloudStorageLocations": has(self.excludeCloudStorageLocations),
              "includeCloudStorageBuckets": has(self.includeCloudStorageBuckets),
              "excludeCloudStorageBuckets": has(self.excludeCloudStorageBuckets),
              "sourceProjects": has(self.sourceProjects),
              "sourceFolders": has(self.sourceFolders),
              "organizationScope": self.organizationScope}].all(isSet, !(path in isSet) || isSet[path]) || !mask.contains(",")).join(",")
    calls:
      - after: [ create ]
        before: [ update ]
        when: self.link_dataset && !self.link.linked
        url: projects/{{project}}/locations/{{location}}/datasetConfigs/{{datasetConfigId}}:linkDataset
        async: true
      - before: [ update ]
        when: '!self.link_dataset && self.link.linked'
        url: projects/{{project}}/locations/{{location}}/datasetConfigs/{{datasetConfigId}}:unlinkDataset
        async: true
  pins:
    templates/terraform/post_create/storage_insights_dataset_config.go.tmpl: daf3a100bba6
    templates/terraform/pre_update/storage_insights_dataset_config.go.tmpl: 42b512e010e0
