- about: expand and flatten
  resource:
    properties:
      - name: ttlHours
        type: Integer
        api_name: ttl
        expand: string(self * 3600) + "s"
        flatten: int(self.replace("s", "")) / 3600
      - { name: kilobytes, type: Integer, api_name: bytes, int64: true, expand: self * 1000, flatten: self / 1000 }
      - { name: host, type: String, expand: self.lowerAscii() }
      - { name: ports, type: Array, item_type: { type: Integer, expand: '"tcp:" + string(self)', flatten: 'int(self.split(":")[1])' } }
      - name: parts
        type: Array
        item_type:
          type: NestedObject
          properties:
            - { name: enabled, type: Boolean, api_name: mode, expand: 'self ? "ON" : "OFF"', flatten: self == "ON" }
      - name: size
        type: NestedObject
        expand: string(self.width) + "x" + string(self.height)
        flatten: '{"width": int(self.split("x")[0]), "height": int(self.split("x")[1])}'
        properties: [{ name: width, type: Integer }, { name: height, type: Integer, default_value: 1 }]
      - { name: ageHours, type: Integer, api_name: age, output: true, flatten: 'int(self.replace("s", "")) / 3600' }
  cases:
    - name: a create holds the expanded values, at any depth
      config: &all { ttlHours: 2, kilobytes: 3, host: Example.COM, ports: [80], parts: [{ enabled: false }], size: { width: 4, height: 5 } }
      expect:
        requests:
          - { verb: POST, url: widgets, body: &sent { ttl: 7200s, bytes: '3000', host: example.com, ports: ['tcp:80'], parts: [{ mode: 'OFF' }], size: 4x5 } }
    - name: what was sent reads back as it was written
      config: *all
      live: *sent
      expect:
        changes: []
        state: { name: w, ttlHours: 2, kilobytes: 3, host: Example.COM, ports: [80], parts: [{ enabled: false }], size: { width: 4, height: 5 } }
    - name: an absent value is not converted
      config: {}
      expect: { requests: [{ verb: POST, url: widgets, body: {} }] }
    - name: a change is seen through the conversion
      config: { ttlHours: 3 }
      live: { ttl: 7200s, age: 36000s }
      expect:
        changes: [ttlHours]
        requests: [{ verb: PATCH, url: widgets/w, body: { ttl: 10800s } }]
        state: { name: w, ttlHours: 2, ageHours: 10 }
    - name: a failure names the field and the expression
      config: { ttlHours: 9223372036854775807n }
      expect: { requests: { error: 'expanding ttlHours: `string(self * 3600) + "s"` failed: integer overflow' } }
    - name: so does one on a reply
      config: {}
      live: { ttl: soon }
      expect: { state: { error: 'flattening ttlHours: `int(self.replace("s", "")) / 3600` failed' } }
    - name: an unknown value is a change
      omitted: reset
      config: { ttlHours: &unknown 04da6b54-80e4-46f7-96ec-b56ff0331ba9 }
      live: { ttl: 7200s }
      expect: { changes: [ttlHours] }

- about: a conversion that moves zero
  resource:
    properties:
      - { name: enabled, type: Boolean, api_name: disabled, expand: '!self', flatten: '!self' }
      - { name: visible, type: Boolean, api_name: hidden, default_value: true, expand: '!self', flatten: '!self' }
      - { name: logged, type: Boolean, api_name: logs, expand: 'self ? "ON" : "OFF"', flatten: self == "ON" }
  cases:
    - name: a reply without the API's zero holds what stands for it
      config: { enabled: true }
      live: { uid: u }
      expect: { changes: [], state: { name: w, enabled: true, visible: true } }
    - name: and does not hold the user's zero
      config: { enabled: false, visible: false, logged: false }
      live: { uid: u }
      expect:
        changes: [enabled, logged, visible]
        requests: [{ verb: PATCH, url: widgets/w, body: { uid: u, disabled: true, hidden: true, logs: 'OFF' } }]
        state: { name: w }
    - name: an import keeps the user's zero where the API holds something
      importId: widgets/w
      live: { disabled: true, hidden: true }
      expect: { state: { name: w, enabled: false, visible: false } }
    - name: and omitting it clears it
      omitted: reset
      config: {}
      live: { disabled: true }
      expect: { changes: [enabled] }

- about: computed defaults
  resource:
    properties:
      - { name: replicas, type: Integer, default_value: 2 }
      - { name: limit, type: Integer, default_from: self.replicas * 10 }
      - { name: title, type: String, default_from: 'self.limit > 50 ? self.name + " (large)" : null' }
      - { name: host, type: String }
      - { name: audience, type: String, server_default_from: '"https://" + self.host' }
    rules:
      - { name: modest, assert: self.limit <= 100, message: That is too many. }
  cases:
    - name: a default reads a default
      config: {}
      expect: { requests: [{ verb: POST, url: widgets, body: { replicas: 2, limit: 20 } }] }
    - name: and a computed one, and the id
      config: { replicas: 6 }
      expect: { requests: [{ verb: POST, url: widgets, body: { replicas: 6, limit: 60, title: w (large) } }] }
    - name: a configured value wins
      config: { limit: 7 }
      expect: { requests: [{ verb: POST, url: widgets, body: { replicas: 2, limit: 7 } }] }
    - name: it follows what it reads
      omitted: reset
      config: { replicas: 3 }
      live: { replicas: 2, limit: 20 }
      expect: { changes: [limit, replicas] }
    - name: where omitted fields are kept, so is this one
      omitted: keep
      config: { replicas: 3 }
      live: { replicas: 2, limit: 20 }
      expect: { changes: [replicas] }
    - name: a rule reads it
      config: { replicas: 11 }
      expect: { brokenRules: ['limit rule:modest'] }
    - name: the server's default is no drift
      config: { host: a }
      live: { replicas: 2, limit: 20, host: a, audience: 'https://a' }
      expect: { changes: [], state: { name: w, replicas: 2, limit: 20, host: a } }
    - name: another value is
      omitted: reset
      config: { host: a }
      live: { replicas: 2, limit: 20, host: a, audience: 'https://b' }
      expect: { changes: [audience] }

- about: sameness and replacement
  resource:
    properties:
      - { name: query, type: String, same_when: 'self.replace(" ", "") == oldSelf.replace(" ", "")' }
      - { name: disk, type: NestedObject, properties: [{ name: sizeGb, type: Integer, replace_when: self < oldSelf }] }
  cases:
    - name: another spelling is no change, and state keeps the user's
      config: { query: a = 1 }
      live: { query: a=1 }
      expect: { changes: [], state: { name: w, query: a = 1 } }
    - { name: another value is, config: { query: a = 2 }, live: { query: a=1 }, expect: { changes: [query], state: { name: w, query: a=1 } } }
    - { name: growing is an update, config: { disk: { sizeGb: 20 } }, live: { disk: { sizeGb: 10 } }, expect: { changes: [disk.sizeGb] } }
    - { name: shrinking replaces, config: { disk: { sizeGb: 5 } }, live: { disk: { sizeGb: 10 } }, expect: { changes: [disk.sizeGb (replace)] } }
    - { name: an unknown size is no replacement yet, omitted: reset, config: { disk: { sizeGb: *unknown } }, live: { disk: { sizeGb: 10 } }, expect: { changes: [disk.sizeGb] } }

- about: a field that moves between items
  resource:
    properties:
      - name: containers
        type: Array
        list_key: name
        item_type:
          type: NestedObject
          properties:
            - { name: name, type: String }
            - { name: port, type: Integer, default_from_api: true, moves_between_items: true }
            - name: routes
              type: Array
              default_from_api: true
              moves_between_items: true
              item_type: { type: NestedObject, properties: [{ name: path, type: String }] }
  cases:
    - name: is not taken from an item whose state holds only zeros
      config: { containers: [{ name: a, routes: [{ path: x }] }, { name: b }] }
      current: { name: w, containers: [{ name: a, routes: [{ path: x }] }, { name: b, routes: [{ path: '' }] }] }
      expect: { changes: [] }
    - name: stays where the server put it
      config: { containers: [{ name: a }, { name: b }] }
      live: &served { containers: [{ name: a, port: 8080 }, { name: b }] }
      expect: { changes: [] }
    - name: is taken from there when another item gets it
      config: { containers: [{ name: a }, { name: b, port: 80 }] }
      live: *served
      expect:
        changes: [containers.0.port, containers.1.port]
        requests: [{ verb: PATCH, url: widgets/w, body: { containers: [{ name: a }, { name: b, port: 80 }] } }]

- about: rules
  resource:
    properties:
      - name: containers
        type: Array
        item_type: { type: NestedObject, properties: [{ name: image, type: String }, { name: port, type: Integer }] }
      - { name: sizeGb, type: Integer, default_from_api: true }
      - { name: text, type: String }
    rules:
      - { name: one_port, assert: 'self.containers.filter(c, has(c.port)).size() <= 1', message: Only one container may have a port. }
      - { name: grows_only, assert: self.sizeGb >= oldSelf.sizeGb, message: A disk cannot shrink. }
      - { name: small, assert: '!has(self.text) || int(self.text) < 5', message: The number is too large. }
  cases:
    - { name: one port, config: { containers: [{ port: 1 }, { image: i }] }, expect: &none { brokenRules: [] } }
    - { name: two ports, config: { containers: [{ port: 1 }, { port: 0 }] }, expect: &ports { brokenRules: ['containers rule:one_port'] } }
    - { name: an unknown port postpones the rule, omitted: reset, config: { containers: [{ port: 1 }, { port: *unknown }] }, expect: *none }
    - { name: an unknown that it does not read does not, omitted: reset, config: { containers: [{ port: 1 }, { port: 2, image: *unknown }] }, expect: *ports }
    - { name: oldSelf is skipped on create, config: { sizeGb: -1 }, expect: *none }
    - { name: growing, config: { sizeGb: 20 }, live: { sizeGb: 10 }, expect: *none }
    - { name: shrinking, config: { sizeGb: 5 }, live: { sizeGb: 10 }, expect: { brokenRules: ['sizeGb rule:grows_only'] } }
    - { name: the server's choice is not read as zero, config: { text: '1' }, live: { sizeGb: 10 }, expect: *none }
    - { name: a rule that fails to run is broken, config: { text: five }, expect: { brokenRules: ['text rule:small'] } }

- about: functions on maps, lists and base64
  resource:
    requests:
      create:
        body: >-
          body.without(["draft"]).merge({"box": {"lid": null, "size": 2}, "kind": "W", "new": {"a": 1, "b": null}})
    properties:
      - { name: draft, type: Boolean }
      - { name: box, type: NestedObject, properties: [{ name: lid, type: String }, { name: colour, type: String }] }
      - { name: note, type: String, expand: self.toBase64(), flatten: self.fromBase64() }
      - { name: tags, type: Array, item_type: String, expand: self.sort(), same_when: self.sort() == oldSelf.sort() }
      - { name: ports, type: Array, item_type: Integer, expand: self.sort() }
  cases:
    - name: a body loses and gains keys, text is encoded, and lists are sorted
      config: { draft: true, box: { lid: flat, colour: red }, note: 'é?>', tags: [b, é, Z], ports: [10, 9] }
      expect:
        requests:
          - verb: POST
            url: widgets
            body: { box: { colour: red, size: 2 }, kind: W, new: { a: 1 }, note: w6k/Pg==, tags: [Z, b, é], ports: [9, 10] }
    - name: base64 is read in either alphabet, without padding too
      config: {}
      live: { note: w6k_Pg }
      expect: { state: { name: w, note: 'é?>' } }
    - name: text that is not base64 is an error
      config: {}
      live: { note: 'w6k /Pg' }
      expect: { state: { error: the text cannot be converted to string } }
    - name: so is a length that no base64 has
      config: {}
      live: { note: QUJDR }
      expect: { state: { error: the text cannot be converted to string } }
    - name: so are bytes that are not UTF-8
      config: {}
      live: { note: /w== }
      expect: { state: { error: the text cannot be converted to string } }
