- resources: [ Certificate, CertificateIssuanceConfig, DnsAuthorization ]
  closes: [ state_upgraders ]
  does: They split the labels and fill in the default location, as every upgrade does.

- closes: [ diff_suppress_func:certManagerDefaultScopeDiffSuppress, constants:cert_manager ]
  field: { reads_back_as: { DEFAULT: [ '' ] } }
  pins:
    templates/terraform/constants/cert_manager.tmpl: 71394fbcea93
