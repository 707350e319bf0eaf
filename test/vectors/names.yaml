- about: a name in another project or location
  resource:
    base_url: projects/{{project}}/locations/{{location}}/widgets
    parameters: [{ name: location, type: String }]
    properties:
      - { name: secret, type: String, compare: name }
      - { name: peers, type: Array, item_type: String, compare: name, is_set: true }
      - { name: route, type: String, name_format: short }
      - { name: bare, type: String, compare: last_segment }
      - { name: image, type: String, name_pattern: 'projects/public/images/{{image}}' }
  cases:
    - name: is a change from a bare id
      previous: { secret: db }
      config: { secret: projects/other/secrets/db }
      live: { secret: db }
      expect: { changes: [secret], state: { project: p, location: r1, name: w, secret: db } }
    - name: is a change to a bare id
      config: { secret: db }
      live: { secret: projects/other/secrets/db }
      expect: { changes: [secret], state: { project: p, location: r1, name: w, secret: projects/other/secrets/db } }
    - name: also behind a host, and against a partial path
      config: { secret: global/networks/shared }
      live: { secret: 'https://compute.test/compute/v1/projects/other/global/networks/shared' }
      expect: { changes: [secret] }
    - name: also in a set
      config: { peers: [a, projects/other/global/networks/b] }
      live: { peers: [b, a] }
      expect: { changes: [peers, peers.1] }
    - name: another location is a change
      config: { secret: projects/p/locations/r2/connectors/c }
      live: { secret: c }
      expect: { changes: [secret] }
    - name: the resource's own project and location are none
      previous: { secret: c }
      config: { secret: projects/p/locations/r1/connectors/c }
      live: { secret: c }
      expect: { changes: [] }
    - name: nor is the region of its zone
      config: { location: r1-a, secret: s }
      live: { secret: projects/p/regions/r1/subnetworks/s }
      expect: { changes: [] }
    - name: nor the global location, nor any project
      config: { secret: m }
      live: { secret: projects/-/locations/global/meshes/m }
      expect: { changes: [] }
    - name: an email address names its own project
      config: { secret: a@other.test }
      live: { secret: projects/other/serviceAccounts/a@other.test }
      expect: { changes: [] }
    - name: the server may answer with the project's number
      previous: { secret: db }
      config: { secret: db }
      live: { secret: projects/123/secrets/db }
      expect: { changes: [], state: { project: p, location: r1, name: w, secret: db } }
    - name: a number that the user adds may be any project's
      config: { secret: projects/999/secrets/db }
      live: { secret: db }
      expect: { changes: [secret] }
    - name: so may one that the user takes away
      omitted: reset
      previous: { secret: projects/999/secrets/db }
      config: { secret: db }
      live: { secret: projects/999/secrets/db }
      expect: { changes: [secret] }
    - name: or puts in place of an id
      omitted: reset
      previous: { secret: projects/p/secrets/db }
      config: { secret: projects/999/secrets/db }
      live: { secret: projects/p/secrets/db }
      expect: { changes: [secret] }
    - name: a pattern says where a bare id lies
      config: { image: debian }
      live: { image: projects/public/images/debian }
      expect: { changes: [] }
    - name: which is then not the resource's project
      config: { image: debian }
      live: { image: projects/p/images/debian }
      expect: { changes: [image] }
    - name: where only the last segment is sent or kept, the rest is no difference
      previous: { route: x, bare: y }
      config: { route: projects/other/services/x, bare: projects/other/networks/y }
      live: { route: x, bare: y }
      expect: { changes: [] }

- about: a name beneath a parent's path
  resource:
    base_url: '{{%parent}}/widgets'
    parameters: [{ name: parent, type: String }]
    properties: [{ name: secret, type: String, compare: name }]
  cases:
    - name: lies in the parent's project
      config: { parent: projects/q/locations/r2, secret: db }
      live: { secret: projects/q/locations/r2/secrets/db }
      expect: { changes: [] }
    - name: and not in the provider's
      config: { parent: projects/q/locations/r2, secret: db }
      live: { secret: projects/p/locations/r2/secrets/db }
      expect: { changes: [secret] }
    - name: keeps an escaped slash in that path, and escapes any other percent sign
      config: { parent: logs/a%2Fb%20c }
      expect: { requests: [{ verb: POST, url: logs/a%2Fb%2520c/widgets, body: {} }] }

- about: an immutable name
  resource:
    base_url: projects/{{project}}/widgets
    properties:
      - { name: network, type: String, compare: name, immutable: true }
      - { name: peers, type: Array, item_type: String, compare: name, is_set: true, immutable: true }
  cases:
    - name: replaces the resource when it moves to another project
      previous: { network: n, peers: [a] }
      config: { network: projects/other/networks/n, peers: [projects/other/networks/a] }
      live: { network: n, peers: [a] }
      expect: { changes: [network (replace), peers (replace), peers.0 (replace)] }
    - name: but not when the server respells what was sent
      omitted: reset
      previous: { network: debian }
      config: { network: debian }
      live: { network: projects/public/images/debian }
      expect: { changes: [] }
    - name: nor when the user writes a number for the project's id
      previous: { network: projects/p/networks/n }
      config: { network: projects/123/networks/n }
      live: { network: projects/p/networks/n }
      expect: { changes: [] }

- about: an id with slashes
  resource:
    base_url: projects/{{project}}/metrics
    properties:
      - { name: name, type: String, required: true, allow_slashes: true, validation: { regex: '^nginx' } }
      - { name: filter, type: String }
  cases:
    - name: is sent as it is
      config: { name: nginx/requests }
      expect:
        problems: []
        requests: [{ verb: POST, url: projects/p/metrics, body: { name: nginx/requests } }]
    - name: is escaped in URLs
      config: { name: nginx/requests, filter: b }
      live: { name: nginx/requests, filter: a }
      expect:
        requests: [{ verb: PATCH, url: projects/p/metrics/nginx%2Frequests, body: { name: nginx/requests, filter: b } }]
    - name: may end in a slash, hold dots, or look like a path
      config: { name: projects/q/metrics/../x/ }
      expect: { identity: { project: p, name: projects/q/metrics/../x/ } }
    - name: is imported by its path
      importId: projects/q/metrics/nginx/requests
      expect: { identity: { project: q, name: nginx/requests } }
    - name: or alone
      importId: nginx/requests
      expect: { identity: { project: p, name: nginx/requests } }
    - name: is read whole from a list's item
      known: { project: p }
      live: { name: nginx/requests }
      expect: { identityFromObject: { project: p, name: nginx/requests } }
    - name: is not its own last segment
      omitted: reset
      config: { name: requests }
      current: { project: p, name: nginx/requests }
      expect: { changes: [name (replace)] }

- about: an id with slashes in a whole name
  resource:
    base_url: projects/{{project}}/metrics
    properties: [{ name: name, type: String, required: true, allow_slashes: true, name_format: full }]
  cases:
    - name: follows its parent
      config: { name: a/b }
      expect: { requests: [{ verb: POST, url: projects/p/metrics, body: { name: projects/p/metrics/a/b } }] }
    - name: and is read from there
      live: { name: projects/q/metrics/a/b }
      expect: { identityFromObject: { project: q, name: a/b } }

- about: an identity that no URL can hold
  resource:
    base_url: '{{%parent}}/widgets'
    parameters: [{ name: parent, type: String }]
    properties: [{ name: name, type: String, required: true }]
  cases:
    - name: is refused although the create's URL lacks it
      config: { parent: a, name: '..' }
      expect: { identity: { error: 'name ".." cannot be put in a URL' } }
    - name: also within a path
      config: { parent: a/./b }
      expect: { identity: { error: 'parent "a/./b" cannot be put in a URL' } }
    - name: also at the end of a whole path
      config: { name: a/widgets/. }
      expect: { identity: { error: 'name "." cannot be put in a URL' } }
    - name: also on import
      importId: a/widgets/..
      expect: { identity: { error: cannot be put in a URL } }
    - name: other dots are fine
      config: { parent: a.b, name: '...' }
      expect: { identity: { parent: a.b, name: '...' } }

- about: a location that is left out
  resource:
    base_url: regions/{{region}}/locations/{{location}}/widgets
    parameters: [{ name: region, type: String }, { name: location, type: String, allow_zone: true }]
  cases:
    - name: is the provider's region
      defaults: { region: r1, zone: r2-a }
      config: {}
      expect: { identity: { region: r1, location: r1, name: w } }
    - name: or else its zone's region, or the zone itself where one will do
      defaults: { zone: r2-a }
      config: {}
      expect: { identity: { region: r2, location: r2-a, name: w } }
