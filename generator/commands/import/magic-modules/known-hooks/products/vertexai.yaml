- resources: [ ReasoningEngine ]
  closes: [ pre_delete:reasoning_engine_deletion_policy ]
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
        default_value: DELETE
  pins:
    templates/terraform/pre_delete/reasoning_engine_deletion_policy.go.tmpl: 8e1bcf99dddf

- resources: [ Featurestore ]
  closes: [ pre_delete:vertex_ai_force_delete ]
  resource:
    requests:
      delete:
        query:
          force: 'self.force_destroy ? "true" : ""'
  pins:
    templates/terraform/pre_delete/vertex_ai_force_delete.go.tmpl: 94d3cb3777be

- resources: [ FeatureOnlineStore ]
  closes: [ pre_delete:vertex_ai_force_delete ]
  resource:
    requests:
      delete:
        query:
          force: 'self.force_destroy ? "true" : ""'
  pins:
    templates/terraform/pre_delete/vertex_ai_force_delete.go.tmpl: 94d3cb3777be

- resources: [ DeploymentResourcePool ]
  closes: [ encoder:wrap_object_with_deployment_resource_pool_id ]
  resource:
    requests:
      create:
        body: '{"deploymentResourcePool": body, "deploymentResourcePoolId": self.name}'
  pins:
    templates/terraform/encoders/wrap_object_with_deployment_resource_pool_id.go.tmpl: e3274fd81b67

- closes_any:
    - custom_flatten:vertex_ai_feature_group_ignore_description
    - custom_flatten:vertex_ai_feature_view_ignore_project_number
    - custom_flatten:vertex_ai_index_ignore_contents_delta_uri
    - custom_flatten:vertex_ai_index_ignore_is_complete_overwrite
  field: { ignore_read: true }
  pins:
    templates/terraform/custom_flatten/vertex_ai_feature_group_ignore_description.go.tmpl: cce425f6c54f
    templates/terraform/custom_flatten/vertex_ai_feature_view_ignore_project_number.go.tmpl: 3ac13a987323
    templates/terraform/custom_flatten/vertex_ai_index_ignore_contents_delta_uri.go.tmpl: 9b5a21b6432a
    templates/terraform/custom_flatten/vertex_ai_index_ignore_is_complete_overwrite.go.tmpl: 5a3c513924dd

- closes: [ custom_update:vertex_ai_index ]
  does: The API changes the metadata only in a request of its own.
  fields:
    metadata:
      update_url: projects/{{project}}/locations/{{region}}/indexes/{{name}}?updateMask=metadata
      update_verb: PATCH
  pins:
    templates/terraform/custom_update/vertex_ai_index.go.tmpl: c120d1716863
    third_party/terraform/services/vertexai/vertex_ai_operation.go: 0e701753d99c

- closes:
    - extra_schema_entry:vertex_ai_featurestore_entitytype
    - encoder:vertex_ai_featurestore_entitytype
    - pre_create:vertex_ai_featurestore_entitytype
    - pre_delete:vertex_ai_featurestore_entitytype
    - custom_import:vertex_ai_featurestore_entitytype
  does: &regional They take the region from the parent's path, as every runtime does for a regional host.
  # Under the name of the host's variable, the output would be taken for a part of the id.
  terraform: &renamed { properties: { ownRegion: { name: region } } }
  resource: &region
    properties:
      - { name: ownRegion, type: String, description: The region that holds it., output: true, read_name: name, flatten: 'self.split("/")[3]' }
  pins:
    templates/terraform/extra_schema_entry/vertex_ai_featurestore_entitytype.go.tmpl: c3e69ff62121
    templates/terraform/encoders/vertex_ai_featurestore_entitytype.go.tmpl: c41ec31b4db5
    templates/terraform/constants/vertex_ai_featurestore_entitytype.go.tmpl: f9cfe3adf9e7
    templates/terraform/custom_import/vertex_ai_featurestore_entitytype.go.tmpl: 87a9b43eddc3

- closes:
    - extra_schema_entry:vertex_ai_featurestore_entitytype_feature
    - encoder:vertex_ai_featurestore_entitytype_feature
    - pre_create:vertex_ai_featurestore_entitytype_feature
    - pre_delete:vertex_ai_featurestore_entitytype_feature
    - custom_import:vertex_ai_featurestore_entitytype_feature
  does: *regional
  terraform: *renamed
  resource: *region
  pins:
    templates/terraform/extra_schema_entry/vertex_ai_featurestore_entitytype_feature.go.tmpl: c4eacfddd227
    templates/terraform/encoders/vertex_ai_featurestore_entitytype_feature.go.tmpl: 8465aea9f5af
    templates/terraform/constants/vertex_ai_featurestore_entitytype_feature.go.tmpl: f8c96d30b305
    templates/terraform/custom_import/vertex_ai_featurestore_entitytype_feature.go.tmpl: 271c087449f5

- closes: [ custom_flatten:vertex_ai_index_endpoint_private_service_connect_config ]
  fields:
    privateServiceConnectConfig.pscAutomationConfigs: { ignore_read: true }
  pins:
    templates/terraform/custom_flatten/vertex_ai_index_endpoint_private_service_connect_config.go.tmpl: 468371e7a8b6

- closes: [ custom_delete:vertex_ai_rag_engine_config ]
  resource:
    async: { actions: null }
    requests:
      delete: { body: '{"ragManagedDbConfig": {"unprovisioned": {}}}' }
  pins:
    templates/terraform/custom_delete/vertex_ai_rag_engine_config.go.tmpl: 3eda4ef53ec8
    third_party/terraform/services/vertexai/vertex_ai_operation.go: 0e701753d99c

- closes: [ custom_flatten:vertex_ai_reasoning_engine_env ]
  field:
    server_added: [ { item: { name: GOOGLE_CLOUD_AGENT_ENGINE_ENABLE_TELEMETRY } } ]
  pins:
    templates/terraform/custom_flatten/vertex_ai_reasoning_engine_env.go.tmpl: 00aa81c8268b

- closes: [ custom_expand:vertex_ai_reasoning_engine_runtime_revision_name ]
  lacks:
    missing: LATEST and PREVIOUS are resolved to a revision by listing the engine's revisions.
    next_step: Write revisions as whole paths, and delete `exclude`.
  pins:
    templates/terraform/custom_expand/vertex_ai_reasoning_engine_runtime_revision_name.go.tmpl: 79fa67a4fc89

- closes: [ constants:semantic_governance_policy_engine, post_read:vertex_ai_semantic_governance_policy_engine ]
  resource:
    gone_when: { field: state, values: [ INACTIVE ] }
  pins:
    templates/terraform/constants/semantic_governance_policy_engine.go.tmpl: 6c013153e042
    templates/terraform/post_read/vertex_ai_semantic_governance_policy_engine.go.tmpl: 543a4700028e

- closes: [ custom_import:vertex_ai_tensorboard_import ]
  resource: { self_link: null }
  pins:
    templates/terraform/custom_import/vertex_ai_tensorboard_import.go.tmpl: 5a4a07a54308

- closes: [ custom_delete:resource_vertexai_endpoint_with_model_garden_deployment, post_create:resource_vertexai_endpoint_with_model_garden_deployment ]
  lacks:
    missing: The id comes from the operation, the deployed model from a further read, and a delete first undeploys that model.
    next_step: Write post_create and pre_delete hooks that make those calls.
  pins:
    templates/terraform/custom_delete/resource_vertexai_endpoint_with_model_garden_deployment.go.tmpl: 234236c56b27
    third_party/terraform/services/vertexai/vertex_ai_operation.go: 0e701753d99c
    templates/terraform/post_create/resource_vertexai_endpoint_with_model_garden_deployment.go.tmpl: dc71b6938d2b

- closes: [ decoder:vertex_ai_index_endpoint_deployed_index ]
  lacks:
    missing: The deployed index is an item of its endpoint's list, and each write has an envelope of its own.
    next_step: State the list deployedIndexes in `nested_query`, and the bodies under `requests`.
  pins:
    templates/terraform/decoders/vertex_ai_index_endpoint_deployed_index.go.tmpl: d43a8812b855
