// Keys that do not bear on what a resource does. The report counts them; any other unconverted key is a gap.

const words = (text: string) => text.trim().split(/\s+/);

const UNUSED_KEYS = new Set([
  // Tests and sweepers.
  ...words(`samples examples sweeper exclude_sweeper skip_sweeper test_check_destroy test_constants
    allowed_iam_role admin_iam_role sample_config_body example_config_body exclude_import_test
    skip_import_test test_project_name custom_import_state_id_funcs has_tests substitute_zone_value
    additional_parent_resource_attributes method_name_suffix`),
  // Magic Modules' own docs, metadata and file names.
  ...words(`kind api_resource_type_kind api_variant_patterns api_resource_field autogen_status
    exclude_docs_values skip_docs_values key_description deletion_policy_custom_docs optional_properties
    required_properties attributes write_only_properties filename_override packagepath client_name prefix
    apis_required parent_resource_type files manifest version_added exports default`),
  // Features of its other outputs, and of the official provider as a whole.
  ...words(`exclude_validator generate_list_resource datasource_experimental datasource datasources facts
    pattern exclude_default_cdiff exclude_import
    exclude_identity_from_identity_import custom_identity rep_url`),
  // What every runtime does anyway.
  ...words(`taint_resource_on_failed_create include_project suppress_error wait_ms path error result
    bypass_clientside_update_check parent_is_resource_id`),
]);

/** Cloud Asset Inventory conversion has many keys, and gains more. */
const OF_ASSET_INVENTORY = /(^|_)(tgc|cai|cai2hcl)(_|$)/;

export const isUnusedKey = (key: string): boolean => UNUSED_KEYS.has(key) || OF_ASSET_INVENTORY.test(key);
