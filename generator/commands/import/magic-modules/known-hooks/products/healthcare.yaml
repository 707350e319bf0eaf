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

- resources: [FhirStore]
  closes: [exact_version:~696c5f]
  differs: The version may be omitted in GA packages too, as it may in beta, and is then STU3.
  field: { required: null, default_value: STU3 }

- resources: [Hl7V2Store]
  closes: [exact_version:~696c5f]
  resource:
    properties:
      - name: notificationConfig
        type: NestedObject
        description: Where changes to messages are announced.
        min_version: beta
        deprecation_message: Use notificationConfigs.
        properties: [{ name: pubsubTopic, type: String, description: The topic's path., required: true }]
