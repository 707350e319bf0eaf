- closes:
    - pre_create:document_ai_processor_default_version_interpolate_location
    - pre_read:document_ai_processor_default_version_interpolate_location
    - pre_update:document_ai_processor_default_version_interpolate_location
    - pre_delete:document_ai_processor_default_version_interpolate_location
  does: They take the host's location from the processor's path, as every runtime does.
  pins:
    templates/terraform/pre_create/document_ai_processor_default_version_interpolate_location.go.tmpl: 22d424086e5d
