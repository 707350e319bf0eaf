- closes: [ custom_flatten:consumer_quote_override_override_value ]
  lacks:
    missing: Users write its metric and limit already escaped, and the server assigns the id of an item in a list.
    next_step: Write them unescaped, take the name out of create_url, and give overrideValue reads_back_as for zero.
  pins:
    templates/terraform/custom_flatten/consumer_quote_override_override_value.go.tmpl: 5c7bcc95c273
