- about: a query and headers
  resource:
    update_mask: true
    requests:
      all:
        query: { api-version: '"2"' }
        headers: { X-Tenant: self.tenant, X-Kind: '"any"' }
      create:
        query: { id: self.name, dry: self.dry, copies: self.copies, tag: self.tags, 'a b': 'self.note == "loud" ? "yes" : null', in: self.project }
        headers: { x-kind: '"new"', X-Note: self.note }
      update:
        query: { api-version: '""', fields: mask }
        headers: { If-Match: self.revision }
    virtual_fields:
      - { name: tenant, type: String }
      - { name: dry, type: Boolean }
      - { name: copies, type: Integer, default_value: 1 }
      - { name: tags, type: Array, item_type: String }
    base_url: projects/{{project}}/widgets
    properties:
      - { name: note, type: String }
      - { name: size, type: Integer }
      - { name: revision, type: String, output: true }
  cases:
    - name: an unset field sends nothing, unless it has a default or a fallback
      config: {}
      expect:
        requests: [{ verb: POST, url: projects/p/widgets, query: api-version=2&id=w&copies=1&in=p, headers: { x-kind: new }, body: {} }]
    - name: false and zero are sent, a list repeats, and all is escaped
      config: { tenant: ' t ', dry: false, copies: 0, tags: ["a&b=c d+é'", '', x], note: loud }
      expect:
        requests:
          - verb: POST
            url: projects/p/widgets
            query: api-version=2&id=w&dry=false&copies=0&tag=a%26b%3Dc%20d%2B%C3%A9%27&tag=x&a%20b=yes&in=p
            headers: { x-tenant: t, x-kind: new, x-note: loud }
            body: { note: loud }
    - name: a header is one line
      config: { note: "a\r\nX-Other: b" }
      expect: { requests: { error: the header x-note can hold only printable ASCII } }
    - name: an update reads outputs, places the mask, and drops a common parameter
      config: { note: b, size: 2 }
      live: { note: a, size: 1, revision: r1 }
      expect:
        requests:
          - { verb: PATCH, url: projects/p/widgets/w, query: fields=note%2Csize, headers: { x-kind: any, if-match: r1 }, body: { note: b, size: 2 } }
    - name: an option alone changes nothing
      config: { note: a, tenant: other }
      live: { note: a }
      expect: { requests: [] }

- about: a body
  resource:
    update_mask: true
    requests:
      create: { body: '{"items": [body], "id": self.name, "share": 12 / self.parts}' }
      update: { body: '{"widget": body, "paths": mask.split(",")}' }
    virtual_fields: [{ name: parts, type: Integer, default_value: 4 }]
    properties: [{ name: note, type: String }, { name: size, type: Integer }]
  cases:
    - name: holds the usual one, and fields beside it
      config: { note: a }
      expect:
        requests: [{ verb: POST, url: widgets, body: { items: [{ note: a }], id: w, share: 3 } }]
    - name: may hold the mask
      config: { note: b, size: 2 }
      live: { note: a, size: 1 }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { widget: { note: b, size: 2 }, paths: [note, size] } }]
    - name: names its expression when that fails
      config: { parts: 0 }
      expect: { requests: { error: 'the body: `{"items": [body]' } }

- about: a URL from a field
  resource:
    update_url: widgets/{{name}}?view=all
    requests: { update: { url: self.link } }
    properties: [{ name: note, type: String }, { name: link, type: String, output: true }]
  cases:
    - name: is the usual one while the field is empty
      config: { note: b }
      live: { note: a }
      expect: { requests: [{ verb: PATCH, url: 'widgets/w?view=all', body: { note: b } }] }
    - name: is escaped if it is a path
      config: { note: b }
      live: { link: 'shelves/a b/widgets/7:set' }
      expect: { requests: [{ verb: PATCH, url: 'shelves/a%20b/widgets/7:set?view=all', body: { note: b } }] }
    - name: stays as it is if it is whole
      config: { note: b }
      live: { link: 'https://shop.example.com/v1/widgets/a%20b' }
      expect: { requests: [{ verb: PATCH, url: 'https://shop.example.com/v1/widgets/a%20b?view=all', body: { note: b } }] }
    - { name: cannot go up, config: { note: b }, live: { link: widgets/../others/w }, expect: &refused { requests: { error: neither a path nor a plain URL } } }
    - { name: cannot go up in escapes, config: { note: b }, live: { link: 'https://shop.example.com/v1/%2E%2e/v2/w' }, expect: *refused }
    - { name: cannot end at the collection, config: { note: b }, live: { link: widgets/ }, expect: *refused }
    - { name: cannot add a query, config: { note: b }, live: { link: 'widgets/w?force=true' }, expect: *refused }
