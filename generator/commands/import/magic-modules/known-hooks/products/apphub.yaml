- closes: [ constants:apphub_application, custom_diff:apphubApplicationCustomizeDiff ]
  resource:
    rules:
      - name: scope_fits_location
        assert: (self.scope.type == "GLOBAL") == (self.location == "global")
        message: The scope is GLOBAL in the location global, and nowhere else.
  pins:
    templates/terraform/constants/apphub_application.go.tmpl: fe9f1d234574

- resources: [ Service ]
  closes: [ custom_flatten:apphub_extended_metadata ]
  fields:
    serviceProperties.extendedMetadata.value.metadataStruct: { type: Json }
  resource:
    requests:
      read:
        reply: >-
          !has(reply.serviceProperties) || !has(reply.serviceProperties.extendedMetadata) ? reply : reply.merge({"serviceProperties": {"extendedMetadata":
            reply.serviceProperties.extendedMetadata.map(k, {"key": k, "value": reply.serviceProperties.extendedMetadata[k]})}})
  pins:
    templates/terraform/custom_flatten/apphub_extended_metadata.go.tmpl: a763ff9dba27

- resources: [ Workload ]
  closes: [ custom_flatten:apphub_extended_metadata ]
  fields:
    workloadProperties.extendedMetadata.value.metadataStruct: { type: Json }
  resource:
    requests:
      read:
        reply: >-
          !has(reply.workloadProperties) || !has(reply.workloadProperties.extendedMetadata) ? reply : reply.merge({"workloadProperties": {"extendedMetadata":
            reply.workloadProperties.extendedMetadata.map(k, {"key": k, "value": reply.workloadProperties.extendedMetadata[k]})}})
  pins:
    templates/terraform/custom_flatten/apphub_extended_metadata.go.tmpl: a763ff9dba27

- closes:
    - custom_expand:apphub_service_project
    - custom_flatten:apphub_service_project
    - diff_suppress_func:ServiceProjectDiffSuppress
    - constants:apphub_service_project
  does: The service project is always the one that the id names, whatever the field holds.
  differs: State records the field as it is written, so the first plan after a switch or an import shows it, and sends nothing.
  field: { client_side: true, immutable: null }
  resource:
    requests:
      create: { body: 'body.merge({"serviceProject": "projects/" + self.serviceProjectAttachmentId})' }
  pins:
    templates/terraform/custom_expand/apphub_service_project.go.tmpl: 57656a04e735
    templates/terraform/custom_flatten/apphub_service_project.go.tmpl: 9fe9bacc1950
    templates/terraform/constants/apphub_service_project.go.tmpl: 4e64b83deded
