- about: renamed and moved fields
  resource:
    properties:
      - { name: key, api_name: keyName, type: String, former_names: [keyName, kmsKeyName] }
      - name: retry
        type: NestedObject
        former_names: [retryConfig]
        properties:
          - { name: limit, type: Integer, former_names: [maxAttempts] }
          - { name: eager, type: Boolean, former_names: [.eager] }
      - { name: delay, api_name: retry.delay, type: String, former_names: [retryConfig.delay] }
      - name: rules
        type: Array
        former_names: [filters]
        item_type: { type: NestedObject, properties: [{ name: verb, type: String, former_names: [method] }] }
      - { name: beacon, type: NestedObject, properties: [], former_names: [flare] }
  cases:
    - name: a value moves from any earlier name
      config: { kmsKeyName: k, retryConfig: { maxAttempts: 0 } }
      expect: { upgraded: { name: w, key: k, retry: { limit: 0 } }, clashes: [] }
    - name: values move into a block and out of one
      config: { eager: false, retryConfig: { delay: 1s } }
      expect: { upgraded: { name: w, retry: { eager: false }, delay: 1s } }
    - name: a block that only held what has left it goes too
      config: { retry: { delay: 1s } }
      expect: { upgraded: { name: w, delay: 1s } }
    - name: each item of a renamed list has its own names
      config: { filters: [{ method: GET }, { verb: PUT }] }
      expect: { upgraded: { name: w, rules: [{ verb: GET }, { verb: PUT }] } }
    - name: an empty object stays one
      config: { flare: {} }
      expect: { upgraded: { name: w, beacon: {} } }
    - name: two names may agree, and otherwise today's wins
      config: { key: a, keyName: a, kmsKeyName: b, rules: [{ verb: GET, method: PUT }] }
      expect:
        upgraded: { name: w, key: a, rules: [{ verb: GET }] }
        clashes: [kmsKeyName, rules.0.method]

- about: converted values
  resource:
    properties:
      - name: target
        type: String
        former_names:
          - { name: target, type: { type: NestedObject, properties: [{ name: path, type: String }] }, convert: self.path }
      - name: host
        type: String
        former_names: [{ name: address, convert: 'self.split(":")[0]' }]
      - name: port
        type: Integer
        former_names: [{ name: address, type: String, convert: 'self.contains(":") ? int(self.split(":")[1]) : null' }]
  cases:
    - name: a value of the former type is converted
      config: { target: { path: /a } }
      expect: { upgraded: { name: w, target: /a } }
    - name: one of today's type is left alone
      config: { target: /a }
      expect: { upgraded: { name: w, target: /a } }
    - name: one value feeds two fields
      config: { address: 'example.com:80' }
      expect: { upgraded: { name: w, host: example.com, port: 80 } }
    - name: null is no value
      config: { address: example.com }
      expect: { upgraded: { name: w, host: example.com } }
    - name: a conversion that fails names the field
      config: { address: 'example.com:http' }
      expect: { upgraded: { error: converting address } }

- about: a block that is split
  resource:
    update_mask: true
    properties:
      - name: retry
        type: NestedObject
        properties:
          - { name: limit, type: Integer }
          - { name: waits, type: NestedObject, properties: [{ name: most, type: String }] }
      - name: backoff
        api_name: retry
        type: NestedObject
        properties: [{ name: least, api_name: waits.least, type: String }]
  cases:
    - name: a change to one half sends both, at every depth
      config: { retry: { limit: 3, waits: { most: 9s } }, backoff: { least: 2s } }
      live: { retry: { limit: 3, waits: { most: 9s, least: 1s } } }
      expect:
        requests:
          - verb: PATCH
            url: widgets/w?updateMask=retry
            body: { retry: { limit: 3, waits: { most: 9s, least: 2s } } }
