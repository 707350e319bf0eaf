// Has the Pulumi or Ansible runtime play a case, and compares its requests with those of our Terraform provider.
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { fieldAt } from '../../../generator/core/index.js';
import { attributeName, keyName } from '../../../generator/targets/terraform/names.js';
import { requestDifferences } from './compare.js';
import { configured, mapValues } from './values.js';

function valueOf(resource, shape, value) {
  const key = keyName(shape);
  if (key)
    return Object.fromEntries(value.map((block) => [block[key], valueOf(resource, shape.item, block)]));
  if (shape.kind === 'list') return value.map((item) => valueOf(resource, shape.item, item));
  if (shape.kind === 'map') return mapValues(value, (item) => valueOf(resource, shape.item, item));
  return shape.kind === 'object' ? byFieldName(resource, shape.fields, [value].flat()[0]) : value;
}

function byFieldName(resource, fields, attributes) {
  const given = fields.map((field) => [field, attributes[attributeName(resource, field)]]);
  const isSet = ([, value]) =>
    value !== null && value !== undefined && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(
    given.filter(isSet).map(([field, value]) => [field.name, valueOf(resource, field, value)]),
  );
}

/** In Pulumi, a list of at most one item is that item. */
function unwrapped(shape, value) {
  if (shape.kind === 'object') return mapValues(value, (item, name) => unwrapped(fieldAt(shape, name), item));
  if (shape.kind === 'map') return mapValues(value, (item) => unwrapped(shape.item, item));
  const items = shape.kind === 'list' ? value.map((item) => unwrapped(shape.item, item)) : value;
  return shape.kind === 'list' && shape.maxItems === 1 ? items[0] : items;
}

/** Only Terraform's player has an attribution label to set. */
const onlyAttributes = ({ path, body }) =>
  path.endsWith('/setLabels') && Object.keys(body.labels ?? {}).join() === 'goog-terraform-provisioned';

/** Gives the differences in a create, each update and the delete. */
export async function playCase(
  { tool, play },
  stage,
  { product, resource },
  schema,
  { name, values, official, sent },
) {
  const configOf = (written) => {
    const config = byFieldName(resource, resource.fields, configured(schema.block, written));
    // Players have no default zone, and Ansible no protection.
    for (const field of resource.fields) {
      if (field.fallback === 'zone') config[field.name] ??= 'us-central1-a';
      if (field.blocksDelete) config[field.name] = tool === 'ansible' ? undefined : false;
    }
    return tool === 'pulumi' ? unwrapped({ kind: 'object', fields: resource.fields }, config) : config;
  };
  const endpoint = `${stage.url}/${product.baseUrl.replace('https://', '')}`;
  const common = { spec: toSpec(product, resource), endpoint, project: 'my-project' };
  const differences = [];
  const step = async (label, expected, held, move) => {
    const echo = stage.reset(official.habits, held);
    const { error, state } = await play({ ...common, run: `${name} ${label}`, ...move });
    const found = error
      ? [`fails: ${error}`]
      : requestDifferences(
          expected.filter((one) => !onlyAttributes(one)),
          echo.writes,
          schema,
          ['Terraform', tool],
        );
    differences.push(...found.map((text) => `${label}: ${text}`));
    return state;
  };
  const { held } = official;
  const state = await step('create', sent.create, undefined, {
    do: 'apply',
    config: configOf(values),
  });
  if (differences.length > 0) return differences;
  for (const [index, update] of official.updates.entries())
    if (sent.updates[index])
      await step(`update of ${update.path}`, sent.updates[index], held, {
        do: 'apply',
        state,
        config: configOf(update.values),
      });
  // The generated packages add a deletion policy, which players lack.
  const isAbandoned = (values.deletion_policy ?? resource.deletionPolicyDefault) === 'ABANDON';
  if (sent.delete && !isAbandoned)
    await step('delete', sent.delete, held, { do: 'destroy', state, config: configOf(values) });
  return differences;
}
