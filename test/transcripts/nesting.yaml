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

    - name: is not added to a reply that holds nothing
      do: apply
      config: { colour: red }
      talk: [*absent, 'GET shelves/s -> acknowledged, again after 1 2']
      outcome: { fails: shelves/s }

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
