- closes_any: [ custom_import:data_catalog_entry, custom_import:data_catalog_entry_group ]
  does: Each reads the resource's own path.
  pins:
    templates/terraform/custom_import/data_catalog_entry.go.tmpl: 8a1b731905f3
    templates/terraform/custom_import/data_catalog_entry_group.go.tmpl: bddc213a4976

- closes_any: [ custom_import:extract_taxonomy, custom_import:data_catalog_taxonomy ]
  resource: { self_link: null }
  pins:
    templates/terraform/custom_import/extract_taxonomy.go.tmpl: b486f8597aac
    templates/terraform/custom_import/data_catalog_taxonomy.go.tmpl: 622f4b515f92

- closes: [ post_update:tagtemplate_fields ]
  lacks:
    missing: The template's fields are added, changed and deleted one request at a time.
    next_step: Make fields `immutable`, or describe a field as a resource of its own.
  pins:
    templates/terraform/post_update/tagtemplate_fields.go.tmpl: f4d366a9cd46
    templates/terraform/constants/tagtemplate_fields.go.tmpl: 752043bc96e8

- resources: [Taxonomy]
  closes: [iam_policy:~ea117f]
  resource:
    iam_policy: { fetch_iam_policy_verb: POST, parent_resource_attribute: taxonomy }

- closes:
    - nested_query:tags
    - custom_import:data_catalog_tag
    - encoder:data_catalog_tag
    - custom_expand:data_catalog_tag
    - custom_flatten:data_catalog_tag
  fields:
    fields.enum_value: { api_name: displayName }
    fields.boolValue: { send_empty_value: null }
  resource:
    nested_query: { keys: [ tags ] }
    id_format: &tag '{{%parent}}/tags/{{name}}'
    update_url: *tag
    delete_url: *tag
    identity: [ template, column ]
  pins:
    templates/terraform/custom_import/data_catalog_tag.go.tmpl: e6e7280e2336
    templates/terraform/encoders/data_catalog_tag.go.tmpl: 07bdbb6135cb
    templates/terraform/custom_expand/data_catalog_tag.go.tmpl: 4ff4fc171420
    templates/terraform/custom_flatten/data_catalog_tag.go.tmpl: 4eee2041aabc
