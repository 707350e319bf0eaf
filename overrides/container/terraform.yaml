# yaml-language-server: $schema=../../docs/schemas/terraform.schema.json
resources:
  Cluster:
    schema_version: 2 # as in hashicorp/google 7.33.0
