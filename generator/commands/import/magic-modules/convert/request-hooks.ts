// What the hooks that only shape a request do, said in our keys. Fields have their Terraform names here.
import type { ShapingDefinition } from '../../../../compiler/keys/resource/requests.js';

export interface RequestHook extends ShapingDefinition {
  /** Values of `deletion_policy` that the hook adds. */
  policies?: string[];
  /** It is the same only for a resource without this field. */
  unlessField?: string;
  /** It also refuses a delete while the resource is protected, as `blocks_delete` does. */
  guards?: true;
}

/** Stands for the resource's name in camelCase. */
export const OWN_NAME = '<resource>';

const inside = (key: string, beside = ''): RequestHook => ({
  body: `{"${key}": body${beside && `, ${beside}`}}`,
});
const trueIf = (test: string) => `${test} ? "true" : ""`;
const byPolicy = (parameter: string, policy: string, text = 'true'): RequestHook => ({
  query: { [parameter]: `self.deletion_policy == "${policy}" ? "${text}" : ""` },
  policies: [policy],
});

const FORCED = byPolicy('force', 'FORCE');
const UNCHANGED: RequestHook = {};
const UNPROPAGATED = { query: { regionalPropagationDisabled: trueIf('self.regional_propagation_disabled') } };
const ANY_VERSION = { headers: { 'If-Match': '"*"' } };

/** By slot, and then by the hook file's name. */
export const REQUEST_HOOKS: Record<string, Record<string, RequestHook>> = {
  encoder: {
    wrap_object: inside(OWN_NAME),
    wrap_object_with_template_id: inside(OWN_NAME, '"templateId": self.template_id'),
    wrap_object_with_deployment_resource_pool_id: inside(OWN_NAME, '"deploymentResourcePoolId": self.name'),
    dlp_job_trigger: inside(OWN_NAME, '"triggerId": self.trigger_id'),
    dlp_stored_info_type: inside('config', '"storedInfoTypeId": self.stored_info_type_id'),
    bigquery_datapolicyv2_datapolicy: inside('dataPolicy', '"dataPolicyId": self.data_policy_id'),
    cloud_asset_feed: { ...inside('feed'), unlessField: 'folder' },
    active_directory_domain_trust: inside('trust'),
    network_peering_routes_config: inside('networkPeering'),
    compute_per_instance_config: { body: '{"instances": [body]}' },
  },
  update_encoder: {
    wrap_object: inside(OWN_NAME),
    dlp_stored_info_type: inside('config'),
    pubsub_topic: inside('topic'),
    pubsub_subscription: inside('subscription'),
    compute_per_instance_config: { body: '{"perInstanceConfigs": [body]}' },
    bigquery_datapolicyv2_datapolicy: UNCHANGED,
    cloudrunv2_worker_pool: UNCHANGED,
  },
  decoder: { unwrap_route_policy_resource: { reply: 'reply.resource' } },
  pre_create: {
    firebase_ai_logic_prompt_template: UNPROPAGATED,
    firebase_ai_logic_prompt_template_lock: UNPROPAGATED,
    firebase_remote_config_remote_config: ANY_VERSION,
  },
  pre_update: {
    firebase_ai_logic_prompt_template: UNPROPAGATED,
    firebase_remote_config_remote_config: ANY_VERSION,
  },
  pre_delete: {
    alloydb_cluster: { ...FORCED, guards: true },
    backup_dr_backup_vault: {
      query: {
        force: trueIf('self.force_delete || self.ignore_inactive_datasources'),
        ignoreBackupPlanReferences: trueIf('self.ignore_backup_plan_references'),
        allowMissing: trueIf('self.allow_missing'),
      },
    },
    bigquery_analytics_hub_listing: { query: { deleteCommercial: 'string(self.delete_commercial)' } },
    bigquery_row_access_policy: { body: '{"force": true}' },
    chronicle_data_table: FORCED,
    chronicle_rule: FORCED,
    container_attached_deletion_policy: byPolicy('ignore_errors', 'DELETE_IGNORE_ERRORS'),
    dataform_repository: FORCED,
    firebase_ai_logic_prompt_template: UNPROPAGATED,
    firebase_ai_logic_prompt_template_lock: UNPROPAGATED,
    firebasedataconnect_service: FORCED,
    looker_instance: byPolicy('force', 'FORCE', 'True'),
    netapp_volume_force_delete: FORCED,
    private_connection: FORCED,
    reasoning_engine_deletion_policy: FORCED,
    vertex_ai_force_delete: { query: { force: trueIf('self.force_destroy') } },
    vmwareengine_private_cloud: {
      query: {
        delay_hours:
          'self.deletion_delay_hours > 0 || self.send_deletion_delay_hours_if_zero ? string(self.deletion_delay_hours) : ""',
      },
    },
  },
};
