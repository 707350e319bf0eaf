# yaml-language-server: $schema=../../docs/schemas/terraform.schema.json
resources:
  Job:
    properties:
      name:
        custom_expand:
          file: hooks/job_name.go
          function: expandJobName
        custom_flatten:
          file: hooks/job_name.go
          function: flattenJobName
