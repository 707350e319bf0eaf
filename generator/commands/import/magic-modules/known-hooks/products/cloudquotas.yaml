- closes:
    - diff_suppress_func:QuotaPreferredValueDiffSuppress
    - custom_flatten:cloudquotas_quota_preference_annotations
    - constants:google_cloud_quotas_quota_preference
  fields:
    quotaConfig.preferredValue: { reads_back_as: { '0': [ '' ] } }
    quotaConfig.annotations: { ignore_read: true }
  pins:
    templates/terraform/constants/google_cloud_quotas_quota_preference.go.tmpl: 04b41d9fcc8b
    templates/terraform/custom_flatten/cloudquotas_quota_preference_annotations.go.tmpl: 613287af2042
