# yaml-language-server: $schema=../../docs/schemas/terraform.schema.json
resources:
  Service:
    moved_from:
      - type: cloud_run_service
        iam_parent: service
        attributes:
          labels: metadata.labels
          terraform_labels: metadata.terraform_labels
          annotations: metadata.annotations
