- resources: [ JobTrigger ]
  closes: [ encoder:dlp_job_trigger ]
  resource:
    requests:
      create:
        body: >-
          {"jobTrigger": body.without(["triggerId"])}.merge({"triggerId": has(self.triggerId) ? self.triggerId : null})
  pins:
    templates/terraform/encoders/dlp_job_trigger.go.tmpl: 051917b74771

- resources: [ StoredInfoType ]
  closes: [ encoder:dlp_stored_info_type, update_encoder:dlp_stored_info_type ]
  resource:
    requests:
      create:
        body: >-
          {"config": body.without(["storedInfoTypeId"])}.merge({"storedInfoTypeId": has(self.storedInfoTypeId) ? self.storedInfoTypeId : null})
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
        body: >-
          {"inspectTemplate": body.without(["templateId"])}.merge({"templateId": has(self.templateId) ? self.templateId : null})
  pins:
    templates/terraform/encoders/wrap_object_with_template_id.go.tmpl: ea8c05d792c7

- resources: [ DeidentifyTemplate ]
  closes: [ encoder:wrap_object_with_template_id ]
  resource:
    requests:
      create:
        body: >-
          {"deidentifyTemplate": body.without(["templateId"])}.merge({"templateId": has(self.templateId) ? self.templateId : null})
  pins:
    templates/terraform/encoders/wrap_object_with_template_id.go.tmpl: ea8c05d792c7

- closes: [ custom_import:dlp_import ]
  does: It reads the resource's own path, whose parent holds slashes.
  pins:
    templates/terraform/custom_import/dlp_import.go.tmpl: d8f30cb547ba

- closes: [ decoder:dlp_template_id ]
  fields:
    templateId: null
  resource:
    properties:
      - name: templateId
        type: String
        description: The id, of at most 100 letters, digits, hyphens and underscores. Without one, the server chooses it.
        immutable: true
        default_from_api: true
        read_name: name
        name_format: short
  pins:
    templates/terraform/decoders/dlp_template_id.go.tmpl: 31679851a7c8

- closes: [ decoder:dlp_job_trigger ]
  fields:
    triggerId: null
  resource:
    properties:
      - name: triggerId
        type: String
        description: The id, of at most 100 letters, digits, hyphens and underscores. Without one, the server chooses it.
        immutable: true
        default_from_api: true
        read_name: name
        name_format: short
  pins:
    templates/terraform/decoders/dlp_job_trigger.go.tmpl: 9bee1c4f8249

- closes: [ custom_flatten:dlp_discovery_config_error_details ]
  differs: In the output errors, a detail that is not text is written in another way.
  pins:
    templates/terraform/custom_flatten/dlp_discovery_config_error_details.tmpl: cd7281895105

- resources: [ DiscoveryConfig ]
  closes: [ decoder:unwrap_resource ]
  resource:
    requests:
      create: &unwrapped { reply: 'has(reply.discoveryConfig) ? reply.discoveryConfig : reply' }
      read: *unwrapped
      update: *unwrapped
  pins:
    templates/terraform/decoders/unwrap_resource.go.tmpl: 09ce067dd4c3

- closes: [ decoder:dlp_stored_info_type, constants:dlp_stored_info_type, custom_diff:storedInfoTypeCustomizeDiff ]
  fields:
    storedInfoTypeId: null
    regex: { replace_when: has(oldSelf.pattern) && !has(self.pattern) }
    dictionary:
      replace_when: (has(oldSelf.wordList) || has(oldSelf.cloudStoragePath)) && !has(self.wordList) && !has(self.cloudStoragePath)
    largeCustomDictionary: { replace_when: has(oldSelf.outputPath) && !has(self.outputPath) }
  resource:
    properties:
      - name: storedInfoTypeId
        type: String
        description: The id, of at most 100 letters, digits, hyphens and underscores. Without one, the server chooses it.
        immutable: true
        default_from_api: true
        read_name: name
        name_format: short
    requests:
      create: &current
        reply: >-
          has(reply.currentVersion) && has(reply.currentVersion.config) ? reply.currentVersion.config.merge({"name": reply.name}) : reply
      read: *current
      update: *current
  pins:
    templates/terraform/decoders/dlp_stored_info_type.go.tmpl: f14926c3d353
    templates/terraform/constants/dlp_stored_info_type.go.tmpl: b9bf8131720b
