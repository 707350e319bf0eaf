- resources: [ CaPool ]
  closes: &x509 [ custom_expand:privateca_certificate_509_config, custom_flatten:privateca_certificate_509_config ]
  resource:
    rules:
      - name: consistent_ca_options
        assert: >-
          [self.issuancePolicy.baselineValues.caOptions].all(o, !(o.isCa && o.nonCa) && !(o.zeroMaxIssuerPathLength && o.maxIssuerPathLength > 0))
        message: &contradiction The CA options contradict each other. Set one flag of each pair.
  fields:
    issuancePolicy.baselineValues.keyUsage.baseKeyUsage: &base
      expand: >-
        {"digitalSignature": false, "contentCommitment": false, "keyEncipherment": false, "dataEncipherment": false, "keyAgreement": false,
          "certSign": false, "crlSign": false, "encipherOnly": false, "decipherOnly": false}.merge(self)
      flatten: self
    issuancePolicy.baselineValues.keyUsage.extendedKeyUsage: &extended
      expand: >-
        {"serverAuth": false, "clientAuth": false, "codeSigning": false, "emailProtection": false, "timeStamping": false, "ocspSigning": false}.merge(self)
      flatten: self
    issuancePolicy.baselineValues.caOptions: &options
      send_empty_value: true
      expand: >-
        {}.merge({"isCa": self.isCa || self.nonCa ? self.isCa : null,
          "maxIssuerPathLength": self.maxIssuerPathLength > 0 || self.zeroMaxIssuerPathLength ? self.maxIssuerPathLength : null})
      flatten: >-
        self.merge({"nonCa": has(self.isCa) && !self.isCa,
          "zeroMaxIssuerPathLength": has(self.maxIssuerPathLength) && self.maxIssuerPathLength == 0})
  pins:
    templates/terraform/custom_expand/privateca_certificate_509_config.go.tmpl: 9edbc7e6e419
    third_party/terraform/services/privateca/privateca_utils.go: 54ccdd617205
    templates/terraform/custom_flatten/privateca_certificate_509_config.go.tmpl: 1a7eec796c32

- resources: [ Certificate, CertificateAuthority ]
  closes: *x509
  resource:
    rules:
      - name: consistent_ca_options
        assert: >-
          [self.config.x509Config.caOptions].all(o, !(o.isCa && o.nonCa) && !(o.zeroMaxIssuerPathLength && o.maxIssuerPathLength > 0))
        message: *contradiction
  fields:
    config.x509Config.keyUsage.baseKeyUsage: *base
    config.x509Config.keyUsage.extendedKeyUsage: *extended
    config.x509Config.caOptions: *options
  pins:
    templates/terraform/custom_expand/privateca_certificate_509_config.go.tmpl: 9edbc7e6e419
    third_party/terraform/services/privateca/privateca_utils.go: 54ccdd617205
    templates/terraform/custom_flatten/privateca_certificate_509_config.go.tmpl: 1a7eec796c32

- closes: [ pre_create:privateca_certificate ]
  resource:
    requests:
      create:
        query: { issuingCertificateAuthorityId: self.certificate_authority }
  pins:
    templates/terraform/pre_create/privateca_certificate.go.tmpl: 89e18e06aab4

- closes: [ custom_expand:privateca_certificate_template_509_config, custom_flatten:privateca_certificate_template_509_config ]
  resource:
    rules:
      - name: consistent_ca_options
        assert: >-
          [self.predefinedValues.caOptions].all(o, !(o.isCa && o.nullCa) && !(o.zeroMaxIssuerPathLength && o.maxIssuerPathLength > 0))
        message: *contradiction
  fields:
    predefinedValues.caOptions:
      send_empty_value: true
      expand: >-
        {}.merge({"isCa": self.nullCa ? null : self.isCa,
          "maxIssuerPathLength": self.maxIssuerPathLength > 0 || self.zeroMaxIssuerPathLength ? self.maxIssuerPathLength : null})
      flatten: >-
        self.merge({"nullCa": !has(self.isCa),
          "zeroMaxIssuerPathLength": has(self.maxIssuerPathLength) && self.maxIssuerPathLength == 0})
  pins:
    templates/terraform/custom_expand/privateca_certificate_template_509_config.go.tmpl: ff11ede1e8b5
    third_party/terraform/services/privateca/privateca_utils.go: 54ccdd617205
    templates/terraform/custom_flatten/privateca_certificate_template_509_config.go.tmpl: dcaefc36be74

- closes: [ post_create:privateca_certificate_authority, pre_update:privateca_certificate_authority ]
  lacks:
    missing: A subordinate authority is activated by fetching its request, having its issuer sign that, and sending the certificate back.
    next_step: Write a post_create hook that makes those calls and enables the authority.
  pins:
    templates/terraform/post_create/privateca_certificate_authority.go.tmpl: 0eb3c4d0eb25
    third_party/terraform/services/privateca/privateca_ca_utils.go: b9104c74a595
    templates/terraform/pre_update/privateca_certificate_authority.go.tmpl: 90aa5f982485
