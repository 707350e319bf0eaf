# yaml-language-server: $schema=../../docs/schemas/pulumi.schema.json
api_version: ga
resources:
  Job:
    properties:
      name:
        custom_expand:
          file: hooks/pulumi_name.ts
          function: expandName
        custom_flatten:
          file: hooks/pulumi_name.ts
          function: flattenName
