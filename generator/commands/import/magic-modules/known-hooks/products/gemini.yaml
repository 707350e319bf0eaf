- closes: [ error_retry_predicates:transport_tpg.IsCodeRepositoryIndexUnreadyError ]
  resource:
    retry_on: [ { status: 409, message: parent resource not in ready state, until_timeout: true } ]
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
