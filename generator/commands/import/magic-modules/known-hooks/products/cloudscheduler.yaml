- closes: [ error_retry_predicates:transport_tpg.Is409SyncMutateCannotBeQueuedError ]
  resource:
    retry_on:
      - { status: 409, message: sync mutate calls cannot be queued, until_timeout: true }
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
