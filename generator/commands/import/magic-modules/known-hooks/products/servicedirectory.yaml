- closes: [ encoder:service_directory_metadata_to_annotations, decoder:service_directory_metadata_to_annotations ]
  differs: Beta packages call v1 too, since v1beta1 has another name for the metadata.
  versions: [ { name: ga, base_url: 'https://servicedirectory.googleapis.com/v1/' } ]
  fields:
    metadata: { api_name: annotations }
  pins:
    templates/terraform/encoders/service_directory_metadata_to_annotations.go.tmpl: add3fc0cb31f
    templates/terraform/decoders/service_directory_metadata_to_annotations.go.tmpl: 35405b85826b

- closes_any: [ pre_update:service_directory_endpoint, pre_update:service_directory ]
  resource: { update_mask: true }
  pins:
    templates/terraform/pre_update/service_directory_endpoint.go.tmpl: c36f1be45dfd
    templates/terraform/pre_update/service_directory.go.tmpl: 579a9cbea571

- closes: [ validation:verify.ValidateIpAddress ]
  field:
    validation: { regex: '^([0-9]{1,3}(\.[0-9]{1,3}){3}|[0-9A-Fa-f:.]*:[0-9A-Fa-f:.]*)$', hint: Write an IP address. }
  pins:
    third_party/terraform/verify/validation.go: 237597f78784

- closes: [ custom_import:service_directory_namespace ]
  does: It reads the id that the URL spells out, and its shorter forms.
  pins:
    templates/terraform/custom_import/service_directory_namespace.go.tmpl: bdf0503225f7

- closes_any: [ custom_import:service_directory_endpoint, custom_import:service_directory_service ]
  differs: An import takes the whole path, and not the forms that leave out the names of its collections.
  pins:
    templates/terraform/custom_import/service_directory_endpoint.go.tmpl: c69fa395495e
    templates/terraform/custom_import/service_directory_service.go.tmpl: d396f1056a03
