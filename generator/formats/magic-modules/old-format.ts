// Restates `api.yaml` with Ruby tags in the current format. Nothing here has been checked against a schema yet.
import { startOf, type Location } from '../../compiler/diagnostics/diagnostic.js';
import { derivedFrom, locate, locateKey } from '../../compiler/diagnostics/positions.js';
import type { Notes } from './notes.js';
import { isMapping, rubyClassOf, type Mapping, type ProductFolder } from './folder.js';
import { applyAnsibleFile, applyTerraformFile, mappingsIn, overridesIn } from './old-overrides.js';
import type { TargetChanges, UncheckedSource } from './source.js';

const RENAMED_KEYS = { input: 'immutable', values: 'enum_values', skip_delete: 'exclude_delete' };
const RENAMED_TYPES = new Map([
  ['Long', 'Integer'],
  ['NameValues', 'KeyValuePairs'],
  ['Path', 'String'],
]);
const KEYS_WITH_SYMBOLS = /^(enum_values|default_value|iam_conditions_request_type|\w+_verb)$/;

const withoutColon = (value: unknown): unknown =>
  typeof value === 'string' ? value.replace(/^:(?:(['"])(.+)\1|(\w\S*))$/, '$2$3') : value;

function modernise(mapping: Mapping): void {
  for (const [old, current] of Object.entries(RENAMED_KEYS)) {
    if (old in mapping) mapping[current] = mapping[old];
    Reflect.deleteProperty(mapping, old);
  }
  for (const [key, value] of Object.entries(mapping)) {
    if (KEYS_WITH_SYMBOLS.test(key))
      mapping[key] = Array.isArray(value) ? derivedFrom(value.map(withoutColon), value) : withoutColon(value);
  }
}

function moderniseField(field: Mapping): void {
  modernise(field);
  const type = rubyClassOf(field);
  if (type) field.type = RENAMED_TYPES.get(type) ?? type;
  if (typeof field.item_type === 'string')
    field.item_type = derivedFrom({ type: field.item_type.split('::').at(-1) }, field);
  const item = isMapping(field.item_type) ? field.item_type : undefined;
  // References were always expanded, until that became a hook which each one names.
  if (type === 'ResourceRef') field.custom_expand ??= 'resourceref_with_validation';
  for (const child of [...mappingsIn(field.properties), item, field.value_type])
    if (isMapping(child)) moderniseField(child);
  if (item?.type === 'ResourceRef') {
    delete item.custom_expand;
    field.custom_expand ??= 'array_resourceref_with_validation';
  }
}

function moderniseTimeouts(timeouts: unknown): void {
  if (!isMapping(timeouts)) return;
  for (const [key, seconds] of Object.entries(timeouts)) {
    if (!key.endsWith('_sec') || typeof seconds !== 'number') continue;
    timeouts[key.replace(/sec$/, 'minutes')] = Math.ceil(seconds / 60);
    Reflect.deleteProperty(timeouts, key);
  }
}

function moderniseAsync(async: unknown): void {
  if (!isMapping(async)) return;
  if (rubyClassOf(async) === 'PollAsync') async.type = 'PollAsync';
  if (isMapping(async.operation)) moderniseTimeouts(async.operation.timeouts);
}

function moderniseResource(resource: Mapping): void {
  modernise(resource);
  moderniseAsync(resource.async);
  moderniseTimeouts(resource.timeouts);
  if (isMapping(resource.iam_policy)) modernise(resource.iam_policy);
  if (isMapping(resource.collection_url_response)) {
    resource.collection_url_key ??= resource.collection_url_response.items;
    delete resource.collection_url_response;
  }
  for (const list of [resource.parameters, resource.properties, resource.virtual_fields])
    mappingsIn(list).forEach(moderniseField);
}

/** Records each missing include on the resource in whose text it stands. */
function noteHoles(folder: ProductFolder, file: string, starts: [unknown, Location][], notes: Notes): void {
  for (const { path, line } of folder.holesIn(file)) {
    const [resource] = starts.findLast(([, start]) => start.line < line) ?? [];
    const here = notes.at({ file, line, column: 1 });
    if (typeof resource === 'string') here.on({}, { resource }).gap('erb_include', path);
    else here.refuse('erb/include', { path });
  }
}

export function readOldProduct(
  folder: ProductFolder,
  files: string[],
  notes: Notes,
): UncheckedSource | undefined {
  const file = 'api.yaml';
  const product = folder.parse(file, true);
  const [terraform, ansible] = ['terraform.yaml', 'ansible.yaml'].map((name) => {
    const config = files.includes(name) ? folder.parse(name, true) : undefined;
    const overrides = overridesIn(config, notes);
    const starts = Object.keys(overrides).map((key): [string, Location] => [key, locateKey(overrides, key)]);
    if (config) noteHoles(folder, name, starts, notes);
    return config;
  });
  if (!product) return undefined;
  if (!Array.isArray(product.objects)) {
    const suggestion =
      'resources' in product
        ? 'This is a modsmith definition already.'
        : "It must list the product's resources.";
    notes.at(startOf(file)).refuse('missing-key', { key: 'objects', suggestion });
    return undefined;
  }
  const objects = product.objects as unknown[];
  delete product.objects;
  const resources = mappingsIn(objects);
  for (const [index, object] of objects.entries())
    if (!isMapping(object))
      notes.at(locate(objects, index)).refuse('wrong-type', { subject: 'A resource', type: 'a mapping' });
  const starts = resources.map((resource): [unknown, Location] => [resource.name, locate(resource)]);
  noteHoles(folder, file, starts, notes);
  const overrides: TargetChanges = new Map();
  const ofTools = [
    { file: 'terraform.yaml', data: terraform },
    { file: 'ansible.yaml', data: ansible },
  ];
  if (!folder.isProportionate([{ file, data: [product, objects] }, ...ofTools])) return undefined;
  if (terraform) overrides.set('terraform', applyTerraformFile(terraform, product, resources, notes));
  // An override of an aliased property holds wherever the alias is, which may be inside the override.
  if (!folder.isProportionate([{ file: 'terraform.yaml', data: [product, objects] }])) return undefined;
  if (ansible) overrides.set('ansible', applyAnsibleFile(ansible, resources, notes));
  moderniseAsync(product.async);
  resources.forEach(moderniseResource);
  return { product, resources: resources.map((data) => ({ file, data })), overrides };
}
