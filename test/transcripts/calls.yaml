- about: further calls
  resource:
    virtual_fields: [{ name: desired, type: String, default_value: RUNNING }]
    properties:
      - { name: colour, type: String }
      - { name: state, type: String, output: true }
    calls:
      - { before: [update], when: self.desired == "RUNNING" && self.state == "PAUSED", url: 'widgets/{{name}}:resume' }
      - { after: [create, update], when: self.desired == "PAUSED" && self.state != "PAUSED", url: 'widgets/{{name}}:pause' }
      - { before: [delete], when: self.state == "RUNNING", url: 'widgets/{{name}}:stop', body: '{"was": self.colour}' }
  replies:
    running: { body: { name: widgets/w, colour: red, state: RUNNING } }
    paused: { body: { name: widgets/w, colour: red, state: PAUSED } }
    paused-blue: { body: { name: widgets/w, colour: blue, state: PAUSED } }
    running-blue: { body: { name: widgets/w, colour: blue, state: RUNNING } }
  cases:
    - name: follow a create that needs them
      do: apply
      config: { colour: red, desired: PAUSED }
      talk:
        - { ansible: GET widgets/w -> missing, because: no-state }
        - POST widgets?id=w -> running
        - GET widgets/w -> running
        - POST widgets/w:pause -> paused
        - GET widgets/w -> paused
      outcome: { recorded: widgets/w, holds: { state: PAUSED } }

    - name: are the whole update when only an option changes
      do: apply
      given: &running { config: { colour: red }, live: running }
      config: { colour: red, desired: PAUSED }
      talk: [GET widgets/w -> running, 'POST widgets/w:pause -> paused', GET widgets/w -> paused]
      outcome: { recorded: widgets/w, holds: { state: PAUSED } }

    - name: can come before an update
      do: apply
      given: { config: { colour: red, desired: PAUSED }, live: paused }
      config: { colour: blue, desired: RUNNING }
      talk:
        - GET widgets/w -> paused
        - POST widgets/w:resume -> running
        - GET widgets/w -> running
        - PATCH widgets/w -> running-blue
        - GET widgets/w -> running-blue
      outcome: { recorded: widgets/w, holds: { colour: blue } }

    - name: do not undo what someone else did, unless an option asks
      do: apply
      given: *running
      config: { colour: blue }
      talk: [GET widgets/w -> paused, PATCH widgets/w -> paused-blue, GET widgets/w -> paused-blue]
      outcome: { recorded: widgets/w, holds: { state: PAUSED } }

    - name: come before a delete, with what the server holds
      do: destroy
      given: *running
      talk:
        - GET widgets/w -> running-blue
        - { ask: 'POST widgets/w:stop -> paused', body: { was: blue } }
        - DELETE widgets/w -> acknowledged

- about: a call after a read
  resource:
    properties:
      - { name: locked, type: Boolean }
      - { name: code, type: String, output: true }
    calls: [{ after: [read], when: self.locked, url: 'widgets/{{name}}/lock', reply: '{"code": reply.digits}' }]
  replies:
    open: { body: { name: widgets/w } }
    locked: { body: { name: widgets/w, locked: true } }
    lock: { body: { digits: '1234' } }
  cases:
    - name: adds its reply to the resource
      do: apply
      given: { config: { locked: false }, live: open }
      config: { locked: true }
      talk: [GET widgets/w -> open, PATCH widgets/w -> locked, GET widgets/w -> locked, GET widgets/w/lock -> lock]
      outcome: { recorded: widgets/w, holds: { code: '1234' } }

    - name: does not make the resource gone when it finds nothing
      do: refresh
      given: { config: { locked: false }, live: open }
      talk: [GET widgets/w -> locked, GET widgets/w/lock -> missing]
      outcome: { fails: '404', recorded: widgets/w }
