- closes: [ mutex:~4c530d, validation:verify.ValidateTagKeyAllowedValuesRegex ]
  differs: The API, and not the provider, checks that allowedValuesRegex is a regular expression.
  resource: { mutex: tagKeys }
  pins:
    third_party/terraform/verify/validation.go: 237597f78784

- closes: [ mutex:~8df302 ]
  resource: { mutex: tagValues }

- closes: [ custom_flatten:tags_tag_binding_name, post_read:tags_tag_binding, custom_import:tags_tag_binding ]
  lacks:
    missing: A binding is found in its parent's list by a name that holds the escaped parent, from which an import takes the parent and the value.
    next_step: Find it by tagValue with `nested_query`, and write values as tagValues/ID.
  pins:
    templates/terraform/custom_flatten/tags_tag_binding_name.tmpl: afa3b976a3ba
    templates/terraform/post_read/tags_tag_binding.go.tmpl: b53ce633cceb
    templates/terraform/custom_import/tags_tag_binding.go.tmpl: 5903b141049c
