// Edits each key of the schemas in turn. A key that is added later is tried too, and must fail `diff` or be listed here.
import { isDeepStrictEqual } from 'node:util';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { loadProject, PROVIDER_SCHEMA } from '../../../generator/build/project.js';
import { compareProjects } from '../../../generator/commands/diff/compare.js';
import { isBlocking } from '../../../generator/commands/diff/types.js';
import { InputError } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { apiSchema } from '../../../generator/compiler/keys/api.js';
import { overridesSchema } from '../../../generator/compiler/keys/overrides.js';
import { TARGETS } from '../../../generator/targets/registry.js';
import { scratchRoot, shippedFile, writeFiles } from '../../support/root.js';

const { harmless, untried, ...FILES } = load(shippedFile('test/fixtures/diff/every-key.yaml'));
const SCHEMAS = [
  ['product', 'products/shop/api.yaml', apiSchema],
  ['provider', 'products/provider.yaml', PROVIDER_SCHEMA],
  ...TARGETS.map(({ name, overrideKeys }) => [
    'override',
    `overrides/shop/${name}.yaml`,
    overridesSchema(name, overrideKeys),
  ]),
];

/** By the key's name: its schema, and the objects of the sample that could have it. */
const KEYS = new Map();

function collect(name, file, schema, values) {
  if (schema.title === 'Expression') return;
  if (schema.else)
    return collect(
      name,
      file,
      schema.else,
      values.filter((value) => typeof value === 'object'),
    );
  if (schema.$ref) return values.length > 0 && collect('field', file, apiSchema.definitions.field, values);
  const inner = schema.items ?? schema.additionalProperties;
  if (inner) return collect(name, file, inner, values.flatMap(Object.values));
  // In reverse, so that a resource's own fields are tried before its parameters and the named types.
  for (const [key, own] of Object.entries(schema.properties ?? {}).toReversed()) {
    const path = `${name}.${key}`;
    const known = KEYS.get(path) ?? { key, schema: own, owners: [] };
    KEYS.set(path, { ...known, owners: [...known.owners, ...values.map((owner) => ({ file, owner }))] });
    // Hooks have the same keys wherever they are, and so do validations.
    const below = own.properties?.function ? 'hook' : own.properties?.regex ? 'validation' : path;
    collect(
      below,
      file,
      own,
      values.flatMap((value) => (value[key] === undefined ? [] : [value[key]])),
    );
  }
}
for (const [name, file, schema] of SCHEMAS) collect(name, file, schema, [FILES[file]]);

const TEXTS = [
  'b',
  'Other',
  'Gadget',
  'Common',
  'Boolean',
  'other',
  'other.go',
  'other/{{project}}/{{name}}',
  'https://other.example.com/v1/',
  'gcp-types/other',
  '1.2',
  '2.0.0',
];

function valuesFor(schema) {
  if (schema.title === 'Expression') return ['self', 'false', '"b"', 'has(self.name)'];
  if (schema.enum) return schema.enum.toReversed();
  if (schema.type === 'boolean') return [true, false];
  if (schema.type === 'integer' || schema.type === 'number') return [7, 400];
  if (schema.items) return valuesFor(schema.items).map((item) => [item]);
  const ofMap = schema.additionalProperties || Object.values(schema.patternProperties ?? {})[0];
  if (ofMap) return valuesFor(ofMap).map((value) => ({ b: value }));
  if (schema.properties?.function) return [{ file: 'hook.go', function: 'G' }];
  return schema.properties ? [{}] : TEXTS;
}

const root = scratchRoot();
const write = (file) =>
  writeFiles(root, { [file]: typeof FILES[file] === 'string' ? FILES[file] : JSON.stringify(FILES[file]) });
Object.keys(FILES).forEach(write);

/** Loads the root for one target, with what it means apart from where things are written. */
function open(target) {
  const project = loadProject({ root, targets: [target] });
  const [{ settings, products }] = project.views;
  const text = JSON.stringify([project.products, settings, products], (_key, value) =>
    value?.line && value.column ? undefined : value,
  );
  return { project, meaning: JSON.parse(text) };
}
const SAMPLES = Object.fromEntries(TARGETS.map(({ name }) => [name, open(name)]));

/** The sample with one value changed, if that is valid and makes a difference. */
function edited({ file, owner }, key, value, target) {
  const held = owner[key];
  try {
    owner[key] = value;
    write(file);
    const { project, meaning } = open(target);
    return isDeepStrictEqual(meaning, SAMPLES[target].meaning) ? undefined : project;
  } catch (failure) {
    if (failure instanceof InputError) return undefined;
    throw failure;
  } finally {
    owner[key] = held;
    write(file);
  }
}

/** Takes the key away where the sample has it, or else gives it a value. Gives the edits that `diff` lets through. */
function passingEdits(name, { key, schema, owners }) {
  const passes = (before, after) => !compareProjects(before, after).some(isBlocking);
  const places = owners.toSorted((a, b) => (b.owner[key] !== undefined) - (a.owner[key] !== undefined));
  for (const place of places) {
    // A key that is no one target's is tried in the first.
    const { name: target } = TARGETS.find((one) => `${name} ${place.file}`.includes(one.name)) ?? TARGETS[0];
    const sample = SAMPLES[target].project;
    const isSet = place.owner[key] !== undefined;
    for (const value of [...(isSet ? [undefined] : []), ...valuesFor(schema)]) {
      const other = edited(place, key, value, target);
      if (!other) continue;
      const [there, back] = [passes(sample, other), passes(other, sample)];
      if (there === back) return there ? 'any' : 'none';
      if (isSet && value !== undefined) return 'some';
      return there === isSet ? 'removing' : 'adding';
    }
  }
  return 'no valid edit was found: put the key in every-key.yaml';
}

describe('an edit that is not known to be harmless fails', () => {
  const expected = new Map(
    Object.entries(harmless).flatMap(([edit, keys]) => keys.map((key) => [key, edit])),
  );
  // An object's keys are tried one by one.
  const tried = [...KEYS].filter(
    ([name, { schema }]) => !untried.includes(name) && (!schema.properties || schema.properties.function),
  );

  it.each(tried)('%s', (name, key) => {
    expect(passingEdits(name, key)).toBe(expected.get(name) ?? 'none');
  });

  it('and only keys that exist are listed as harmless', () => {
    expect([...expected.keys(), ...untried].filter((name) => !KEYS.has(name))).toEqual([]);
  });
});
