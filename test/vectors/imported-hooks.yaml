# What Magic Modules' commonest hooks become. Each `about` lists hooks, and a test of the importer shows
# that importing them gives exactly this resource.

- about: name_from_self_link
  resource:
    properties:
      - { name: name, type: String, required: true, name_format: short }
      - { name: owner, type: String, output: true, name_format: short }
      - { name: shelf, type: String, compare: name }
  cases:
    - name: replies are cut to their last segment
      config: { shelf: s1 }
      live: { name: projects/p/widgets/w, owner: users/u1, shelf: projects/p/shelves/s1 }
      expect: { changes: [], state: { name: w, owner: u1, shelf: s1 } }
    - name: a path in another field is sent whole
      config: { shelf: projects/p/shelves/s1 }
      expect: { requests: [{ verb: POST, url: widgets, body: { name: w, shelf: projects/p/shelves/s1 } }] }

- about: CompareResourceNames
  resource: { properties: [{ name: value, type: String, compare: last_segment }] }
  cases:
    - name: only the last segment counts
      config: { value: projects/p/topics/t1 }
      live: { value: projects/123/locations/l/topics/t1 }
      expect: { changes: [] }
    - name: another last segment is a change
      config: { value: t2 }
      live: { value: projects/p/topics/t1 }
      expect: { changes: [value] }

- about: CompareSelfLinkOrResourceName, CompareSelfLinkRelativePaths, ProjectNumberDiffSuppress
  resource: { properties: [{ name: value, type: String, compare: name }] }
  cases:
    - name: a short name is its link
      config: { value: n1 }
      live: { value: 'https://shop.test/shop/v1/projects/p/global/networks/n1' }
      expect: { changes: [], state: { name: w, value: n1 } }
    - name: the host and version of a link do not count
      config: { value: 'https://old.test/shop/beta/projects/p/global/networks/n1' }
      live: { value: 'https://shop.test/shop/v1/projects/p/global/networks/n1' }
      expect: { changes: [] }
    - name: a path is its last segment
      config: { value: projects/p/topics/t1 }
      live: { value: t1 }
      expect: { changes: [] }
    - name: a project's id is its number
      config: { value: projects/p/secrets/s1 }
      live: { value: projects/123/secrets/s1 }
      expect: { changes: [], state: { name: w, value: projects/p/secrets/s1 } }
    - name: the same name in another project is a change
      config: { value: projects/p/secrets/s1 }
      live: { value: projects/q/secrets/s1 }
      expect: { changes: [value] }
    - name: another name is a change
      config: { value: n2 }
      live: { value: projects/p/global/networks/n1 }
      expect: { changes: [value] }

- about: resourceref_with_validation, array_resourceref_with_validation
  resource:
    base_url: projects/{{project}}/regions/{{region}}/widgets
    parameters: [{ name: region, type: String }]
    properties:
      - { name: network, type: String, name_format: link, name_pattern: 'projects/{{project}}/global/networks/{{name}}' }
      - name: pools
        type: Array
        item_type: String
        name_format: link
        name_pattern: projects/{{project}}/regions/{{region}}/pools/{{name}}
  cases:
    - name: short ids go out as paths, and paths as they are
      config: { network: n1, pools: [a, projects/q/regions/r2/pools/b] }
      expect:
        requests:
          - verb: POST
            url: projects/p/regions/r1/widgets
            body:
              network: projects/p/global/networks/n1
              pools: [projects/p/regions/r1/pools/a, projects/q/regions/r2/pools/b]
    - name: the links in a reply are no change
      config: { network: n1, pools: [a] }
      live:
        network: https://shop.test/shop/v1/projects/p/global/networks/n1
        pools: ['https://shop.test/shop/v1/projects/p/regions/r1/pools/a']
      expect: { changes: [] }

- about: json_schema (expand), json_schema (flatten), StringIsJSON, NormalizeJsonString
  resource: { properties: [{ name: value, type: Json }] }
  cases:
    - name: text goes out as JSON
      config: { value: '{"a": [1]}' }
      expect: { problems: [], requests: [{ verb: POST, url: widgets, body: { value: { a: [1] } } }] }
    - name: spacing and the order of keys do not count
      config: { value: '{"b": 2,  "a": 1}' }
      live: { value: { a: 1, b: 2 } }
      expect: { changes: [], state: { name: w, value: '{"b": 2,  "a": 1}' } }
    - name: a reply comes back as text
      config: { value: '{"a": 1}' }
      live: { value: { b: 2, a: 3 } }
      expect: { changes: [value], state: { name: w, value: '{"a":3,"b":2}' } }
    - { name: other text is refused, config: { value: '{a' }, expect: { problems: [value format] } }

- about: id_from_name
  resource:
    self_link: widgets/{{widgetId}}
    properties:
      - { name: name, type: String, output: true }
      - { name: widgetId, type: String, output: true, name_format: short, read_name: name }
  cases:
    - name: the id is the end of the name that the server chose
      config: {}
      live: { name: shops/1/widgets/42 }
      expect:
        identityFromObject: { widgetId: '42' }
        state: { name: shops/1/widgets/42, widgetId: '42' }

- about: StringLenBetween, IntBetween, IntAtLeast, ValidateGCEName
  resource:
    properties:
      - { name: note, type: String, validation: { min_length: 2, max_length: 4 } }
      - { name: hour, type: Integer, validation: { min: 0, max: 23 } }
      - { name: copies, type: Integer, validation: { min: 1 } }
      - { name: label, type: String, validation: { regex: '^[a-z]([-a-z0-9]*[a-z0-9])?$', max_length: 63 } }
  cases:
    - { name: lower bounds pass, config: { note: ab, hour: 0, copies: 1, label: a }, expect: { problems: [] } }
    - { name: upper bounds pass, config: { note: abcd, hour: 23, label: a-1 }, expect: { problems: [] } }
    - name: below them
      config: { note: a, hour: -1, copies: 0, label: 1a }
      expect: { problems: [copies range, hour range, label regex, note length] }
    - name: above them
      config: { note: abcde, hour: 24, label: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa }
      expect: { problems: [hour range, label length, note length] }

- about: default_if_empty
  resource:
    properties:
      - { name: tier, type: String, default_value: BASIC, reads_back_as: { BASIC: [''] } }
      - { name: port, type: Integer, default_value: 80, reads_back_as: { '80': ['0'] } }
  cases:
    - { name: an empty reply holds the default, config: {}, live: {}, expect: { changes: [] } }
    - name: also when the default is written out
      config: { tier: BASIC, port: 80 }
      live: {}
      expect: { changes: [], state: { name: w, tier: BASIC, port: 80 } }
    - name: an empty reply differs from any other value
      config: { tier: GOLD, port: 81 }
      previous: { tier: GOLD, port: 81 }
      live: {}
      expect: { changes: [port, tier] }

- about: shortname_to_url
  resource:
    base_url: projects/{{project}}/widgets
    properties: [{ name: name, type: String, required: true, name_format: full }]
  cases:
    - name: the whole path is sent
      config: {}
      expect: { requests: [{ verb: POST, url: projects/p/widgets, body: { name: projects/p/widgets/w } }] }
    - name: and reads back short
      config: {}
      live: { name: projects/123/widgets/w }
      expect: { changes: [], state: { project: p, name: w } }

- about: resource_from_self_link
  resource: { properties: [{ name: value, type: String, name_format: short }] }
  cases:
    - name: only the last segment is sent
      config: { value: projects/p/zones/z1 }
      expect: { requests: [{ verb: POST, url: widgets, body: { value: z1 } }] }
    - { name: which is no change, config: { value: projects/p/zones/z1 }, live: { value: z1 }, expect: { changes: [] } }

- about: dialogflow_set_location
  resource:
    base_url: '{{%parent}}/widgets'
    parameters: [{ name: parent, type: String, required: true }]
  cases:
    - name: the host's location is the parent's
      config: { parent: projects/p/locations/europe-west1/agents/a }
      endpoint: https://{{location}}-shop.test/v3/
      expect: { endpoint: 'https://europe-west1-shop.test/v3/' }
    - name: which cannot name another host
      config: { parent: 'projects/p/locations/other.test#/agents/a' }
      endpoint: https://{{location}}-shop.test/v3/
      expect: { endpoint: { error: is not a valid location } }

- about: treat_deleted_state_as_gone
  resource: { gone_when: { field: state, values: [DELETED] } }
  cases:
    - { name: deleted, live: { state: DELETED }, expect: { gone: true } }
    - { name: active, live: { state: ACTIVE }, expect: { gone: false } }

- about: self_link_as_name
  resource:
    self_link: '{{%name}}'
    properties: [{ name: name, type: String, output: true }]
  cases:
    - { name: an id holds slashes, importId: shops/1/widgets/42, expect: { identity: { name: shops/1/widgets/42 } } }
    - name: as does the name in a reply
      config: {}
      live: { name: shops/1/widgets/42 }
      expect: { identityFromObject: { name: shops/1/widgets/42 } }

- about: CaseDiffSuppress
  resource: { properties: [{ name: value, type: String, compare: case }] }
  cases:
    - { name: case is no change, config: { value: tcp }, live: { value: TCP }, expect: { changes: [], state: { name: w, value: tcp } } }
    - { name: another word is, config: { value: udp }, live: { value: TCP }, expect: { changes: [value] } }

- about: EmptyOrUnsetBlockDiffSuppress
  resource: { properties: [{ name: value, type: NestedObject, properties: [{ name: size, type: Integer }] }] }
  cases:
    - { name: an empty object is none, config: { value: {} }, live: {}, expect: { changes: [] } }
    - { name: none is an empty object, config: {}, live: { value: { size: 0 } }, expect: { changes: [] } }
    - { name: a full one is not, omitted: reset, config: {}, live: { value: { size: 1 } }, expect: { changes: [value] } }

# The wait itself is no pure function. This shows that each runtime reads the key, and that it alters no request.
- about: sleep
  resource: { settle_seconds: 5 }
  cases:
    - { name: a create is one request, config: {}, expect: { requests: [{ verb: POST, url: widgets, body: {} }] } }

- about: operations with a status
  resource:
    base_url: projects/{{project}}/global/widgets
    async: { operation: { base_url: 'projects/{{project}}/global/operations/{{op_id}}', style: status } }
  cases:
    - { name: running, operation: { name: op1, status: RUNNING }, expect: { progress: pending } }
    - { name: done, operation: { name: op1, status: DONE }, expect: { progress: succeeded } }
    - name: failed
      operation: { name: op1, status: DONE, error: { errors: [{ code: QUOTA_EXCEEDED, message: No room }] } }
      expect: { progress: failed, detail: [op1, QUOTA_EXCEEDED, No room] }
