- resources: [ Group ]
  closes: [ polling:~f67090, polling:transport_tpg.PollCheckForAbsenceWith403, custom_import:cloud_identity_group_import ]
  differs: Each write is followed by a fixed wait. The official provider reads until ten replies in a row show it.
  resource: { settle_seconds: 15 }
  pins:
    third_party/terraform/transport/common_polling.go: c66331d10141
    templates/terraform/custom_import/cloud_identity_group_import.go.tmpl: 4097e080c60c

- closes: [ pre_create:cloud_identity_group_membership, custom_update:cloud_identity_group_membership ]
  lacks:
    missing: Roles are added, changed and removed by their difference from the earlier ones, and a create may adopt a membership that exists.
    next_step: Delete create_ignore_already_exists, let a change of roles replace the membership, and state the 403 in `missing_on`.
  pins:
    templates/terraform/pre_create/cloud_identity_group_membership.go.tmpl: 5a3e214bcc1c
    templates/terraform/custom_update/cloud_identity_group_membership.go.tmpl: b2018b093b1f

- closes:
    - custom_expand:cloudidentity_policy_setting_value_json
    - custom_flatten:cloudidentity_policy_setting_value_json
    - diff_suppress_func:jsonSettingsDiffSuppress
    - update_encoder:cloud_identity_policy_update_mask
    - constants:cloud_identity_policy_constants
    - custom_import:cloud_identity_policy_custom_import
  differs: A setting's value must not hold createTime, updateTime or ruleTypeMetadata, which the server writes.
  fields:
    setting.valueJson: { type: Json }
    name: { send_unchanged: true }
    policyQuery: { send_unchanged: true }
  resource:
    self_link: null
    requests:
      read: { reply: 'reply.merge({"setting": {"value": {"createTime": null, "updateTime": null, "ruleTypeMetadata": null}}})' }
  pins:
    templates/terraform/custom_expand/cloudidentity_policy_setting_value_json.go.tmpl: cb774820c346
    templates/terraform/custom_flatten/cloudidentity_policy_setting_value_json.go.tmpl: b7963d764735
    templates/terraform/custom_code/cloud_identity_policy_constants.go.tmpl: 32ed4636c9ee
    templates/terraform/update_encoder/cloud_identity_policy_update_mask.go.tmpl: f96c62226185
    templates/terraform/custom_import/cloud_identity_policy_custom_import.go.tmpl: f4808734a2ef
