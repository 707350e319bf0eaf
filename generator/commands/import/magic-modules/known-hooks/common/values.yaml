# Conversions and checks of one field that several products share.

- closes: [ custom_expand:base64 ]
  field: { expand: self.toBase64() }
  pins:
    templates/terraform/custom_expand/base64.go.tmpl: 2f52cd5abfe4

- closes: [ custom_expand:deprecated_bool_to_object, custom_flatten:object_to_bool ]
  does: The API has an empty object for true, and nothing for false.
  field: { expand: 'self ? {} : null', flatten: 'true', send_empty_value: true }
  pins:
    templates/terraform/custom_expand/deprecated_bool_to_object.go.tmpl: eca28a546ec8
    templates/terraform/custom_flatten/object_to_bool.go.tmpl: c6c311aad229
