- about: plain fields
  resource:
    properties:
      - { name: description, type: String }
      - { name: retries, type: Integer }
      - { name: enabled, type: Boolean }
      - { name: ratio, type: Double }
      - { name: args, type: Array, item_type: String }
      - { name: uid, type: String, output: true }
  cases:
    - name: explicit zero and false are sent, and empty text and lists are not
      config: { description: '', retries: 0, enabled: false, args: [] }
      expect:
        requests: [{ verb: POST, url: widgets, body: { retries: 0, enabled: false } }]
    - name: a reply without them holds zeros
      config: { description: '', retries: 0, enabled: false, args: [] }
      live: { uid: u }
      expect:
        changes: []
        requests: []
        state: { name: w, description: '', retries: 0, enabled: false, args: [], uid: u }
    - name: going to zero is a change
      config: { retries: 0, enabled: false }
      live: { retries: 3, enabled: true }
      expect:
        changes: [enabled, retries]
        requests: [{ verb: PATCH, url: widgets/w, body: { retries: 0, enabled: false } }]
    - name: an omitted field is cleared
      omitted: reset
      config: { retries: 1 }
      live: { description: old, retries: 1, args: [a], uid: u }
      expect:
        changes: [args, description]
        requests: [{ verb: PATCH, url: widgets/w, body: { retries: 1 } }]
    - name: an omitted field is kept
      omitted: keep
      config: { retries: 2 }
      live: { description: old, retries: 1, args: [a], ratio: 0.5, uid: u }
      expect:
        changes: [retries]
        requests: [{ verb: PATCH, url: widgets/w, body: { description: old, retries: 2, ratio: 0.5, args: [a] } }]
    - name: an empty value clears
      config: { description: '', args: [] }
      live: { description: old, args: [a] }
      expect:
        changes: [args, description]
        requests: [{ verb: PATCH, url: widgets/w, body: {} }]
    - name: state shows what changed outside
      config: { description: mine, retries: 1 }
      live: { description: theirs, enabled: true, ratio: 0 }
      expect:
        state: { name: w, description: theirs, enabled: true }

- about: defaults
  resource:
    base_url: projects/{{project}}/widgets
    properties:
      - { name: zone, type: String, default_value: Etc/UTC }
      - { name: delay, type: Integer, default_value: 0 }
      - { name: namespace, type: String, default_from: project, compare: project }
      - { name: deadline, type: String, default_value: 180s, ignore_empty_read: true, validation: { format: duration } }
  cases:
    - name: defaults are sent on create, except zeros
      config: {}
      expect:
        requests: [{ verb: POST, url: projects/p/widgets, body: { zone: Etc/UTC, namespace: p, deadline: 180s } }]
    - name: a field that the server drops is quiet
      config: {}
      previous: {}
      live: { zone: Etc/UTC, namespace: '1234' }
      expect:
        changes: []
        state: { project: p, name: w, zone: Etc/UTC, namespace: p, deadline: 180s }
    - name: so is one that reads back as zero seconds
      config: { deadline: 320s }
      previous: { deadline: 320s }
      live: { zone: Etc/UTC, namespace: p, deadline: 0s }
      expect:
        changes: []
        state: { project: p, name: w, zone: Etc/UTC, namespace: p, deadline: 320s }
    - name: a value that the server does return is compared
      config: { deadline: 320s }
      live: { zone: Etc/UTC, namespace: p, deadline: 180s }
      expect: { changes: [deadline] }
    - name: omitting goes back to the default
      omitted: reset
      config: {}
      live: { zone: Europe/Paris, delay: 5, namespace: p, deadline: 180s }
      expect:
        changes: [delay, zone]
        requests: [{ verb: PATCH, url: projects/p/widgets/w, body: { zone: Etc/UTC, namespace: p, deadline: 180s } }]
    - name: omitting leaves another value alone
      omitted: keep
      config: {}
      live: { zone: Europe/Paris, delay: 5, namespace: p, deadline: 60s }
      expect: { changes: [] }

- about: values that the server chooses
  resource:
    properties:
      - { name: note, type: String }
      - { name: port, type: Integer }
      - { name: account, type: String, default_from_api: true }
      - { name: concurrency, type: Integer, default_from_api: true, server_default: 80, zero_is_unset: true }
      - { name: probePort, type: Integer, default_from_api: true, recomputed_with: [port] }
  cases:
    - name: never configured is quiet, and is sent back
      config: { note: new }
      previous: { note: old }
      live: { note: old, account: robot, concurrency: 80 }
      expect:
        changes: [note]
        requests: [{ verb: PATCH, url: widgets/w, body: { note: new, account: robot, concurrency: 80 } }]
        state: { name: w, note: old, account: robot, concurrency: 80 }
    - name: removed is left for the server to choose again
      omitted: reset
      config: {}
      previous: { account: mine }
      live: { account: mine, concurrency: 80 }
      expect:
        changes: [account]
        requests: [{ verb: PATCH, url: widgets/w, body: { concurrency: 80 } }]
    - name: removing a value that is the known default changes nothing
      omitted: reset
      config: {}
      previous: { concurrency: 80 }
      live: { concurrency: 80 }
      expect: { changes: [] }
    - name: zero can mean unset
      config: { concurrency: 0 }
      previous: { concurrency: 0 }
      live: { concurrency: 80 }
      expect: { changes: [], state: { name: w, concurrency: 0 } }
    - name: going to such a zero resets
      config: { concurrency: 0 }
      previous: { concurrency: 50 }
      live: { concurrency: 50 }
      expect: { changes: [concurrency], requests: [{ verb: PATCH, url: widgets/w, body: {} }] }
    - name: a derived value is dropped when its source changes
      config: { port: 9090 }
      previous: {}
      live: { probePort: 8080 }
      expect:
        changes: [port]
        requests: [{ verb: PATCH, url: widgets/w, body: { port: 9090 } }]

- about: known server defaults
  resource:
    properties:
      - name: target
        type: NestedObject
        properties:
          - { name: uri, type: String, compare: trailing_slash }
          - { name: method, type: Enum, enum_values: [POST, GET], server_default: POST }
          - { name: audience, type: String, server_default_from: target.uri }
  cases:
    - name: they are no difference, and stay out of state
      config: { target: { uri: 'https://a.test' } }
      live: { target: { uri: 'https://a.test/', method: POST, audience: 'https://a.test' } }
      expect: { changes: [], state: { name: w, target: { uri: 'https://a.test' } } }
    - name: a copied value is not sent back when its source changes
      config: { target: { uri: 'https://b.test' } }
      live: { target: { uri: 'https://a.test/', method: POST, audience: 'https://a.test/' } }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { target: { uri: 'https://b.test' } } }]
    - name: another value is a difference
      omitted: reset
      config: { target: { uri: 'https://a.test' } }
      live: { target: { uri: 'https://a.test', method: GET, audience: other } }
      expect: { changes: [target.audience, target.method] }
    - name: configuring the default keeps it in state
      config: { target: { uri: 'https://a.test', method: POST } }
      live: { target: { uri: 'https://a.test', method: POST } }
      expect: { changes: [], state: { name: w, target: { uri: 'https://a.test', method: POST } } }

- about: stamps
  resource:
    properties:
      - { name: image, type: String }
      - { name: revision, type: String, stamp: true }
  cases:
    - name: another client's stamp is not shown, compared or sent
      config: { image: b }
      previous: { image: a }
      live: { image: a, revision: theirs }
      expect:
        changes: [image]
        requests: [{ verb: PATCH, url: widgets/w, body: { image: b } }]
        state: { name: w, image: a }
    - name: a configured one is an ordinary field
      config: { revision: mine }
      live: { revision: theirs }
      expect: { changes: [revision], state: { name: w, revision: theirs } }
    - name: removing it clears it
      omitted: reset
      config: {}
      previous: { revision: mine }
      live: { revision: mine }
      expect: { changes: [revision] }

- about: fields that are never returned
  resource:
    update_mask: true
    properties:
      - { name: ttl, type: String, ignore_read: true }
    virtual_fields:
      - { name: protected, type: Boolean, default_value: true, blocks_delete: true }
  cases:
    - name: only the server's are sent
      config: { ttl: 60s, protected: false }
      expect: { requests: [{ verb: POST, url: widgets, body: { ttl: 60s } }] }
    - name: state keeps them
      config: { ttl: 60s, protected: false }
      previous: { ttl: 60s }
      live: {}
      expect: { changes: [], state: { name: w, ttl: 60s, protected: false } }
    - name: they are compared with the last value sent
      omitted: reset
      config: { ttl: 90s }
      previous: { ttl: 60s }
      live: {}
      expect:
        requests: [{ verb: PATCH, url: 'widgets/w?updateMask=ttl', body: { ttl: 90s } }]
    - name: with no record there is no change
      config: { ttl: 90s }
      live: {}
      expect: { changes: [] }
    - name: an import takes the default
      importId: widgets/w
      live: {}
      expect: { state: { name: w, protected: true } }

- about: defaults that are never returned
  resource:
    properties: [{ name: tier, type: String, ignore_read: true, default_value: basic }]
  cases:
    - name: the last run sent the default too
      config: {}
      previous: {}
      live: {}
      expect: { changes: [] }

- about: objects
  resource:
    properties:
      - name: resources
        type: NestedObject
        default_from_api: true
        properties:
          - { name: limits, type: KeyValuePairs, shared: true, default_from_api: true, compare: quantity }
          - { name: cpuIdle, type: Boolean }
      - name: scaling
        type: NestedObject
        properties: [{ name: min, type: Integer }, { name: max, type: Integer, default_from_api: true }]
      - { name: tcp, type: NestedObject, allow_empty_object: true, conflicts: [http], properties: [{ name: port, type: Integer, default_from_api: true }] }
      - { name: http, type: NestedObject, properties: [{ name: path, type: String, default_value: / }] }
      - { name: forced, type: Array, item_type: String, send_empty_value: true, immutable: true }
  cases:
    - name: an object with only false is sent, and an empty one only if it means something
      config: { resources: { cpuIdle: false }, scaling: {}, tcp: {} }
      expect:
        requests: [{ verb: POST, url: widgets, body: { resources: { cpuIdle: false }, tcp: {}, forced: [] } }]
    - name: and is then quiet
      config: { resources: { cpuIdle: false }, tcp: {} }
      live: { resources: { limits: { cpu: 1000m } }, scaling: { max: 100 }, tcp: { port: 8080 } }
      expect:
        changes: []
        state: { name: w, resources: { cpuIdle: false }, tcp: { port: 8080 } }
    - name: an empty object equals none
      config: { scaling: {} }
      live: {}
      expect: { changes: [] }
    - name: a meaningful empty object that the server lacks is a change
      config: { tcp: {} }
      live: {}
      expect: { changes: [tcp], state: { name: w } }
    - name: a kept value gives way to a sibling that excludes it
      config: { http: {} }
      omitted: reset
      live: { tcp: { port: 1 } }
      expect:
        changes: [http.path, tcp]
        requests: [{ verb: PATCH, url: widgets/w, body: { http: { path: / }, forced: [] } }]
    - name: also where omitted fields are kept
      omitted: keep
      config: { http: { path: /up } }
      live: { tcp: { port: 1 }, scaling: { min: 2 } }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { scaling: { min: 2 }, http: { path: /up }, forced: [] } }]
    - name: clearing a field does not displace its rival
      omitted: keep
      config: { http: {} }
      live: { tcp: { port: 1 } }
      expect: { changes: [] }
    - name: an empty object clears where omitting would not
      omitted: keep
      config: { scaling: {} }
      live: { scaling: { min: 2 } }
      expect: { changes: [scaling] }
    - name: a removed object goes back to the server's choice
      omitted: reset
      config: {}
      previous: { resources: { limits: { memory: 1Gi } } }
      live: { resources: { limits: { cpu: 1000m, memory: 1Gi } } }
      expect:
        changes: [resources]
        requests: [{ verb: PATCH, url: widgets/w, body: { forced: [] } }]

- about: flags that set one enum
  resource:
    properties:
      - { name: tcp, type: NestedObject, allow_empty_object: true, default_value: {}, properties: [{ name: port, type: Integer }] }
      - { name: udp, type: NestedObject, allow_empty_object: true, send_empty_value: true, properties: [{ name: port, type: Integer }] }
      - { name: client, type: String, stamp: true, default_from_api: true }
  cases:
    - name: an empty default that means something is sent
      config: {}
      expect:
        requests: [{ verb: POST, url: widgets, body: { tcp: {} } }]
    - name: an empty object that is also always sent still differs from none
      config: { udp: {} }
      live: { tcp: {} }
      expect: { changes: [udp] }
    - name: a stamp is not shown although the server chooses it
      config: {}
      live: { tcp: {}, client: gcloud }
      expect: { changes: [], state: { name: w, tcp: {} } }

- about: omit_zeros
  resource:
    omit_zeros: true
    properties: &zeros
      - { name: enabled, type: Boolean }
      - { name: note, type: String, send_empty_value: true }
      - { name: weight, type: Integer, send_empty_value: true }
      - { name: mode, type: Boolean, expand: 'self ? "ON" : "OFF"', flatten: self == "ON" }
      - { name: boot, type: NestedObject, properties: [{ name: secure, type: Boolean }] }
      - name: rules
        type: Array
        item_type:
          type: NestedObject
          properties:
            - { name: hour, type: Integer }
            - { name: stale, type: Integer, send_empty_value: true, default_from_api: true }
  cases:
    - name: a create holds only the zeros that fields ask for
      config: { enabled: false, weight: 0, mode: false, boot: { secure: false }, rules: [{ hour: 0 }] }
      expect:
        requests: [{ verb: POST, url: widgets, body: { weight: 0, mode: 'OFF', rules: [{ stale: 0 }] } }]
    - name: what was left out is no difference
      config: { enabled: false, boot: { secure: false } }
      live: {}
      expect:
        changes: []
        state: { name: w, enabled: false, boot: { secure: false } }
    - name: a PATCH without a mask sends a zero that replaces a value
      config: { enabled: false, boot: { secure: false } }
      live: { boot: { secure: true } }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { note: '', weight: 0, boot: { secure: false } } }]

- about: omit_zeros with a mask
  resource: { omit_zeros: true, update_mask: true, properties: *zeros }
  cases:
    - name: the mask alone clears the value
      config: { enabled: false }
      live: { enabled: true }
      expect:
        requests: [{ verb: PATCH, url: 'widgets/w?updateMask=enabled', body: {} }]

- about: omit_zeros with a region that the server reports
  resource:
    omit_zeros: true
    base_url: 'regions/{{region}}/widgets'
    properties: [{ name: region, type: String, default_from_api: true }]
  cases:
    - name: the provider's goes into the URL alone
      config: {}
      expect: { requests: [{ verb: POST, url: regions/r1/widgets, body: {} }] }
    - name: a configured one is sent
      config: { region: r2 }
      expect: { requests: [{ verb: POST, url: regions/r2/widgets, body: { region: r2 } }] }
