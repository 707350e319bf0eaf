- closes: [ encoder:bigquery_data_transfer, decoder:bigquery_data_transfer ]
  lacks:
    missing: Parameters that hold JSON are sent as values, and a secret key travels among them.
    next_step: Write encoder and decoder hooks for params, or give params the type Json.
  pins:
    templates/terraform/encoders/bigquery_data_transfer.go.tmpl: d58be9ac751c
    templates/terraform/constants/bigquery_data_transfer.go.tmpl: ba58f2584481
    templates/terraform/decoders/bigquery_data_transfer.go.tmpl: 79898e88bc82
