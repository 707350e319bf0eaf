// The shipped definitions against the official packages' schemas, before any target renders them.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { checkRules, decode, validate } from '../../../generator/core/index.js';
import { snakeCase } from '../../../generator/compiler/model/names.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { childrenOf } from '../../../generator/compiler/model/walk.js';
import { loadProducts } from '../../../generator/build/project.js';
import { describeWith, referencePath } from '../../support/needs.js';

const ADDED_BY_TARGETS =
  /^(id|timeouts|deletion_policy|(effective|terraform|pulumi)_labels|effective_annotations)$/;
const SCALARS = { string: 'string', integer: 'number', double: 'number', boolean: 'bool' };

const readJson = (...path) => JSON.parse(readFileSync(referencePath(...path), 'utf8'));

function attributeType(shape) {
  if (shape.kind === 'object') return ['list', objectType(shape)];
  if (!shape.item) return SCALARS[shape.kind];
  const item = shape.item.kind === 'object' ? objectType(shape.item) : attributeType(shape.item);
  return [shape.kind === 'map' ? 'map' : shape.isSet ? 'set' : 'list', item];
}

const objectType = ({ fields }) => [
  'object',
  Object.fromEntries(fields.map((field) => [snakeCase(field.name), attributeType(field)])),
];

const isComputed = (field) =>
  field.computed ||
  Boolean(field.output || field.whenOmitted === 'keep' || field.fallback || field.defaultFrom);

function compareBlock(owner, block, path) {
  const official = { ...block.attributes, ...block.block_types };
  const ours = childrenOf(owner).filter((field) => field.minVersion === 'ga');
  const missing = Object.keys(official).filter(
    (name) => !ADDED_BY_TARGETS.test(name) && !ours.some((field) => snakeCase(field.name) === name),
  );
  expect.soft(missing, `missing in ${path}`).toEqual([]);
  for (const field of ours) {
    const [theirs, place] = [official[snakeCase(field.name)], `${path}.${snakeCase(field.name)}`];
    // The official worker pool has `port` where a header's name belongs.
    if (/worker_pool.*http_headers\.name$/.test(place)) continue;
    expect.soft(theirs, `${place} is official`).toBeDefined();
    if (!theirs) continue;
    if (field.required) expect.soft(theirs.required || theirs.min_items, `${place} is required`).toBeTruthy();
    if (theirs.block) {
      expect.soft(field.isSet ? 'set' : 'list', place).toBe(theirs.nesting_mode);
      if (field.kind === 'object' || field.maxItems) expect.soft(theirs.max_items, place).toBe(1);
      compareBlock(field, theirs.block, place);
    } else {
      expect.soft(attributeType(field), place).toEqual(theirs.type);
      expect.soft(Boolean(field.output), `${place} is an output`).toBe(!theirs.optional && !theirs.required);
      if (theirs.computed) expect.soft(isComputed(field), `${place} is computed`).toBe(true);
    }
  }
}

function pulumiType(shape) {
  if (shape.kind === 'object') return 'object';
  if (shape.item) return `${shape.kind}<${pulumiType(shape.item)}>`;
  return shape.kind === 'boolean' ? 'boolean' : SCALARS[shape.kind];
}

/** Pulumi pluralises the names of lists. */
const fieldForPulumi = (owner, name) =>
  childrenOf(owner).find((field) => [field.name, `${field.name}s`, `${field.name}es`].includes(name));

describeWith(['reference'], 'the shipped definitions', () => {
  const resources = loadProducts({ root: PACKAGE_ROOT }).flatMap((product) =>
    product.resources.map((resource) => ({ product, resource })),
  );
  const [terraform] = Object.values(readJson('terraform-official-schema.json').provider_schemas);
  const typeName = ({ product, resource }) => `google_${snakeCase(product.name)}_${snakeCase(resource.name)}`;
  const named = (name) => resources.find((entry) => typeName(entry) === name);

  it.each(Object.keys(terraform.resource_schemas).filter((name) => !name.includes('_iam_')))(
    'have the fields of %s and no others',
    (name) => {
      compareBlock(named(name).resource, terraform.resource_schemas[name].block, name);
      expect(named(name).resource.iam !== undefined).toBe(`${name}_iam_member` in terraform.resource_schemas);
    },
  );

  const pulumi = readJson('pulumi-official-shapes.json').resources;
  it.each(Object.keys(pulumi).filter((name) => !name.includes('Iam')))('have the fields of %s', (name) => {
    const { resource } = resources.find((entry) => `${entry.product.id}.${entry.resource.name}` === name);
    for (const { path, type } of [...pulumi[name].inputs, ...pulumi[name].outputs]) {
      const steps = path.replaceAll('[]', '').split('.');
      if (ADDED_BY_TARGETS.test(snakeCase(steps.at(-1)))) continue;
      const field = steps.reduce((owner, step) => owner && fieldForPulumi(owner, step), resource);
      expect.soft(field, path).toBeDefined();
      if (!field) continue;
      const isWrapped = field.output && field.kind === 'object';
      const ours = field.maxItems === 1 ? 'object' : isWrapped ? 'list<object>' : pulumiType(field);
      expect.soft(ours, path).toBe(type);
    }
  });

  it('accept what the official provider sent for every sample', () => {
    let checked = 0;
    for (const sample of readdirSync(referencePath('terraform-samples')).filter(
      (name) => !name.includes('.'),
    )) {
      for (const request of readJson('terraform-samples', sample, 'official-requests.json')) {
        const target = resources.find(({ product, resource }) => {
          const url = (product.baseUrl + resource.create.url.split('?')[0]).replace(/\{\{\w+\}\}/g, '[^/:]+');
          return new RegExp(`^${url}$`).test(`https://${request.host}${request.path}`);
        });
        if (!target) continue;
        const spec = toSpec(target.product, target.resource);
        const { query, body, path } = request;
        const id =
          query.serviceId ?? query.jobId ?? query.workerPoolId ?? body.metadata?.name ?? body.name ?? path;
        const identity = { project: 'p', location: 'l', region: 'l', name: id.split('/').at(-1) };
        // The official provider leaves out a block that is empty.
        const values = { template: {}, ...decode(spec, body, identity) };
        const problems = [...validate(spec, values), ...checkRules(spec, values, undefined)];
        expect.soft(problems, sample).toEqual([]);
        checked++;
      }
    }
    expect(checked).toBeGreaterThanOrEqual(99);
  });
});
