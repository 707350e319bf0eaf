# Errors that pass by themselves, in more than one product.
- closes_any: [ error_retry_predicates:transport_tpg.IsRepositoryGroupQueueError, error_retry_predicates:transport_tpg.IsWorkbenchQueueError ]
  resource:
    retry_on: [ { status: 409, message: unable to queue the operation, until_timeout: true } ]
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8

- closes: [ error_abort_predicates:transport_tpg.Is429QuotaError ]
  differs: A 429 is tried again for about three minutes before it is reported. The official provider reports it at once.
  pins:
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
