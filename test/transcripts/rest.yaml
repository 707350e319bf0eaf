- about: an id that the server assigns
  resource: &numbered
    conventions: rest
    base_url: widgets/
    create_url: widgets/
    self_link: things/{{number}}
    identity: [name]
    properties: &numbered-fields
      - { name: number, api_name: id, type: Integer, output: true }
      - { name: name, type: String, required: true }
      - { name: site, type: String, update_only: true }
  replies: &numbered-replies
    none: { body: [] }
    others: { body: [{ id: 6, name: v }] }
    both: { body: [{ id: 6, name: v }, { id: 7, name: w }] }
    seven: { body: { id: 7, name: w } }
    seven-sited: { body: { id: 7, name: w, site: s } }
    located: { status: 201, text: '', headers: { location: 'https://elsewhere.example/v1/things/7' } }
    nameless: { status: 201, body: { name: w } }
  do: apply
  config: { name: w }
  cases:
    - name: is read from $reply
      for_each: [seven, located]
      talk: [GET widgets/ -> others, POST widgets/ -> $reply, GET things/7 -> seven]
      outcome: { recorded: things/7, holds: { number: 7 } }

    - name: is never taken from the name
      talk: [GET widgets/ -> none, POST widgets/ -> nameless, GET widgets/ -> both, GET things/7 -> seven]
      outcome: { recorded: things/7 }

    - name: is not created beside one with the same key
      talk: [GET widgets/ -> both, { ansible: GET things/7 -> seven, because: no-state }]
      outcome:
        stateful: { fails: things/7 already exists }
        ansible: { holds: { number: 7 } }
        because: no-state

    - name: is not created while the list fails
      talk: [GET widgets/ -> missing]
      outcome: { fails: No such thing. }

    - name: gets what only an update can set
      config: { name: w, site: s }
      talk:
        - GET widgets/ -> none
        - { ask: POST widgets/ -> seven, body: { name: w } }
        - GET things/7 -> seven
        - { ask: PATCH things/7 -> no-content, body: { name: w, site: s } }
        - GET things/7 -> seven-sited
      outcome: { recorded: things/7, holds: { site: s } }

    - name: is imported
      only: [terraform, pulumi]
      because: no-state
      do: import
      id: '7'
      talk: [GET things/7 -> seven]
      outcome: { recorded: things/7, holds: { number: 7, name: w } }

- about: a create that is accepted
  resource: *numbered
  replies: &accepted-replies
    <<: *numbered-replies
    accepted: { status: 202, body: { id: 99 }, headers: { location: /v1/jobs/99 } }
    accepted-elsewhere: { status: 202, text: '', headers: { location: 'http://127.0.0.1:1/v1/jobs/99' } }
    still-accepted: { status: 202, text: '' }
    job-running: { body: { id: 99, status: Running } }
    job-done: { body: { id: 99, status: succeeded, resource_id: 7 } }
    job-failed: { body: { id: 99, status: failed, error: Out of room. } }
    job-silent: { body: { id: 99 } }
    see-other: { status: 303, headers: { location: /v1/things/7 } }
  do: apply
  config: { name: w }
  cases:
    - name: is polled at its Location through $pending until $end
      for_each: [{ pending: still-accepted, end: see-other }, { pending: job-running, end: job-done }]
      talk:
        - &started [GET widgets/ -> none, POST widgets/ -> accepted, wait 0.5]
        - [GET jobs/99 -> $pending, wait 0.75, GET jobs/99 -> $end, GET things/7 -> seven]
      outcome: { recorded: things/7 }

    - name: is looked for if its operation names no resource
      talk: [*started, GET jobs/99 -> job-silent, GET widgets/ -> both, GET things/7 -> seven]
      outcome: { recorded: things/7 }

    - name: fails with its operation
      talk: [*started, GET jobs/99 -> job-failed]
      outcome: { fails: Out of room. }

    - name: is not polled off the endpoint
      talk: [GET widgets/ -> none, POST widgets/ -> accepted-elsewhere, wait 0.5]
      outcome: { fails: [is not below, may have been created] }

- about: an operation that the definition describes
  resource:
    <<: *numbered
    async:
      operation:
        { base_url: 'tasks/{{op_id}}', id_field: task, status_field: phase, ready_values: [OK], result_field: target }
  replies:
    <<: *numbered-replies
    queued: { status: 202, body: { task: t1, phase: NEW } }
    working: { body: { task: t1, phase: WORKING } }
    ok: { body: { task: t1, phase: OK, target: /v1/things/7 } }
  do: apply
  config: { name: w }
  cases:
    - name: is polled at its own URL
      talk:
        - [GET widgets/ -> none, POST widgets/ -> queued, wait 0.5, GET tasks/t1 -> working]
        - [wait 0.75, GET tasks/t1 -> ok, GET things/7 -> seven]
      outcome: { recorded: things/7 }

    - name: is not awaited after a write that is done at once
      talk: [GET widgets/ -> none, POST widgets/ -> seven, GET things/7 -> seven]
      outcome: { recorded: things/7 }

- about: a create that overwrites
  resource:
    conventions: rest
    create_url: widgets/{{name}}
    update_verb: POST
    list_url: widgets?list=true
    collection_url_key: data.keys
    empty_list_is_missing: true
    missing_on: [{ status: 400, message: no such mount }, { status: 404, message: no such widget }]
    error_message: [fault.text]
    requests: { create: { reply: reply.data }, read: { reply: reply.data } }
    properties: [{ name: colour, type: String }]
  replies:
    wrapped: { body: { data: { colour: red } } }
    no-data: { body: { data: null, warnings: [Careful.] } }
    word: { text: OK }
    names: { body: { data: { keys: [w, gone] } } }
    no-errors: { status: 404, body: { errors: [] } }
    plain-missing: { status: 404, text: Not Found }
    numbered-missing: { status: 404, text: '404: Not Found' }
    no-backend: { status: 404, text: default backend - 404 }
    own-missing: { status: 404, text: There is no such widget. }
    gone: { status: 410, text: '' }
    no-mount: { status: 400, body: { errors: [No such mount at w/] } }
    own-place: { status: 422, body: { fault: { text: Too red. }, message: Refused. } }
    detail: { status: 422, body: { detail: Too red. } }
    plain-error: { status: 422, text: Too red. }
    by-field: { status: 422, body: { colour: [Too red.] } }
    quoting: { status: 422, body: { detail: [{ loc: [body, colour], msg: Too red., input: hunter2 }] } }
    accepted: { status: 202, text: '' }
  do: apply
  config: { colour: red }
  cases:
    - name: is sent after a look, and answered with $reply
      for_each: [no-content, no-body, no-data, word]
      talk: [GET widgets/w -> no-errors, POST widgets/w -> $reply, GET widgets/w -> wrapped]
      outcome: &made { recorded: widgets/w, holds: { colour: red } }

    - name: asks for JSON, and names a type only with a body
      talk:
        - { ask: GET widgets/w -> no-errors, headers: { accept: application/json, content-type: null } }
        - { ask: POST widgets/w -> no-content, headers: { content-type: application/json } }
        - GET widgets/w -> wrapped
      outcome: *made

    - name: is not sent over what exists
      talk: [GET widgets/w -> wrapped]
      outcome: { stateful: { fails: widgets/w already exists }, ansible: {}, because: no-state }

    - name: is not sent if the look is refused
      talk: [GET widgets/w -> forbidden]
      outcome: { fails: Not for you. }

    - name: reports the message of $reply
      for_each: [own-place, detail, plain-error, by-field, quoting]
      talk: [GET widgets/w -> no-errors, POST widgets/w -> $reply]
      outcome: { fails: Too red., hides: hunter2 }

    - name: is gone after $reply
      for_each: [plain-missing, numbered-missing, own-missing, gone, no-mount]
      steps:
        - &create { talk: [GET widgets/w -> no-errors, POST widgets/w -> no-content, GET widgets/w -> wrapped], outcome: *made }
        - { do: refresh, talk: [GET widgets/w -> $reply] }

    - name: is not gone after $reply
      for_each: [missing-page, missing-text, invalid]
      steps:
        - *create
        - { do: refresh, talk: [GET widgets/w -> $reply], outcome: { fails: '40', recorded: widgets/w } }

    - name: is not gone after a text that a proxy may have written
      steps:
        - *create
        - do: refresh
          talk: [GET widgets/w -> no-backend]
          outcome: { fails: [default backend, missing_on], recorded: widgets/w }

    - name: is read until it has gone, after a delete that answers $reply
      for_each: [no-body, accepted]
      steps:
        - *create
        - do: destroy
          talk:
            - { ansible: GET widgets/w -> wrapped, because: no-state }
            - [DELETE widgets/w -> $reply, GET widgets/w -> wrapped, wait 1, GET widgets/w -> no-errors]

    - name: is listed by reading each name
      do: list
      talk: [GET widgets?list=true -> names, GET widgets/w -> wrapped, GET widgets/gone -> no-errors]
      outcome: { listed: [widgets/w] }

    - name: has a list that is missing while it is empty
      do: list
      talk: [GET widgets?list=true -> no-errors]
      outcome: { listed: [] }

- about: pages by number
  resource: { conventions: rest, paging: { style: page, size_parameter: limit } }
  replies: &pages
    none: { body: [] }
    nil: { text: 'null' }
    first: { body: [{ name: a }, { name: b }] }
    second: { body: [{ name: c }] }
    two-of-three: { body: [{ name: a }, { name: b }], headers: { x-total-count: '3' } }
  do: list
  outcome: &all { listed: [widgets/a, widgets/b, widgets/c] }
  cases:
    - name: go on past a short page, until $reply
      for_each: [none, nil, second, missing]
      talk:
        - GET widgets?limit=100&page=1 -> first
        - GET widgets?limit=100&page=2 -> second
        - GET widgets?limit=100&page=3 -> $reply

    - name: fail if they end in $reply before the server's count
      for_each: [two-of-three, none, missing]
      talk: [GET widgets?limit=100&page=1 -> two-of-three, GET widgets?limit=100&page=2 -> $reply]
      outcome: { fails: is incomplete }

    - name: end well once they reach that count
      talk:
        - GET widgets?limit=100&page=1 -> two-of-three
        - GET widgets?limit=100&page=2 -> second
        - GET widgets?limit=100&page=3 -> none

- about: pages by offset, in a body
  resource:
    conventions: rest
    list_url: widgets/filter
    paging: { style: offset, size_parameter: limit, size: 200, in_body: true }
  replies: *pages
  cases:
    - name: count the items that came
      do: list
      talk:
        - { ask: POST widgets/filter -> first, body: { limit: 200, offset: 0 } }
        - { ask: POST widgets/filter -> second, body: { limit: 200, offset: 2 } }
        - { ask: POST widgets/filter -> none, body: { limit: 200, offset: 3 } }
      outcome: *all

- about: pages by cursor, in a body
  resource:
    conventions: rest
    list_url: widgets/filter
    collection_url_key: rows
    paging: { token_parameter: after, next_token: next, in_body: true }
  replies:
    first: { body: { rows: [{ name: a }, { name: b }], next: b } }
    last: { body: { rows: [{ name: c }] } }
  cases:
    - name: post the first page too, although it has no parameter
      do: list
      talk:
        - { ask: POST widgets/filter -> first, body: {} }
        - { ask: POST widgets/filter -> last, body: { after: b } }
      outcome: *all

- about: pages by Link
  resource: { conventions: rest }
  replies:
    <<: *pages
    linked:
      body: [{ name: a }, { name: b }]
      headers: { link: '</v1/widgets?at=9>; rel="last", </v1/widgets?at=2>; title="x"; rel="next"' }
    lookalikes:
      body: [{ name: a }, { name: b }]
      headers: { link: '<?at=9>; rel=next-archive; title="; rel=next ", </v1/widgets?at=2>; title="a < b"; rel = next' }
    other-host: { body: [], headers: { link: '<http://127.0.0.1:1/v1/widgets>; rel=next' } }
    other-path: { body: [], headers: { link: '<../admin/widgets>; rel=next' } }
    hidden-dots: { body: [], headers: { link: '</v1/%2e%2e/admin>; rel=next' } }
    counted: { body: [{ name: a }], headers: { x-total-count: '40' } }
    first-of-two: { body: [{ name: a }], headers: { link: '<?at=2>; rel=next' } }
    same-again: { body: [{ name: a }], headers: { x-total-count: '2' } }
    other-key: { body: { rows: [{ name: a }] } }
  do: list
  cases:
    - name: follow the next one
      talk: [GET widgets -> linked, GET widgets?at=2 -> second]
      outcome: *all

    - name: tell it from what only looks like it
      talk: [GET widgets -> lookalikes, GET widgets?at=2 -> second]
      outcome: *all

    - name: do not follow $reply
      for_each: [other-host, other-path, hidden-dots]
      talk: [GET widgets -> $reply]
      outcome: { fails: nothing is sent to it }

    - name: fail if the server counts more items
      talk: [GET widgets -> counted]
      outcome: { fails: is incomplete }

    - name: count an item that comes twice only once
      talk: [GET widgets -> first-of-two, GET widgets?at=2 -> same-again]
      outcome: { fails: is incomplete }

    - name: are not taken for empty when the items are elsewhere
      talk: ['GET widgets -> other-key, again after 1 2']
      outcome: { fails: holds no list at widgets }

- about: pages by a URL in the body
  resource: { conventions: rest, collection_url_key: results, paging: { next_link: next } }
  replies:
    first: { body: { results: [{ name: a }, { name: b }], next: '?at=2' } }
    second: { body: { results: [{ name: c }], next: null } }
  cases:
    - { name: follow it, do: list, talk: [GET widgets -> first, GET widgets?at=2 -> second], outcome: *all }
