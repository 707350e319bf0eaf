- about: an item that is written by sending its parent's whole list
  resource:
    self_link: shelves/s
    create_url: shelves/s
    create_verb: PATCH
    delete_verb: PATCH
    id_format: shelves/s/{{name}}
    nested_query: { keys: [spec, items], modify_by_patch: true }
    update_style: merge
    concurrency_token: etag
    body_constants: { explicit: true }
    parameters: []
    properties:
      - { name: name, type: String, required: true }
      - { name: colour, type: String }
  replies:
    without: { body: { etag: e1, spec: { items: [&other { name: x, odd: 1 }] } } }
    crowded: { body: { etag: e2, spec: { items: [*other, { name: y }] } } }
    with-red: { body: { etag: e3, spec: { items: [&red { name: w, colour: red, extra: 2 }, *other] } } }
    with-blue: { body: { etag: e4, spec: { items: [&blue { name: w, colour: blue, extra: 2 }, *other] } } }
    notice: { body: { message: maintenance } }
    empty-notice: { body: { message: maintenance, spec: null } }
    bare: { body: [*other] }
    only-token: { body: { etag: e1 } }
    only-name: { body: { name: s, tags: [a] } }
    only-holder: { body: { spec: { size: 1 } } }
    only-list: { body: { spec: { items: [] } } }
    twice: { body: { etag: e3, spec: { items: [*red, *blue] } } }
    outdated: { status: 412, body: { error: { code: 412, message: The etag is outdated. } } }
  cases:
    - name: is added after the others, and again when someone else wrote first
      do: apply
      config: { colour: red }
      talk:
        - &absent { ansible: GET shelves/s -> without, because: no-state }
        - GET shelves/s -> without
        - ask: PATCH shelves/s -> outdated
          body: { etag: e1, explicit: true, spec: { items: [*other, { name: w, colour: red }] } }
        - wait 1
        - GET shelves/s -> crowded
        - ask: PATCH shelves/s -> with-red
          body: { etag: e2, explicit: true, spec: { items: [*other, { name: y }, { name: w, colour: red }] } }
        - GET shelves/s -> with-red
      outcome: { recorded: shelves/s/w, holds: { colour: red } }

    - name: is left alone if someone else has added it
      do: apply
      config: { colour: red }
      talk: [*absent, GET shelves/s -> with-red]
      outcome: { fails: already exists }

    - name: is not added to $reply, which is not its parent
      for_each: [acknowledged, notice, empty-notice, something-else, bare]
      do: apply
      config: { colour: red }
      talk: [*absent, 'GET shelves/s -> $reply, again after 1 2']
      outcome: { fails: shelves/s }

    - name: is the first in a parent that is $reply
      for_each: [only-token, only-name, only-holder, only-list]
      do: apply
      config: { colour: red }
      talk: [*absent, GET shelves/s -> $reply, PATCH shelves/s -> with-red, GET shelves/s -> with-red]
      outcome: { recorded: shelves/s/w }

    - name: is replaced in its place
      do: apply
      given: &given { config: { colour: red }, before: without, live: with-red }
      config: { colour: blue }
      talk:
        - GET shelves/s -> with-red
        - GET shelves/s -> with-red
        - { ask: PATCH shelves/s -> with-blue, body: { etag: e3, explicit: true, spec: { items: [*blue, *other] } } }
        - GET shelves/s -> with-blue
      outcome: { recorded: shelves/s/w, holds: { colour: blue } }

    - name: is removed, and the others stay
      do: destroy
      given: *given
      talk:
        - &present { ansible: GET shelves/s -> with-red, because: no-state }
        - GET shelves/s -> with-red
        - { ask: PATCH shelves/s -> without, body: { etag: e3, explicit: true, spec: { items: [*other] } } }

    - name: is not removed if two items match
      do: destroy
      given: *given
      talk: [GET shelves/s -> twice]
      outcome:
        stateful: { fails: more than one, recorded: shelves/s/w }
        ansible: { fails: more than one }
        because: no-state

    - name: needs no delete once it has gone
      do: destroy
      given: *given
      talk: [*present, GET shelves/s -> without, GET shelves/s -> without]

- about: an item that only its content identifies
  resource:
    self_link: shelves/{{name}}
    create_url: shelves/{{name}}
    create_verb: PATCH
    delete_verb: PATCH
    nested_query: { keys: [rules], modify_by_patch: true }
    identity: [from, ports]
    properties:
      - { name: from, type: NestedObject, properties: [{ name: host, type: String, compare: case }] }
      - { name: ports, type: Array, item_type: Integer, is_set: true }
  replies:
    both: { body: { name: w, rules: [&wider { from: { host: a }, ports: [1, 2] }, { ports: [2, 1] }] } }
    moved: { body: { name: w, rules: [*wider, { ports: [3] }] } }
    one: { body: { name: w, rules: [*wider] } }
    only-id: { body: { reference: { shelf: w }, size: 1 } }
  cases:
    - name: is not taken for one that holds more
      do: destroy
      given: &given { config: { ports: [1, 2] }, before: one, live: both }
      talk:
        - { ansible: GET shelves/w -> both, because: no-state }
        - GET shelves/w -> both
        - { ask: PATCH shelves/w -> one, body: { rules: [*wider] } }

    - name: is found by its former content when that changes
      only: [terraform, pulumi]
      because: no-state
      do: apply
      given: *given
      config: { ports: [3] }
      talk:
        - GET shelves/w -> both
        - GET shelves/w -> both
        - { ask: PATCH shelves/w -> moved, body: { rules: [*wider, { ports: [3] }] } }
        - GET shelves/w -> moved
      outcome: { recorded: shelves/w, holds: { ports: [3] } }

    - name: does not take the content of another
      only: [terraform, pulumi]
      because: no-state
      do: apply
      given: *given
      config: { from: { host: a }, ports: [1, 2] }
      talk: [GET shelves/w -> both]
      outcome: { fails: 'already has the new from, ports', recorded: shelves/w }

    - name: has gone from a parent that only its id tells
      only: [terraform, pulumi]
      because: no-state
      do: refresh
      given: *given
      talk: [GET shelves/w -> only-id]

    - name: cannot be imported
      only: [terraform, pulumi]
      because: no-state
      do: import
      id: shelves/w
      talk: [GET shelves/w -> both]
      outcome: { fails: 'is found by from, ports' }

- about: an id in a paged list, with calls of its own
  resource:
    self_link: shelves/s/list
    read_verb: POST
    create_url: shelves/s/add
    immutable: true
    id_format: shelves/s/{{name}}
    nested_query: { keys: [ids], is_list_of_ids: true }
    requests: { read: { reply: '{"name": reply.name.replace("tags/", "")}' } }
    parameters: []
    properties: [{ name: name, type: String, required: true }]
  replies:
    none: { body: {} }
    first: { body: { ids: [tags/x], nextPageToken: two } }
    last: { body: { ids: [tags/w] } }
  cases:
    - name: is looked for on every page
      do: apply
      config: {}
      talk:
        - { ansible: POST shelves/s/list -> none, because: no-state }
        - { ask: POST shelves/s/add -> acknowledged, body: { name: w } }
        - POST shelves/s/list -> first
        - POST shelves/s/list?pageToken=two -> last
      outcome: { recorded: shelves/s/w }

    - name: has gone when the list lacks it
      only: [terraform, pulumi]
      because: no-state
      do: refresh
      given: { config: {}, live: last }
      talk: [POST shelves/s/list -> none]

- about: an item whose id has an optional part
  resource:
    self_link: shelves/{{name}}
    create_url: shelves/{{name}}/add
    immutable: true
    id_format: shelves/{{name}}/{{host}}/{{port}}
    nested_query: { keys: [ends] }
    properties: [{ name: host, type: String }, { name: port, type: Integer, required: true }]
  replies:
    named: { body: { ends: [&named { host: a, port: 80 }] } }
    both: { body: { ends: [*named, { port: 80 }] } }
  cases:
    - name: leaves that part empty
      do: apply
      config: { port: 80 }
      talk:
        - { ansible: GET shelves/w -> named, because: no-state }
        - { ask: POST shelves/w/add -> acknowledged, body: { port: 80 } }
        - GET shelves/w -> both
      outcome: { recorded: shelves/w//80 }

    - name: is imported with the id $id
      for_each: [{ id: shelves/w//80 }, { id: shelves/w/a/80 }]
      only: [terraform, pulumi]
      because: no-state
      do: import
      id: $id
      talk: [GET shelves/w -> both]
      outcome: { recorded: $id, holds: { port: 80 } }

- about: an item that can only be listed
  resource: &listed
    conventions: rest
    base_url: projects/{{name}}/tokens
    self_link: projects/{{name}}/tokens
    create_url: projects/{{name}}/tokens
    id_format: projects/{{name}}/tokens/{{number}}
    immutable: true
    nested_query: { keys: [items] }
    identity: [label]
    properties:
      - { name: number, api_name: id, type: Integer, output: true }
      - { name: label, type: String, required: true }
  replies: &tokens
    none: { body: [] }
    nil: { text: 'null' }
    zero: { body: { total: 0 } }
    null-list: { body: { items: null, page: 1 } }
    one: { body: [{ id: 1, label: a }] }
    made: { status: 201, body: { id: 1, label: a } }
    located: { status: 201, text: '', headers: { location: /v1/projects/w/tokens } }
    notice: { body: { message: maintenance } }
    elsewhere: { body: { kind: list, rows: [{ id: 1, label: a }] } }
  do: apply
  config: { name: w, label: a }
  cases:
    - name: is read from a bare array, and has gone after $reply
      for_each: [none, nil, zero, null-list]
      only: [terraform, pulumi]
      because: no-state
      steps:
        - do: import
          id: projects/w/tokens/1
          talk: [GET projects/w/tokens -> one]
          outcome: &held { recorded: projects/w/tokens/1, holds: { number: 1, label: a } }
        - { do: refresh, talk: [GET projects/w/tokens -> $reply] }

    - name: has not gone after $reply
      for_each: [notice, elsewhere]
      steps:
        - talk: [GET projects/w/tokens -> none, POST projects/w/tokens -> made, GET projects/w/tokens -> one]
          outcome: *held
        - do: refresh
          config: { name: w, number: 1, label: a }
          talk: ['GET projects/w/tokens -> $reply, again after 1 2']
          outcome: { fails: check the endpoint, recorded: projects/w/tokens/1 }

    - name: takes no id from its parent's Location
      talk:
        - [GET projects/w/tokens -> none, POST projects/w/tokens -> located]
        - [GET projects/w/tokens -> one, GET projects/w/tokens -> one]
      outcome: *held

- about: an item in numbered pages
  resource: { <<: *listed, paging: { style: page } }
  replies: *tokens
  cases:
    - name: has not gone when a 404 ends the list
      do: apply
      config: { name: w, label: a }
      talk:
        - [GET projects/w/tokens?page=1 -> none, POST projects/w/tokens -> made]
        - [GET projects/w/tokens?page=1 -> one, GET projects/w/tokens?page=2 -> missing]
      outcome: *held
