- closes: [ validation:~32fcbd ]
  field:
    validation: { format: duration }
  pins:
    third_party/terraform/verify/validation.go: 237597f78784
