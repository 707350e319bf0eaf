- about: parents that are written as paths
  resource:
    base_url: projects/{{project}}/locations/{{region}}/shelves/{{shelf}}/widgets
    parameters: [{ name: region, type: String }, { name: shelf, type: String, required: true }]
  cases:
    - name: the path gives the other variables, and stays in state
      config: { shelf: 'https://shop.test/v1/projects/q/locations/r2/shelves/s' }
      live: {}
      expect:
        identity: { project: q, region: r2, shelf: s, name: w }
        changes: []
        state: { project: q, region: r2, shelf: 'https://shop.test/v1/projects/q/locations/r2/shelves/s', name: w }
    - name: the end of a path will do
      config: { project: projects/q, region: locations/r2, shelf: locations/r2/shelves/s }
      expect: { identity: { project: q, region: r2, shelf: s, name: w } }
    - name: a path that contradicts another field is refused
      config: { region: r3, shelf: projects/q/locations/r2/shelves/s }
      expect: { identity: { error: 'is in region "r2"' } }
    - name: other text is one segment
      config: { shelf: top/left }
      expect: { requests: [{ verb: POST, url: projects/p/locations/r1/shelves/top%2Fleft/widgets, body: {} }] }

- about: ids
  resource:
    base_url: projects/{{project}}/locations/{{region}}/widgets
    import_format: ['projects/{{project}}/locations/{{region}}/widgets/{{name}}', 'locations/{{region}}/namespaces/{{project}}/widgets/{{name}}']
    parameters: [{ name: region, type: String, validation: { format: region } }]
    properties: [{ name: name, type: String, required: true, name_format: full, validation: { regex: '^[a-z]+$' } }]
  cases:
    - name: the provider's settings fill the gaps
      config: {}
      endpoint: https://{{region}}-shop.test/
      expect: { identity: { project: p, region: r1, name: w }, endpoint: 'https://r1-shop.test/' }
    - name: a gap without a setting is named
      defaults: { region: r1 }
      config: {}
      expect: { identity: { error: project is not set } }
    - name: a whole path works as the id, and stays in state
      config: { name: projects/q/locations/r2/widgets/x }
      live: { name: projects/q/locations/r2/widgets/x }
      expect:
        identity: { project: q, region: r2, name: x }
        problems: []
        changes: []
        state: { project: q, region: r2, name: projects/q/locations/r2/widgets/x }
    - name: unless it contradicts another field
      config: { name: projects/q/locations/r2/widgets/x, region: r3 }
      expect: { identity: { error: 'is in region "r2"' } }
    - name: or is the path of something else
      config: { name: projects/q/topics/x }
      expect: { identity: { error: neither a short id nor a path } }
    - name: a zone is not a region
      config: { region: us-central1-a }
      expect: { problems: [region format] }
    - name: a location cannot change the host
      config: { region: evil.test# }
      endpoint: https://{{region}}-shop.test/
      expect: { endpoint: { error: not a valid location } }
    - name: a variable without a value means the global host
      config: {}
      endpoint: https://{{location}}-shop.test/{{location}}/
      expect: { endpoint: 'https://shop.test/global/' }
    - name: a name cannot climb out of its collection
      config: { project: '..' }
      expect: { requests: { error: cannot be put in a URL } }
    - { name: import by path, importId: projects/q/locations/r2/widgets/x, expect: &qr2x { identity: { project: q, region: r2, name: x } } }
    - { name: import by link, importId: 'https://shop.test/v1/projects/q/locations/r2/widgets/x', expect: *qr2x }
    - { name: import by another format, importId: locations/r2/namespaces/q/widgets/x, expect: *qr2x }
    - { name: import by three parts, importId: q/r2/x, expect: *qr2x }
    - { name: import by two, importId: r2/x, expect: { identity: { project: p, region: r2, name: x } } }
    - { name: import by one, importId: x, expect: { identity: { project: p, region: r1, name: x } } }
    - { name: a wrong id is told the right forms, importId: a/b/c/d, expect: { identity: { error: 'use projects/{{project}}/locations' } } }
    - name: a listed object tells its own identity
      live: { name: projects/q/locations/r2/widgets/x }
      expect: { identityFromObject: { project: q, region: r2, name: x } }

- about: an id that repeats the project after itself
  resource:
    base_url: projects/{{project}}/widgets
    self_link: projects/{{project}}/widgets/{{name}}@{{project}}.shop.test
    properties: [{ name: name, type: String, required: true }]
  cases:
    - { name: is still the id, config: { name: projects/q/widgets/x@q.shop.test }, expect: &qx { identity: { project: q, name: x } } }
    - { name: is imported by its path, importId: projects/q/widgets/x@q.shop.test, expect: *qx }
    - { name: is imported by two parts, importId: q/x, expect: *qx }
    - { name: is imported alone, importId: x, expect: { identity: { project: p, name: x } } }

- about: ids that the server assigns
  resource:
    base_url: '{{%parent}}/widgets'
    parameters: [{ name: parent, type: String, required: true }]
    properties: [{ name: name, type: String, output: true }]
  cases:
    - name: a create needs none, and a parent keeps its slashes
      config: { parent: folders/a b }
      expect: { requests: [{ verb: POST, url: folders/a%20b/widgets, body: {} }] }
    - name: the reply tells it, and state has the server's spelling
      config: { parent: folders/1 }
      live: { name: folders/1/widgets/42 }
      expect:
        identityFromObject: { parent: folders/1, name: '42' }
        changes: []
        state: { parent: folders/1, name: folders/1/widgets/42 }
    - name: a regional host is taken from the parent
      config: { parent: projects/p/locations/r2 }
      endpoint: https://{{location}}-shop.test/
      expect: { endpoint: 'https://r2-shop.test/' }
    - { name: import, importId: folders/1/widgets/42, expect: { identity: { parent: folders/1, name: '42' } } }

- about: a resource with a region and a zone
  resource:
    base_url: 'regions/{{region}}/zones/{{zone}}/widgets'
    parameters: [{ name: region, type: String }, { name: zone, type: String }]
  cases:
    - name: is in the region of its own zone, and not the provider's
      config: { zone: europe-west1-b }
      expect: { identity: { region: europe-west1, zone: europe-west1-b, name: w } }
