- about: a member
  resource: &widget
    iam_policy: { parent_resource_attribute: name }
    properties: [{ name: colour, type: String }]
  replies: &policies
    owned: { body: { etag: e1, bindings: [&owner { role: roles/owner, members: ['user:o@example.com'] }] } }
    granted: { body: { etag: e2, bindings: [*owner, &viewer { role: roles/viewer, members: ['user:a@example.com'] }] } }
    joined: { body: { etag: e3, bindings: [*owner, { role: roles/viewer, members: ['user:b@example.com'] }] } }
    both: { body: { etag: e4, bindings: [*owner, &viewers { role: roles/viewer, members: ['user:a@example.com', 'user:b@example.com'] }] } }
    blank: { body: { etag: ACAB } }
    only-viewer: { body: { etag: e5, bindings: [*viewer] } }
    audited: { body: { etag: e6, bindings: [*owner], auditConfigs: &audits [{ service: allServices, auditLogConfigs: [{ logType: DATA_READ }] }] } }
  kind: member
  do: apply
  config: &member { role: roles/viewer, member: 'user:a@example.com' }
  cases:
    - name: joins the others, under the etag
      talk:
        - &read GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> owned
        - &grant { ask: 'POST widgets/w:setIamPolicy -> granted', body: { policy: { etag: e1, version: 3, bindings: [*owner, *viewer] } } }
      outcome: &granted { recorded: 'widgets/w/roles/viewer/user:a@example.com' }

    - name: joins a policy that has no grants
      talk:
        - GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> blank
        - { ask: 'POST widgets/w:setIamPolicy -> only-viewer', body: { policy: { etag: ACAB, version: 3, bindings: [*viewer] } } }
      outcome: *granted

    - name: is not granted twice
      talk: [&read-granted 'GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> granted']
      outcome: *granted

    - name: waits for a real policy after $reply
      for_each: [no-body, no-content, acknowledged, error-inside, something-else, page, unavailable, dropped, minute-quota]
      talk: ['GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> $reply', wait 1, *read, *grant]
      outcome: *granted

    - name: writes nothing if none comes
      talk: ['GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> no-body, again after 1 2']
      outcome: { fails: the reply does not hold }

    - name: writes nothing after $reply
      for_each: [missing, forbidden]
      talk: ['GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> $reply']
      outcome: { fails: widgets/w }

    - name: is written again after $reply
      for_each: [throttled, unavailable, dropped, minute-quota, concurrent-quota, in-progress]
      talk: [*read, POST widgets/w:setIamPolicy -> $reply, wait 1, *grant]
      outcome: *granted

    - name: fails on $reply
      for_each: [invalid, forbidden]
      talk: [*read, POST widgets/w:setIamPolicy -> $reply]
      outcome: { fails: setIamPolicy }

    - name: keeps what another wrote first, after $reply
      for_each: [aborted, stale]
      talk:
        - [*read, POST widgets/w:setIamPolicy -> $reply, wait 1]
        - GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> joined
        - { ask: 'POST widgets/w:setIamPolicy -> both', body: { policy: { etag: e3, version: 3, bindings: [*owner, *viewers] } } }
      outcome: *granted

    - name: gives up after thirty conflicts
      talk: [{ repeat: [*read, POST widgets/w:setIamPolicy -> aborted], after: 1 2 4 8 16 30x24 }]
      outcome: { fails: The etag is stale }

    - name: finds its own grant after a lost reply
      talk: [*read, POST widgets/w:setIamPolicy -> dropped, wait 1, POST widgets/w:setIamPolicy -> aborted, wait 1, *read-granted]
      outcome: *granted

    - name: is checked by a read when the reply is $reply
      for_each: [no-body, acknowledged]
      talk: [*read, POST widgets/w:setIamPolicy -> $reply, *read-granted]
      outcome: *granted

    - name: fails if it then never shows
      talk: [&unconfirmed [*read, POST widgets/w:setIamPolicy -> no-body], *unconfirmed, *unconfirmed, *read]
      outcome: { fails: did not confirm the change }

    - name: is revoked alone
      given: &given { config: *member, live: granted }
      do: destroy
      talk:
        - *read-granted
        - { ask: 'POST widgets/w:setIamPolicy -> owned', body: { policy: { etag: e2, version: 3, bindings: [*owner] } } }

    - name: needs no revoking after $reply
      for_each: [owned, missing]
      given: *given
      do: destroy
      talk: ['GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> $reply']

    - name: goes with a resource that is deleted meanwhile
      given: *given
      do: destroy
      talk: [*read-granted, POST widgets/w:setIamPolicy -> missing, 'GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> missing']

    - name: is not taken for revoked when no policy comes, in a $step
      for_each: [{ step: destroy }, { step: refresh }]
      only: &stateful [terraform, pulumi]
      because: no-state
      given: *given
      do: $step
      talk: ['GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> no-body, again after 1 2']
      outcome: { fails: the reply does not hold, recorded: 'widgets/w/roles/viewer/user:a@example.com' }

    - name: is forgotten once someone has revoked it
      only: *stateful
      because: no-state
      given: *given
      do: refresh
      talk: [*read]

    - name: is imported
      only: *stateful
      because: no-state
      do: import
      id: widgets/w roles/viewer user:a@example.com
      talk: [*read-granted]
      outcome: *granted

    - name: is spared when this run has granted it again
      only: *stateful
      because: no-state
      given: *given
      steps:
        - { instance: second, talk: [*read-granted], outcome: *granted }
        - { do: destroy, talk: [*read-granted] }

- about: a binding and a policy
  resource: *widget
  replies: *policies
  do: apply
  cases:
    - name: a binding sets its role, and leaves the others
      only: *stateful
      because: no-plan
      kind: binding
      config: { role: roles/viewer, members: ['user:a@example.com'] }
      talk:
        # The plan reads first, to name the grants that would go.
        - &joined GET widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> joined
        - *joined
        - { ask: 'POST widgets/w:setIamPolicy -> granted', body: { policy: { etag: e3, version: 3, bindings: [*owner, *viewer] } } }
      outcome: { recorded: widgets/w/roles/viewer }

    - name: a policy names its audit settings in the mask
      only: *stateful
      because: no-policy-module
      kind: policy
      config:
        policyData: '{"bindings": [{"role": "roles/owner", "members": ["user:o@example.com"]}], "auditConfigs": [{"service": "allServices", "auditLogConfigs": [{"logType": "DATA_READ"}]}]}'
      talk:
        - [*read, *read]
        - ask: POST widgets/w:setIamPolicy -> audited
          body: { policy: { etag: e1, version: 3, bindings: [*owner], auditConfigs: *audits }, updateMask: 'bindings,etag,auditConfigs' }
      outcome: { recorded: widgets/w }

- about: a member, where the API wants an older version and a mask
  resource:
    iam_policy: { parent_resource_attribute: name, fetch_iam_policy_verb: POST, iam_policy_version: 1, update_mask: true }
    properties: [{ name: colour, type: String }]
  replies: *policies
  kind: member
  do: apply
  config: *member
  cases:
    - name: is granted in that version
      talk:
        - { ask: 'POST widgets/w:getIamPolicy -> owned', body: { options: { requestedPolicyVersion: 1 } } }
        - ask: POST widgets/w:setIamPolicy -> granted
          body: { updateMask: 'bindings,etag,version', policy: { etag: e1, version: 1, bindings: [*owner, *viewer] } }
      outcome: *granted

- about: a member, where a POST asks for conditions in its query
  resource:
    iam_policy: { parent_resource_attribute: name, fetch_iam_policy_verb: POST, version_in_query: true }
    properties: [{ name: colour, type: String }]
  replies: *policies
  kind: member
  do: apply
  config: *member
  cases:
    - name: is found there
      talk: [{ ask: 'POST widgets/w:getIamPolicy?options.requestedPolicyVersion=3 -> granted', body: {} }]
      outcome: *granted
