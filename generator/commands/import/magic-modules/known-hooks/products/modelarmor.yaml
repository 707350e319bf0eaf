- closes: [ custom_flatten:modelarmor_template_template_metadata, pre_update:modelarmor_template ]
  does: An absent flag reads as false anyway. The API refuses a mask that names metadata which the body lacks.
  resource:
    requests:
      update:
        body: '"templateMetadata" in mask.split(",") ? body.merge({"templateMetadata": {}}) : body'
        query: { updateMask: mask }
  pins:
    templates/terraform/custom_flatten/modelarmor_template_template_metadata.go.tmpl: "4502e5168344"
    templates/terraform/pre_update/modelarmor_template.go.tmpl: 76302997ad9b
