- about: a resource that is answered at once
  resource:
    properties: &fields [{ name: colour, type: String }]
  given: &red { config: { colour: red }, live: red }
  do: destroy
  cases:
    - name: is gone after $reply
      for_each: [acknowledged, no-content, missing]
      talk: [&look { ansible: GET widgets/w -> red, because: no-state }, DELETE widgets/w -> $reply]

    - name: is deleted again after $reply
      for_each: [throttled, internal, bad-gateway, unavailable, dropped, minute-quota, concurrent-quota, not-ready, in-progress, page, error-inside]
      talk: [*look, DELETE widgets/w -> $reply, wait 1, DELETE widgets/w -> acknowledged]

    - name: is kept after $reply
      for_each: [invalid, forbidden, aborted, redirect, missing-page, missing-text]
      talk: [*look, DELETE widgets/w -> $reply]
      outcome: &kept { fails: widgets/w, recorded: widgets/w }

    - name: is gone if a lost attempt has deleted it
      talk: [*look, DELETE widgets/w -> dropped, wait 1, DELETE widgets/w -> missing]

    - name: is watched when $reply may be the echo of a lost attempt
      for_each: [invalid, aborted, forbidden]
      talk: [*look, DELETE widgets/w -> internal, wait 1, DELETE widgets/w -> $reply, GET widgets/w -> red, wait 1, GET widgets/w -> missing]

    - name: is kept, with the refusal, if it then stays
      talk: [*look, DELETE widgets/w -> internal, wait 1, DELETE widgets/w -> invalid, 'GET widgets/w -> red, again after 1 2 4 8']
      outcome: { fails: That makes no sense, recorded: widgets/w }

    - name: is watched when the reply has no body
      talk: [*look, DELETE widgets/w -> no-body, GET widgets/w -> red, wait 1, GET widgets/w -> missing]

    - name: is kept if it may not be watched
      talk: [*look, DELETE widgets/w -> no-body, GET widgets/w -> forbidden]
      outcome: *kept

- about: an operation
  resource: { async: {}, properties: *fields }
  given: *red
  do: destroy
  cases:
    - name: is awaited
      talk: [&started [*look, DELETE widgets/w -> running, wait 0.5], GET operations/1 -> done]

    - name: is polled again after $reply
      for_each: [missing, unavailable, dropped, no-body, error-inside]
      talk: [*started, GET operations/1 -> $reply, wait 1, GET operations/1 -> done]

    - name: that ends in $reply keeps the resource
      for_each: [failed, forbidden]
      talk: [*started, GET operations/1 -> $reply]
      outcome: { fails: operations/1, recorded: widgets/w }

    - name: that finds nothing to delete is checked by a read
      talk: [*started, GET operations/1 -> found-nothing, GET widgets/w -> missing]

    - name: that has gone does not show that the resource has
      talk: [*started, 'GET operations/1 -> missing, again after 1 2 4 8', GET widgets/w -> red, wait 1, GET widgets/w -> missing]

    - name: that is missing from a reply of $reply keeps a resource that stays
      for_each: [no-body, acknowledged]
      talk: [*look, DELETE widgets/w -> $reply, 'GET widgets/w -> red, again after 1 2 4 8 16 30x9']
      outcome: { fails: widgets/w still exists after its delete, recorded: widgets/w }

    - name: that outlasts the time limit keeps the resource
      limit: 1
      talk: [*started, 'GET operations/1 -> running, again after 0.5']
      outcome: { fails: timed out after 1s while waiting for operation operations/1, recorded: widgets/w }

- about: a resource that takes time to become ready
  resource:
    ready: { status_field: colour, ready_values: [red] }
    properties: *fields
  given: *red
  do: destroy
  cases:
    - name: is watched until $reply
      for_each: [missing, forbidden]
      talk: [*look, DELETE widgets/w -> acknowledged, GET widgets/w -> red, wait 1, GET widgets/w -> $reply]

- about: a resource that the API cannot delete
  resource: { exclude_delete: true, properties: *fields }
  given: *red
  do: destroy
  cases:
    - name: is only forgotten, and never called absent
      talk: [*look]
      outcome: { stateful: {}, ansible: { fails: The API cannot delete widgets/w }, because: no-state }

- about: a resource that is only deleted on request
  resource:
    properties: *fields
    virtual_fields: [{ name: purge, type: Boolean, abandon_when: false }]
  do: destroy
  cases:
    - name: stays on the server without it
      given: *red
      talk: [*look]
      outcome: { stateful: {}, ansible: { fails: set purge to true }, because: no-state }

    - name: is deleted with it
      given: { config: { colour: red, purge: true }, live: red }
      talk: [*look, DELETE widgets/w -> acknowledged]
