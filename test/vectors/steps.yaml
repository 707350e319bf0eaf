- about: the calls of hooks
  resource:
    requests:
      all: { headers: { X-Shop: '"main"' } }
  cases:
    - name: variables are escaped, and the resource's headers go along
      config: { name: 'a b?' }
      call: { method: POST, path: 'widgets/{{name}}:start' }
      expect:
        stepRequest: { verb: POST, url: 'widgets/a%20b%3F:start', headers: { x-shop: main }, body: {} }
    - name: a query may hold what a path may not
      config: {}
      call: { method: GET, path: 'widgets?under=a//../b' }
      expect:
        stepRequest: { verb: GET, url: 'widgets?under=a//../b', headers: { x-shop: main } }
    - name: a body is sent as it is
      config: {}
      call: { method: PATCH, path: 'widgets/{{name}}', body: { size: 0 } }
      expect:
        stepRequest: { verb: PATCH, url: widgets/w, headers: { x-shop: main }, body: { size: 0 } }
    - name: an unknown method
      config: {}
      call: { method: get, path: widgets }
      expect: { stepRequest: { error: is none of } }
    - name: a body that is no object
      config: {}
      call: { method: POST, path: widgets, body: [1] }
      expect: { stepRequest: { error: must be an object } }
    - name: waiting needs operations
      config: {}
      call: { method: POST, path: widgets, wait: true }
      expect: { stepRequest: { error: has no operations } }
    - name: an unknown variable
      config: {}
      call: { method: DELETE, path: 'widgets/{{nam}}' }
      expect: { stepRequest: { error: nam has no value } }
    - name: 'the path "../other"'
      config: {}
      call: { method: DELETE, path: '../other' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets/../../x"'
      config: {}
      call: { method: DELETE, path: 'widgets/../../x' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets/%2E%2e/x"'
      config: {}
      call: { method: DELETE, path: 'widgets/%2E%2e/x' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets/."'
      config: {}
      call: { method: DELETE, path: 'widgets/.' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "/widgets"'
      config: {}
      call: { method: DELETE, path: '/widgets' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "//host.invalid/x"'
      config: {}
      call: { method: DELETE, path: '//host.invalid/x' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "ftp://host.invalid/x"'
      config: {}
      call: { method: DELETE, path: 'ftp://host.invalid/x' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets//x"'
      config: {}
      call: { method: DELETE, path: 'widgets//x' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets/"'
      config: {}
      call: { method: DELETE, path: 'widgets/' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets/:stop"'
      config: {}
      call: { method: DELETE, path: 'widgets/:stop' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets/?a=b"'
      config: {}
      call: { method: DELETE, path: 'widgets/?a=b' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets\..\x"'
      config: {}
      call: { method: DELETE, path: 'widgets\..\x' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "widgets#x"'
      config: {}
      call: { method: DELETE, path: 'widgets#x' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "wid gets"'
      config: {}
      call: { method: DELETE, path: 'wid gets' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path ""'
      config: {}
      call: { method: DELETE, path: '' }
      expect: { stepRequest: { error: is not a plain path } }
    - name: 'the path "https://shop.googleapis.com/v1/../v2/x"'
      config: {}
      call: { method: DELETE, path: 'https://shop.googleapis.com/v1/../v2/x' }
      expect: { stepRequest: { error: is not a plain path } }
