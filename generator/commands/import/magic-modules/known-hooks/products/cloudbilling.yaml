- closes: [ encoder:billing_project_info, decoder:billing_project_info ]
  fields:
    billing_account:
      api_name: billingAccountName
      send_empty_value: true
      expand: 'self == "" ? "" : "billingAccounts/" + self'
      flatten: self.replace("billingAccounts/", "")
  pins:
    templates/terraform/encoders/billing_project_info.go.tmpl: 9a0ed9812b06
    templates/terraform/decoders/billing_project_info.go.tmpl: e146a4f3d81e
