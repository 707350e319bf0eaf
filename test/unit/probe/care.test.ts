import { afterEach, expect, test, vi } from 'vitest';
import { candidatesFor, needsMadeUpId } from '../../../generator/commands/probe/candidates.js';
import { learnAuth } from '../../../generator/commands/probe/sign-in.js';

const product = { file: 'api.yaml', auth: { type: 'bearer' }, resources: [{ name: 'Repository' }] };
const [integer, string] = [{ kind: 'integer' }, { kind: 'string' }];
const valuesFor = (name, shape, example) =>
  candidatesFor(product, { name, description: example ? `For example: ${example}.` : '', ...shape }).flat();

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['team_id', integer, '7'],
  ['accountId', string, '"acme"'],
  ['owner', integer, '7'],
  ['members', { kind: 'list', item: integer }, '[7]'],
  ['source_repositories', { kind: 'list', item: integer }],
  ['links', { kind: 'list', item: { ...string, type: 'ResourceRef' } }],
  ['target', { kind: 'object', fields: [{ name: 'id', required: true, ...integer }] }, '{"id": 7}'],
])('no value is made up for %s', (name, shape, example) => {
  expect(valuesFor(name, shape, example)).toEqual([]);
});

test('an amount still gets numbers, and a name only made-up words', () => {
  expect(valuesFor('max_members', integer, '7')).toEqual([7, 2, 600, 1]);
  expect(valuesFor('owner', string, '"alice"')).toEqual(['Probe-Value', 'probe', '{}', '# probe', ' probe ']);
});

test('an object that requires an id is not made up around another field', () => {
  const note = { name: 'note', ...string };
  const target = { name: 'target', fields: [{ name: 'id', required: true, ...integer }, note] };
  const place = { field: note, path: ['target', 'note'], trail: [target, note] };
  expect([{}, { target: { id: 4 } }].map((values) => needsMadeUpId(product, place, values))).toEqual([
    true,
    false,
  ]);
});

test('a server that lets anyone read teaches no way to sign in', async () => {
  vi.stubEnv('TOKEN', 'mistyped');
  const contact = async ({ auth }) => ({
    client: { describe: () => '' },
    exchange: { reply: { status: auth.type === 'bearer' ? 401 : 200 } },
  });
  expect(await learnAuth(product, { tokenEnv: 'TOKEN' }, contact)).toBeUndefined();
  const unsaid = { ...product, auth: { type: 'none' } };
  await expect(learnAuth(unsaid, { tokenEnv: 'TOKEN' }, contact)).rejects.toThrow('Add `auth` to api.yaml');
});
