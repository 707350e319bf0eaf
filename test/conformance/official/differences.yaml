# Where a complete type differs from hashicorp/google 7.33.0, or Pulumi or Ansible from our Terraform provider.
# Each type is listed with the steps that differ. The suite fails if one of them no longer does.

- because: The definitions are newer than that release, and have changed an argument, a type or a default.
  types:
    cloud_run_v2_worker_pool: [schema]
    compute_global_forwarding_rule: [create, takeover, import, update]
    compute_interconnect: [update]
    compute_organization_security_policy_rule: [create]
    compute_service_attachment: [schema, create, update]
    data_loss_prevention_job_trigger: [schema]
    healthcare_hl7_v2_store: [schema]
    hypercomputecluster_cluster: [schema]
    iam_workforce_pool_provider_scim_tenant: [schema]
    integrations_client: [schema]

- because: The official provider takes a value for an output, and never sends it.
  types:
    bigquery_datapolicyv2_data_policy: [schema]
    chronicle_rule: [schema]
    kms_ekm_connection: [schema]
    logging_linked_dataset: [schema]

- because: The version of a write-only value is text here. Terraform converts a number.
  types:
    secret_manager_secret_version: [schema]

- because: The sample lacks part of the id, or has a made-up value that is no id or type. The official provider sends it all the same.
  types:
    compute_storage_pool: [create]
    contact_center_insights_qa_question: [create]
    contact_center_insights_qa_scorecard: [create]
    firebase_app_hosting_default_domain: [create]

- because: The official provider reads this argument back, and we keep only what was configured. The first plan shows it.
  types:
    apigee_organization: [import]
    apphub_service_project_attachment: [takeover, import]
    cloudfunctions2_function: [import]
    memorystore_instance: [import]

- because: Our id of a global trigger names its location. Both forms are imported.
  types:
    cloudbuild_trigger: [create]

- because: The official provider resumes a job that is not paused. We send nothing that changes nothing.
  types:
    cloud_scheduler_job: [create]

- because: The official provider drops something that the configuration sets, and we send it.
  types:
    dataplex_aspect_type: [create]
    model_armor_template: [create]
    monitoring_uptime_check_config: [create, update]

- because: The official provider spells two keys in snake_case. The API reads both spellings.
  types:
    container_attached_cluster: [create]

- because: The official provider sends a list as one bracketed text. We repeat the query parameter.
  types:
    gkeonprem_vmware_cluster: [create, update]

- because: The official provider sends a zero for an omitted Boolean, whose object we leave out or do not fill.
  types:
    compute_network_peering_routes_config: [update]
    compute_router_nat: [update]
    securityposture_posture: [create]
    workstations_workstation_config: [update]

- because: The official provider sends an empty object, map or text where we send nothing.
  types:
    binary_authorization_policy: [update]
    chronicle_watchlist: [update]
    cloudbuild_trigger: [update]
    compute_backend_bucket: [update]
    compute_health_check: [update]
    compute_interconnect_attachment_group: [update]
    compute_interconnect_group: [update]
    compute_region_health_check: [update]
    identity_platform_config: [update]
    identity_platform_oauth_idp_config: [update]

- because: The official body repeats a part of the URL, or holds fields that the mask does not name.
  types:
    compute_storage_pool: [update]
    spanner_instance_partition: [update]

- because: A PATCH without a mask keeps what it omits, so we send the false that the official provider leaves out.
  types:
    logging_folder_settings: [update]
    logging_organization_settings: [update]
    vertex_ai_cache_config: [update]

- because: Our update holds a value that the server has already, or names its sibling in the mask.
  types:
    cloud_scheduler_job: [update]
    dialogflow_cx_playbook: [update]

- because: Our mask and body have the API's name for the field, where the official mask has its own.
  types:
    container_analysis_note: [update]

- because: A change that only the provider reads makes the official provider deploy again. We send nothing.
  types:
    app_engine_standard_app_version: [update]

- because: We replace the resource for a change of its identity or of an immutable field, where the official provider sends an update.
  types:
    active_directory_domain_trust: [update]
    colab_schedule: [update]

- because: The players have no default zone, so the case sets one, which is then sent.
  types:
    compute_target_instance: [pulumi, ansible]

- because: Terraform's update starts from the official state, and also resumes the schedule.
  types:
    colab_schedule: [pulumi]

- because: Ansible's player lacks the override that renames a field called `state`, so the task's own state lands in it.
  types:
    data_pipeline_pipeline: [ansible]
    kms_crypto_key_version: [ansible]
    network_management_organization_vpc_flow_logs_config: [ansible]
    network_management_vpc_flow_logs_config: [ansible]
    os_config_v2_policy_orchestrator: [ansible]
    os_config_v2_policy_orchestrator_for_folder: [ansible]
    os_config_v2_policy_orchestrator_for_organization: [ansible]

- because: Ansible keeps what a task omits, where Terraform sends the default.
  types:
    cloud_scheduler_job: [ansible]
    compute_global_forwarding_rule: [ansible]
    vertex_ai_index: [ansible]

- because: The sample has an empty required block, and in Ansible an empty object means none.
  types:
    discovery_engine_search_engine: [ansible]

- because: The suite cannot read the official id as ours, or its server takes the settings for an empty list.
  types:
    cloudbuild_trigger: [ansible]
    dialogflow_cx_generative_settings: [ansible]
