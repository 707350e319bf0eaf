- about: integers beyond 2^53
  resource:
    properties:
      - { name: note, type: String }
      - { name: size, type: Integer, int64: true, validation: { min: 1 } }
      - { name: quota, type: Integer, int64: true, default_from_api: true }
      - { name: count, type: Integer }
      - { name: ratio, type: Double }
      - { name: serial, type: Integer, int64: true, output: true }
      - { name: label, type: String, output: true }
      - { name: doc, type: Json }
  cases:
    - name: are sent as written
      config: { size: 18446744073709551615n, count: -9007199254740993n, doc: '{"id": 18446744073709551615, "s": "18446744073709551615"}' }
      expect:
        problems: []
        requests:
          - verb: POST
            url: widgets
            body: { size: '18446744073709551615', count: -9007199254740993n, doc: { id: 18446744073709551615n, s: '18446744073709551615' } }
    - name: may be written as text
      config: { size: '9007199254740993', count: '9007199254740993' }
      live: { size: '9007199254740993' }
      expect:
        problems: []
        changes: [count]
        requests: [{ verb: PATCH, url: widgets/w, body: { size: '9007199254740993', count: 9007199254740993n } }]
    - name: go back as they came
      config: { note: b }
      live: { quota: '9007199254740993' }
      expect: { requests: [{ verb: PATCH, url: widgets/w, body: { note: b, quota: '9007199254740993' } }] }
    - name: are read exactly
      config: {}
      live: { serial: '18446744073709551615', label: 9007199254740993n, doc: { z: 1.5, id: 9007199254740993n } }
      expect:
        state: { name: w, serial: 18446744073709551615n, label: '9007199254740993', doc: '{"id":9007199254740993,"z":1.5}' }
    - name: differ in their last digit
      config: { size: 18446744073709551615n, doc: '[9007199254740993]' }
      live: { size: '18446744073709551614', doc: [9007199254740992n] }
      expect: { changes: [doc, size] }
    - name: are the same however they are spelt
      config: { ratio: 100000000000000000001n, doc: '[1e20]' }
      live: { ratio: 1.0e+20, doc: [100000000000000000000n] }
      expect: { changes: [] }
    - name: are bounded
      config: { size: -18446744073709551615n }
      expect: { problems: [size range] }
    - name: are refused once they may have been rounded
      config: { size: 1.0e+30, ratio: 1.0e+30 }
      expect: { problems: [size inexact] }
    - name: a number that no double holds is refused in JSON
      config: { doc: '[1e999]' }
      expect: { problems: [doc format] }

- about: a default beyond 2^53
  resource:
    properties:
      - { name: size, type: Integer, int64: true, default_value: '9007199254740993' }
      - { name: round, type: Integer, int64: true, default_value: 1.0e+18 }
  cases:
    - name: is sent exactly
      config: {}
      expect: { requests: [{ verb: POST, url: widgets, body: { size: '9007199254740993', round: '1000000000000000000' } }] }
    - name: and is then no change
      config: {}
      live: { size: '9007199254740993', round: '1000000000000000000' }
      expect: { changes: [] }

- about: deeply nested JSON
  resource:
    properties: [{ name: doc, type: Json }]
  cases:
    - name: may have 200 levels
      config: { doc: '[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]' }
      expect: { problems: [] }
    - name: and no more
      config: { doc: '[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]' }
      expect: { problems: [doc format] }

- about: the JSON text null
  resource:
    properties: [{ name: doc, type: Json }, { name: docs, type: Map, value_type: Json }]
  cases:
    - name: clears the value
      config: { doc: 'null' }
      live: { doc: { a: 1 } }
      expect: { changes: [doc], requests: [{ verb: PATCH, url: widgets/w, body: {} }] }
    - name: and then settles
      config: { doc: ' null ', docs: { a: 'null', b: '1' } }
      live: { docs: { b: 1 } }
      expect: { changes: [] }
    - name: and stays in state
      config: { doc: 'null' }
      live: {}
      expect: { state: { name: w, doc: 'null' } }
    - name: other empty JSON is a value
      config: { doc: '0', docs: { a: '{}' } }
      live: {}
      expect: { changes: [doc, docs.a] }
    - name: but a server's own empty JSON is nothing to clear
      config: {}
      live: { doc: {} }
      expect: { changes: [] }
    - name: nor is its empty list
      config: {}
      live: { doc: [] }
      expect: { changes: [] }
