- resources: [ DomainTrust ]
  closes: [ encoder:active_directory_domain_trust ]
  resource:
    requests:
      create:
        body: '{"trust": body}'
  pins:
    templates/terraform/encoders/active_directory_domain_trust.go.tmpl: 5e351c9c4229

- closes:
    - update_encoder:active_directory_domain_trust
    - custom_delete:active_directory_domain_trust
    - decoder:unwrap_resource
  resource:
    requests:
      update: { body: '{"targetDomainName": body.targetDomainName, "targetDnsIpAddresses": body.targetDnsIpAddresses}' }
      delete:
        body: >-
          {"trust": {"targetDomainName": self.targetDomainName, "trustType": self.trustType, "trustDirection": self.trustDirection, "targetDnsIpAddresses": self.targetDnsIpAddresses}.merge({ "selectiveAuthentication": self.selectiveAuthentication ? true : null, "trustHandshakeSecret": has(self.trustHandshakeSecret) ? self.trustHandshakeSecret : null})}
  pins:
    templates/terraform/update_encoder/active_directory_domain_trust.go.tmpl: 03a008c7fccf
    templates/terraform/custom_delete/active_directory_domain_trust.go.tmpl: 7705a9a4c952
    templates/terraform/decoders/unwrap_resource.go.tmpl: 09ce067dd4c3

- closes: [ validation:~308a33 ]
  field:
    validation: { regex: '^[a-z][a-z0-9-]{0,14}\.[a-z0-9.-]*[a-z][a-z0-9]*$', max_length: 64 }
  pins:
    third_party/terraform/verify/validation.go: 237597f78784
