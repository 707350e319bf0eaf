// Has the Pulumi or Ansible runtime play a case, and compares its requests with those of our Terraform provider.
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { allFields } from '../../../generator/compiler/model/walk.js';
import { pathOf } from '../../../generator/compiler/model/urls.js';
import { fieldAt, isAssignable, lastSegment, matchTemplate } from '../../../generator/core/index.js';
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

/** Whether a path of attributes passes through a field that replies may not show. */
function isUnread(resource, shape, [step, ...rest]) {
  const field = (shape.item ?? shape).fields?.find((one) => attributeName(resource, one) === step);
  return Boolean(field?.returned) || (rest.length > 0 && isUnread(resource, field ?? shape, rest));
}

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
  const common = { spec: toSpec(product, resource), endpoint, project: 'my-project', requestsOnly: true };
  const habits = {
    ...official.habits,
    collection: lastSegment(pathOf(resource.list?.url ?? '')) || undefined,
  };
  const [differences, result] = [[], {}];
  const step = async (label, expected, held, move) => {
    const echo = stage.reset(habits, held);
    const { error, state } = await play({ ...common, run: `${name} ${label}`, ...move });
    // Having no state, Ansible makes nothing that it could not find again.
    if (/so each run would create another/.test(error)) return void (result.cannotCreate = true);
    const writes = expected.filter((one) => !onlyAttributes(one));
    const found = error
      ? [`fails: ${error}`]
      : requestDifferences(writes, echo.writes, schema, ['Terraform', tool]);
    differences.push(...found.map((text) => `${label}: ${text}`));
    return state;
  };
  const state = await step('create', sent.create, undefined, { do: 'apply', config: configOf(values) });
  if (differences.length > 0) return { differences };
  // A task names the resource by the id that the server gave it, and is told not to send its secrets again.
  const parts = Object.entries(matchTemplate(resource.idFormat, official.state.attributes.id) ?? {});
  const assigned = Object.fromEntries(parts.filter(([part]) => isAssignable(resource, part)));
  const later = (written, path = '') => {
    if (tool !== 'ansible') return configOf(written);
    const secrets = isUnread(resource, resource, path.split('.')) ? {} : { update_write_only: 'on_create' };
    const hasSecrets = allFields(resource).some(
      ({ returned, immutable, output }) => returned === 'never' && !immutable && !output,
    );
    return { ...assigned, ...configOf(written), ...(hasSecrets && secrets) };
  };
  for (const [index, { path, values: changed }] of official.updates.entries())
    if (sent.updates[index])
      await step(`update of ${path}`, sent.updates[index], official.held, {
        do: 'apply',
        state,
        config: later(changed, path),
      });
  // Where Terraform only forgets, Ansible has nothing to forget, and Pulumi's player has no deletion policy.
  if (sent.delete?.length > 0)
    await step('delete', sent.delete, official.held, { do: 'destroy', state, config: later(values) });
  return { ...result, differences };
}
