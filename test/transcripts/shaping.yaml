- about: replies in an envelope
  resource:
    paging: { token_parameter: cursor, next_token: meta.next }
    requests:
      all: { query: { v: 2 }, headers: { X-Tenant: self.tenant } }
      create: { body: '{"data": body}', reply: reply.data }
      read: { reply: reply.data }
      update: { body: '{"data": body}', reply: reply.data }
      delete: { query: { force: self.force }, body: '{"was": self.colour}' }
      list: { reply: 'reply.rows.map(row, row.data)' }
    virtual_fields: [{ name: force, type: Boolean }, { name: tenant, type: String, default_value: main }]
    properties: [{ name: colour, type: String }]
  replies:
    wrapped-red: { body: { data: &red { name: widgets/w, colour: red } } }
    wrapped-blue: { body: { data: { name: widgets/w, colour: blue } } }
    first-page: { body: { rows: [{ data: *red }], meta: { next: two } } }
    last-page: { body: { rows: [{ data: { name: widgets/x } }] } }
  cases:
    - name: are opened after a create
      do: apply
      config: { colour: red, tenant: shop }
      talk:
        - &absent { ansible: GET widgets/w?v=2 -> missing, because: no-state }
        - { ask: POST widgets?id=w&v=2 -> wrapped-red, body: { data: { colour: red } }, headers: { x-tenant: shop } }
        - { ask: GET widgets/w?v=2 -> wrapped-red, headers: { x-tenant: shop } }
      outcome: { recorded: widgets/w, holds: { colour: red } }

    - name: are opened around an update
      do: apply
      given: &given { config: { colour: red }, live: wrapped-red }
      config: { colour: blue }
      talk:
        - GET widgets/w?v=2 -> wrapped-red
        - { ask: PATCH widgets/w?v=2 -> wrapped-blue, body: { data: { colour: blue } }, headers: { x-tenant: main } }
        - GET widgets/w?v=2 -> wrapped-blue
      outcome: { recorded: widgets/w, holds: { colour: blue } }

    - name: do not make a write be sent twice when the envelope is missing
      do: apply
      config: { colour: red }
      talk: [*absent, POST widgets?id=w&v=2 -> acknowledged, GET widgets/w?v=2 -> wrapped-red]
      outcome: { recorded: widgets/w, holds: { colour: red } }

    - name: are never taken for an empty resource when the envelope is missing
      do: refresh
      given: *given
      talk: ['GET widgets/w?v=2 -> red, again after 1 2']
      outcome: { fails: 'the reply: `reply.data` failed', recorded: widgets/w }

    - name: go with a delete that has an option and a body
      do: destroy
      given: { config: { colour: red, force: true }, live: wrapped-red }
      talk:
        - { ansible: GET widgets/w?v=2 -> wrapped-red, because: no-state }
        - { ask: DELETE widgets/w?v=2&force=true -> acknowledged, body: { was: red } }

    - name: give the items of each page
      do: list
      talk:
        - { ask: GET widgets?v=2 -> first-page, headers: { x-tenant: main } }
        - GET widgets?cursor=two&v=2 -> last-page
      outcome: { listed: [widgets/w, widgets/x] }

- about: a URL from a field
  resource:
    requests: { delete: { url: self.link } }
    properties: [{ name: link, type: String, output: true }]
  replies:
    path: { body: { name: widgets/w, link: shelves/1/widgets/7 } }
    other-host: { body: { name: widgets/w, link: 'http://127.0.0.1:1/v1/widgets/w' } }
  do: destroy
  cases:
    - name: is followed below the endpoint
      given: { config: {}, live: path }
      talk: [{ ansible: GET widgets/w -> path, because: no-state }, DELETE shelves/1/widgets/7 -> acknowledged]

    - name: is not followed elsewhere
      given: { config: {}, live: other-host }
      talk: [{ ansible: GET widgets/w -> other-host, because: no-state }]
      outcome: { fails: so nothing is sent to it, recorded: widgets/w }

- about: a secret in a request
  resource:
    requests: { create: { query: { key: '"k-" + self.password.upperAscii()' } } }
    virtual_fields: [{ name: password, type: String, sensitive: true }]
    properties: [{ name: colour, type: String }]
  replies:
    quoting: { status: 400, body: { error: { message: 'The key k-OPEN SESAME (k-OPEN%20SESAME) is wrong.' } } }
  cases:
    - name: stays out of the message, although the server quotes it
      do: apply
      config: { password: open sesame }
      talk: [{ ansible: GET widgets/w -> missing, because: no-state }, POST widgets?id=w&key=k-OPEN%20SESAME -> quoting]
      outcome: { fails: ['The key [secret] ([secret]) is wrong.'], hides: SESAME }

- about: an operation
  resource:
    async: {}
    requests: { all: { headers: { X-Tenant: '"main"' } }, create: { reply: reply.operation } }
    properties: [{ name: colour, type: String }]
  replies:
    wrapped: { body: { operation: { name: operations/1 } } }
  cases:
    - name: may be in an envelope, and its polls have the common headers
      do: apply
      config: { colour: red }
      talk:
        - { ansible: GET widgets/w -> missing, because: no-state }
        - POST widgets?id=w -> wrapped
        - wait 0.5
        - { ask: GET operations/1 -> done, headers: { x-tenant: main } }
        - GET widgets/w -> red
      outcome: { recorded: widgets/w }
