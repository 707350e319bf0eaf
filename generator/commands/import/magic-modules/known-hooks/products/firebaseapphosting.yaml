- closes: [ polling:transport_tpg.PollCheckForAbsence ]
  does: A domain is usable at once. With `ready`, a delete is read until the domain has gone.
  resource:
    ready: { status_field: purgeTime, ready_values: [ '' ] }
  pins:
    third_party/terraform/transport/common_polling.go: c66331d10141
