- closes:
    - constants:agent_identity_auth_provider
    - post_read:agent_identity_auth_provider
    - decoder:agent_identity_auth_provider
    - custom_diff:agentIdentityAuthProviderCustomizeDiff
  resource:
    gone_when: { field: deleted, values: [ 'true' ] }
  fields:
    authProviderTypeParams:
      replace_when: >-
        has(oldSelf.apiKey) && !has(self.apiKey) || has(oldSelf.twoLeggedOauth) && !has(self.twoLeggedOauth) || has(oldSelf.threeLeggedOauth) && !has(self.threeLeggedOauth)
  pins:
    templates/terraform/constants/agent_identity_auth_provider.go.tmpl: 73f02f28263f
    templates/terraform/post_read/agent_identity_auth_provider.go.tmpl: 3e7512d7f22d
    templates/terraform/decoders/agent_identity_auth_provider.go.tmpl: db498005846c
