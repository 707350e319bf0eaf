import { authSpecOf } from '../../compiler/model/auth.js';
import { snakeCase, words } from '../../compiler/model/names.js';
import type { Field, HookReference, Lookup, Product, Resource } from '../../compiler/model/types.js';
import type { Auth } from '../../core/index.js';
import { idNameOf } from './references.js';

const COMMON_OPTIONS = [
  'purge_annotations',
  'purge_labels',
  'return_secrets',
  'state',
  'unset',
  'update_write_only',
  'wait',
  'wait_timeout',
];
const GOOGLE_OPTIONS = [
  'access_token',
  'api_endpoint',
  'auth_kind',
  'env_type',
  'scopes',
  'service_account_contents',
  'service_account_email',
  'service_account_file',
];

/** They stand beside the resource's own options, which may well be a `username` or a `token`. */
export const authOf = (product: Product): Auth | undefined =>
  authSpecOf(product, (role) => (role === 'ca_file' ? 'ca_path' : role.replace(/^(api_)?/, 'api_')));

/** Options that every resource module of a product has, so no top-level field that users set can take their names. */
export const moduleOptions = (product: Product): string[] => [
  ...COMMON_OPTIONS,
  ...(authOf(product)?.settings?.map(({ name }) => name) ?? GOOGLE_OPTIONS),
];
/** Options of the IAM modules, which also take the resource's URL variables. */
export const IAM_OPTIONS: readonly string[] = ['condition', 'member', 'members', 'role'];
/** Ansible keeps these for its own logging, at any depth. */
export const FORBIDDEN_OPTIONS: readonly string[] = ['message', 'syslog_facility'];

export const optionName = (field: Field): string => field.rename ?? snakeCase(field.name);

/** `state: absent` is explicit enough, so a guard against deletion is no option here. */
export const isOffered = (field: Field): boolean => !field.output && !field.hidden && !field.blocksDelete;

/** A task cannot tell its own labels from others', so they are shared whatever type the definition gives them. */
export function roleOf(field: Field): Field['role'] {
  const isTextMap = field.kind === 'map' && field.item?.kind === 'string' && !field.former;
  return field.role ?? (['labels', 'annotations'] as const).find((role) => isTextMap && role === field.name);
}

/** Under today's name or a former one. */
export const identifies = ({ identity }: Resource, { path, movedTo, hidden }: Field): boolean =>
  !hidden && identity.includes(movedTo && !path.includes('.') ? movedTo : path);

/** An id that the server assigns is an option too, for naming a resource that exists. */
export const topLevelOptions = (resource: Resource): Field[] =>
  resource.fields.filter((field) => isOffered(field) || identifies(resource, field));

/** What the IAM module calls the resource's id. A name that is taken gives way to the field's own. */
export function iamParentOption(product: Product, resource: Resource): string {
  const identifying = resource.fields.filter((field) => resource.identity.includes(field.name));
  const id = identifying.find((field) => field.name === idNameOf(resource));
  const wanted = snakeCase(resource.iam?.parentArgument ?? '');
  const taken = [
    ...moduleOptions(product),
    ...IAM_OPTIONS,
    ...FORBIDDEN_OPTIONS,
    ...identifying.map(optionName),
  ];
  return id && (taken.includes(wanted) || resource.iam?.parentArgument === id.name) ? optionName(id) : wanted;
}

const wordOf = (product: Product) => words(product.rename ?? product.name).join('');
const prefixOf = (product: Product) => (product.isGoogle ? `gcp_${wordOf(product)}` : wordOf(product));

/** The modules that take the same credentials, for `module_defaults`. */
export const actionGroup = (product: Product): string =>
  product.auth.type === 'google' ? 'gcp' : wordOf(product);

export const IAM_MODULES = ['iam_member', 'iam_binding', 'iam_policy_info'] as const;

export const moduleSuffixes = ({ iam, policyOnly }: { iam?: unknown; policyOnly?: boolean }): string[] => [
  ...(policyOnly ? [] : ['', '_info']),
  ...(iam ? IAM_MODULES.map((kind) => `_${kind}`) : []),
];

export const moduleName = (product: Product, resource: Pick<Resource, 'name' | 'rename'>): string =>
  `${prefixOf(product)}_${snakeCase(resource.rename ?? resource.name)}`;

export const lookupModuleName = (product: Product, lookup: Lookup): string =>
  `${prefixOf(product)}_${snakeCase(lookup.name)}_info`;

/** The Python module, under `module_utils/hooks`, that a hook's file becomes. */
export function hookModuleName(product: Product, { file }: HookReference): string {
  const stem = file.replace(`overrides/${product.id}/`, '').replace(/^hooks\/|\.py$/g, '');
  return `${prefixOf(product)}_${snakeCase(stem)}`;
}
