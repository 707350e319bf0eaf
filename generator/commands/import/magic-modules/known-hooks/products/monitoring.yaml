- closes: [ error_retry_predicates:transport_tpg.IsMonitoringConcurrentEditError ]
  resource:
    retry_on:
      - { status: 409, message: too many concurrent edits, until_timeout: true }
      - { status: 409, message: could not fulfill the request, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
