- about: a resource that is answered at once
  resource:
    properties: &fields
      - { name: colour, type: String }
      - { name: size, type: Integer }
      - { name: labels, type: KeyValueLabels }
      - name: parts
        type: Array
        default_from_api: true
        item_type: { type: NestedObject, properties: [{ name: tries, type: Integer, default_from_api: true, server_default: 3 }] }
  replies:
    larger: { body: { name: widgets/w, colour: red, size: 9 } }
    labelled: { body: { name: widgets/w, colour: red, labels: { team: theirs } } }
    stamped: { body: { name: widgets/w, colour: red, labels: { goog-managed: 'yes', shop.googleapis.com/region: r }, parts: [{ tries: 3 }] } }
    claimed: { body: { name: widgets/w, colour: red, labels: { example.com/owner: them } } }
    tuned: { body: { name: widgets/w, colour: red, parts: [{ tries: 5 }] } }
  do: apply
  config: { colour: red }
  cases:
    - name: is written and read
      talk:
        - &look { ansible: GET widgets/w -> missing, because: no-state }
        - POST widgets?id=w -> red
        - GET widgets/w -> red
      outcome: &made { recorded: widgets/w, holds: { colour: red } }

    - name: is not sent with a name that no later URL could hold
      config: { name: '..' }
      talk: []
      outcome: { fails: cannot be put in a URL }

    - name: is sent again after $reply
      for_each: [throttled, internal, bad-gateway, unavailable, dropped, minute-quota, concurrent-quota, not-ready, in-progress]
      talk: [*look, 'POST widgets?id=w -> $reply, again after 1', wait 2, POST widgets?id=w -> red, GET widgets/w -> red]
      outcome: *made

    - name: fails at once on $reply
      for_each:
        - { reply: invalid, text: That makes no sense }
        - { reply: forbidden, text: Not for you }
        - { reply: day-quota, text: per day }
        - { reply: missing, text: No such thing }
        - { reply: redirect, text: '307' }
      talk: [*look, POST widgets?id=w -> $reply]
      outcome: { fails: $text }

    - name: reports a name that is taken at once, even by an equal resource
      talk: [*look, POST widgets?id=w -> taken, GET widgets/w -> red]
      outcome: { fails: [The name is in use, 'widgets/w already exists, so it is left alone'] }

    - name: waits for a name that is still being cleared away, after $reply
      for_each: [taken, aborted]
      talk:
        - *look
        - { repeat: [POST widgets?id=w -> $reply, GET widgets/w -> missing], after: 1 2 }
        - wait 4
        - POST widgets?id=w -> red
        - GET widgets/w -> red
      outcome: *made

    - name: does not wait for such a name for ever
      talk: [*look, { repeat: [POST widgets?id=w -> taken, GET widgets/w -> missing], after: 1 2 4 8 16 30x9 }]
      outcome: { fails: The name is in use }

    - name: reports a taken name that it may not read
      talk: [*look, POST widgets?id=w -> taken, GET widgets/w -> forbidden]
      outcome: { fails: The name is in use }

    - name: takes what its own attempt made, after $reply
      for_each: [dropped, internal, bad-gateway, unavailable, page, cut-short, error-inside]
      talk: [*look, POST widgets?id=w -> $reply, wait 1, POST widgets?id=w -> taken, GET widgets/w -> red, GET widgets/w -> red]
      outcome: *made

    - name: knows its own although the server has added labels and defaults
      talk: [*look, POST widgets?id=w -> dropped, wait 1, POST widgets?id=w -> taken, GET widgets/w -> stamped, GET widgets/w -> stamped]
      outcome: *made

    - name: leaves a resource that is $reply, after $lost
      for_each:
        - { lost: bad-gateway, reply: blue }
        - { lost: unavailable, reply: blue }
        - { lost: dropped, reply: blue }
        - { lost: bad-gateway, reply: larger }
        - { lost: bad-gateway, reply: labelled }
        - { lost: bad-gateway, reply: claimed }
        - { lost: bad-gateway, reply: tuned }
      talk: [*look, POST widgets?id=w -> $lost, wait 1, POST widgets?id=w -> taken, GET widgets/w -> $reply]
      outcome: &theirs { fails: widgets/w already exists and differs from what this create would have made }

    - name: takes nothing after an attempt that cannot have arrived
      talk: [*look, POST widgets?id=w -> throttled, wait 1, POST widgets?id=w -> taken, GET widgets/w -> red]
      outcome: { fails: 'widgets/w already exists, so it is left alone' }

    - name: looks for a lost create whose retry is refused
      talk:
        - *look
        - POST widgets?id=w -> dropped
        - wait 1
        - POST widgets?id=w -> forbidden
        - GET widgets/w -> missing
        - wait 1
        - GET widgets/w -> red
        - GET widgets/w -> red
      outcome: *made

    - name: leaves another's resource when the retry is refused
      talk: [*look, POST widgets?id=w -> gateway-timeout, GET widgets/w -> blue]
      outcome: *theirs

    - name: names a lost create that it cannot find
      talk: [*look, POST widgets?id=w -> gateway-timeout, 'GET widgets/w -> missing, again after 1 2 4 8']
      outcome: &doubt { fails: widgets/w may have been created }

    - name: names a lost create that it may not look for
      talk: [*look, POST widgets?id=w -> dropped, wait 1, POST widgets?id=w -> taken, GET widgets/w -> forbidden]
      outcome: *doubt

    - name: looks for a lost create after the time limit
      limit: 2
      talk: [*look, 'POST widgets?id=w -> dropped, again after 1 1', GET widgets/w -> red, GET widgets/w -> red]
      outcome: *made

    - name: keeps reading until it appears
      talk: [*look, POST widgets?id=w -> red, 'GET widgets/w -> missing, again after 1 2 4 8 16 30', wait 30, GET widgets/w -> red]
      outcome: *made

    - name: is recorded although it never appears
      talk:
        - *look
        - POST widgets?id=w -> red
        - GET widgets/w -> missing, again after 1 2 4 8 16 30x9
        - &read-for-state { stateful: GET widgets/w -> missing, because: no-state }
      outcome: { fails: widgets/w does not appear, recorded: widgets/w }

    - name: is recorded although it cannot be read
      talk: [*look, POST widgets?id=w -> red, GET widgets/w -> forbidden, { stateful: GET widgets/w -> forbidden, because: no-state }]
      outcome: { fails: Not for you, recorded: widgets/w }

    - name: reads again after $reply
      for_each: [unavailable, dropped, minute-quota, no-body, error-inside]
      talk: [*look, POST widgets?id=w -> red, GET widgets/w -> $reply, wait 1, GET widgets/w -> red]
      outcome: *made

    - name: is checked by a read when the reply is $reply
      for_each: [no-body, no-content]
      talk: [*look, POST widgets?id=w -> $reply, GET widgets/w -> red]
      outcome: *made

    - name: leaves another's resource when the reply has no body
      talk: [*look, POST widgets?id=w -> no-body, GET widgets/w -> blue]
      outcome: *theirs

    - name: is named, not recorded, when no reply holds anything
      talk:
        - *look
        - POST widgets?id=w -> no-body
        - &hollow GET widgets/w -> no-body, again after 1 2
        - { stateful: *hollow, because: no-state }
      outcome: *doubt

- about: an operation
  resource: { async: {}, properties: *fields }
  do: apply
  config: { colour: red }
  cases:
    - name: is polled ever less often
      talk:
        - *look
        - POST widgets?id=w -> running
        - wait 0.5
        - GET operations/1 -> running, again after 0.75 1.125 1.688 2.531 3.797 5.695 8.543 10
        - wait 10
        - GET operations/1 -> done
        - GET widgets/w -> red
      outcome: *made

    - name: is polled again after $reply
      for_each: [missing, unavailable, dropped, minute-quota, no-body, error-inside, page, something-else]
      talk:
        - &started [*look, POST widgets?id=w -> running, wait 0.5]
        - GET operations/1 -> $reply
        - wait 1
        - GET operations/1 -> done
        - GET widgets/w -> red
      outcome: *made

    - name: that has gone is replaced by a look at the resource
      talk: [*started, &vanished 'GET operations/1 -> missing, again after 1 2 4 8', GET widgets/w -> red]
      outcome: *made

    - name: that has gone does not make another's resource ours
      talk: [*started, *vanished, GET widgets/w -> blue]
      outcome: *theirs

    - name: that is missing from a reply of $reply is replaced by a look at the resource
      for_each: [no-body, acknowledged]
      talk: [*look, POST widgets?id=w -> $reply, GET widgets/w -> missing, wait 1, GET widgets/w -> red]
      outcome: *made

    - name: that fails and leaves nothing is not recorded
      talk: [*started, GET operations/1 -> failed, *read-for-state]
      outcome: { fails: [operations/1, No such image] }

    - name: that fails and leaves the resource is recorded
      talk: [*started, GET operations/1 -> failed, { stateful: GET widgets/w -> red, because: no-state }]
      outcome: { fails: No such image, recorded: widgets/w }

    - name: that fails beside another's resource is not recorded
      talk: [*started, GET operations/1 -> failed, &read-theirs { stateful: GET widgets/w -> blue, because: no-state }]
      outcome: { fails: No such image }

    - name: that finds the name taken is not recorded
      talk: [*started, GET operations/1 -> found-taken, GET widgets/w -> red]
      outcome: { fails: 'widgets/w already exists, so it is left alone' }

    - name: that finds what our lost attempt made is a success
      talk: [*look, POST widgets?id=w -> dropped, wait 1, POST widgets?id=w -> found-taken, GET widgets/w -> red, GET widgets/w -> red]
      outcome: *made

    - name: whose poll gets $reply is recorded
      for_each: [forbidden, taken, aborted]
      talk: [*started, GET operations/1 -> $reply, *read-for-state]
      outcome: { fails: operations/1, recorded: widgets/w }

    - name: that may not be polled does not make another's resource ours
      talk: [*started, GET operations/1 -> forbidden, *read-theirs]
      outcome: { fails: Not for you }

    - name: that outlasts the time limit is named, and recorded
      limit: 1
      talk: [*started, 'GET operations/1 -> running, again after 0.5', *read-for-state]
      outcome: { fails: timed out after 1s while waiting for operation operations/1, recorded: widgets/w }

- about: an id that the server assigns
  resource:
    create_url: widgets
    identity: [title]
    properties: &assigned
      - { name: name, type: String, output: true }
      - { name: title, type: String }
      - { name: colour, type: String }
  replies: &listed
    first: { body: &first { name: widgets/1, title: A } }
    none: { body: {} }
    only-first: { body: { widgets: [*first] } }
    unlike: { body: { widgets: [{ name: widgets/2, title: B }] } }
    twins: { body: { widgets: [*first, { name: widgets/2, title: A }] } }
  do: apply
  config: { title: A }
  cases:
    - name: is learnt from the reply
      talk: [&list { ansible: GET widgets -> none, because: no-state }, POST widgets -> first, GET widgets/1 -> first]
      outcome: &first-made { recorded: widgets/1 }

    - name: is asked for again after an attempt that cannot have arrived
      talk: [*list, POST widgets -> throttled, wait 1, POST widgets -> first, GET widgets/1 -> first]
      outcome: *first-made

    - name: is searched for, not asked for again, after $reply
      for_each: [dropped, unavailable, bad-gateway, no-body, acknowledged]
      talk: [*list, POST widgets -> $reply, GET widgets -> only-first, GET widgets/1 -> first]
      outcome: *first-made

    - name: is left in doubt when the list is $reply
      for_each: [none, unlike, forbidden]
      talk: [*list, POST widgets -> dropped, GET widgets -> $reply]
      outcome: { fails: a Shop.Widget may have been created }

    - name: is not guessed among several
      talk: [*list, POST widgets -> dropped, GET widgets -> twins]
      outcome: { fails: 'These look like it: widgets/1, widgets/2' }

    - name: is not one that this run has recorded
      only: [terraform, pulumi]
      because: no-state
      steps:
        - { talk: [POST widgets -> first, GET widgets/1 -> first], outcome: *first-made }
        - { instance: second, talk: [POST widgets -> dropped, GET widgets -> only-first], outcome: { fails: may have been created } }

- about: an id that users may leave to the server
  resource:
    identity: [title]
    update_mask: true
    properties:
      - { name: name, type: String, url_param_only: true, default_from_api: true }
      - { name: title, type: String }
      - { name: colour, type: String }
  replies:
    first: { body: *first }
    none: { body: {} }
    only-first: { body: { widgets: [*first] } }
    red: { body: { name: widgets/1, title: A, colour: red } }
  do: apply
  cases:
    - name: is learnt from the reply, and kept
      steps:
        - config: { title: A }
          talk: [*list, POST widgets -> first, GET widgets/1 -> first]
          outcome: *first-made
        - config: { title: A, colour: red }
          talk:
            - { ansible: GET widgets -> only-first, because: no-state }
            - GET widgets/1 -> first
            - PATCH widgets/1?updateMask=colour -> red
            - GET widgets/1 -> red
          outcome: *first-made

    - name: is sent if it is given
      config: { name: '1', title: A }
      talk: [{ ansible: GET widgets/1 -> missing, because: no-state }, POST widgets?id=1 -> first, GET widgets/1 -> first]
      outcome: *first-made

- about: an assigned id with nothing to find it by
  resource: { create_url: widgets, properties: *assigned }
  replies: *listed
  do: apply
  config: { title: A }
  cases:
    - name: is created only where it can be recorded
      talk: [{ stateful: [POST widgets -> first, GET widgets/1 -> first], because: no-state }]
      outcome: { stateful: *first-made, ansible: { fails: add `identity` to its definition }, because: no-state }

    - name: is named, not taken, after a lost reply
      only: [terraform, pulumi]
      because: no-state
      talk: [POST widgets -> dropped, GET widgets -> only-first]
      outcome: { fails: ['These look like it: widgets/1', may have been created] }

- about: a toggle that starts switched on
  resource:
    properties:
      - name: enabled
        type: Boolean
        default_value: true
        toggle: { field: state, true_when: [ENABLED], true_url: 'widgets/{{name}}:enable', false_url: 'widgets/{{name}}:disable' }
  replies:
    enabled: { body: { name: widgets/w, state: ENABLED } }
    disabled: { body: { name: widgets/w, state: DISABLED } }
  do: apply
  cases:
    - name: is switched off after the create
      config: { enabled: false }
      talk:
        - { ansible: GET widgets/w -> missing, because: no-state }
        - POST widgets?id=w -> enabled
        - GET widgets/w -> enabled
        - POST widgets/w:disable -> disabled
        - GET widgets/w -> disabled
      outcome: { recorded: widgets/w, holds: { enabled: false } }
