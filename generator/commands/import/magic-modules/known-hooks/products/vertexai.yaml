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
