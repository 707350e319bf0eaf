- about: a masked update
  resource:
    update_mask: true
    concurrency_token: etag
    properties: &fields
      - { name: colour, type: String }
      - { name: shape, type: String, immutable: true }
  replies:
    green: { body: { name: widgets/w, colour: green, etag: e3 } }
    round: { body: { name: widgets/w, colour: red, shape: round, etag: e1 } }
    square: { body: { name: widgets/w, colour: red, shape: square, etag: e1 } }
    renamed: { body: { name: widgets/v, colour: red } }
  given: { config: { colour: red }, live: red }
  do: apply
  config: { colour: blue }
  cases:
    - name: reads, writes with the etag, and reads
      talk:
        - GET widgets/w -> red
        - &write { ask: 'PATCH widgets/w?updateMask=colour -> blue', body: { colour: blue, etag: e1 } }
        - GET widgets/w -> blue
      outcome: &changed { recorded: widgets/w, holds: { colour: blue } }

    - { name: sends nothing if someone has made the change, talk: [GET widgets/w -> blue], outcome: *changed }

    - name: is sent again after $reply
      for_each: [throttled, internal, bad-gateway, unavailable, dropped, minute-quota, concurrent-quota, not-ready, in-progress, page, error-inside]
      talk: [GET widgets/w -> red, 'PATCH widgets/w?updateMask=colour -> $reply', wait 1, *write, GET widgets/w -> blue]
      outcome: *changed

    - name: fails at once on $reply
      for_each: [invalid, forbidden, missing, taken]
      talk: [GET widgets/w -> red, 'PATCH widgets/w?updateMask=colour -> $reply']
      outcome: &unchanged { fails: widgets/w, recorded: widgets/w, holds: { colour: red } }

    - name: starts again from the read after $reply
      for_each: [aborted, stale]
      talk:
        - GET widgets/w -> red
        - PATCH widgets/w?updateMask=colour -> $reply
        - wait 1
        - GET widgets/w -> green
        - { ask: 'PATCH widgets/w?updateMask=colour -> blue', body: { colour: blue, etag: e3 } }
        - GET widgets/w -> blue
      outcome: *changed

    - name: gives up after thirty conflicts
      talk: [{ repeat: [GET widgets/w -> red, 'PATCH widgets/w?updateMask=colour -> aborted'], after: 1 2 4 8 16 30x24 }]
      outcome: *unchanged

    - name: takes $reply after a lost reply for the echo of its own write
      for_each: [aborted, stale, invalid]
      talk:
        - GET widgets/w -> red
        - PATCH widgets/w?updateMask=colour -> dropped
        - wait 1
        - PATCH widgets/w?updateMask=colour -> $reply
        - wait 1
        - GET widgets/w -> blue
      outcome: *changed

    - name: writes nothing from a read that holds $reply
      for_each: [no-body, acknowledged, error-inside]
      talk: ['GET widgets/w -> $reply, again after 1 2']
      outcome: *unchanged

    - name: is checked by a read when the reply has no body
      talk: [GET widgets/w -> red, 'PATCH widgets/w?updateMask=colour -> no-body', GET widgets/w -> red, wait 1, GET widgets/w -> blue, GET widgets/w -> blue]
      outcome: *changed

    - name: fails if the change then never shows
      talk:
        - GET widgets/w -> red
        - PATCH widgets/w?updateMask=colour -> no-body
        - GET widgets/w -> red, again after 1 2 4 8 16 30x9
        - { terraform: GET widgets/w -> red, because: saves-on-failure }
      outcome: { fails: did not confirm the change, recorded: widgets/w, holds: { colour: red } }

    - name: of a resource that has gone since the plan
      talk: [GET widgets/w -> missing, { ansible: [POST widgets?id=w -> blue, GET widgets/w -> blue], because: no-plan }]
      outcome: { stateful: { fails: widgets/w no longer exists, recorded: widgets/w }, ansible: *changed, because: no-plan }

    - name: stops when an immutable field has changed since the plan
      talk: [GET widgets/w -> square]
      given: &round { config: { colour: red, shape: round }, live: round }
      config: { colour: blue, shape: round }
      outcome: { fails: [shape, cannot be], recorded: widgets/w, holds: { colour: red } }

    - name: becomes a replacement for an immutable field
      given: *round
      config: { colour: red, shape: square }
      talk:
        - stateful: [DELETE widgets/w -> acknowledged, POST widgets?id=w -> square, GET widgets/w -> square]
          ansible: GET widgets/w -> round
          because: no-plan
      outcome:
        stateful: &replaced { recorded: widgets/w, holds: { shape: square } }
        ansible: { fails: shape cannot be changed }
        because: no-plan

    - name: waits for the name of what it replaces
      only: &planning [terraform, pulumi]
      because: no-plan
      given: *round
      config: { colour: red, shape: square }
      talk:
        - DELETE widgets/w -> acknowledged
        - { repeat: [POST widgets?id=w -> taken, GET widgets/w -> missing], after: 1 2 }
        - wait 4
        - POST widgets?id=w -> square
        - GET widgets/w -> square
      outcome: *replaced

    - name: creates nothing if the delete of a replacement fails
      only: *planning
      because: no-plan
      given: *round
      config: { colour: red, shape: square }
      talk: [DELETE widgets/w -> forbidden]
      outcome: { fails: Not for you, recorded: widgets/w, holds: { shape: round } }

    - name: becomes a replacement for a new name
      only: *planning
      because: no-plan
      config: { name: v, colour: red }
      talk:
        - terraform: [DELETE widgets/w -> acknowledged, POST widgets?id=v -> renamed, GET widgets/v -> renamed]
          pulumi: [POST widgets?id=v -> renamed, GET widgets/v -> renamed, DELETE widgets/w -> acknowledged]
          because: replacement-order
      outcome: { recorded: widgets/v }

- about: an operation
  resource: { async: {}, settle_seconds: 7, properties: *fields }
  given: { config: { colour: red }, live: red }
  do: apply
  config: { colour: blue }
  cases:
    - name: is awaited, and left to settle
      talk: [&started [GET widgets/w -> red, PATCH widgets/w -> running, wait 0.5], GET operations/1 -> done, wait 7, GET widgets/w -> blue]
      outcome: *changed

    - name: is polled again after $reply
      for_each: [missing, unavailable, no-body]
      talk: [*started, GET operations/1 -> $reply, wait 1, GET operations/1 -> done, wait 7, GET widgets/w -> blue]
      outcome: *changed

    - name: that has gone is replaced by a look at the resource
      talk: [*started, 'GET operations/1 -> missing, again after 1 2 4 8', GET widgets/w -> red, wait 1, GET widgets/w -> blue, wait 7, GET widgets/w -> blue]
      outcome: *changed

    - name: that fails leaves the old value in state
      talk: [*started, GET operations/1 -> failed, { terraform: GET widgets/w -> red, because: saves-on-failure }]
      outcome: { fails: No such image, recorded: widgets/w, holds: { colour: red } }

- about: a value that no read shows
  resource:
    ready: { status_field: colour, ready_values: [red] }
    properties:
      - { name: colour, type: String }
      - { name: login, type: NestedObject, properties: [{ name: password, type: String, ignore_read: true }] }
  given: { config: { colour: red, login: { password: old } }, live: red }
  do: apply
  config: { colour: red, login: { password: new } }
  cases:
    - name: is sent again after an update that may not have arrived, and a read of $reply
      for_each: [red, forbidden]
      steps:
        - talk: [GET widgets/w -> red, PATCH widgets/w -> gateway-timeout, { stateful: GET widgets/w -> $reply, because: no-state }]
          outcome: { fails: Too slow, recorded: widgets/w }
        - { do: refresh, talk: [GET widgets/w -> red], outcome: { recorded: widgets/w } }
        - talk: [GET widgets/w -> red, { ask: PATCH widgets/w -> red, body: { colour: red, etag: e1, login: { password: new } } }, GET widgets/w -> red]
          outcome: { recorded: widgets/w }

- about: a resource in the default project
  resource:
    base_url: projects/{{project}}/widgets
    create_url: projects/{{project}}/widgets?id={{name}}
    properties: *fields
  given: { config: { colour: red }, live: red }
  project: other
  cases:
    - name: stays there when the default changes
      only: [terraform, pulumi]
      because: no-state
      steps:
        - { do: refresh, talk: [GET projects/p/widgets/w -> red], outcome: &there { recorded: projects/p/widgets/w } }
        - do: apply
          config: { colour: blue }
          talk: [GET projects/p/widgets/w -> red, PATCH projects/p/widgets/w -> blue, GET projects/p/widgets/w -> blue]
          outcome: *there
        - { do: destroy, talk: [DELETE projects/p/widgets/w -> acknowledged] }

- about: a top-level value that no read shows
  resource:
    update_mask: true
    properties: [{ name: colour, type: String }, { name: key, type: String, ignore_read: true }]
  replies:
    red: { body: { colour: red } }
    blue: { body: { colour: blue } }
  cases:
    - name: stays out of an update once it has been sent
      only: [terraform, pulumi]
      because: no-state
      given: { config: { colour: red, key: k }, live: red }
      do: apply
      config: { colour: blue, key: k }
      talk: [GET widgets/w -> red, PATCH widgets/w?updateMask=colour -> blue, GET widgets/w -> blue]
      outcome: { recorded: widgets/w }

- about: fields whose own updates send back a fingerprint
  resource:
    properties:
      - { name: colour, type: String, update_url: 'widgets/{{name}}:paint', fingerprint_name: print }
      - { name: size, type: Integer, update_url: 'widgets/{{name}}:resize', fingerprint_name: print }
  replies:
    before: { body: { colour: red, size: 1, print: p1 } }
    painted: { body: { colour: blue, size: 1, print: p2 } }
    resized: { body: { colour: blue, size: 2, print: p3 } }
  cases:
    - name: each send the one that was last read
      do: apply
      given: { config: { colour: red, size: 1 }, live: before }
      config: { colour: blue, size: 2 }
      talk:
        - GET widgets/w -> before
        - { ask: 'POST widgets/w:paint -> painted', body: { colour: blue, print: p1 } }
        - GET widgets/w -> painted
        - { ask: 'POST widgets/w:resize -> resized', body: { size: 2, print: p2 } }
        - GET widgets/w -> resized
      outcome: { recorded: widgets/w, holds: { size: 2 } }

- about: an optional id that the server chose
  resource:
    create_url: widgets
    immutable: true
    properties:
      - { name: key, type: String, default_from_api: true }
      - { name: colour, type: String }
    self_link: widgets/{{key}}
  replies:
    old: { body: { key: k1, colour: red } }
    new: { body: { key: k2, colour: blue } }
  cases:
    - name: is new in the replacement, which Pulumi therefore creates first
      only: [terraform, pulumi]
      because: no-plan
      do: apply
      given: { config: { colour: red }, live: old }
      config: { colour: blue }
      talk:
        - terraform: [DELETE widgets/k1 -> acknowledged, POST widgets -> new, GET widgets/k2 -> new]
          pulumi: [POST widgets -> new, GET widgets/k2 -> new, DELETE widgets/k1 -> acknowledged]
          because: replacement-order
      outcome: { recorded: widgets/k2 }
