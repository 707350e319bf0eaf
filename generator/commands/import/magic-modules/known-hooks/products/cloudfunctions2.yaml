- closes:
    - custom_flatten:cloudfunctions2_function_source_bucket
    - custom_flatten:cloudfunctions2_function_source_object
    - custom_flatten:cloudfunctions2_function_source_generation
  differs: The server names its own copy of the source, so the source is never read back, and the first apply after an import sends it again.
  field: { ignore_read: true, default_from_api: null }
  pins:
    templates/terraform/custom_flatten/cloudfunctions2_function_source_bucket.go.tmpl: 4cb8f6bb9f02
    templates/terraform/custom_flatten/cloudfunctions2_function_source_object.go.tmpl: b962093ea829
    templates/terraform/custom_flatten/cloudfunctions2_function_source_generation.go.tmpl: d95bd35cbb61

- closes: [ diff_suppress_func:environmentVariablesDiffSuppress, encoder:cloudfunctions2_runtime_update_policy, constants:cloudfunctions2_function ]
  fields:
    buildConfig.automaticUpdatePolicy: { exactly_one_of: null }
    buildConfig.onDeployUpdatePolicy: { exactly_one_of: null }
    serviceConfig.environmentVariables: { server_added: [ { key: LOG_EXECUTION_ID } ] }
  resource:
    requests:
      create: &onePolicy
        body: 'has(self.buildConfig.onDeployUpdatePolicy) && has(body.buildConfig) ? body.merge({"buildConfig": {"automaticUpdatePolicy": null}}) : body'
      update: *onePolicy
  pins:
    templates/terraform/constants/cloudfunctions2_function.go.tmpl: 95c34b805694
    templates/terraform/encoders/cloudfunctions2_runtime_update_policy.go.tmpl: 67289c0f95ae
