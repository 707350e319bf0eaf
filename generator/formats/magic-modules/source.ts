// Magic Modules' current format, as far as it is converted. The schemas are open: `Notes` accounts for other keys.
import { Type, type Static } from '@sinclair/typebox';
import type { ProductOverride } from '../../compiler/keys/overrides.js';

const text = Type.Optional(Type.String());
const flag = Type.Optional(Type.Boolean());
const count = Type.Optional(Type.Integer({ minimum: 0 }));
const texts = Type.Optional(Type.Array(Type.String()));
const scalar = Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'] });
const verb = Type.Optional(
  Type.Unsafe<'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'>({
    enum: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
  }),
);

export const VALIDATION = Type.Object({ regex: text, function: text });

const fieldKeys = {
  name: text,
  type: Type.String(),
  description: text,
  required: flag,
  output: flag,
  immutable: flag,
  sensitive: flag,
  write_only: flag,
  write_only_legacy: flag,
  exclude: flag,
  removed_message: text,
  deprecation_message: text,
  min_version: text,
  exact_version: text,
  enum_values: Type.Optional(Type.Array(scalar)),
  resource: text,
  imports: text,
  key_name: text,
  api_name: text,
  flatten_object: flag,
  url_param_only: flag,
  client_side: flag,
  update_url: text,
  update_verb: text,
  update_id: text,
  fingerprint_name: text,
  update_mask_fields: texts,
  default_value: Type.Optional(Type.Unknown()),
  default_from_api: flag,
  ignore_read: flag,
  send_empty_value: flag,
  allow_empty_object: flag,
  is_set: flag,
  min_size: count,
  max_size: count,
  exactly_one_of: texts,
  at_least_one_of: texts,
  conflicts: texts,
  required_with: texts,
  validation: Type.Optional(VALIDATION),
  item_validation: Type.Optional(VALIDATION),
  custom_expand: text,
  custom_flatten: text,
  diff_suppress_func: text,
  state_func: text,
  set_hash_func: text,
};

export interface SourceField extends Static<ReturnType<typeof Type.Object<typeof fieldKeys>>> {
  properties?: SourceField[];
  item_type?: SourceField;
  value_type?: SourceField;
}

const field = Type.Unsafe<SourceField>({ $ref: '#/definitions/field' });
const fields = Type.Optional(Type.Array(field));
export const FIELD = Type.Object({
  ...fieldKeys,
  properties: fields,
  item_type: Type.Optional(field),
  value_type: Type.Optional(field),
});

export const TIMEOUTS = Type.Object({ insert_minutes: count, update_minutes: count, delete_minutes: count });
export const OPERATION = Type.Object({ base_url: text, timeouts: Type.Optional(TIMEOUTS) });
export const ASYNC = Type.Object({
  type: Type.Optional(Type.Unsafe<'OpAsync' | 'PollAsync'>({ enum: ['OpAsync', 'PollAsync'] })),
  actions: texts,
  operation: Type.Optional(OPERATION),
  result: Type.Optional(Type.Object({ resource_inside_response: flag })),
  status: Type.Optional(Type.Object({ path: text })),
  check_response_func_existence: text,
  check_response_func_absence: text,
  target_occurrences: count,
});

export const IAM_POLICY = Type.Object({
  exclude: flag,
  min_version: text,
  base_url: text,
  self_link: text,
  import_format: texts,
  method_name_separator: Type.Optional(Type.Unsafe<':' | '/'>({ enum: [':', '/'] })),
  fetch_iam_policy_verb: verb,
  fetch_iam_policy_method: text,
  set_iam_policy_verb: verb,
  set_iam_policy_method: text,
  wrapped_policy_obj: flag,
  parent_resource_attribute: text,
  iam_conditions_request_type: text,
  iam_policy_version: text,
  update_mask: flag,
});

export const RESOURCE = Type.Object({
  name: Type.String(),
  description: text,
  deprecation_message: text,
  references: Type.Optional(Type.Unknown()),
  docs: Type.Optional(Type.Object({ warning: text, note: text })),
  min_version: text,
  exclude: flag,
  exclude_resource: flag,
  readonly: flag,
  legacy_name: text,
  schema_version: count,
  identity: texts,
  identity_schema_version: count,
  exclude_identity_generation: flag,
  base_url: text,
  self_link: text,
  has_self_link: flag,
  create_url: text,
  create_verb: verb,
  read_verb: verb,
  read_query_params: text,
  update_url: text,
  update_verb: verb,
  update_mask: flag,
  immutable: flag,
  delete_url: text,
  delete_verb: verb,
  exclude_delete: flag,
  deletion_policy_default: text,
  mutex: text,
  exclude_attribution_label: flag,
  nested_query: Type.Optional(
    Type.Object({ keys: Type.Array(Type.String()), is_list_of_ids: flag, modify_by_patch: flag }),
  ),
  collection_url_key: text,
  id_format: text,
  import_format: texts,
  timeouts: Type.Optional(TIMEOUTS),
  async: Type.Optional(ASYNC),
  autogen_async: flag,
  iam_policy: Type.Optional(IAM_POLICY),
  custom_code: Type.Optional(Type.Unsafe<Record<string, unknown>>({ type: 'object' })),
  custom_diff: texts,
  error_retry_predicates: texts,
  error_abort_predicates: texts,
  parameters: fields,
  properties: fields,
  virtual_fields: fields,
});
export const RESOURCE_FILE: object = { ...RESOURCE, definitions: { field: FIELD } };

export const VERSION = Type.Object({ name: Type.String(), base_url: Type.String() });
export const PRODUCT = Type.Object({
  name: Type.String(),
  display_name: text,
  legacy_name: text,
  versions: Type.Array(VERSION, { minItems: 1 }),
  scopes: texts,
  async: Type.Optional(ASYNC),
});

export type SourceAsync = Static<typeof ASYNC>;
export type SourceResource = Static<typeof RESOURCE>;

/** What an old tree says of one target alone, already in the form of our override files. */
export type TargetChanges = Map<string, ProductOverride>;

export interface Source {
  product: Static<typeof PRODUCT>;
  resources: SourceResource[];
  overrides: TargetChanges;
}

/** A product in the current format, before the types of its keys are checked. */
export interface UncheckedSource {
  product: Record<string, unknown>;
  resources: { file: string; data: unknown }[];
  overrides: TargetChanges;
}
