- about: moved and converted fields
  resource:
    base_url: projects/{{project}}/widgets
    update_verb: PUT
    body_constants: { kind: Widget, metadata.origin: tool }
    concurrency_token: metadata.version
    properties:
      - { name: name, type: String, required: true, api_name: metadata.name }
      - { name: metadata, type: NestedObject, properties: [{ name: labels, type: KeyValueLabels }] }
      - { name: spec, type: NestedObject, flatten_object: true, properties: [{ name: size, type: Integer, int64: true }] }
      - { name: topic, type: String, name_pattern: 'projects/{{project}}/topics/{{id}}' }
      - { name: routes, type: Array, item_type: String, name_format: short }
      - { name: extra, type: Json }
      - { name: tags, type: KeyValuePairs, immutable: true, ignore_read: true }
  cases:
    - name: create
      config: &config { metadata: { labels: { a: b } }, size: 3, topic: t, routes: [projects/p/routes/r], extra: '{"b": 1, "a": [false]}', tags: { k: v } }
      expect:
        requests:
          - verb: POST
            url: projects/p/widgets
            body:
              kind: Widget
              metadata: { name: w, origin: tool, labels: { a: b } }
              spec: { size: '3' }
              topic: projects/p/topics/t
              routes: [r]
              extra: { a: [false], b: 1 }
              tags: { k: v }
    - name: state keeps the user's spellings
      config: *config
      previous: *config
      live: &live
        metadata: { name: w, version: v7, labels: { a: b } }
        spec: { size: '3' }
        topic: projects/p/topics/t
        routes: [projects/p/routes/r]
        extra: { b: 1, a: [false] }
      expect:
        changes: []
        state: { <<: *config, project: p, name: w }
    - name: an import reads the server's
      importId: p/w
      live: *live
      expect:
        state: { project: p, name: w, metadata: { labels: { a: b } }, size: 3, topic: projects/p/topics/t, routes: [r], extra: '{"a":[false],"b":1}' }
    - name: an update carries the version, and leaves out what only a create takes
      config: { size: 4, tags: { k: v } }
      previous: { size: 3, tags: { k: v } }
      live: { metadata: { name: w, version: v7 }, spec: { size: '3' } }
      expect:
        requests:
          - { verb: PUT, url: projects/p/widgets/w, body: { kind: Widget, metadata: { name: w, origin: tool, version: v7 }, spec: { size: '4' } } }

- about: masks and wrapping
  resource:
    base_url: projects/{{project}}/widgets
    create_url: projects/{{project}}/widgets?widgetId={{name}}&hint={{hint}}
    requests: { create: { body: '{"widget": body}' }, update: { body: '{"widget": body}' } }
    update_mask: true
    async: { actions: [create] }
    parameters: [{ name: hint, type: String }]
    properties:
      - { name: name, type: String, required: true, name_format: full }
      - { name: note, type: String }
      - { name: size, type: Integer, immutable: true }
      - { name: limits, type: NestedObject, update_mask_fields: [limits.low, limits.high], properties: [{ name: low, type: Integer }, { name: high, type: Integer }] }
      - { name: etag, type: Fingerprint }
  cases:
    - name: a query parameter without a value is left out
      config: { note: a }
      expect:
        requests: [{ verb: POST, url: 'projects/p/widgets?widgetId=w', async: true, body: { widget: { name: projects/p/widgets/w, note: a } } }]
    - name: names are escaped in URLs and not in bodies
      config: { name: "a b?#&'é", hint: x=y }
      expect:
        requests: [{ verb: POST, url: 'projects/p/widgets?widgetId=a%20b%3F%23%26%27%C3%A9&hint=x%3Dy', async: true, body: { widget: { name: "projects/p/widgets/a b?#&'é" } } }]
    - name: only what changed is sent, with the name and etag
      config: { note: '', size: 1, limits: { low: 2, high: 9 } }
      live: { name: projects/p/widgets/w, note: a, size: 1, limits: { low: 1, high: 9 }, etag: '"e"' }
      expect:
        requests:
          - verb: PATCH
            url: projects/p/widgets/w?updateMask=note%2Climits.low%2Climits.high
            body: { widget: { name: projects/p/widgets/w, limits: { low: 2, high: 9 }, etag: '"e"' } }
    - name: an immutable field replaces
      config: { size: 2, note: b }
      live: { size: 1 }
      expect: { changes: [note, size (replace)] }
    - name: a rewrite sends everything updatable
      config: { note: a, size: 1 }
      live: { note: a, size: 1 }
      expect:
        rewrite: [{ verb: PATCH, url: 'projects/p/widgets/w?updateMask=note', body: { widget: { name: projects/p/widgets/w, note: a } } }]

- about: fields that are calls
  resource:
    immutable: true
    async: {}
    properties:
      - { name: note, type: String }
      - { name: version, type: String, api_name: initialVersion, read_name: currentVersion, update_url: 'widgets/{{name}}', update_verb: PUT, update_name: update.version, update_id: version }
      - { name: tier, type: String, default_from_api: true, update_url: 'widgets/{{name}}:setTier' }
      - { name: low, type: Integer, update_url: 'widgets/{{name}}:resize' }
      - { name: high, type: Integer, update_url: 'widgets/{{name}}:resize' }
      - name: paused
        type: Boolean
        default_from_api: true
        toggle: { field: state, true_when: [PAUSED], true_url: 'widgets/{{name}}:pause', false_url: 'widgets/{{name}}:resume' }
  cases:
    - name: a create is followed by a call only for true
      config: { version: '1', paused: true }
      expect:
        requests:
          - { verb: POST, url: widgets, async: true, body: { initialVersion: '1' } }
          - { verb: POST, url: 'widgets/w:pause', body: {} }
    - name: and by none for false
      config: { paused: false }
      expect: { requests: [{ verb: POST, url: widgets, async: true, body: {} }] }
    - name: each group of fields has one request
      config: { version: '2', low: 2, high: 5, paused: false }
      live: { initialVersion: '2', currentVersion: '1', low: 1, high: 5, state: PAUSED }
      expect:
        changes: [low, paused, version]
        requests:
          - { verb: PUT, url: widgets/w, async: true, body: { update: { version: '2' } } }
          - { verb: POST, url: 'widgets/w:resize', async: true, body: { low: 2, high: 5 } }
          - { verb: POST, url: 'widgets/w:resume', body: {} }
    - name: no request can ask the server to choose again
      omitted: reset
      config: {}
      previous: { tier: gold }
      live: { tier: gold }
      expect: { requests: [] }
    - name: removing true undoes it
      omitted: reset
      config: {}
      previous: { paused: true }
      live: { state: PAUSED }
      expect: { changes: [paused], requests: [{ verb: POST, url: 'widgets/w:resume', body: {} }] }
    - name: a change by hand stands if it was never configured
      config: {}
      previous: {}
      live: { state: PAUSED }
      expect: { changes: [], state: { name: w, paused: true } }
    - name: without a general update, any other change replaces
      config: { note: b }
      live: { note: a }
      expect: { changes: [note (replace)] }

- about: a number that is also a URL variable
  resource:
    self_link: 'widgets/{{priority}}'
    properties:
      - { name: priority, type: Integer, required: true }
      - { name: note, type: String }
  cases:
    - name: is sent as a number
      config: { priority: 10 }
      expect: { requests: [{ verb: POST, url: widgets, body: { priority: 10 } }] }
    - name: is stored as one
      config: { priority: 10 }
      live: { priority: 10 }
      expect: { changes: [], state: { name: w, priority: 10 } }
    - name: also if it is zero, and the reply leaves it out
      config: { priority: 0 }
      live: {}
      expect: { changes: [], state: { name: w, priority: 0 } }

- about: a method of one field, where only a create is an operation
  resource:
    async: { actions: [create] }
    properties:
      - { name: low, type: Integer, update_url: 'widgets/{{name}}:resize' }
  cases:
    - name: is not waited for, like any other update
      config: { low: 2 }
      live: { low: 1 }
      expect: { requests: [{ verb: POST, url: 'widgets/w:resize', body: { low: 2 } }] }
