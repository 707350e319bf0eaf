# yaml-language-server: $schema=../../docs/schemas/deploymentmanager.schema.json
built_in_type: gcp-types/cloudscheduler-v1
resources:
  Job:
    properties:
      name:
        # Templates never see replies, so there is no hook to flatten the name.
        custom_expand:
          file: hooks/deploymentmanager_name.py
          function: expand_name
