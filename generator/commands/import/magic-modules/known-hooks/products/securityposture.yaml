- closes: [ custom_flatten:securityposture_custom_constraint_name, constants:posture, encoder:securityposture_posture, custom_diff:revisionIdCustomizeDiff ]
  resource:
    update_url: null
    requests:
      update:
        query: { revisionId: self.revisionId }
  terraform:
    properties: { revisionId: { changes_on_update: true } }
  fields:
    policySets.policies.constraint.orgPolicyConstraintCustom.customConstraint.name:
      same_when: oldSelf.startsWith(self) && oldSelf.size() == self.size() + 8
    policySets.policies.constraint.orgPolicyConstraint.policyRules:
      item_type:
        expand: 'self.merge({"enforce": has(self.values) || self.allowAll || self.denyAll ? null : self.enforce})'
  pins:
    templates/terraform/custom_flatten/securityposture_custom_constraint_name.go.tmpl: bab555d23bd3
    templates/terraform/constants/posture.go.tmpl: 1b4f6476db2b
    templates/terraform/encoders/securityposture_posture.go.tmpl: 8503dd6d12f5
