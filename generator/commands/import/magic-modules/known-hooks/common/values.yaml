# Conversions and checks of one field that several products share.

- closes: [ custom_expand:base64 ]
  field: { expand: self.toBase64() }
  pins:
    templates/terraform/custom_expand/base64.go.tmpl: 2f52cd5abfe4
