- about: an update without a mask
  resource:
    never_sent: [deployedBy, 'box.last*', '*.seenAt']
    properties:
      - { name: note, type: String }
      - { name: uid, type: String, output: true }
      - { name: client, type: String, stamp: true }
      - { name: version, type: String, api_name: wantedVersion, read_name: actualVersion }
      - { name: tier, type: String, api_name: box.tier }
      - name: box
        type: NestedObject
        properties:
          - { name: size, type: Integer }
          - { name: lid, type: NestedObject, properties: [{ name: colour, type: String }] }
      - { name: rate, type: Integer, api_name: limits.rate }
      - { name: doc, type: Json }
      - name: byName
        type: Map
        value_type: { type: NestedObject, properties: [{ name: size, type: Integer }] }
  cases:
    - name: keeps what the definition lacks, at any depth
      config: { note: b, box: { size: 1, lid: { colour: red } }, rate: 5, byName: { a.b: { size: 2 } } }
      live:
        note: a
        extra: [{ deep: 9007199254740993n }]
        box: { size: 1, extra: false, lid: { colour: red, extra: x } }
        limits: { rate: 5, burst: 9 }
        byName: { a.b: { size: 1, extra: 1 } }
      expect:
        requests:
          - verb: PATCH
            url: widgets/w
            body:
              note: b
              extra: [{ deep: 9007199254740993n }]
              box: { size: 1, extra: false, lid: { colour: red, extra: x } }
              limits: { rate: 5, burst: 9 }
              byName: { a.b: { size: 2, extra: 1 } }
    - name: also in an object of which nothing is configured
      config: { note: b }
      live: { box: { lid: { extra: x } }, limits: { burst: 9 } }
      expect:
        changes: [note]
        requests: [{ verb: PATCH, url: widgets/w, body: { note: b, box: { lid: { extra: x } }, limits: { burst: 9 } } }]
    - name: also when a failed rollout is sent again
      config: { note: a }
      live: { note: a, extra: 1 }
      expect: { changes: [], rewrite: [{ verb: PATCH, url: widgets/w, body: { note: a, extra: 1 } }] }
    - name: sends back no output, stamp or name, and nothing that is never sent
      config: { note: b, version: '1', box: { size: 1 } }
      live: { name: widgets/w, uid: u, client: gcloud, actualVersion: '1', deployedBy: ci, box: { size: 1, lastUsed: x } }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { note: b, wantedVersion: '1', box: { size: 1 } } }] }
    - name: nor what is never sent inside something unknown, whose empty values stay
      config: { note: b }
      live: { watch: { seenAt: x }, hooks: [{ seenAt: x }, { on: {}, args: [null, 0], seenAt: x }] }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { note: b, hooks: [{}, { on: {}, args: [null, 0] }] } }] }
    - name: brings back nothing that the user removed
      omitted: reset
      previous: { note: a, tier: gold, box: { size: 1, lid: { colour: red } }, doc: '{"a":1,"b":2}' }
      config: { box: { size: 1 }, doc: '{"a":1}' }
      live: { note: a, box: { size: 1, tier: gold, lid: { colour: red, extra: x } }, doc: { a: 1, b: 2 } }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { box: { size: 1 }, doc: { a: 1 } } }] }

- about: what the definition lacks in a list's items
  resource:
    properties:
      - { name: note, type: String }
      - name: volumes
        type: Array
        list_key: name
        item_type:
          type: NestedObject
          properties:
            - { name: name, type: String }
            - { name: disk, type: NestedObject, exactly_one_of: [disk, share], properties: [{ name: size, type: Integer }] }
            - { name: share, type: NestedObject, properties: [{ name: path, type: String }] }
      - name: rules
        type: Array
        item_type:
          type: NestedObject
          properties: [{ name: range, type: String }, { name: action, type: String, server_default: ALLOW }]
  cases:
    - name: follows the key
      config: { volumes: [{ name: c, disk: { size: 3 } }, { name: b, disk: { size: 5 } }] }
      live: { volumes: [{ name: a, extra: 1, disk: { size: 1 } }, { name: b, extra: 2, disk: { size: 2, fast: true } }] }
      expect:
        requests:
          - verb: PATCH
            url: widgets/w
            body: { volumes: [{ name: c, disk: { size: 3 } }, { name: b, extra: 2, disk: { size: 5, fast: true } }] }
    - name: gives way when it is the alternative to what the user chose
      config: { volumes: [{ name: a, disk: { size: 1 } }] }
      live: { volumes: [{ name: a, extra: 1, tape: { length: 9 } }] }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { volumes: [{ name: a, extra: 1, disk: { size: 1 } }] } }] }
    - name: without a key, follows an item that moves, and does not pass to a new one
      config: { rules: [{ range: b }, { range: c }] }
      live: { rules: [{ range: a, action: ALLOW, extra: 1 }, { range: b, action: ALLOW, extra: 2 }] }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { rules: [{ range: b, extra: 2 }, { range: c }] } }] }
    - name: stays with an item that is edited in place
      config: { rules: [{ range: a }, { range: c }] }
      live: { rules: [{ range: a, extra: 1 }, { range: b, extra: 2 }] }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { rules: [{ range: a, extra: 1 }, { range: c, extra: 2 }] } }]
    - name: stays in a list that the task leaves out
      omitted: keep
      config: { note: b }
      live: { rules: [{ range: a, extra: 1 }, { extra: 2 }], volumes: [{ name: a, tape: { length: 9 } }] }
      expect:
        requests:
          - verb: PATCH
            url: widgets/w
            body: { note: b, rules: [{ range: a, extra: 1 }, { extra: 2 }], volumes: [{ name: a, tape: { length: 9 } }] }

- about: an update with a mask or a call of its own
  resource:
    update_mask: true
    properties:
      - { name: box, type: NestedObject, properties: [{ name: size, type: Integer }] }
      - { name: rate, type: Integer, api_name: limits.rate, update_mask_fields: [limits] }
      - { name: depth, type: Integer, api_name: limits.depth }
      - name: addons
        type: NestedObject
        update_url: widgets/{{name}}:setAddons
        update_name: update.desiredAddons
        properties: [{ name: dns, type: Boolean }]
  cases:
    - name: keeps what lies in a masked object, and sends nothing beside it
      config: { box: { size: 2 } }
      live: { extra: 1, box: { size: 1, extra: 2 }, limits: { burst: 9 } }
      expect: { requests: [{ verb: PATCH, url: widgets/w?updateMask=box, body: { box: { size: 2, extra: 2 } } }] }
    - name: sends a masked parent whole
      config: { rate: 2, depth: 3 }
      live: { limits: { rate: 1, depth: 3, burst: 9 } }
      expect:
        requests: [{ verb: PATCH, url: widgets/w?updateMask=limits, body: { limits: { rate: 2, depth: 3, burst: 9 } } }]
    - name: keeps what lies in a field with its own call
      config: { addons: { dns: true } }
      live: { extra: 1, addons: { mesh: true } }
      expect:
        requests: [{ verb: POST, url: 'widgets/w:setAddons', body: { update: { desiredAddons: { dns: true, mesh: true } } } }]

- about: fields that only the beta API has, in GA
  version: ga
  resource:
    properties:
      - { name: note, type: String }
      - { name: mesh, type: String, min_version: beta }
      - { name: token, type: String, min_version: beta, trigger: true }
      - name: steps
        type: Array
        item_type:
          type: NestedObject
          properties:
            - { name: image, type: String }
            - { name: client, type: String, min_version: beta, stamp: true }
            - { name: digest, type: String, min_version: beta, output: true }
  cases:
    - name: are kept, apart from outputs, stamps and triggers
      config: { note: b, steps: [{ image: i }] }
      live: { mesh: m, token: t, steps: [{ image: i, client: gcloud, digest: d }] }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { note: b, mesh: m, steps: [{ image: i }] } }] }

- about: a trigger
  resource:
    properties:
      - { name: note, type: String }
      - { name: token, type: String, trigger: true, trigger_result: lastRun }
      - { name: lastRun, type: String, output: true }
  cases:
    - name: is sent with the create
      config: { token: t1 }
      expect: { requests: [{ verb: POST, url: widgets, body: { token: t1 } }] }
    - name: and when it changes, although the server has forgotten the last
      previous: { token: t11 }
      config: { token: '1' }
      live: { lastRun: w-t11 }
      expect: { changes: [token], requests: [{ verb: PATCH, url: widgets/w, body: { token: '1' } }] }
    - name: is not sent with another change
      previous: { token: t1 }
      config: { token: t1, note: b }
      live: { token: t1 }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { note: b } }]
        rewrite: [{ verb: PATCH, url: widgets/w, body: { note: b } }]
    - name: nor when someone else set it
      config: { note: b }
      live: { token: theirs }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { note: b } }], state: { name: w } }
    - name: stays in state and is no change once the server has forgotten it
      omitted: reset
      previous: { token: t1 }
      config: { token: t1 }
      live: { lastRun: w-other }
      expect: { changes: [], state: { name: w, token: t1, lastRun: w-other } }
    - name: without a record, its result shows that it was sent
      config: { token: t1 }
      live: { lastRun: w-t1 }
      expect: { changes: [] }
    - name: what Ansible passes as earlier is no record
      omitted: keep
      previous: { token: t2 }
      config: { token: t2 }
      live: { token: t1, lastRun: w-t1 }
      expect: { changes: [token] }

- about: a status that no field holds
  resource:
    ready: { condition: 'status.conditions[type=Ready]', status_field: state, ready_values: [OK], generation: generation }
    gone_when: { field: phase, values: [DELETED] }
    properties: [{ name: note, type: String }]
  cases:
    - name: is not sent back
      config: { note: b }
      live: { generation: 2, phase: ACTIVE, status: { conditions: [{ type: Ready, state: OK }] } }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { note: b } }] }
