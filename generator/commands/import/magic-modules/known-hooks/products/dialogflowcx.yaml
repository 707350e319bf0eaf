- closes: [ pre_delete:dialogflowcx_agent, post_delete:dialogflowcx_agent ]
  lacks:
    missing: With delete_chat_engine_on_destroy, the agent's engine is deleted too, in another API.
    next_step: Delete that option and `exclude`, and manage the engine as a resource.
  pins:
    templates/terraform/pre_delete/dialogflowcx_agent.go.tmpl: cdcf177e386e
    templates/terraform/post_delete/dialogflowcx_agent.go.tmpl: 706dbc3afd29

- resources: [ Flow, Intent ]
  closes: [ pre_create:dialogflowcx_set_location_skip_default_obj, pre_delete:dialogflowcx_set_location_skip_default_obj ]
  lacks:
    missing: The default flow and intents, which always exist, are updated instead of created, and are never deleted.
    next_step: Import the default ones, and give them the deletion policy ABANDON.
  pins:
    templates/terraform/pre_create/dialogflowcx_set_location_skip_default_obj.go.tmpl: ccb060de948b
    templates/terraform/pre_delete/dialogflowcx_set_location_skip_default_obj.go.tmpl: 80b1b6340604

- resources: [ GenerativeSettings, Generator, Tool, ToolVersion ]
  closes_any: [ pre_create:dialogflowcx_set_location_skip_default_obj, pre_delete:dialogflowcx_set_location_skip_default_obj ]
  does: For these resources they only take the host's location from the parent's path, as every runtime does.
  pins:
    templates/terraform/pre_create/dialogflowcx_set_location_skip_default_obj.go.tmpl: ccb060de948b
    templates/terraform/pre_delete/dialogflowcx_set_location_skip_default_obj.go.tmpl: 80b1b6340604

- closes_any:
    - custom_import:dialogflowcx_entity_type
    - custom_import:dialogflowcx_environment
    - custom_import:dialogflowcx_generator
    - custom_import:dialogflowcx_page
    - custom_import:dialogflowcx_playbook
    - custom_import:dialogflowcx_tool
    - custom_import:dialogflowcx_tool_version
    - custom_import:dialogflowcx_version
    - custom_import:dialogflowcx_webhook
  differs: An import takes the resource's whole path, and not the parent followed by the bare id.
  pins:
    templates/terraform/custom_import/dialogflowcx_entity_type.go.tmpl: fd29bfc93751
    templates/terraform/custom_import/dialogflowcx_environment.go.tmpl: b85f855ef98b
    templates/terraform/custom_import/dialogflowcx_generator.go.tmpl: 9c3d2400bff5
    templates/terraform/custom_import/dialogflowcx_page.go.tmpl: 7a75745edce1
    templates/terraform/custom_import/dialogflowcx_playbook.go.tmpl: ff2c040622fa
    templates/terraform/custom_import/dialogflowcx_tool.go.tmpl: 8e8ebc54d088
    templates/terraform/custom_import/dialogflowcx_tool_version.go.tmpl: f78742ed854f
    templates/terraform/custom_import/dialogflowcx_version.go.tmpl: 5d7397f414ff
    templates/terraform/custom_import/dialogflowcx_webhook.go.tmpl: e37ae6fcf7d8

- closes: [ custom_import:dialogflowcx_generative_settings ]
  resource:
    id_format: '{{%parent}}/generativeSettings?languageCode={{languageCode}}'
  pins:
    templates/terraform/custom_import/dialogflowcx_generative_settings.go.tmpl: 88c1e9dbda74

- closes: [ pre_create:dialogflowcx_generator ]
  resource:
    requests:
      create:
        query: { languageCode: self.languageCode }
  pins:
    templates/terraform/pre_create/dialogflowcx_generator.go.tmpl: 33f54c66250d

- closes: [ pre_update:dialogflowcx_playbook_granular_update_mask ]
  differs: A change to the instruction names both its steps and its guidelines in the mask.
  fields:
    instruction: { update_mask_fields: [ instruction.steps, instruction.guidelines ] }
  pins:
    templates/terraform/pre_update/dialogflowcx_playbook_granular_update_mask.go.tmpl: ff3f08db2ce6

- closes: [ diff_suppress_func:dialogflowcxTestCaseSessionParametersDiffSuppress, constants:dialogflowcx_test_case_session_parameters_diff_suppress ]
  field: { server_default: '{}', reads_back_as: { '{}': [ '' ] } }
  pins:
    templates/terraform/constants/dialogflowcx_test_case_session_parameters_diff_suppress.go.tmpl: b4a6c4abda2c
