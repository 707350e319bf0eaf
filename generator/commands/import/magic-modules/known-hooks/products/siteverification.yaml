- closes: [ supports_indirect_user_project_override, error_retry_predicates:transport_tpg.IsSiteVerificationRetryableError ]
  does: Its URLs name no project that could be billed.
  resource:
    retry_on: [ { status: 400, message: verification token could not be found, until_timeout: true } ]
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
