- closes: [ error_retry_predicates:transport_tpg.HealthcareDatasetNotInitialized ]
  resource:
    retry_on:
      - { status: 404, message: dataset not initialized, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
