- closes: [ update_encoder:org_policy_custom_constraint ]
  fields:
    resourceTypes: { send_unchanged: true }
  pins:
    templates/terraform/update_encoder/org_policy_custom_constraint.go.tmpl: a1722a17b7af

- resources: [ Policy ]
  closes: [ custom_expand:enum_bool, custom_flatten:enum_bool ]
  field:
    send_empty_value: null
    expand: 'self == "" ? null : bool(self)'
    flatten: 'self ? "TRUE" : "FALSE"'
  pins:
    templates/terraform/custom_expand/enum_bool.go.tmpl: e3ba9f462649
    templates/terraform/custom_flatten/enum_bool.go.tmpl: b2a6d52a4332

- closes: [ diff_suppress_func:resourceOrgPolicyPolicySpecRulesDiffSuppress, diff_suppress_func:resourceOrgPolicyPolicyDryRunSpecRulesDiffSuppress ]
  field:
    same_when: self.all(a, oldSelf.exists(b, a == b)) && oldSelf.all(b, self.exists(a, a == b))
  pins:
    templates/terraform/constants/org_policy_policy.go.tmpl: f51bb23992d6

- closes: [ diff_suppress_func:resourceOrgpolicyPolicyRulesConditionExpressionDiffSuppress ]
  field:
    same_when: self.replace("Labels", "TagId").replace("label", "tag") == oldSelf.replace("Labels", "TagId").replace("label", "tag")
  pins:
    templates/terraform/constants/org_policy_policy.go.tmpl: f51bb23992d6

- closes:
    - encoder:org_policy_policy
    - constants:org_policy_policy
    - pre_read:org_policy_policy
    - pre_update:org_policy_policy
    - error_retry_predicates:transport_tpg.IsOrgpolicyRetryableError
  resource:
    update_mask: true
    requests:
      update:
        query: { updateMask: 'mask.split(",").map(path, "policy." + path).join(",")' }
    retry_on: [ { status: 403, when: 'self.message.matches(r"orgpolicy\.policy\.\w*.* denied on resource .*/(projects|folders)/.*or it may not exist")', until_timeout: true } ]
  fields:
    name: { name_format: full, compare: null }
  pins:
    templates/terraform/encoders/org_policy_policy.go.tmpl: d66be5125026
    templates/terraform/constants/org_policy_policy.go.tmpl: f51bb23992d6
    templates/terraform/pre_read/org_policy_policy.go.tmpl: 011d5bdeb845
    templates/terraform/pre_update/org_policy_policy.go.tmpl: edbfa40fed1b
    third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
