- closes: [ post_create:firebasehosting_release ]
  fields:
    release_id: { read_name: name, name_format: short }
  pins:
    templates/terraform/post_create/firebasehosting_release.tmpl: 6927aca5cada

- closes: [ post_create:firebasehosting_custom_domain_wait_dns_verification ]
  lacks:
    missing: The create's operation, which lasts until DNS is verified, is awaited only with wait_dns_verification.
    next_step: Add `create` to `async.actions` if you always want to wait; otherwise delete `exclude`.
  pins:
    templates/terraform/post_create/firebasehosting_custom_domain_wait_dns_verification.tmpl: 2e1807c1b107

- closes: [ pre_create:firebasehosting_site, pre_delete:firebasehosting_site ]
  lacks:
    missing: A create adopts a site that exists, and deleting the default site only forgets it.
    next_step: Import a site that exists, and give the default site the deletion policy ABANDON.
  pins:
    templates/terraform/pre_create/firebasehosting_site.go.tmpl: 63d43fcae0e5
    templates/terraform/pre_delete/firebasehosting_site.go.tmpl: d054c11dfe8d

- closes: [ post_create:firebasehosting_version_immediate_finalize ]
  resource:
    calls:
      - after: [ create ]
        verb: PATCH
        url: sites/{{site_id}}/versions/{{version_id}}?updateMask=status
        body: '{"status": "FINALIZED"}'
  pins:
    templates/terraform/post_create/firebasehosting_version_immediate_finalize.tmpl: 0ec60920a4a5
