- resources: [ DomainTrust ]
  closes: [ encoder:active_directory_domain_trust ]
  resource:
    requests:
      create:
        body: '{"trust": body}'
  pins:
    templates/terraform/encoders/active_directory_domain_trust.go.tmpl: 5e351c9c4229
