- about: a resource
  resource:
    gone_when: { field: state, values: [DELETED] }
    retry_on:
      - { status: 400, message: still BUSY }
      - { status: 400, reason: OTHER_OPERATION, until_timeout: true }
      - when: self.status in [400, 422] && has(self.body.pending) && int(self.body.pending) > 0
    properties: [{ name: colour, type: String }]
  replies:
    tombstone: { body: { name: widgets/w, colour: red, state: DELETED } }
    busy: { status: 400, body: { error: { message: It is Still busy. } } }
    incompatible: { status: 400, body: { error: { message: Wait for it., details: [{ reason: OTHER_OPERATION }] } } }
    pending: { status: 422, body: { message: Later., pending: 2 } }
    settled: { status: 422, body: { message: Never., pending: 0 } }
    garbled: { status: 422, body: { message: Who knows., pending: some } }
    come-back: { status: 429, headers: { retry-after: '90' }, body: {} }
    come-back-tomorrow: { status: 429, headers: { retry-after: '86400' }, body: {} }
    come-back-soon: { status: 429, headers: { retry-after: soon }, body: {} }
  given: { config: { colour: red }, live: red }
  do: refresh
  cases:
    - name: does not retry an error of which the expression is not true, such as $reply
      for_each: [{ reply: settled, text: Never }, { reply: garbled, text: 'retry_on: `self.status in' }]
      talk: [GET widgets/w -> $reply]
      outcome: { fails: $text, recorded: widgets/w }

    - name: shows what has changed
      talk: [GET widgets/w -> blue]
      outcome: &read { recorded: widgets/w, holds: { colour: blue } }

    - name: is gone after $reply
      for_each: [missing, tombstone]
      talk: [GET widgets/w -> $reply]

    - name: is read again after $reply
      for_each:
        [throttled, internal, bad-gateway, unavailable, dropped, minute-quota, concurrent-quota, not-ready, in-progress, busy, pending,
         come-back-soon, no-body, no-content, acknowledged, error-inside, page, cut-short, something-else]
      talk: [GET widgets/w -> $reply, wait 1, GET widgets/w -> blue]
      outcome: *read

    - name: stays as it was after $reply
      for_each: [invalid, forbidden, day-quota, gateway-timeout, redirect, missing-page, missing-text]
      talk: [GET widgets/w -> $reply]
      outcome: &kept { fails: widgets/w, recorded: widgets/w, holds: { colour: red } }

    - name: stays as it was after ten times $reply
      for_each: [throttled, unavailable, dropped, minute-quota, busy]
      talk: ['GET widgets/w -> $reply, again after 1 2 4 8 16 30x4']
      outcome: *kept

    - name: stays as it was after three times $reply
      for_each: [no-body, acknowledged, error-inside, page]
      talk: ['GET widgets/w -> $reply, again after 1 2']
      outcome: { fails: the reply does not hold what was asked for, recorded: widgets/w, holds: { colour: red } }

    - name: is read until the time limit after an error that says so
      talk: ['GET widgets/w -> incompatible, again after 1 2 4 8 16 30x8 29']
      outcome: { fails: [timed out after 300s, Wait for it], recorded: widgets/w }

    - name: is not given up at the first 503 of such a wait
      talk: ['GET widgets/w -> incompatible, again after 1 2 4 8 16 30x5', wait 30, GET widgets/w -> unavailable, wait 30, GET widgets/w -> blue]
      outcome: *read

    - name: is read with a new token after a 401
      talk: [GET widgets/w -> unauthorized, GET widgets/w -> blue]
      outcome: *read

    - name: is not read with a third
      talk: [GET widgets/w -> unauthorized, GET widgets/w -> unauthorized]
      outcome: *kept

    - name: is read when Retry-After says
      talk: [GET widgets/w -> come-back, wait 90, GET widgets/w -> blue]
      outcome: *read

    - name: is not read if that is past the time limit
      talk: [GET widgets/w -> come-back-tomorrow]
      outcome: { fails: past the time limit, recorded: widgets/w }

    - name: is tried three times where nothing listens
      closed: true
      talk: [wait 1 2]
      outcome: { fails: '127.0.0.1:1', recorded: widgets/w }

- about: an import
  resource:
    properties: [{ name: colour, type: String }]
  do: import
  id: widgets/w
  cases:
    - name: records what the server holds, and then has nothing to do
      only: &stateful [terraform, pulumi]
      because: no-state
      steps:
        - { talk: [GET widgets/w -> blue], outcome: *read }
        - { do: apply, config: { colour: blue }, talk: [], outcome: *read }

    - name: reads again after $reply
      for_each: [unavailable, minute-quota, no-body]
      only: *stateful
      because: no-state
      talk: [GET widgets/w -> $reply, wait 1, GET widgets/w -> blue]
      outcome: *read

    - { name: records nothing that is missing, only: *stateful, because: no-state, talk: [GET widgets/w -> missing] }

    - name: records nothing that it may not read
      only: *stateful
      because: no-state
      talk: [GET widgets/w -> forbidden]
      outcome: { fails: Not for you }

    - name: records nothing from a reply that holds nothing
      only: *stateful
      because: no-state
      talk: ['GET widgets/w -> no-body, again after 1 2']
      outcome: { fails: the reply does not hold }

- about: a list
  resource:
    properties: [{ name: colour, type: String }]
  replies:
    first-page: { body: { widgets: [{ name: widgets/a }], nextPageToken: 'a&b' } }
    last-page: { body: { widgets: [{ name: widgets/b }], unreachable: [] } }
    unreachable: { body: { widgets: [{ name: widgets/b }], unreachable: [europe-west1, asia-east1] } }
    missing-zones: { body: { missingZones: [europe-west1, asia-east1] } }
  do: list
  cases:
    - name: has every page
      talk: [GET widgets -> first-page, GET widgets?pageToken=a%26b -> last-page]
      outcome: { listed: [widgets/a, widgets/b] }

    - { name: may be empty, talk: [GET widgets -> acknowledged], outcome: { listed: [] } }

    - name: is not cut short by $reply
      for_each: [no-body, error-inside, unavailable]
      talk: [GET widgets -> first-page, GET widgets?pageToken=a%26b -> $reply, wait 1, GET widgets?pageToken=a%26b -> last-page]
      outcome: { listed: [widgets/a, widgets/b] }

    - name: fails if it has $reply
      for_each: [unreachable, missing-zones]
      talk: [GET widgets -> first-page, GET widgets?pageToken=a%26b -> $reply]
      outcome: { fails: 'the server cannot reach europe-west1, asia-east1' }

    - name: ends although the server repeats a token
      talk: [GET widgets -> first-page, GET widgets?pageToken=a%26b -> first-page]
      outcome: { fails: repeats a page token }
