- about: links to other resources
  resource:
    base_url: projects/{{project}}/zones/{{zone}}/widgets
    parameters: [{ name: zone, type: String }]
    properties:
      - { name: net, type: String, name_format: link, name_pattern: 'projects/{{project}}/regions/{{region}}/nets/{{net}}' }
      - name: target
        type: String
        name_format: link
        name_pattern: https://api.test/v1/projects/{{project}}/global/{{%target}}
  cases:
    - name: a short id lies in the region of the resource's zone
      config: { zone: r2-a, net: n, target: pools/t }
      expect:
        requests:
          - verb: POST
            url: &url projects/p/zones/r2-a/widgets
            body: { net: projects/p/regions/r2/nets/n, target: 'https://api.test/v1/projects/p/global/pools/t' }
    - name: a partial path gets what it lacks
      config: { zone: r2-a, net: regions/r3/nets/n, target: zones/z/pools/t }
      expect:
        requests:
          - verb: POST
            url: *url
            body: { net: projects/p/regions/r3/nets/n, target: 'https://api.test/v1/projects/p/zones/z/pools/t' }
    - name: a URL is cut, and a path gets a host, as the pattern has it
      config: { zone: r2-a, net: 'https://api.test/v1/projects/q/regions/r3/nets/n', target: projects/q/global/pools/t }
      expect:
        requests:
          - verb: POST
            url: *url
            body: { net: projects/q/regions/r3/nets/n, target: 'https://api.test/v1/projects/q/global/pools/t' }
    - name: what fits no part of the pattern is sent as it is
      config: { zone: r2-a, net: other/n, target: 'https://other.test/projects/q/t' }
      expect:
        requests: [{ verb: POST, url: *url, body: { net: other/n, target: 'https://other.test/projects/q/t' } }]
    - name: the short id is the link that the server gives back
      config: { zone: r2-a, net: n }
      live: { net: 'https://api.test/v1/projects/p/regions/r2/nets/n' }
      expect: { changes: [] }
    - name: but not one in another region
      config: { zone: r2-a, net: n }
      live: { net: projects/p/regions/r1/nets/n }
      expect: { changes: [net] }

- about: a link from a resource that lies in no region
  resource:
    base_url: projects/{{project}}/widgets
    properties:
      - { name: zone, type: String }
      - { name: net, type: String, name_pattern: 'regions/{{region}}/nets/{{net}}' }
      - { name: disk, type: String, name_pattern: 'zones/{{zone}}/disks/{{disk}}' }
  cases:
    - name: takes the provider's region, and its own field's zone
      config: { net: n, disk: d, zone: r2-a }
      expect:
        requests:
          - { verb: POST, url: projects/p/widgets, body: { zone: r2-a, net: regions/r1/nets/n, disk: zones/r2-a/disks/d } }
    - name: is refused where nothing tells the zone
      config: { disk: d }
      expect: { requests: { error: zone has no value } }

- about: two paths side by side in an id
  resource:
    base_url: '{{%shelf}}/widgets'
    self_link: '{{%shelf}}/widgets/{{name}}'
    id_format: '{{%shelf}}/{{name}}'
    parameters:
      - { name: shelf, type: String, required: true, validation: { regex: '^shelves/[^/]+$' } }
    properties:
      - { name: name, type: String, required: true, allow_slashes: true }
  cases:
    - name: are told apart by the first one's pattern
      omitted: reset
      importId: shelves/s/projects/7
      expect: { identity: { shelf: shelves/s, name: projects/7 } }

- about: IP addresses and ranges
  resource:
    properties:
      - { name: host, type: String, compare: ip_address }
      - { name: range, type: String, compare: ip_range }
  cases:
    - name: are the same in any spelling
      config: { host: '2001:DB8:0:0::1', range: '2001:db8:0::5/64' }
      live: { host: '2001:db8::1/96', range: '2001:db8::/64' }
      expect: { changes: [] }
    - name: an address is the range of only itself
      config: { range: 10.0.0.1 }
      live: { range: 10.0.0.1/32 }
      expect: { changes: [] }
    - name: differ in their lengths
      config: { host: 10.0.0.1/24, range: 10.0.0.0 }
      live: { host: 10.0.0.1/16, range: 10.0.0.0/8 }
      expect: { changes: [host, range] }
    - name: differ in their family
      config: { host: 0.0.0.1, range: 0.0.0.0/0 }
      live: { host: '::1', range: '::/0' }
      expect: { changes: [host, range] }
    - name: other text is compared as it is
      config: { host: '10.1', range: beef }
      live: { host: 10.0.0.1, range: BEEF }
      expect: { changes: [host, range] }

- about: an id in the query
  resource:
    self_link: projects/{{project}}/shelves/{{shelf}}/getWidget?name={{name}}
    id_format: projects/{{project}}/shelves/{{shelf}}/widgets/{{name}}
    parameters: [{ name: shelf, type: String, required: true }]
  cases:
    - name: lets the parent be written as a path
      config: { shelf: projects/q/shelves/s }
      expect: { identity: { project: q, shelf: s, name: w } }
