- closes_any: [ encoder:logging_linked_dataset, encoder:logging_log_scope, encoder:logging_log_view, pre_read:logging_log_view ]
  does: A bucket or a name that is written as a path gives the parent and the location.
  fields:
    parent: { required: null, default_from_api: true }
  pins:
    templates/terraform/encoders/logging_linked_dataset.go.tmpl: 103defbd6bf6
    templates/terraform/encoders/logging_log_scope.go.tmpl: 81b49734f9e1
    templates/terraform/encoders/logging_log_view.go.tmpl: 103defbd6bf6
    templates/terraform/pre_read/logging_log_view.go.tmpl: 8d52fb1a0800

- resources: [ Metric ]
  closes: [ custom_import:self_link_as_name ]
  differs: An import takes projects/PROJECT/metrics/NAME for another project's metric, and not the form with a space.
  pins:
    templates/terraform/custom_import/self_link_as_name.tmpl: 52833f46d3ca
