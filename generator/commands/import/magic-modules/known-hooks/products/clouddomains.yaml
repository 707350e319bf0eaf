- closes:
    - custom_flatten:clouddomains_ignore_numbers_registrant
    - custom_flatten:clouddomains_ignore_numbers_admin
    - custom_flatten:clouddomains_ignore_numbers_technical
  fields:
    contactSettings.registrantContact.phoneNumber: &unread { ignore_read: true }
    contactSettings.registrantContact.faxNumber: *unread
    contactSettings.registrantContact.postalAddress: *unread
    contactSettings.adminContact.phoneNumber: *unread
    contactSettings.adminContact.faxNumber: *unread
    contactSettings.adminContact.postalAddress: *unread
    contactSettings.technicalContact.phoneNumber: *unread
    contactSettings.technicalContact.faxNumber: *unread
    contactSettings.technicalContact.postalAddress: *unread
  pins:
    templates/terraform/custom_flatten/clouddomains_ignore_numbers_registrant.go.tmpl: 8bd8649f1f4d
    templates/terraform/custom_flatten/clouddomains_ignore_numbers_admin.go.tmpl: 0783db5b8867
    templates/terraform/custom_flatten/clouddomains_ignore_numbers_technical.go.tmpl: 59a9e86ffffc

- closes: [ constants:clouddomains_registration, encoder:clouddomains_registration, post_create:clouddomains_registration ]
  resource:
    ready: { status_field: state, ready_values: [ ACTIVE, SUSPENDED, EXPORTED, EXPIRED, '' ], failed_values: [ REGISTRATION_FAILED ] }
    requests:
      create:
        body: >-
          {"registration": body.without(["domainNotices", "contactNotices", "yearlyPrice"])}.merge({"yearlyPrice": body.yearlyPrice,
            "domainNotices": has(body.domainNotices) ? body.domainNotices : null, "contactNotices": has(body.contactNotices) ? body.contactNotices : null})
  pins:
    templates/terraform/constants/clouddomains_registration.go.tmpl: 95e0400b9cb7
    templates/terraform/encoders/clouddomains_registration.go.tmpl: 11ff3b3ff893
    templates/terraform/post_create/clouddomains_registration.go.tmpl: 3f41c5d543c8
