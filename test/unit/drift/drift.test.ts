import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { drift } from '../../../generator/commands/import/drift/index.js';
import { importDiscovery } from '../../../generator/commands/import/discovery/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { runCli, scratchRoot } from '../../support/root.js';
import {
  FILE,
  imported,
  library,
  method,
  object,
  ref,
  rootFor,
  SHELF,
  text,
} from '../import/discovery-fixture.js';

const tier = (...values) => text('A tier.', { enum: ['TIER_UNSPECIFIED', ...values] });
const api = ({ properties, plank, ...more } = {}) =>
  library({
    properties: {
      tier: tier('LOW'),
      size: { type: 'integer' },
      tree: ref('Tree'),
      planks: { type: 'array', items: ref('Plank') },
      ...properties,
    },
    schemas: {
      Plank: object({ width: text(), ...plank }),
      Tree: object({ label: text(), left: ref('Tree') }),
    },
    ...more,
  });
const { definition } = await imported(api());

function against(document, keys = {}) {
  const resources = [{ ...definition.resources[0], ...keys }];
  return { ...rootFor(document, { [FILE]: { ...definition, resources } }), product: 'library' };
}
const summary = (options) => drift(options).findings.map(({ kind, path }) => `${kind} ${path}`);

describe('drift', () => {
  it('finds nothing in what was just imported', () => {
    expect(summary(against(api()))).toEqual([]);
  });

  const grown = api({
    properties: { tier: tier('LOW', 'HIGH') },
    plank: { depth: text('Required. How deep.') },
    methods: { dust: method('POST', `${SHELF}:dust`) },
  });

  it('lists what the API gained, with YAML that mends it', () => {
    const { findings, contradicts } = drift(against(grown));
    expect(contradicts).toBe(false);
    expect(Object.fromEntries(findings.map(({ path, yaml }) => [path, yaml && load(yaml)]))).toEqual({
      'dust()': undefined,
      'tier=HIGH': { enum_values: ['LOW', 'HIGH'] },
      'planks.depth': [{ name: 'depth', type: 'String', description: 'How deep.' }],
    });
  });

  it.each([
    ['undocumented planks.width', { plank: { width: undefined } }],
    ['undocumented tier=LOW', { properties: { tier: tier() } }],
    ['undocumented update()', { methods: { patch: undefined } }],
    ['mismatch size', { properties: { size: { type: 'boolean' } } }],
    ['mismatch planks', { properties: { planks: { type: 'array', items: text() } } }],
    ['mismatch description', { properties: { description: text('Output only. Text.') } }],
    ['mismatch patch()', { methods: { patch: { parameters: {} } } }],
    ['mismatch create()', { methods: { create: { parameters: {} } } }],
    ['mismatch delete()', { methods: { delete: { response: ref('Operation') } } }],
  ])('finds the contradiction %s, unless it is listed as known', (finding, change) => {
    expect(summary(against(api(change)))).toEqual([finding]);
    expect(drift(against(api(change))).contradicts).toBe(true);
    expect(summary(against(api(change), { undocumented: [finding.split(' ')[1]] }))).toEqual([]);
  });

  it('leaves out what is omitted on purpose, and notices an entry that excuses nothing', () => {
    expect(summary(against(grown, { omitted: ['dust()', 'tier=HIGH', 'planks.depth', 'gone'] }))).toEqual([
      'stale gone',
    ]);
  });

  it('lists a field that is too deep to draft, and passes over a type that it does not know', () => {
    const chain = Array.from({ length: 200 }, (_, index) => [
      `Link${index}`,
      object({ next: ref(`Link${(index + 1) % 200}`) }),
    ]);
    const document = api({ properties: { chain: ref('Link0'), size: { type: 'constructor' } } });
    Object.assign(document.schemas, Object.fromEntries(chain));
    expect(summary(against(document))).toEqual(['missing chain']);
  });

  const own = definition.resources[0].self_link;
  const beside = (document, resource) => ({
    ...rootFor(document, { [FILE]: { ...definition, resources: [definition.resources[0], resource] } }),
    product: 'library',
  });

  it('compares further calls with their methods', () => {
    const calls = [{ after: ['create'], url: `${own}:dust` }];
    const methods = { dust: method('POST', `${SHELF}:dust`) };
    expect(summary(against(api({ methods }), { calls }))).toEqual([]);
    expect(summary(against(api(), { calls }))).toEqual(['undocumented dust()']);
  });

  it("compares an item of a list with the list's items, and not with its parent", () => {
    const item = {
      name: 'Plank',
      base_url: own,
      self_link: own,
      id_format: `${own}/{{width}}`,
      parameters: definition.resources[0].parameters,
      properties: [{ name: 'width', type: 'String', required: true }],
    };
    const byCalls = {
      create_url: `${own}:addPlank`,
      delete_url: `${own}:removePlank`,
      delete_verb: 'POST',
      immutable: true,
      nested_query: { keys: ['planks'] },
    };
    const methods = Object.fromEntries(
      ['addPlank', 'removePlank'].map((name) => [name, method('POST', `${SHELF}:${name}`)]),
    );
    expect(summary(beside(api({ methods }), { ...item, ...byCalls }))).toEqual([]);
    const byPatch = {
      create_verb: 'PATCH',
      update_verb: 'PATCH',
      delete_verb: 'PATCH',
      concurrency_token: 'description',
      nested_query: { keys: ['planks'], modify_by_patch: true },
    };
    const { findings } = drift(beside(api({ plank: { depth: text() } }), { ...item, ...byPatch }));
    expect(findings.map(({ resource, path }) => `${resource} ${path}`)).toEqual([
      'Plank depth',
      'Shelf planks.depth',
    ]);
  });

  it('compares only the policy of a resource that something else manages', () => {
    const { base_url, self_link, parameters } = definition.resources[0];
    const resources = [
      {
        name: 'Shelf',
        base_url,
        self_link,
        parameters,
        exclude_resource: true,
        iam_policy: { fetch_iam_policy_verb: 'GET' },
      },
    ];
    const methods = {
      getIamPolicy: method('GET', `${SHELF}:getIamPolicy`),
      setIamPolicy: method('POST', `${SHELF}:setIamPolicy`),
    };
    for (const others of [{}, { get: undefined, create: undefined }])
      expect(
        summary(
          rootFor(api({ methods: { ...methods, ...others } }), { [FILE]: { ...definition, resources } }),
        ),
      ).toEqual([]);
  });

  it('knows the keys that tell variants apart', () => {
    const variant = (name) => ({
      name,
      type: 'NestedObject',
      api_name: 'store',
      variant: { kind: name },
      properties: [{ name: 'path', type: 'String' }],
    });
    const properties = [...definition.resources[0].properties, variant('disk'), variant('tape')];
    const document = api({ properties: { store: object({ kind: text(), path: text() }) } });
    expect(summary(against(document, { properties }))).toEqual([]);
  });

  it('refuses the document of another API', () => {
    expect(() => drift(against(api({ rootUrl: 'https://other.googleapis.com/' })))).toThrow(
      'has none of the resources',
    );
  });

  it('exits with 1 on a contradiction, and points at the field', async () => {
    const { root, file } = against(api({ properties: { size: text() } }));
    const { code, stdout } = await runCli(['drift', file, '--product', 'library'], { cwd: root });
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /products\/library\/api.yaml:\d+:\d+: Shelf: size: It is Integer here, but string in the API/,
    );
  });
});

describeWith(['reference'], "drift against Google's documents", () => {
  const documentOf = (name) => referencePath('discovery', `${name}.json`);

  it.each([
    ['cloudrun', 'run.v1'],
    ['cloudrunv2', 'run.v2'],
    ['cloudscheduler', 'cloudscheduler.v1'],
    ['cloudscheduler', 'cloudscheduler.v1beta1'],
    ['container', 'container.v1'],
    ['pubsub', 'pubsub.v1'],
  ])('finds no contradiction between %s and %s', (product, name) => {
    const found = summary({ root: PACKAGE_ROOT, product, file: documentOf(name) });
    expect(found.filter((finding) => !finding.startsWith('missing'))).toEqual([]);
  });

  it('finds exactly the fields that a Cloud Run service gained after 2024', async () => {
    const pathsIn = (name) => {
      const { schemas } = JSON.parse(readFileSync(documentOf(name), 'utf8'));
      const below = (schema, prefix) =>
        Object.entries(schemas[(schema.items ?? schema).$ref]?.properties ?? {}).flatMap(([key, child]) => [
          prefix + key,
          ...below(child, `${prefix}${key}.`),
        ]);
      return below({ $ref: 'GoogleCloudRunV2Service' }, '');
    };
    const old = new Set(pathsIn('run.v2.20241025'));
    const gained = pathsIn('run.v2').filter(
      (path) => !old.has(path) && (!path.includes('.') || old.has(path.replace(/\.\w+$/, ''))),
    );
    const root = scratchRoot();
    const { product } = await importDiscovery({
      root,
      file: documentOf('run.v2.20241025'),
      collection: 'services',
    });
    const found = drift({ root, product, file: documentOf('run.v2') }).findings.filter(
      ({ kind, path }) => kind === 'missing' && !/[=(]/.test(path),
    );
    expect(gained).toContain('buildConfig');
    expect(found.map(({ path }) => path).sort()).toEqual(gained.sort());
  });
});
