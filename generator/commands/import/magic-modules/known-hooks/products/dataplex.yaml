- closes_any: [ decoder:dataplex_entry, decoder:dataplex_entry_link ]
  lacks:
    missing: The list of aspects is a map in the API, of which only the configured keys are managed.
    next_step: Make aspects a Map with `shared`, as the API has it.
  pins:
    templates/terraform/decoders/dataplex_entry.go.tmpl: 9073155ff431
    templates/terraform/constants/dataplex_entry.go.tmpl: 2edee88eac92
    templates/terraform/decoders/dataplex_entry_link.go.tmpl: 4f1fbdc9661b
    templates/terraform/constants/dataplex_entry_link.go.tmpl: e56fdf54c6f1
