// Whatever is done to its input, an import gives a root that is valid, or errors with a place and no files.
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, it } from 'vitest';
import { InputError } from '../../../../generator/compiler/diagnostics/diagnostic.js';
import { importMagicModules } from '../../../../generator/commands/import/magic-modules/index.js';
import { render } from '../../../../generator/build/render.js';
import { scratchRoot } from '../../../support/root.js';
import { field, object, OLD_FILES, shopFiles, template, widget } from './sources.js';

const RUNS = Number(process.env.MODSMITH_MUTATION_RUNS ?? 120);
const SEED = Number(process.env.MODSMITH_MUTATION_SEED ?? 11);

const lid = [
  field('hinge', { conflicts: ['box.0.clasp'] }),
  field('clasp', { type: 'Enum', enum_values: ['A'], default_value: 'A' }),
];
const rich = widget({
  base_url: 'projects/{{project}}/regions/{{region}}/widgets',
  create_url: 'projects/{{project}}/regions/{{region}}/widgets?widgetId={{name}}',
  import_format: ['{{region}}/{{name}}'],
  async: { type: 'OpAsync', actions: ['create'], operation: { base_url: '{{op_id}}' } },
  iam_policy: { parent_resource_attribute: 'widget', base_url: 'widgets/{{widget}}' },
  custom_code: { post_create: template('post_create', 'sleep') },
  parameters: [field('region', { url_param_only: true })],
  virtual_fields: [field('deletion_protection', { type: 'Boolean' })],
  properties: [
    object('box', lid),
    object('routing', [field('state', { validation: { regex: '^a' } })], {
      flatten_object: true,
      update_url: 'w/{{name}}',
    }),
    field('lids', { type: 'Map', key_name: 'key', value_type: { type: 'NestedObject', properties: lid } }),
    field('peers', {
      type: 'Array',
      item_type: { type: 'ResourceRef', resource: 'Widget', imports: 'selfLink' },
      custom_expand: template('custom_expand', 'array_resourceref_with_validation'),
    }),
  ],
});
const CURRENT_FILES = Object.fromEntries(
  Object.entries(shopFiles([rich])).map(([name, content]) => [name, dump(content, { noRefs: true })]),
);

const VALUES = [
  ...'null true 0 -1 1e99 [] {} [[]] [null] [{}] name project state Array Enum Map NestedObject Fingerprint'.split(
    ' ',
  ),
  ...'__proto__ constructor toString *missing &a !ruby/object:X :a | <% %> a.b 9a é'.split(' '),
  ...[
    "''",
    "'{{'",
    "'{{%name}}'",
    "'{{box}}/x'",
    "'../x'",
    '{a: 1}',
    '"a\\nb\\0"',
    '&a [*a]',
    'x'.repeat(3000),
  ],
];
const KEYS =
  'name type properties item_type output required exclude flatten_object url_param_only default_value update_url api_name self_link __proto__ <<'.split(
    ' ',
  );

const EDITS = [
  () => [],
  (line) => [line, line],
  (line) => [` ${line}`],
  (line) => [line.slice(0, line.length / 2)],
  (line, value) => [line.replace(/(: |- )(?!.*: ).*$/, (_all, lead) => lead + value)],
  (line, value) => [line.replace(/: .*$/, () => `: ${value}`)],
  (line, _value, key) => [line.replace(/\w+:/, `${key}:`)],
  (line, value, key) => [line, `${/^[ -]*/.exec(line)[0].replaceAll('-', ' ')}${key}: ${value}`],
  (line, _value, key) => [line, `${/^[ -]*/.exec(line)[0].replaceAll('-', ' ')}${key}: true`],
];
const mutation = fc.tuple(
  fc.noBias(fc.nat()),
  fc.constantFrom(...EDITS),
  fc.constantFrom(...VALUES),
  fc.constantFrom(...KEYS),
);

function mutated(files, mutations) {
  const lines = Object.entries(files).flatMap(([name, text]) => text.split('\n').map((line) => [name, line]));
  for (const [position, edit, value, key] of mutations) {
    const [name, line] = lines[position % lines.length];
    lines.splice(position % lines.length, 1, ...edit(line, value, key).map((text) => [name, text]));
  }
  const textOf = (file) => lines.flatMap(([name, line]) => (name === file ? [line] : [])).join('\n');
  return Object.fromEntries(Object.keys(files).map((file) => [file, textOf(file)]));
}

async function outcomeOf(files) {
  const root = scratchRoot();
  const result = await importMagicModules({ from: scratchRoot(files), root, withIncomplete: true }).catch(
    (cause) => {
      if (cause instanceof InputError) return cause;
      throw cause;
    },
  );
  if (result instanceof InputError) {
    expect(readdirSync(root)).toEqual([]);
    for (const { location } of result.diagnostics) expect(location.file).toMatch(/shop\/\w+\.yaml$/);
    return 'refused';
  }
  const { diagnostics } = result[0].resources.length > 0 ? await render({ root }, true) : { diagnostics: [] };
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return 'imported';
}

it.each([
  ['current', CURRENT_FILES],
  ['old', OLD_FILES],
])('survives mutations of the %s format', async (_format, files) => {
  const outcomes = { imported: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 2 }), async (mutations) => {
      outcomes[await outcomeOf(mutated(files, mutations))]++;
    }),
    { seed: SEED, numRuns: RUNS },
  );
  expect(Math.min(outcomes.imported, outcomes.refused)).toBeGreaterThan(RUNS / 10);
});
