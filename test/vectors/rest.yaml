- about: an update that merges
  resource: &merging
    conventions: rest
    properties:
      - { name: colour, type: String }
      - { name: note, type: String }
      - { name: size, type: Integer }
      - { name: limit, type: Integer, nullable: true }
      - { name: active, type: Boolean, server_default: true }
      - { name: due, type: Time }
      - { name: chosen, type: String, default_from_api: true }
      - { name: tags, type: Array, item_type: String }
      - { name: labels, type: KeyValuePairs }
      - { name: extra, type: Json }
      - name: box
        type: NestedObject
        properties: [{ name: lid, type: String }, { name: depth, type: Integer }]
      - { name: lining, api_name: wrap.lining, type: String }
      - { name: ribbon, api_name: wrap.ribbon, type: String }
      - { name: kind, type: String, immutable: true }
      - { name: seed, type: String, create_only: true }
      - { name: made, type: String, output: true }
  cases:
    - name: holds every field that can change, and nothing else
      config: { colour: blue, note: n, kind: k, seed: s }
      live: { colour: red, note: n, kind: k, seed: s, chosen: c, made: today, unknown: u }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { colour: blue, note: n, chosen: c } }]

    - name: clears each removed field in its own way
      omitted: reset
      config: {}
      previous: { note: n, size: 1, limit: 0, active: false, due: '2030-01-01T00:00:00Z', tags: [a], labels: { a: b }, box: { lid: l } }
      live: { note: n, size: 1, limit: 0, active: false, due: '2030-01-01T00:00:00Z', tags: [a], labels: { a: b }, box: { lid: l } }
      expect:
        requests:
          - verb: PATCH
            url: widgets/w
            body: { note: '', size: 0, limit: null, active: true, due: null, tags: [], labels: {}, box: { lid: '' } }
        nulls: [due, limit]

    - name: clears a field inside an object, and keeps what it does not know there
      omitted: reset
      config: { box: { depth: 2 } }
      live: { box: { lid: l, depth: 2, hinge: h } }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { box: { lid: '', depth: 2, hinge: h } } }]

    - name: sends back a zero that a task omits
      omitted: keep
      config: { colour: blue }
      live: { colour: red, active: false, size: 0, note: '' }
      expect:
        requests: [{ verb: PATCH, url: widgets/w, body: { colour: blue, active: false, size: 0 } }]

    - name: is quiet about an object that shows only zeros
      omitted: keep
      config: { box: {} }
      live: { box: { lid: '', depth: 0 } }
      expect: { changes: [] }

    - name: sends empty values that are configured
      config: { note: '', tags: [], size: 0 }
      expect:
        requests: [{ verb: POST, url: widgets, body: { note: '', tags: [], size: 0 } }]

    - name: tells null from zero where the field is nullable
      config: { limit: 0 }
      previous: { limit: 0 }
      live: { limit: null }
      expect: { changes: [limit], state: { name: w } }

    - name: sends a new zero that no reply shows
      omitted: reset
      config: { size: 0 }
      previous: {}
      live: {}
      expect: { changes: [size] }

    - name: takes a zero that was sent for held, if replies leave it out
      config: { size: 0 }
      previous: { size: 0 }
      live: {}
      expect: { changes: [], state: { name: w, size: 0 } }

    - name: sees a zero where the server's default should be
      omitted: reset
      config: {}
      live: { active: false, size: 0, limit: 0 }
      expect: { changes: [active], state: { name: w, active: false } }

    - name: imports zeros, but no empty text
      omitted: reset
      importId: w
      live: { size: 0, note: '', tags: [] }
      expect: { state: { name: w, size: 0 } }

- about: an update that holds only changes
  resource:
    <<: *merging
    update_style: changes
    properties:
      - { name: colour, type: String }
      - { name: note, type: String }
      - { name: title, type: String, send_unchanged: true }
      - { name: number, api_name: id, type: Integer, output: true, send_unchanged: true }
      - { name: lining, api_name: wrap.lining, type: String }
      - { name: ribbon, api_name: wrap.ribbon, type: String }
      - { name: own, type: String, update_url: 'widgets/{{name}}/tune' }
  cases:
    - name: has those that the server wants, and each object whole
      config: { colour: blue, note: n, title: t, lining: silk, ribbon: r }
      live: { id: 7, colour: red, note: n, title: t, wrap: { lining: felt, ribbon: r } }
      expect:
        requests:
          - { verb: PATCH, url: widgets/w, body: { id: 7, colour: blue, title: t, wrap: { lining: silk, ribbon: r } } }

    - name: clears a field that has a call of its own
      omitted: reset
      config: {}
      live: { own: o }
      expect:
        requests: [{ verb: POST, url: widgets/w/tune, body: { own: '' } }]

- about: a merge patch
  resource: { <<: *merging, update_style: merge_patch }
  cases:
    - name: names each removed key, at any depth
      omitted: reset
      config: { colour: red, labels: { a: b }, box: { depth: 2 }, extra: '{"x":{"y":1}}' }
      live: { colour: red, note: n, labels: { a: b, c: d }, box: { lid: l, depth: 2 }, extra: { x: { y: 1, z: 2 } } }
      expect:
        requests:
          - verb: PATCH
            url: widgets/w
            headers: { content-type: application/merge-patch+json }
            body: { note: null, labels: { a: b, c: null }, box: { lid: null, depth: 2 }, extra: { x: { y: 1, z: null } } }
        nulls: [box.lid, extra.x.z, labels.c, note]

- about: an update that replaces
  resource: { <<: *merging, update_verb: PUT }
  cases:
    - name: holds the whole resource, but no field that only a create takes
      omitted: reset
      config: { colour: blue, kind: k, seed: s }
      live: { colour: red, note: n, kind: k, seed: s, made: today, unknown: u }
      expect:
        requests: [{ verb: PUT, url: widgets/w, body: { colour: blue, kind: k, unknown: u } }]

- about: alternatives at one place
  resource:
    conventions: rest
    update_style: merge_patch
    properties:
      - name: disk
        api_name: store
        type: NestedObject
        variant: { kind: disk }
        properties: [{ name: path, type: String }, { name: size, type: Integer }]
      - name: bucket
        api_name: store
        type: NestedObject
        variant: { kind: bucket }
        properties: [{ name: path, type: String }]
  cases:
    - name: are sent with what tells them apart
      config: { disk: {} }
      expect:
        requests: [{ verb: POST, url: widgets, body: { store: { kind: disk } } }]

    - name: are read by it
      config: { bucket: { path: p } }
      live: { store: { kind: bucket, path: p } }
      expect: { changes: [], state: { name: w, bucket: { path: p } } }

    - name: leave nothing of the one that is replaced
      config: { bucket: { path: p } }
      live: { store: { kind: disk, path: p, size: 1, unknown: u } }
      expect:
        changes: [bucket, disk]
        requests:
          - verb: PATCH
            url: widgets/w
            headers: { content-type: application/merge-patch+json }
            body: { store: { kind: bucket, path: p, size: null, unknown: null } }
        nulls: [store.size, store.unknown]

    - name: exclude each other
      config: { disk: { path: p }, bucket: { path: p } }
      expect: { problems: [conflicts] }
