# The API refuses concurrent changes within an access policy, and most ids hold that policy only inside a path.
- closes_any: [ mutex:~eda3cb, mutex:~baba61, mutex:~80b2ba ]
  resource: &one-at-a-time { mutex: accessPolicies }
  differs: Resources of all access policies take turns, and not only those of one.

- resources: [ AccessLevels, ServicePerimeters ]
  resource: *one-at-a-time

- closes: [ encoder:access_level_never_send_parent, custom_import:set_access_policy_parent_from_self_link ]
  fields:
    parent: { ignore_read: null }
  resource:
    requests:
      create: { body: 'body.without(["parent"])' }
      read: { reply: 'reply.merge({"parent": "accessPolicies/" + self.name.split("/")[1]})' }
  pins:
    templates/terraform/encoders/access_level_never_send_parent.go.tmpl: 3a239382acf0
    templates/terraform/custom_import/set_access_policy_parent_from_self_link.go.tmpl: 981b7b7183b4

- resources: [ AuthorizedOrgsDesc ]
  closes: [ pre_update:update_mask ]
  resource: { update_mask: true }
  pins:
    templates/terraform/update_mask.go.tmpl: b0f0b1f2e861

- closes: [ custom_delete:replace_all_access_levels_empty_list, custom_import:set_access_policy_parent_from_access_policy ]
  resource:
    delete_url: '{{%parent}}/accessLevels:replaceAll'
    delete_verb: POST
    requests:
      delete: { body: '{"accessLevels": []}' }
  pins:
    templates/terraform/custom_delete/replace_all_access_levels_empty_list.go.tmpl: 2f739ae85180
    templates/terraform/custom_import/set_access_policy_parent_from_access_policy.go.tmpl: 29c109b54c6b

- closes:
    - custom_delete:replace_all_service_perimeters_empty_list
    - custom_import:set_access_policy_parent_from_access_policy
    - custom_flatten:accesscontextmanager_serviceperimeters_custom_flatten
  fields:
    servicePerimeters: { list_key: name }
    parent: { send_unchanged: true }
  resource:
    delete_url: '{{%parent}}/servicePerimeters:replaceAll'
    delete_verb: POST
    requests:
      delete: { body: '{"servicePerimeters": []}' }
  pins:
    templates/terraform/custom_delete/replace_all_service_perimeters_empty_list.go.tmpl: 0d93176ed48b
    templates/terraform/custom_import/set_access_policy_parent_from_access_policy.go.tmpl: 29c109b54c6b
    templates/terraform/custom_flatten/accesscontextmanager_serviceperimeters_custom_flatten.go.tmpl: f62cb8ee137c

- closes: [ diff_suppress_func:AccessContextManagerServicePerimeterIdentityTypeDiffSuppressFunc, constants:access_context_manager ]
  field: { reads_back_as: { IDENTITY_TYPE_UNSPECIFIED: [ '' ] } }
  pins:
    templates/terraform/constants/access_context_manager.go.tmpl: c76c3a2a8c12

- closes: [ encoder:access_context_manager_access_level_condition ]
  resource:
    identity: [ ipSubnetworks, requiredAccessLevels, members, negate, devicePolicy, regions, vpcNetworkSources ]
    requests:
      read: { reply: 'reply.merge({"accessPolicyId": "accessPolicies/" + self.accessLevel.split("/")[1]})' }
  differs: Conditions that differ only in their VPC sources are told apart.
  pins:
    templates/terraform/encoders/access_context_manager_access_level_condition.go.tmpl: e4f6db067333

# Projects in a perimeter

- closes: [ encoder:access_context_manager_egress_policy, custom_import:access_context_manager_service_perimeter_egress_policy ]
  fields:
    egressPolicyName: &perimeter { validation: { regex: '^accessPolicies/[^/]+/servicePerimeters/[^/]+$' } }
    resource: &path { allow_slashes: true }
  resource:
    requests:
      read: { reply: 'reply.merge({"accessPolicyId": "accessPolicies/" + self.egressPolicyName.split("/")[1]})' }
  pins:
    templates/terraform/encoders/access_context_manager_egress_policy.go.tmpl: a420ead134c0
    templates/terraform/custom_import/access_context_manager_service_perimeter_egress_policy.go.tmpl: ce0474cdcee9

- closes: [ encoder:access_context_manager_ingress_policy, custom_import:access_context_manager_service_perimeter_ingress_policy ]
  fields: { ingressPolicyName: *perimeter, resource: *path }
  resource:
    requests:
      read: { reply: 'reply.merge({"accessPolicyId": "accessPolicies/" + self.ingressPolicyName.split("/")[1]})' }
  pins:
    templates/terraform/encoders/access_context_manager_ingress_policy.go.tmpl: 4eaa887c906f
    templates/terraform/custom_import/access_context_manager_service_perimeter_ingress_policy.go.tmpl: ce0474cdcee9

- closes:
    - encoder:access_context_manager_service_perimeter_resource
    - pre_create:access_context_manager_service_perimeter_resource
    - post_read:access_context_manager_service_perimeter_resource
    - pre_delete:access_context_manager_service_perimeter_resource
    - custom_import:access_context_manager_service_perimeter_resource
  fields: &member { perimeterName: *perimeter, resource: *path }
  resource:
    concurrency_token: etag
    create_url: &resources '{{%perimeterName}}?updateMask=status.resources,etag'
    delete_url: *resources
    requests: &policy-of-member
      read: { reply: 'reply.merge({"accessPolicyId": "accessPolicies/" + self.perimeterName.split("/")[1]})' }
  pins:
    templates/terraform/encoders/access_context_manager_service_perimeter_resource.go.tmpl: df5d49f1b918
    templates/terraform/pre_create/access_context_manager_service_perimeter_resource.go.tmpl: 26a0aadab97c
    templates/terraform/post_read/access_context_manager_service_perimeter_resource.go.tmpl: 9f6ba9a9d280
    templates/terraform/pre_delete/access_context_manager_service_perimeter_resource.go.tmpl: 26a0aadab97c
    templates/terraform/custom_import/access_context_manager_service_perimeter_resource.go.tmpl: c94ce72742c2

- closes:
    - encoder:access_context_manager_service_perimeter_dry_run_resource
    - pre_create:access_context_manager_service_perimeter_dry_run_resource
    - post_read:access_context_manager_service_perimeter_dry_run_resource
    - pre_update:access_context_manager_service_perimeter_dry_run_resource
    - pre_delete:access_context_manager_service_perimeter_dry_run_resource
    - custom_import:access_context_manager_service_perimeter_resource
  fields: *member
  resource:
    concurrency_token: etag
    body_constants: &dry-run { use_explicit_dry_run_spec: true }
    create_url: &dry-run-resources '{{%perimeterName}}?updateMask=spec.resources,etag'
    delete_url: *dry-run-resources
    requests: *policy-of-member
  pins:
    templates/terraform/encoders/access_context_manager_service_perimeter_dry_run_resource.go.tmpl: df5d49f1b918
    templates/terraform/pre_create/access_context_manager_service_perimeter_dry_run_resource.go.tmpl: 6ded92dd3776
    templates/terraform/post_read/access_context_manager_service_perimeter_dry_run_resource.go.tmpl: 9f6ba9a9d280
    templates/terraform/custom_import/access_context_manager_service_perimeter_resource.go.tmpl: c94ce72742c2

# Rules in a perimeter, which only their content identifies

- closes_any:
    - custom_flatten:accesscontextmanager_egress_policy_from_identities_custom_flatten
    - custom_flatten:accesscontextmanager_ingress_policy_from_identities_custom_flatten
    - diff_suppress_func:AccessContextManagerServicePerimeterEgressPolicyEgressFromIdentitiesDiffSuppressFunc
    - diff_suppress_func:AccessContextManagerServicePerimeterIngressPolicyIngressFromIdentitiesDiffSuppressFunc
    - diff_suppress_func:AccessContextManagerServicePerimeterDryRunEgressPolicyEgressFromIdentitiesDiffSuppressFunc
    - diff_suppress_func:AccessContextManagerServicePerimeterDryRunIngressPolicyIngressFromIdentitiesDiffSuppressFunc
  field:
    same_when: >-
      self.map(m, m.matches("principal(Set|Hierarchy)?:") ? m : m.lowerAscii()).sort() == oldSelf.map(m, m.matches("principal(Set|Hierarchy)?:") ? m : m.lowerAscii()).sort()
  pins:
    templates/terraform/custom_flatten/accesscontextmanager_egress_policy_from_identities_custom_flatten.go.tmpl: 9114f8a25305
    templates/terraform/custom_flatten/accesscontextmanager_ingress_policy_from_identities_custom_flatten.go.tmpl: b15b16d069bb

- closes_any:
    - custom_flatten:accesscontextmanager_egress_policy_resources_custom_flatten
    - custom_flatten:accesscontextmanager_ingress_policy_resources_custom_flatten
    - diff_suppress_func:AccessContextManagerServicePerimeterEgressPolicyEgressToResourcesDiffSuppressFunc
    - diff_suppress_func:AccessContextManagerServicePerimeterIngressPolicyIngressToResourcesDiffSuppressFunc
    - diff_suppress_func:AccessContextManagerServicePerimeterDryRunEgressPolicyEgressToResourcesDiffSuppressFunc
    - diff_suppress_func:AccessContextManagerServicePerimeterDryRunIngressPolicyIngressToResourcesDiffSuppressFunc
  field: { same_when: self.sort() == oldSelf.sort() }
  pins:
    templates/terraform/custom_flatten/accesscontextmanager_egress_policy_resources_custom_flatten.go.tmpl: 5cb892b10509
    templates/terraform/custom_flatten/accesscontextmanager_ingress_policy_resources_custom_flatten.go.tmpl: 4ce177b3584a

- closes:
    - encoder:access_context_manager_service_perimeter_egress_policy
    - pre_create:access_context_manager_service_perimeter_egress_policy
    - post_read:access_context_manager_service_perimeter_resource
    - pre_delete:access_context_manager_service_perimeter_egress_policy
    - custom_import:access_context_manager_service_perimeter_egress_policy
  resource:
    concurrency_token: etag
    create_url: &egress '{{%perimeter}}?updateMask=status.egressPolicies,etag'
    delete_url: *egress
    requests: &policy-of-rule
      read: { reply: 'reply.merge({"accessPolicyId": "accessPolicies/" + self.perimeter.split("/")[1]})' }
  differs: &guarded An update sends the perimeter's etag too, so that it cannot undo another's change.
  pins:
    templates/terraform/encoders/access_context_manager_service_perimeter_egress_policy.go.tmpl: 8c525f67b730
    templates/terraform/pre_create/access_context_manager_service_perimeter_egress_policy.go.tmpl: e44299deb737
    templates/terraform/post_read/access_context_manager_service_perimeter_resource.go.tmpl: 9f6ba9a9d280
    templates/terraform/pre_delete/access_context_manager_service_perimeter_egress_policy.go.tmpl: e44299deb737
    templates/terraform/custom_import/access_context_manager_service_perimeter_egress_policy.go.tmpl: ce0474cdcee9

- closes:
    - encoder:access_context_manager_service_perimeter_ingress_policy
    - pre_create:access_context_manager_service_perimeter_ingress_policy
    - post_read:access_context_manager_service_perimeter_resource
    - pre_delete:access_context_manager_service_perimeter_ingress_policy
    - custom_import:access_context_manager_service_perimeter_ingress_policy
  resource:
    concurrency_token: etag
    create_url: &ingress '{{%perimeter}}?updateMask=status.ingressPolicies,etag'
    delete_url: *ingress
    requests: *policy-of-rule
  differs: *guarded
  pins:
    templates/terraform/encoders/access_context_manager_service_perimeter_ingress_policy.go.tmpl: 8c525f67b730
    templates/terraform/pre_create/access_context_manager_service_perimeter_ingress_policy.go.tmpl: 79738382b55a
    templates/terraform/post_read/access_context_manager_service_perimeter_resource.go.tmpl: 9f6ba9a9d280
    templates/terraform/pre_delete/access_context_manager_service_perimeter_ingress_policy.go.tmpl: 79738382b55a
    templates/terraform/custom_import/access_context_manager_service_perimeter_ingress_policy.go.tmpl: ce0474cdcee9

- closes:
    - encoder:access_context_manager_service_perimeter_dry_run_egress_policy
    - pre_create:access_context_manager_service_perimeter_dry_run_egress_policy
    - post_read:access_context_manager_service_perimeter_resource
    - pre_update:access_context_manager_service_perimeter_dry_run_egress_policy
    - pre_delete:access_context_manager_service_perimeter_dry_run_egress_policy
    - custom_import:access_context_manager_service_perimeter_ingress_policy
  resource:
    concurrency_token: etag
    body_constants: *dry-run
    create_url: &dry-run-egress '{{%perimeter}}?updateMask=spec.egressPolicies,etag'
    update_url: *dry-run-egress
    delete_url: *dry-run-egress
    requests: *policy-of-rule
  pins:
    templates/terraform/encoders/access_context_manager_service_perimeter_dry_run_egress_policy.go.tmpl: 8c525f67b730
    templates/terraform/pre_create/access_context_manager_service_perimeter_dry_run_egress_policy.go.tmpl: b6ec5216fa6f
    templates/terraform/post_read/access_context_manager_service_perimeter_resource.go.tmpl: 9f6ba9a9d280
    templates/terraform/pre_delete/access_context_manager_service_perimeter_dry_run_egress_policy.go.tmpl: b6ec5216fa6f
    templates/terraform/custom_import/access_context_manager_service_perimeter_ingress_policy.go.tmpl: ce0474cdcee9

- closes:
    - encoder:access_context_manager_service_perimeter_dry_run_ingress_policy
    - pre_create:access_context_manager_service_perimeter_dry_run_ingress_policy
    - post_read:access_context_manager_service_perimeter_resource
    - pre_update:access_context_manager_service_perimeter_dry_run_ingress_policy
    - pre_delete:access_context_manager_service_perimeter_dry_run_ingress_policy
    - custom_import:access_context_manager_service_perimeter_ingress_policy
  resource:
    concurrency_token: etag
    body_constants: *dry-run
    create_url: &dry-run-ingress '{{%perimeter}}?updateMask=spec.ingressPolicies,etag'
    update_url: *dry-run-ingress
    delete_url: *dry-run-ingress
    requests: *policy-of-rule
  pins:
    templates/terraform/encoders/access_context_manager_service_perimeter_dry_run_ingress_policy.go.tmpl: 8c525f67b730
    templates/terraform/pre_create/access_context_manager_service_perimeter_dry_run_ingress_policy.go.tmpl: 1748ccb307c6
    templates/terraform/post_read/access_context_manager_service_perimeter_resource.go.tmpl: 9f6ba9a9d280
    templates/terraform/pre_delete/access_context_manager_service_perimeter_dry_run_ingress_policy.go.tmpl: 1748ccb307c6
    templates/terraform/custom_import/access_context_manager_service_perimeter_ingress_policy.go.tmpl: ce0474cdcee9
