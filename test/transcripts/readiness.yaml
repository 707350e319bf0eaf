- about: a rollout
  resource:
    ready:
      condition: terminal
      status_field: state
      ready_values: [OK]
      failed_values: [BAD]
      generation: generation
      observed_generation: observed
      reconciling: reconciling
      ever_ready: lastReady
    properties: [{ name: colour, type: String }]
  replies:
    starting: { body: { name: widgets/w, colour: red, generation: 1, reconciling: true } }
    undecided: { body: { name: widgets/w, colour: red, generation: 1, observed: 1, terminal: { state: WAIT, message: Pulling. } } }
    serving: { body: { name: widgets/w, colour: red, generation: 1, observed: 1, terminal: { state: OK }, lastReady: r1 } }
    stillborn: { body: { name: widgets/w, colour: red, generation: 1, terminal: { state: BAD, message: No such image. } } }
    rolling: { body: { name: widgets/w, colour: blue, generation: 2, observed: 1, reconciling: true, terminal: { state: OK }, lastReady: r1 } }
    retrying: { body: { name: widgets/w, colour: blue, generation: 3, observed: 1, reconciling: true, terminal: { state: BAD }, lastReady: r1 } }
    stuck: { body: { name: widgets/w, colour: blue, generation: 2, observed: 1, terminal: { state: BAD, message: It crashed. }, lastReady: r1 } }
    rolled: { body: { name: widgets/w, colour: blue, generation: 3, observed: 3, terminal: { state: OK }, lastReady: r3 } }
  do: apply
  config: { colour: red }
  cases:
    - name: is awaited after a create
      talk:
        - &created [{ ansible: GET widgets/w -> missing, because: no-state }, POST widgets?id=w -> starting]
        - [GET widgets/w -> starting, wait 0.5, GET widgets/w -> undecided, wait 0.75, GET widgets/w -> serving]
      outcome: { recorded: widgets/w }

    - name: that fails in a create is reported and recorded
      talk: [*created, GET widgets/w -> stillborn, { stateful: GET widgets/w -> stillborn, because: no-state }]
      outcome: { fails: 'did not become ready: BAD: No such image', recorded: widgets/w }

    - name: that outlasts the time limit names $text
      for_each:
        - { reply: undecided, text: 'terminal.state to be OK (it is WAIT: Pulling.)' }
        - { reply: starting, text: observed to reach 1 }
      limit: 1
      talk: [*created, 'GET widgets/w -> $reply, again after 0.5 0.5', { stateful: GET widgets/w -> $reply, because: no-state }]
      outcome: { fails: timed out after 1s while waiting for $text, recorded: widgets/w }

    - name: is not mistaken for the one before
      given: &serving { config: { colour: red }, live: serving }
      config: { colour: blue }
      talk:
        - [GET widgets/w -> serving, PATCH widgets/w -> rolling]
        - [GET widgets/w -> serving, wait 0.5, GET widgets/w -> rolling, wait 0.75, GET widgets/w -> rolled]
      outcome: &rolled { recorded: widgets/w, holds: { colour: blue } }

    - name: is awaited although the reply to its write was lost
      given: *serving
      config: { colour: blue }
      talk:
        - [GET widgets/w -> serving, PATCH widgets/w -> dropped, wait 1, PATCH widgets/w -> aborted, wait 1]
        - [GET widgets/w -> rolling, wait 0.5, GET widgets/w -> rolled]
      outcome: *rolled

    - name: that fails while the observed generation lags is reported, and tried again by the next run
      given: *serving
      config: { colour: blue }
      steps:
        - talk: [GET widgets/w -> serving, PATCH widgets/w -> rolling, GET widgets/w -> stuck, { stateful: GET widgets/w -> stuck, because: no-state }]
          outcome: { fails: It crashed, recorded: widgets/w }
        - talk:
            - GET widgets/w -> stuck
            - { ask: PATCH widgets/w -> retrying, body: { colour: blue } }
            - [GET widgets/w -> retrying, wait 0.5, GET widgets/w -> rolled]
          outcome: *rolled

- about: a toggle, and a state that an update mends
  resource:
    update_mask: true
    failed_when: { field: state, values: [UPDATE_FAILED] }
    properties:
      - { name: colour, type: String }
      - { name: state, type: String, output: true }
      - name: paused
        type: Boolean
        default_from_api: true
        toggle: { field: state, true_when: [PAUSED], true_url: 'widgets/{{name}}:pause', false_url: 'widgets/{{name}}:resume' }
  replies:
    enabled: { body: { name: widgets/w, colour: red, state: ENABLED } }
    paused: { body: { name: widgets/w, colour: red, state: PAUSED } }
    blue-enabled: { body: { name: widgets/w, colour: blue, state: ENABLED } }
    blue-paused: { body: { name: widgets/w, colour: blue, state: PAUSED } }
    broken: { body: { name: widgets/w, colour: red, state: UPDATE_FAILED } }
    blue-broken: { body: { name: widgets/w, colour: blue, state: UPDATE_FAILED } }
  do: apply
  config: { colour: red, paused: true }
  cases:
    - name: is set after the create
      talk:
        - &made [&look { ansible: GET widgets/w -> missing, because: no-state }, POST widgets?id=w -> enabled, GET widgets/w -> enabled]
        - &pause [POST widgets/w:pause -> paused, GET widgets/w -> paused]
      outcome: &paused { recorded: widgets/w, holds: { paused: true } }

    - name: is sent again after $reply
      for_each: [throttled, unavailable, dropped, minute-quota, in-progress]
      talk: [*made, POST widgets/w:pause -> $reply, wait 1, *pause]
      outcome: *paused

    - name: is read after a refusal that may be the echo of a lost reply
      talk: [*made, &echo [POST widgets/w:pause -> dropped, wait 1, POST widgets/w:pause -> invalid, wait 1], GET widgets/w -> paused]
      outcome: *paused

    - name: is sent again if that was no echo
      talk: [*made, *echo, GET widgets/w -> enabled, *pause]
      outcome: *paused

    - name: that is refused leaves the resource recorded
      talk: [*made, POST widgets/w:pause -> forbidden, { stateful: GET widgets/w -> enabled, because: no-state }]
      outcome: { fails: Not for you, recorded: widgets/w, holds: { paused: false } }

    - name: is checked by a read when the reply has no body
      talk: [*made, POST widgets/w:pause -> no-body, GET widgets/w -> enabled, wait 1, GET widgets/w -> paused, GET widgets/w -> paused]
      outcome: *paused

    - name: that is set already shows that a lost create did not make the resource
      talk: [*look, POST widgets?id=w -> dropped, wait 1, POST widgets?id=w -> taken, GET widgets/w -> paused]
      outcome: { fails: already exists and differs }

    - name: follows the general update
      given: &enabled { config: { colour: red }, live: enabled }
      config: { colour: blue, paused: true }
      talk:
        - [GET widgets/w -> enabled, 'PATCH widgets/w?updateMask=colour -> blue-enabled', GET widgets/w -> blue-enabled]
        - [POST widgets/w:pause -> blue-paused, GET widgets/w -> blue-paused]
      outcome: *paused

    - name: is cleared
      given: { config: { colour: red, paused: true }, live: paused }
      config: { colour: red, paused: false }
      talk: [GET widgets/w -> paused, POST widgets/w:resume -> enabled, GET widgets/w -> enabled]
      outcome: { recorded: widgets/w, holds: { paused: false } }

    - name: an update that leaves it failed is an error
      given: *enabled
      config: { colour: blue }
      talk:
        - [GET widgets/w -> enabled, 'PATCH widgets/w?updateMask=colour -> blue-broken', GET widgets/w -> blue-broken]
        - { stateful: GET widgets/w -> blue-broken, because: no-state }
      outcome: { fails: state is UPDATE_FAILED, recorded: widgets/w }

    - name: one that is found failed is written again, whoever caused it
      given: *enabled
      config: { colour: red }
      steps:
        - { do: refresh, talk: [GET widgets/w -> broken], outcome: { recorded: widgets/w } }
        - talk: &mend [GET widgets/w -> broken, 'PATCH widgets/w?updateMask=colour -> enabled', GET widgets/w -> enabled]
          outcome: { recorded: widgets/w, holds: { state: ENABLED } }

    - name: it is mended before a toggle is set
      given: *enabled
      talk: [*mend, *pause]
      outcome: *paused
