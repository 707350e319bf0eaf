- closes:
    - encoder:licensemanager_configuration
    - post_read:licensemanager_configuration
    - pre_update:licensemanager_configuration
    - post_update:licensemanager_configuration
  differs: A suspension that someone else makes shows in `state`, and plans no update.
  fields:
    active: { client_side: true, ignore_read: null, send_empty_value: null }
    licenseCount: { ignore_read: null, send_unchanged: true }
    product: { name_format: full, compare: null, name_pattern: 'projects/{{project}}/locations/{{location}}/products/{{product}}' }
  resource:
    requests:
      create:
        body: &billed >-
          [self.product.endsWith("MicrosoftSQLServer2022Enterprise")].map(isPack,
            [isPack ? {"packCountBilling": {"packCount": self.licenseCount}} : {"userCountBilling": {"userCount": self.licenseCount}}].map(billing,
              body.without(["licenseCount"]).merge({
                "name": self.configurationId,
                "displayName": self.configurationId + "-terraform",
                "licenseType": isPack ? "LICENSE_TYPE_PER_MONTH_PER_PACK" : "LICENSE_TYPE_PER_MONTH_PER_USER",
                "currentBillingInfo": billing,
                "nextBillingInfo": billing}))[0])[0]
      update: { body: *billed }
      read:
        reply: >-
          reply.merge({"licenseCount": has(reply.currentBillingInfo.userCountBilling.userCount) ? reply.currentBillingInfo.userCountBilling.userCount :
            has(reply.currentBillingInfo.packCountBilling.packCount) ? reply.currentBillingInfo.packCountBilling.packCount : null})
    calls:
      - after: [ update ]
        when: self.active && self.state == "STATE_SUSPENDED"
        url: projects/{{project}}/locations/{{location}}/configurations/{{configurationId}}:reactivate
        async: true
      - after: [ update ]
        when: '!self.active && self.state == "STATE_ACTIVE"'
        url: projects/{{project}}/locations/{{location}}/configurations/{{configurationId}}:deactivate
        async: true
  pins:
    templates/terraform/encoders/licensemanager_configuration.go.tmpl: 3d37f6ff00a1
    templates/terraform/post_read/licensemanager_configuration.go.tmpl: 04a5cd705d75
    templates/terraform/pre_update/licensemanager_configuration.go.tmpl: 832ffb52cb22
    templates/terraform/post_update/licensemanager_configuration.go.tmpl: 04a98980b704
