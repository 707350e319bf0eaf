- closes_any: [ set_hash_func:~8ca477, set_hash_func:~f8112a ]
  does: The items of a set are paired by their fields, and the links in those compare as names.

- closes: [ custom_expand:network_full_url ]
  field:
    expand: 'self == "" || self.startsWith("https://") ? self : "https://compute.googleapis.com/compute/v1/" + self'
  pins:
    templates/terraform/custom_expand/network_full_url.tmpl: 7183eae4de13

- closes: [ pre_delete:detach_network ]
  resource:
    calls:
      - before: [ delete ]
        when: has(self.networks)
        verb: PATCH
        url: projects/{{project}}/policies/{{name}}
        body: '{"networks": null}'
  pins:
    templates/terraform/pre_delete/detach_network.tmpl: 54efce655f5b

- closes: [ pre_delete:response_policy_detach_network_gke ]
  resource:
    calls:
      - before: [ delete ]
        when: has(self.gkeClusters)
        verb: PATCH
        url: &policy projects/{{project}}/responsePolicies/{{responsePolicyName}}
        body: '{"gkeClusters": null}'
      - { before: [ delete ], when: has(self.networks), verb: PATCH, url: *policy, body: '{"networks": null}' }
  pins:
    templates/terraform/pre_delete/response_policy_detach_network_gke.tmpl: c0079c4919ce

- closes: [ pre_delete:managed_dns_zone ]
  lacks:
    missing: With force_destroy, a delete first lists the zone's records and deletes each.
    next_step: Write a pre_delete hook that does so.
  pins:
    templates/terraform/pre_delete/managed_dns_zone.go.tmpl: 2b8625b7fe32
    third_party/terraform/services/dns/client.go: 904c5e6a7a9e
