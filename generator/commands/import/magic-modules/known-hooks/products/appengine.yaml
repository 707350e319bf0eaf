- closes: [ error_retry_predicates:transport_tpg.IsAppEngineRetryableError ]
  resource:
    retry_on:
      - { status: 409, message: operation is already in progress, until_timeout: true }
      - { status: 404, message: unable to retrieve p4sa, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ decoder:app_engine_domain_mapping ]
  fields:
    sslSettings.sslManagementType: { ignore_empty_read: true }
  pins:
    templates/terraform/decoders/app_engine_domain_mapping.go.tmpl: 89a38e50bb6b

- closes: [ encoder:flex_app_version ]
  resource:
    body_constants: { env: flex }
  pins:
    templates/terraform/encoders/flex_app_version.go.tmpl: c7a9dc13a21f

- closes: [ custom_delete:appversion_delete ]
  fields:
    noop_on_destroy: { abandon_when: true }
  resource:
    requests:
      delete:
        url: 'self.delete_service_on_destroy ? "apps/" + self.project + "/services/" + self.service : ""'
  pins:
    templates/terraform/custom_delete/appversion_delete.go.tmpl: 2bd8dea5652a
    third_party/terraform/services/appengine/appengine_operation.go: 0b228074181c
    third_party/terraform/services/appengine/client.go: 139f154a3def

- resources: [ ServiceSplitTraffic ]
  closes: [ custom_flatten:float64_to_string ]
  does: The split is never read back.
  pins:
    templates/terraform/custom_flatten/float64_to_string.go.tmpl: 7a9e93fcdae9

- closes: [ custom_flatten:appengine_standardappversion_automatic_scaling_handlenil ]
  does: An object with nothing that the definition knows counts as absent anyway.
  pins:
    templates/terraform/custom_flatten/appengine_standardappversion_automatic_scaling_handlenil.go.tmpl: d30fdfbd7344
