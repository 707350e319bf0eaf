- closes: [ mutex:~4c530d, validation:verify.ValidateTagKeyAllowedValuesRegex ]
  differs: The API, and not the provider, checks that allowedValuesRegex is a regular expression.
  resource: { mutex: tagKeys }
  pins:
    third_party/terraform/verify/validation.go: 237597f78784

- closes: [ mutex:~8df302 ]
  resource: { mutex: tagValues }
