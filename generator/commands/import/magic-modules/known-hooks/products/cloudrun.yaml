- closes: [ error_retry_predicates:transport_tpg.IsCloudRunCreationConflict ]
  resource:
    retry_on: [ { status: 409, until_timeout: true } ]
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- resources: [ DomainMapping ]
  closes:
    - state_upgraders
    - custom_flatten:cloudrun_ignore_force_override
    - custom_flatten:set_to_project
    - encoder:cloud_run_domain_mapping
    - decoder:cloud_run
    - constants:cloud_run_domain_mapping
    - custom_diff:hasMetadata
  fields:
    spec.forceOverride: { ignore_read: true }
    metadata.namespace: { compare: project }
  resource:
    body_constants: { apiVersion: domains.cloudrun.com/v1, kind: DomainMapping }
    requests:
      create: { body: 'body.merge({"metadata": {"name": self.name}})' }
    rules: [ { name: has_metadata, assert: has(self.metadata), message: 'A domain mapping needs metadata, with its namespace.' } ]
  pins:
    templates/terraform/custom_flatten/cloudrun_ignore_force_override.go.tmpl: c787794cb422
    templates/terraform/custom_flatten/set_to_project.go.tmpl: b20e1d622010
    templates/terraform/encoders/cloud_run_domain_mapping.go.tmpl: 4e45c650a544
    templates/terraform/decoders/cloud_run.go.tmpl: 78390cc88219
    templates/terraform/constants/cloud_run_domain_mapping.go.tmpl: 05a1e5761b7d

- resources: [ Service ]
  closes:
    - state_upgrade_base_schema_version:1
    - state_upgraders
    - diff_suppress_func:cloudrunTemplateLabelDiffSuppress
    - diff_suppress_func:cloudrunTemplateAnnotationDiffSuppress
    - custom_expand:default_to_project
    - custom_expand:cloud_run_service_revision_name
    - custom_flatten:set_to_project
    - constants:cloud_run_service
    - encoder:cloud_run_service
    - decoder:cloud_run
    - custom_diff:revisionNameCustomizeDiff
    - iam_policy:~ebb925
  fields:
    template.metadata.labels: { server_added: [ { key: run.googleapis.com/startupProbeType } ] }
    template.metadata.annotations:
      server_added:
        - { key: run.googleapis.com/sandbox, value: gvisor }
        - { key: autoscaling.knative.dev/maxScale }
        - { key: run.googleapis.com/gpu-zonal-redundancy-disabled }
    metadata.namespace: { compare: project }
  resource:
    body_constants: { apiVersion: serving.knative.dev/v1, kind: Service }
    requests:
      create: &named
        body: >-
          (self.autogenerate_revision_name && has(self.template.metadata) ? body.merge({"spec": {"template": {"metadata": {"name": null}}}}) : body)
            .merge({"metadata": {"name": self.name}})
      update: *named
    rules:
      - name: generated_revision_name
        assert: '!self.autogenerate_revision_name || !has(self.template.metadata.name)'
        message: A revision cannot be named while its name is generated. Remove one of the two.
    iam_policy:
      base_url: v1/projects/{{project}}/locations/{{location}}/services/{{name}}
      parent_resource_attribute: service
      import_format: [ 'projects/{{project}}/locations/{{location}}/services/{{name}}' ]
  pins:
    templates/terraform/constants/cloud_run_service.go.tmpl: 288e4fe4a451
    templates/terraform/custom_expand/default_to_project.go.tmpl: 6fa08eec59c3
    templates/terraform/custom_expand/cloud_run_service_revision_name.tmpl: d80c59896b21
    templates/terraform/custom_flatten/set_to_project.go.tmpl: b20e1d622010
    templates/terraform/encoders/cloud_run_service.go.tmpl: 3d313a9b8569
    templates/terraform/decoders/cloud_run.go.tmpl: 78390cc88219
