import { expect, test } from 'vitest';
import { apiSchema } from '../../../generator/compiler/keys/api.js';
import { count, optionalText } from '../../../generator/compiler/keys/builders.js';
import { conform } from '../../../generator/compiler/load/conform.js';
import { migrate } from '../../../generator/compiler/load/migrate.js';
import { migration } from '../../../generator/compiler/load/migrations/migration.js';
import { parseYaml } from '../../../generator/compiler/load/yaml.js';

const STEPS = [
  migration(
    { patience: count('') },
    {
      of: 'ResourceDefinition',
      rewrite: (old, { put }) => put('timeouts.insert_minutes', old.patience, 'patience'),
    },
  ),
  migration(
    { method: optionalText('') },
    { of: 'ResourceDefinition', rewrite: (old, { put }) => put('create_verb', old.method, 'method') },
  ),
  migration(
    { told: optionalText('') },
    {
      of: 'FieldDefinition',
      rewrite(old, { put, fields }) {
        const parts = fields().find(({ name }) => name === old.told)?.fields ?? [];
        put('description', parts.map(({ name, kind }) => `${name}: ${kind}`).join(), 'told');
      },
    },
  ),
];

/** The given lines start at line 8. */
function open(...lines) {
  const text = `name: Shop
versions: [{ name: ga, base_url: 'https://shop.googleapis.com/v1/' }]
types: [{ name: Part, type: NestedObject, properties: [{ name: size, type: Integer }] }]
resources:
  - name: Widget
    base_url: widgets
    parameters: [{ name: name, type: String }]
${lines.map((line) => `    ${line}\n`).join('')}`;
  const { data, diagnostics } = parseYaml('api.yaml', text);
  migrate(data, apiSchema, diagnostics, undefined, STEPS);
  const resource = conform('api.yaml', data, apiSchema, diagnostics)?.resources[0];
  return { resource, places: diagnostics.map(({ location }) => `${location.line}:${location.column}`) };
}

test('a replaced key is rewritten, beside what its new owner already holds', () => {
  const { resource, places } = open('patience: 5', 'timeouts: { delete_minutes: 7 }');
  expect(places).toEqual([]);
  expect(resource.timeouts).toEqual({ insert_minutes: 5, delete_minutes: 7 });
  expect(resource).not.toHaveProperty('patience');
});

test('a problem with the old value, or with the one made of it, is reported where the old one stands', () => {
  expect(open('patience: long', 'method: SHOUT').places).toEqual(['8:15', '9:13']);
});

test('other keys keep their places', () => {
  expect(open('patience: 5', 'timeouts: { delete_minutes: long }').places).toEqual(['9:33']);
});

test('a step sees the fields of the resource, with named types expanded', () => {
  const { resource } = open(
    'properties: [{ name: part, type: Part }, { name: note, type: String, told: part }]',
  );
  expect(resource.properties[1].description).toBe('size: integer');
});

test("a key of the same name in users' own values is left alone", () => {
  expect(open('body_constants: { patience: 5 }').resource.body_constants).toEqual({ patience: 5 });
});
