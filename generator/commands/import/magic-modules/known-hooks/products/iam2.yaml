- resources: [DenyPolicy]
  does: The parent is written with its slashes already escaped.
  resource:
    base_url: policies/{{%parent}}/denypolicies
    create_url: policies/{{%parent}}/denypolicies?policyId={{name}}

- resources: [AccessBoundaryPolicy]
  does: The parent is written with its slashes already escaped.
  resource:
    base_url: policies/{{%parent}}/accessboundarypolicies
    create_url: policies/{{%parent}}/accessboundarypolicies?policyId={{name}}
