- resources: [ Entitlement ]
  closes:
    - validation:validateEntitlementId
    - validation:validateDeletedPrincipals
    - custom_flatten:privileged_access_manager_entitlement_approval_workflow
    - constants:privileged_access_manager_entitlement
    - pre_update:privileged_access_manager_entitlement
  resource:
    rules:
      - name: no_deleted_principal
        assert: >-
          self.eligibleUsers.all(u, u.principals.all(p, !p.startsWith("deleted:"))) && self.approvalWorkflow.manualApprovals.steps.all(s, s.approvers.all(a, a.principals.all(p, !p.startsWith("deleted:"))))
        message: A deleted principal cannot be named. Remove it.
  fields:
    entitlementId:
      validation: { regex: '^[a-z][a-z0-9-]{3,62}$' }
    approvalWorkflow:
      immutable: null
      replace_when: has(self.manualApprovals.steps) != has(oldSelf.manualApprovals.steps)
  pins:
    templates/terraform/constants/privileged_access_manager_entitlement.go.tmpl: 534348ca978c
    templates/terraform/custom_flatten/privileged_access_manager_entitlement_approval_workflow.go.tmpl: 2b8d1bb721ca
    templates/terraform/pre_update/privileged_access_manager_entitlement.go.tmpl: b596279b4d44

- closes: [ custom_create:privileged_access_manager_settings, pre_update:privileged_access_manager_settings ]
  lacks:
    missing: The settings always exist, so a create is an update, which must send the etag of a read before it.
    next_step: Import the settings instead of creating them, and state `concurrency_token`.
  pins:
    templates/terraform/custom_create/privileged_access_manager_settings.go.tmpl: c7f613d0c420
    templates/terraform/pre_update/privileged_access_manager_settings.go.tmpl: f6a6c33a1106
