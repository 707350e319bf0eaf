- resources: [ JobTrigger ]
  closes: [ encoder:dlp_job_trigger ]
  resource:
    requests:
      create:
        body: '{"jobTrigger": body, "triggerId": self.triggerId}'
  pins:
    templates/terraform/encoders/dlp_job_trigger.go.tmpl: 051917b74771

- resources: [ StoredInfoType ]
  closes: [ encoder:dlp_stored_info_type, update_encoder:dlp_stored_info_type ]
  resource:
    requests:
      create:
        body: '{"config": body, "storedInfoTypeId": self.storedInfoTypeId}'
      update:
        body: '{"config": body}'
  pins:
    templates/terraform/encoders/dlp_stored_info_type.go.tmpl: 3f641958df01
    templates/terraform/update_encoder/dlp_stored_info_type.go.tmpl: fd5b55f53de9

- resources: [ InspectTemplate ]
  closes: [ encoder:wrap_object_with_template_id ]
  resource:
    requests:
      create:
        body: '{"inspectTemplate": body, "templateId": self.templateId}'
  pins:
    templates/terraform/encoders/wrap_object_with_template_id.go.tmpl: ea8c05d792c7

- resources: [ DeidentifyTemplate ]
  closes: [ encoder:wrap_object_with_template_id ]
  resource:
    requests:
      create:
        body: '{"deidentifyTemplate": body, "templateId": self.templateId}'
  pins:
    templates/terraform/encoders/wrap_object_with_template_id.go.tmpl: ea8c05d792c7
