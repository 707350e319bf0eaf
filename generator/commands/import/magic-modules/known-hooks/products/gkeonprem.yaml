- resources: [VmwareCluster]
  closes: [url_variable:~c7763b]
  resource:
    requests:
      create:
        query: { skipValidations: self.skipValidations }
      update:
        query: { skipValidations: self.skipValidations }
  field: { url_param_only: null }
