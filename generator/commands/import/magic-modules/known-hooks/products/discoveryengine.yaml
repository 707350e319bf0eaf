- closes: [ list_filter:~c71fc5, encoder:discovery_engine_chat_engine_hardcode_solution_type ]
  resource:
    body_constants: { solutionType: SOLUTION_TYPE_CHAT }
    requests: { list: { query: { filter: '"solution_type=SOLUTION_TYPE_CHAT"' } } }
  pins:
    templates/terraform/encoders/discovery_engine_chat_engine_hardcode_solution_type.go.tmpl: 58754731ef55

- closes: [ list_filter:~5dcc88, encoder:discovery_engine_recommendation_engine_hardcode_solution_type ]
  resource:
    body_constants: { solutionType: SOLUTION_TYPE_RECOMMENDATION }
    requests: { list: { query: { filter: '"solution_type=SOLUTION_TYPE_RECOMMENDATION"' } } }
  pins:
    templates/terraform/encoders/discovery_engine_recommendation_engine_hardcode_solution_type.go.tmpl: 53339fc430bc

- closes: [ list_filter:~54f4e5, encoder:discovery_engine_search_engine_hardcode_solution_type ]
  resource:
    body_constants: { solutionType: SOLUTION_TYPE_SEARCH }
    requests: { list: { query: { filter: '"solution_type=SOLUTION_TYPE_SEARCH"' } } }
  pins:
    templates/terraform/encoders/discovery_engine_search_engine_hardcode_solution_type.go.tmpl: 1da14d46bafb

- closes: [ update_encoder:discoveryengine_cmekconfig_kmskey ]
  fields:
    kmsKey: { send_unchanged: true }
  pins:
    templates/terraform/update_encoder/discoveryengine_cmekconfig_kmskey.go.tmpl: 65f981d9ea36

- resources: [ DataConnector ]
  closes: [ state_upgraders, diff_suppress_func:DataConnectorJsonStructFieldsDiffSuppress, constants:discoveryengine_data_connector ]
  differs: State from before an entity's params became JSON text must first be upgraded by the official provider.
  fields:
    entities.params: &emptyJson { server_default: '{}', reads_back_as: { '{}': [ '' ] } }
    destinationConfigs.params: *emptyJson
  pins:
    templates/terraform/constants/discoveryengine_data_connector.go.tmpl: 57b85815804e

- closes: [ custom_flatten:discoveryengine_schema_json_schema ]
  does: The field is compared as JSON.
  pins:
    templates/terraform/custom_flatten/discoveryengine_schema_json_schema.go.tmpl: 5e6e1e90b969

- closes: [ post_read:discoveryengine_sitemap_post_read ]
  lacks:
    missing: A read fetches every sitemap, each in an envelope, and picks this one by its name.
    next_step: Pick it in `requests.read.reply`.
  pins:
    templates/terraform/post_read/discoveryengine_sitemap_post_read.go.tmpl: e8fc7262c706

- closes: [ custom_import:discoveryengine_targetsite_set_id ]
  resource:
    self_link: projects/{{project}}/locations/{{location}}/collections/default_collection/dataStores/{{dataStoreId}}/siteSearchEngine/targetSites/{{targetSiteId}}
  fields:
    targetSiteId: { url_param_only: null, read_name: name, name_format: short }
  pins:
    templates/terraform/custom_import/discoveryengine_targetsite_set_id.go.tmpl: a59bac15d6d3

- closes: [ pre_create:discoveryengine_widget_config ]
  resource:
    requests:
      create:
        query:
          updateMask: >-
            [(has(self.accessSettings) ? ["accessSettings"] : []) + (has(self.uiSettings) ? ["uiSettings"] : [])
              + (has(self.uiBranding) ? ["uiBranding"] : []) + (has(self.homepageSetting) ? ["homepageSetting"] : [])]
              .map(given, given.size() > 0 ? given.join(",") : "displayName,accessSettings,uiSettings,uiBranding,homepageSetting")[0]
  pins:
    templates/terraform/pre_create/discoveryengine_widget_config.go.tmpl: 7a44015e76f2
