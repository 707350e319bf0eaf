- about: a credential of the product's own
  do: list
  replies:
    nothing: { body: {} }
    granted: { body: { access_token: granted } }
    refused: { status: 401, body: { message: Who are you? } }
    quoting: { status: 400, body: { message: 'No such key: s3cret/key, or s3cret%2Fkey' } }
    moved: { status: 307, headers: { location: /v1/elsewhere }, body: {} }
  cases:
    - name: an API key goes in its header, and no other credential is sent
      auth: { type: api_key, header: X-API-Key }
      credential: { api_key: "s3cret\r\n" }
      talk: [{ ask: GET widgets -> nothing, headers: { x-api-key: s3cret, authorization: null } }]
    - name: an API key follows its prefix
      auth: { type: api_key, header: Authorization, prefix: 'token ' }
      credential: { api_key: s3cret }
      talk: [{ ask: GET widgets -> nothing, headers: { authorization: token s3cret } }]
    - name: an API key in the query is escaped, and is in no message
      auth: { type: api_key, query: key }
      credential: { api_key: s3cret/key }
      talk: [GET widgets?key=s3cret%2Fkey -> quoting]
      outcome: { fails: No such key, hides: s3cret }
    - name: a bearer token
      auth: { type: bearer }
      credential: { token: s3cret }
      talk: [{ ask: GET widgets -> nothing, headers: { authorization: Bearer s3cret } }]
    - name: a password is UTF-8, and keeps its spaces and colons
      auth: { type: basic }
      credential: { username: ada, password: 'pä:ss ' }
      talk: [{ ask: GET widgets -> nothing, headers: { authorization: Basic YWRhOnDDpDpzcyA= } }]
    - name: none is sent if none is declared, and a refusal says so
      auth: { type: none }
      talk: [{ ask: GET widgets -> refused, headers: { authorization: null } }]
      outcome: { fails: No credential was sent }
    - name: a refused password is not tried again
      auth: { type: basic }
      credential: { username: ada, password: s3cret }
      talk: [GET widgets -> refused]
      outcome: { fails: [Who are you?, api_username (or SHOP_USERNAME) and api_password (or SHOP_PASSWORD)] }
    - name: a redirect is not followed
      auth: { type: bearer }
      credential: { token: s3cret }
      talk: [GET widgets -> moved]
      outcome: { fails: '307' }
    - name: a missing one is named
      auth: { type: basic }
      credential: { username: ada }
      talk: []
      outcome: { fails: 'set api_password, or the variable SHOP_PASSWORD' }
    - name: a malformed one is not quoted
      auth: { type: bearer }
      credential: { token: "s3cret\nmore" }
      talk: []
      outcome: { fails: must be one line, hides: s3cret }
    - name: a file of authorities that is not there is named
      auth: { type: bearer }
      credential: { token: s3cret, ca_file: no-such.pem }
      talk: []
      outcome: { fails: (or SHOP_CA_FILE) cannot be used }
    - name: a file without a certificate is refused
      auth: { type: bearer }
      credential: { token: s3cret, ca_file: loopback.key }
      talk: []
      outcome: { fails: holds no PEM certificate }
    - name: a server with a private authority gets nothing
      tls: true
      auth: { type: bearer }
      credential: { token: s3cret }
      talk: []
      outcome: { fails: certificate }
    - name: until the user trusts that authority, for tokens too
      tls: true
      auth: { type: oauth2, token_url: token }
      credential: { client_id: a, client_secret: s3cret, ca_file: loopback.crt }
      talk: [POST token -> granted, GET widgets -> nothing]
    - name: nor does its token service get the secret before that
      tls: true
      auth: { type: oauth2, token_url: token }
      credential: { client_id: a, client_secret: s3cret }
      talk: []
      outcome: { fails: certificate }

- about: the client credentials grant
  do: list
  auth: { type: oauth2, token_url: token }
  scopes: [read, 'write:all']
  credential: { client_id: my app, client_secret: s3cret+ }
  replies:
    first: { body: { access_token: first-token, expires_in: 100 } }
    second: { body: { access_token: second-token } }
    more: { body: { nextPageToken: n } }
    nothing: { body: {} }
    refused: { status: 401, body: {} }
    throttled: { status: 429, headers: { retry-after: '80' }, body: {} }
    bad-client: { status: 401, body: { error: invalid_client, error_description: s3cret+ is wrong } }
    busy: { status: 503, body: {} }
    moved: { status: 307, headers: { location: /v1/elsewhere }, body: {} }
  cases:
    - name: one token serves every request
      talk:
        - ask: POST token -> first
          headers: { authorization: Basic bXklMjBhcHA6czNjcmV0JTJC }
          body: grant_type=client_credentials&scope=read%20write%3Aall
        - { ask: GET widgets -> more, headers: { authorization: Bearer first-token } }
        - { ask: GET widgets?pageToken=n -> nothing, headers: { authorization: Bearer first-token } }
    - name: a token is renewed before it expires
      talk:
        - POST token -> first
        - GET widgets -> throttled
        - wait 80
        - POST token -> second
        - { ask: GET widgets -> nothing, headers: { authorization: Bearer second-token } }
    - name: a refused token is renewed once
      talk:
        - POST token -> first
        - GET widgets -> refused
        - POST token -> second
        - { ask: GET widgets -> refused, headers: { authorization: Bearer second-token } }
      outcome: { fails: api_client_secret (or SHOP_CLIENT_SECRET) }
    - name: a server that refuses the header gets the secret in the form
      talk:
        - POST token -> bad-client
        - ask: POST token -> first
          headers: { authorization: null }
          body: grant_type=client_credentials&scope=read%20write%3Aall&client_id=my%20app&client_secret=s3cret%2B
        - GET widgets -> nothing
    - name: a refusal gives the reason without the secret
      talk: [POST token -> bad-client, POST token -> bad-client]
      outcome: { fails: [cannot get an access token, is wrong], hides: s3cret }
    - name: a busy token service is asked again
      talk: [POST token -> busy, wait 1, POST token -> first, GET widgets -> nothing]
    - name: a redirect does not get the secret
      talk: [POST token -> moved]
      outcome: { fails: '307' }

- about: a definition that names no credential, on a host that is not Google's
  do: list
  foreignHost: true
  replies:
    refused: { status: 401, body: {} }
  cases:
    - name: is not sent the user's Google token
      talk: [{ ask: GET widgets -> refused, headers: { authorization: null } }]
      outcome: { fails: No credential was sent }

- about: a long token in a plain error
  resource: { conventions: rest }
  replies:
    quoting:
      status: 400
      text: &token s3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3crets3cret
  cases:
    - name: is not cut short before it is hidden
      do: list
      auth: { type: bearer }
      credential: { token: *token }
      talk: [GET widgets -> quoting]
      outcome: { fails: '400', hides: s3cret }
