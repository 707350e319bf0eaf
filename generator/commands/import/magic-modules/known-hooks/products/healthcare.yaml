- closes: [ error_retry_predicates:transport_tpg.HealthcareDatasetNotInitialized ]
  resource:
    retry_on:
      - { status: 404, message: dataset not initialized, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ decoder:long_name_to_self_link ]
  fields:
    selfLink: { read_name: name, ignore_read: null }
  pins:
    templates/terraform/decoders/long_name_to_self_link.go.tmpl: 48c5f89d9e50

- closes_any: [ custom_import:healthcare_dicom_store, custom_import:healthcare_fhir_store, custom_import:healthcare_hl7_v2_store ]
  differs: An import takes the store's whole path, and not the forms that leave out the names of its collections.
  pins:
    templates/terraform/custom_import/healthcare_dicom_store.go.tmpl: cc0cba1e002d
    third_party/terraform/services/healthcare/healthcare_utils.go: 6fded631f6a4
    templates/terraform/custom_import/healthcare_fhir_store.go.tmpl: ebeed758b605
    templates/terraform/custom_import/healthcare_hl7_v2_store.go.tmpl: 26b4f65a3736
