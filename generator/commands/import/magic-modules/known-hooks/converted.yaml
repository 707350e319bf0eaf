# Written by `npm run hooks`: the files of the hooks that ../convert restates.
name_from_self_link:
  templates/terraform/custom_flatten/name_from_self_link.tmpl: 9b3c6c3074a4
DurationDiffSuppress:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
  templates/terraform/constants/artifact_registry_repository.go.tmpl: 9290e66f5c4e
EmptyOrUnsetBlockDiffSuppress:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
sleep_5_min:
  templates/terraform/post_create/sleep_5_min.go.tmpl: 4ac3232e33c3
default_if_empty:
  templates/terraform/custom_flatten/default_if_empty.tmpl: a75de41e0e28
PollCheckForExistence:
  third_party/terraform/transport/common_polling.go: c66331d10141
sleep_2_min:
  templates/terraform/post_create/sleep_2_min.go.tmpl: 2aa2c32a694e
set_id_name_with_slashes:
  templates/terraform/custom_import/set_id_name_with_slashes.go.tmpl: 5e65bf07f07c
active_directory_domain:
  templates/terraform/pre_delete/active_directory_domain.go.tmpl: f429d07e6241
self_link_as_name:
  templates/terraform/custom_import/self_link_as_name.tmpl: 52833f46d3ca
active_directory_domain_trust:
  templates/terraform/encoders/active_directory_domain_trust.go.tmpl: 5e351c9c4229
sleep:
  templates/terraform/post_create/sleep.go.tmpl: 8c6cbf298d2e
  templates/terraform/post_delete/sleep.go.tmpl: 4ee82a46022f
json_schema:
  templates/terraform/custom_expand/json_schema.tmpl: 2bcdc86505cd
  templates/terraform/custom_flatten/json_schema.tmpl: 371c2c471a7f
ProjectNumberDiffSuppress:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
alloydb_cluster:
  templates/terraform/pre_delete/alloydb_cluster.go.tmpl: eeafb9f99ef7
ValidateBase64String:
  third_party/terraform/verify/validation.go: 237597f78784
CompareResourceNames:
  third_party/terraform/tpgresource/self_link_helpers.go: d936c4abc56d
location_from_region:
  templates/terraform/encoders/location_from_region.go.tmpl: 0e76172dfd5b
CaseDiffSuppress:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
backup_dr_backup_vault:
  templates/terraform/pre_delete/backup_dr_backup_vault.go.tmpl: d9ebee4e12f1
CompareSelfLinkRelativePaths:
  third_party/terraform/tpgresource/self_link_helpers.go: d936c4abc56d
  templates/terraform/constants/compute_address.go.tmpl: 5247ea64dd43
bigquery_row_access_policy:
  templates/terraform/pre_delete/bigquery_row_access_policy.go.tmpl: ca03619b3252
id_from_name:
  templates/terraform/custom_flatten/id_from_name.tmpl: 6d96713b5e43
CaseInsensitiveHash:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
bigquery_analytics_hub_listing:
  templates/terraform/pre_delete/bigquery_analytics_hub_listing.go.tmpl: d25cfb2799bd
bigquery_datapolicyv2_datapolicy:
  templates/terraform/encoders/bigquery_datapolicyv2_datapolicy.go.tmpl: b74ef27331f0
  templates/terraform/update_encoder/bigquery_datapolicyv2_datapolicy.go.tmpl: e24dea931e98
bigquery_data_transfer_self_link_as_name_set_location:
  templates/terraform/custom_import/bigquery_data_transfer_self_link_as_name_set_location.go.tmpl: 8462da29bb4c
CompareSelfLinkOrResourceName:
  third_party/terraform/tpgresource/self_link_helpers.go: d936c4abc56d
shortname_to_url:
  templates/terraform/custom_expand/shortname_to_url.go.tmpl: 02ec87c0ec8e
SelfLinkNameHash:
  third_party/terraform/tpgresource/self_link_helpers.go: d936c4abc56d
resource_from_self_link:
  templates/terraform/custom_expand/resource_from_self_link.go.tmpl: ce12a0c7d240
json_value:
  templates/terraform/custom_expand/json_value.tmpl: df0fe5229cab
chronicle_data_table:
  templates/terraform/pre_delete/chronicle_data_table.go.tmpl: f81bc771a7cc
chronicle_environment:
  templates/terraform/pre_delete/chronicle_environment.go.tmpl: 9fd4d5174196
chronicle_rule:
  templates/terraform/pre_delete/chronicle_rule.go.tmpl: 79d2fd9fbdd7
cloud_asset_feed:
  templates/terraform/encoders/cloud_asset_feed.go.tmpl: d0c32ef420fa
set_computed_name:
  templates/terraform/post_create/set_computed_name.tmpl: 8cdeeab41588
PollCheckKnativeStatusFunc:
  third_party/terraform/services/cloudrun/cloudrun_polling.go: f3b79fe4f170
cloudrunv2_job_deletion_policy:
  templates/terraform/pre_delete/cloudrunv2_job_deletion_policy.go.tmpl: 943a2c06e4b4
cloudrunv2_service_deletion_policy:
  templates/terraform/pre_delete/cloudrunv2_service_deletion_policy.go.tmpl: b6caf03b961d
cloudrunv2_worker_pool:
  templates/terraform/update_encoder/cloudrunv2_worker_pool.go.tmpl: daf186874b00
cloudrunv2_worker_pool_deletion_policy:
  templates/terraform/pre_delete/cloudrunv2_worker_pool_deletion_policy.go.tmpl: d007bfdbbf07
EmptyOrDefaultStringSuppress:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
LastSlashDiffSuppress:
  templates/terraform/constants/scheduler.tmpl: c85d31522209
Is409SyncMutateCannotBeQueuedError:
  third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
EmptyOrFalseSuppressBoolean:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
ValidateGCEName:
  third_party/terraform/verify/validation.go: 237597f78784
resourceref_with_validation:
  templates/terraform/custom_expand/resourceref_with_validation.go.tmpl: c7918cd18e20
SelfLinkRelativePathHash:
  third_party/terraform/tpgresource/self_link_helpers.go: d936c4abc56d
  templates/terraform/constants/compute_address.go.tmpl: 5247ea64dd43
array_resourceref_with_validation:
  templates/terraform/custom_expand/array_resourceref_with_validation.go.tmpl: 492ed9cd6b20
DefaultProviderProject:
  third_party/terraform/tpgresource/utils.go: c33b09c8f0d4
float64_to_int:
  templates/terraform/custom_flatten/float64_to_int.go.tmpl: 654cfa86b7c1
Base64DiffSuppress:
  third_party/terraform/tpgresource/common_diff_suppress.go: 2f01be0194d4
network_peering_routes_config:
  templates/terraform/encoders/network_peering_routes_config.go.tmpl: 4bc9b208a51f
compute_per_instance_config:
  templates/terraform/encoders/compute_per_instance_config.go.tmpl: 923b9b1d39f4
  templates/terraform/update_encoder/compute_per_instance_config.go.tmpl: 3f91108ae0be
only_remove_from_state:
  templates/terraform/custom_delete/only_remove_from_state.go.tmpl: a2839cdfff9d
DefaultProviderRegion:
  third_party/terraform/tpgresource/utils.go: c33b09c8f0d4
IsPeeringOperationInProgress:
  third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
ValidateRFC1035Name:
  third_party/terraform/verify/validation.go: 237597f78784
unwrap_route_policy_resource:
  templates/terraform/decoders/unwrap_route_policy_resource.go.tmpl: b49e44a83bc8
compute_storage_pool:
  templates/terraform/pre_delete/compute_storage_pool.go.tmpl: da754a04922a
container_attached_deletion_policy:
  templates/terraform/pre_delete/container_attached_deletion_policy.go.tmpl: 31bb76f07e34
dataform_repository:
  templates/terraform/pre_delete/dataform_repository.go.tmpl: b59121778dd7
private_connection:
  templates/terraform/pre_delete/private_connection.go.tmpl: 3c32a997df0d
self_link_as_name_set_project_and_location:
  templates/terraform/custom_import/self_link_as_name_set_project_and_location.go.tmpl: 20a0d129c4d8
self_link_as_name_set_project:
  templates/terraform/custom_import/self_link_as_name_set_project.go.tmpl: b17859f13b7e
dialogflow_set_location:
  templates/terraform/pre_create/dialogflow_set_location.go.tmpl: 268f285ec376
ValidateRFC3339Date:
  third_party/terraform/verify/validation.go: 237597f78784
wrap_object_with_template_id:
  templates/terraform/encoders/wrap_object_with_template_id.go.tmpl: ea8c05d792c7
wrap_object:
  templates/terraform/encoders/wrap_object.go.tmpl: 330799fc0150
dlp_job_trigger:
  templates/terraform/encoders/dlp_job_trigger.go.tmpl: 051917b74771
dlp_stored_info_type:
  templates/terraform/encoders/dlp_stored_info_type.go.tmpl: 3f641958df01
  templates/terraform/update_encoder/dlp_stored_info_type.go.tmpl: fd5b55f53de9
firebase_ai_logic_prompt_template:
  templates/terraform/pre_create/firebase_ai_logic_prompt_template.go.tmpl: 526c4b9ec032
  templates/terraform/pre_update/firebase_ai_logic_prompt_template.go.tmpl: 56d0d540ecb3
  templates/terraform/pre_delete/firebase_ai_logic_prompt_template.go.tmpl: 526c4b9ec032
firebase_ai_logic_prompt_template_lock:
  templates/terraform/pre_create/firebase_ai_logic_prompt_template_lock.go.tmpl: 526c4b9ec032
  templates/terraform/pre_delete/firebase_ai_logic_prompt_template_lock.go.tmpl: 526c4b9ec032
firebasedataconnect_service:
  templates/terraform/pre_delete/firebasedataconnect_service.go.tmpl: 3f03e04ed971
firebase_remote_config_remote_config:
  templates/terraform/pre_update/firebase_remote_config_remote_config.go.tmpl: d668fbadd33b
FirestoreField409RetryUnderlyingDataChanged:
  third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
index_self_link_as_name_set_project:
  templates/terraform/custom_import/index_self_link_as_name_set_project.go.tmpl: 16ed12165f71
HealthcareDatasetNotInitialized:
  third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
treat_deleted_state_as_gone:
  templates/terraform/decoders/treat_deleted_state_as_gone.go.tmpl: 1aec4f52d1bc
sleep_1_min:
  templates/terraform/post_create/sleep_1_min.go.tmpl: 3360747b4db8
looker_instance:
  templates/terraform/pre_delete/looker_instance.go.tmpl: 25ee93a05b8f
memcache_instance:
  templates/terraform/pre_delete/memcache_instance.go.tmpl: a7ab8c4cec73
metastore_federation:
  templates/terraform/pre_delete/metastore_federation.go.tmpl: 071d9345701d
IsMonitoringConcurrentEditError:
  third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
ProjectIDDiffSuppress:
  templates/terraform/constants/netapp_volume.go.tmpl: db9c9f980114
netapp_volume_force_delete:
  templates/terraform/pre_delete/netapp_volume_force_delete.go.tmpl: 7fa198ab90f5
network_management_connectivity_test_name:
  templates/terraform/custom_expand/network_management_connectivity_test_name.go.tmpl: 413deea983bf
oracledatabase_autonomous_database:
  templates/terraform/pre_delete/oracledatabase_autonomous_database.go.tmpl: e772db1773f7
oracledatabase_cloud_exadata_infrastructure:
  templates/terraform/pre_delete/oracledatabase_cloud_exadata_infrastructure.go.tmpl: 19a9da78423d
oracledatabase_cloud_vmcluster:
  templates/terraform/pre_delete/oracledatabase_cloud_vmcluster.go.tmpl: 99bb659de4ad
oracledatabase_db_system:
  templates/terraform/pre_delete/oracledatabase_db_system.go.tmpl: 207fcb045fc7
oracledatabase_exadb_vm_cluster:
  templates/terraform/pre_delete/oracledatabase_exadb_vm_cluster.go.tmpl: bb81ba13de7e
oracledatabase_exascale_db_storage_vault:
  templates/terraform/pre_delete/oracledatabase_exascale_db_storage_vault.go.tmpl: 9f5bd9442a4a
oracledatabase_goldengate_connection:
  templates/terraform/pre_delete/oracledatabase_goldengate_connection.go.tmpl: a2b2da851371
oracledatabase_goldengate_connection_assignment:
  templates/terraform/pre_delete/oracledatabase_goldengate_connection_assignment.go.tmpl: 71d0ed80fc31
oracledatabase_odbnetwork:
  templates/terraform/pre_delete/oracledatabase_odbnetwork.go.tmpl: 081ea05f5911
oracledatabase_odbsubnet:
  templates/terraform/pre_delete/oracledatabase_odbsubnet.go.tmpl: 79327c2a953c
pubsub_subscription:
  templates/terraform/update_encoder/pubsub_subscription.tmpl: 309c630fb3ad
pubsub_topic:
  templates/terraform/update_encoder/pubsub_topic.tmpl: 2ca70797ada4
PubsubTopicProjectNotReady:
  third_party/terraform/transport/error_retry_predicates.go: bdac5de96bb8
redis_instance:
  templates/terraform/pre_delete/redis_instance.go.tmpl: f60d1947b851
secret_manager_secret:
  templates/terraform/pre_delete/secret_manager_secret.go.tmpl: 390ee4d1dea2
treat_destroyed_state_as_gone:
  templates/terraform/decoders/treat_destroyed_state_as_gone.tmpl: a4b99192fcc2
regional_secret:
  templates/terraform/pre_delete/regional_secret.go.tmpl: ff8e7a6287ee
ValidateRegexp:
  third_party/terraform/verify/validation.go: 237597f78784
scc_source_self_link_as_name_set_organization:
  templates/terraform/custom_import/scc_source_self_link_as_name_set_organization.go.tmpl: 52b1eec4b48d
scc_v2_source_self_link_as_name_set_organization:
  templates/terraform/custom_import/scc_v2_source_self_link_as_name_set_organization.go.tmpl: fb1cf415d083
self_link_as_name_set_project_location_and_config_id:
  templates/terraform/custom_import/self_link_as_name_set_project_location_and_config_id.go.tmpl: 4af1a352bac8
storage_batch_operations_job:
  templates/terraform/pre_delete/storage_batch_operations_job.go.tmpl: d66b90131d70
wrap_object_with_deployment_resource_pool_id:
  templates/terraform/encoders/wrap_object_with_deployment_resource_pool_id.go.tmpl: e3274fd81b67
vertex_ai_force_delete:
  templates/terraform/pre_delete/vertex_ai_force_delete.go.tmpl: 94d3cb3777be
reasoning_engine_deletion_policy:
  templates/terraform/pre_delete/reasoning_engine_deletion_policy.go.tmpl: 8e1bcf99dddf
vmwareengine_private_cloud:
  templates/terraform/pre_delete/vmwareengine_private_cloud.go.tmpl: 8462ee7a14fa
workflows_workflow:
  templates/terraform/pre_delete/workflows_workflow.go.tmpl: 6e5bb45af010
