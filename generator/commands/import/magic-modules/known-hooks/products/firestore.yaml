- closes: [ error_retry_predicates:transport_tpg.FirestoreField409RetryUnderlyingDataChanged ]
  resource:
    retry_on:
      - { status: 409, message: underlying data changed, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
