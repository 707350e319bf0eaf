- closes: [ custom_flatten:bigquery_datapolicy_policy_tag_location_to_lower_case ]
  field: { flatten: 'self.lowerAscii().replace("/policytags/", "/policyTags/")' }
  pins:
    templates/terraform/custom_flatten/bigquery_datapolicy_policy_tag_location_to_lower_case.go.tmpl: ea9b1941611f
