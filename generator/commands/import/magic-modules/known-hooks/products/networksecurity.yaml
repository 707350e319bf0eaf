- closes: [ custom_expand:network_services_authz_policies, custom_flatten:network_security_authz_policy ]
  does: The name is sent as the policy's path, and targets compare as names, with or without a host.
  pins:
    templates/terraform/custom_expand/network_services_authz_policies.tmpl: f236b55c3278
    templates/terraform/custom_flatten/network_security_authz_policy.go.tmpl: f4e069892219

- closes: [ custom_expand:cloud_iap, custom_flatten:cloud_iap ]
  field: { allow_empty_object: true, expand: 'self.enabled ? {} : null', flatten: '{"enabled": true}' }
  pins:
    templates/terraform/custom_expand/cloud_iap.tmpl: 6d4438454997
    templates/terraform/custom_flatten/cloud_iap.tmpl: 9e3df96174f3

- closes: [ custom_flatten:network_security_security_profile_url_filters_flatten ]
  fields:
    urlFilteringProfile.urlFilters: { server_added: [ { item: { priority: '2147483647' } } ] }
  pins:
    templates/terraform/custom_flatten/network_security_security_profile_url_filters_flatten.go.tmpl: 731c5c8de9ce
