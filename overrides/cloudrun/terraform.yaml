# yaml-language-server: $schema=../../docs/schemas/terraform.schema.json
# The schema versions are those of hashicorp/google 7.33.0, so that its state opens as it is.
resources:
  Service:
    schema_version: 2
    properties:
      template.metadata.labels: { server_keys: [] }
      template.metadata.annotations:
        server_keys:
          - autoscaling.knative.dev/maxScale
          - run.googleapis.com/sandbox
          - run.googleapis.com/gpu-zonal-redundancy-disabled
  DomainMapping:
    schema_version: 1
