- resources: [ DataTable ]
  closes: [ pre_delete:chronicle_data_table, deletion_policy_default:DEFAULT ]
  resource:
    requests:
      delete:
        query:
          force: 'self.deletionPolicy == "FORCE" ? "true" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and FORCE deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, DEFAULT, FORCE ]
        default_value: DEFAULT
  pins:
    templates/terraform/pre_delete/chronicle_data_table.go.tmpl: f81bc771a7cc

- resources: [ Rule ]
  closes: [ pre_delete:chronicle_rule, deletion_policy_default:DEFAULT ]
  resource:
    requests:
      delete:
        query:
          force: 'self.deletionPolicy == "FORCE" ? "true" : ""'
    virtual_fields:
      - name: deletionPolicy
        type: Enum
        description: What deleting does. PREVENT refuses, ABANDON only forgets the resource, and FORCE deletes what the API would otherwise refuse to.
        enum_values: [ DELETE, PREVENT, ABANDON, DEFAULT, FORCE ]
        default_value: DEFAULT
  pins:
    templates/terraform/pre_delete/chronicle_rule.go.tmpl: 79d2fd9fbdd7

- closes: [ pre_update:chronicle_dashboard_chart_dashboard_query, update_encoder:chronicle_dashboard_chart_edit_mask ]
  lacks:
    missing: An update first reads the etag of the chart's query, and names nested paths in editMask.
    next_step: Make the chart `immutable`, and state the bodies and replies under `requests`.
  pins:
    templates/terraform/pre_update/chronicle_dashboard_chart_dashboard_query.go.tmpl: 6d044f43cd61
    templates/terraform/update_encoder/chronicle_dashboard_chart_edit_mask.go.tmpl: e42fbd74094e

- resources: [ DataTable ]
  closes: [ diff_suppress_func:tpgresource.ProjectNumberDiffSuppress ]
  fields:
    scopeInfo.dataAccessScopes: { compare: project }
  pins:
    third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4

- closes: [ pre_create:chronicle_feed_service_account, post_create:chronicle_feed_generate_secret ]
  lacks:
    missing: The outputs secret and feed_service_account come from calls around the create, and are never read again.
    next_step: Do without those two outputs, and give enabled a `toggle`.
  pins:
    templates/terraform/pre_create/chronicle_feed_service_account.go.tmpl: eda4a3697571
    templates/terraform/post_create/chronicle_feed_generate_secret.go.tmpl: 3c89e15b4e9b

- closes: [ custom_flatten:chronicle_parser_version_info ]
  field: { ignore_empty_read: true }
  pins:
    templates/terraform/custom_flatten/chronicle_parser_version_info.go.tmpl: 7471043656d4

- closes: [ post_create:chronicle_retrohunt_id ]
  lacks:
    missing: The id that the server chose is read from the operation's metadata, and not from its result.
    next_step: Check that the result holds the name too, and delete `exclude`.
  pins:
    templates/terraform/post_create/chronicle_retrohunt_id.go.tmpl: 048d54d33fb7

- closes: [ diff_suppress_func:chronicleRuleTextDiffSuppress, constants:chronicle_rule ]
  field: { same_when: '("." + self).trim() == ("." + oldSelf).trim()' }
  pins:
    templates/terraform/constants/chronicle_rule.go.tmpl: 3bb949a8d6d1

- closes: [ custom_create:chronicle_rule_deployment ]
  lacks:
    missing: A create reads the deployment, which always exists, and patches only what differs.
    next_step: Import the deployment instead of creating it, and give scheduleCustomizations the mask path runFrequency.
  pins:
    templates/terraform/custom_create/chronicle_rule_deployment.go.tmpl: 2c54bf266574

- closes: [ encoder:chronicle_watchlist ]
  resource:
    requests:
      create: { body: 'body.without(["watchlistId"])' }
  pins:
    templates/terraform/encoders/chronicle_watchlist.go.tmpl: 4c136fc840b9
