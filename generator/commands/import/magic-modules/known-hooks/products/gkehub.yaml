- closes: [ state_upgraders, custom_expand:gke_hub_membership, diff_suppress_func:suppressGkeHubEndpointSelfLinkDiff, constants:gke_hub_membership_diff ]
  does: Old state lacks the location, which an upgrade fills with its default.
  field:
    expand: 'self.startsWith("//") ? self : "//container.googleapis.com/" + self'
  pins:
    templates/terraform/custom_expand/gke_hub_membership.tmpl: 3c093b490b50
    templates/terraform/constants/gke_hub_membership_diff.go.tmpl: 2ce94b3bb35c
