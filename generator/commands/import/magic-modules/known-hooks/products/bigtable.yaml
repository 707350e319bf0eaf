- closes: [ custom_expand:bigtable_app_profile_routing, custom_flatten:bigtable_app_profile_routing, extra_schema_entry:bigtable_app_profile ]
  lacks:
    missing: Three top-level fields make the one object multiClusterRoutingUseAny.
    next_step: Make multiClusterRoutingUseAny a NestedObject with clusterIds and rowAffinity, as the API has it.
  pins:
    templates/terraform/custom_expand/bigtable_app_profile_routing.tmpl: c99fd10dbb87
    templates/terraform/custom_flatten/bigtable_app_profile_routing.tmpl: 633bacaa6cd2
    templates/terraform/extra_schema_entry/bigtable_app_profile.go.tmpl: 641bca0ea190
