// An emulator that `verify` knows nothing of plays the real server.
import { rmSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { formatVerification, verify } from '../../../generator/commands/verify/index.js';
import { startEmulator } from '../../../generator/emulator/index.js';
import { contentsOf } from '../../support/folders.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { simpleDriver } from './simple-driver.js';

const TOKEN = 'the-real-token';
const WIDGETS = 'https://shop.googleapis.com/v1/projects/my-project/widgets';

const rootWith = (resource = {}) =>
  scratchRoot({
    'products/shop/api.yaml': widgetProduct({
      properties: [
        { name: 'note', type: 'String' },
        { name: 'partOf', type: 'String', immutable: true },
        { name: 'pin', type: 'String', sensitive: true },
        { name: 'codes', type: 'KeyValuePairs', sensitive: true },
      ],
      examples: [
        {
          name: 'part',
          uses: [{ name: 'whole', resource: 'Widget', values: { name: 'whole' } }],
          values: { name: 'part', partOf: '{{whole.name}}', note: 'one', pin: 'open & "sesame"' },
          update: { note: 'two' },
        },
      ],
      ...resource,
    }),
  });

let server;
afterEach(async () => {
  vi.unstubAllEnvs();
  await server?.close();
});

async function serve(root) {
  vi.stubEnv('SHOP_SECRET', TOKEN);
  vi.stubEnv('MODSMITH_POLL_INTERVAL_MS', '1');
  server = await startEmulator({ root, requireToken: true });
  server.request('POST', `${WIDGETS}?widgetId=part`, { note: 'theirs' });
  return { root, endpoint: `${server.url}/shop.googleapis.com/v1`, tokenEnv: 'SHOP_SECRET' };
}

async function run(options, flaws) {
  const said = [];
  const drivers = { ansible: simpleDriver(flaws) };
  const result = await verify({
    targets: ['ansible'],
    drivers,
    progress: (line) => said.push(line),
    ...options,
  });
  const files = result.folder && contentsOf(result.folder);
  if (result.folder) rmSync(result.folder, { recursive: true });
  return { ...result, said, files, failure: result.checks[0].failure };
}

const expectOnlyTheirs = () =>
  expect(server.stored().map(({ id, body }) => [id, body.note])).toEqual([
    ['projects/my-project/widgets/part', 'theirs'],
  ]);
const writes = () => server.requests.filter(({ method }) => method !== 'GET');

test('it says what it will make, makes it under names of its own, mends drift, and leaves nothing', async () => {
  const result = await run({ ...(await serve(rootWith())), keep: true });
  expect(result).toMatchObject({ passed: true, left: [] });
  expect(result.said[0]).toMatch(/shop.Widget name=wholems\w{4}\*\n {2}shop.Widget name=partms\w{4}\*/);
  expect(writes().map(({ method, body }) => [method, body?.note].join(' ').trim())).toEqual([
    ...['POST', 'POST one', 'PATCH two'],
    ...['PATCH one', 'PATCH two'],
    ...['DELETE', 'DELETE'],
  ]);
  expect(new Set(server.requests.map(({ token }) => token))).toEqual(new Set([TOKEN]));
  expect(JSON.stringify(result.files)).not.toContain(TOKEN);
  expectOnlyTheirs();
});

test('a tool that does not mend drift fails, and what it made is deleted', async () => {
  const { failure } = await run(await serve(rootWith()), { neverRefreshes: true });
  expect(failure).toMatchObject({
    step: 'repair',
    message: expect.stringContaining('outside change to note'),
  });
  expectOnlyTheirs();
});

test("a write to someone else's resource is stopped", async () => {
  const request = (one) =>
    one.verb === 'PATCH' ? { ...one, url: one.url.replace(/partms\w+/, 'part') } : one;
  const { failure } = await run(await serve(rootWith()), { request });
  expect(failure.message).toMatch(/PATCH \S+\/widgets\/part is not for a resource that this run made/);
  expectOnlyTheirs();
});

test('--set takes the place of a reference, whose parent is then not made', async () => {
  expect((await run({ ...(await serve(rootWith())), set: { part_of: 'mine', project: 'p2' } })).passed).toBe(
    true,
  );
  expect(writes().filter(({ method }) => method === 'POST')).toMatchObject([
    { path: '/v1/projects/p2/widgets', body: { partOf: 'mine' } },
  ]);
});

test('a name from --set that is taken is left alone', async () => {
  const { passed } = await run({ ...(await serve(rootWith())), set: { name: 'part', partOf: 'x' } });
  expect([passed, writes()]).toEqual([false, []]);
  expectOnlyTheirs();
});

test('a resource whose create lost its reply is found by its name, and deleted', async () => {
  const root = rootWith({
    create_url: 'projects/{{project}}/widgets',
    properties: [
      { name: 'name', type: 'String', output: true },
      { name: 'title', type: 'String' },
    ],
    examples: [{ name: 'basic', values: { title: 'mine' } }],
  });
  const options = await serve(root);
  const before = server.stored();
  server.inject({ method: 'POST', status: 503, takesEffect: true });
  const { failure, left } = await run(options);
  expect(failure.message).toContain('2 resources in place of 1');
  expect([server.stored(), left]).toEqual([before, []]);
});

test('what cannot be deleted is named', async () => {
  const options = await serve(rootWith());
  server.inject({ method: 'DELETE', status: 403, times: 'always' });
  const result = await run(options);
  expect(result.left).toHaveLength(2);
  expect(formatVerification(result)).toMatch(
    /Delete them by hand:\n {2}shop.Widget \S+\/partms\w+: DELETE .* 403/,
  );
});

test('a resource that the API cannot delete is not made', async () => {
  const { checks } = await run(await serve(rootWith({ exclude_delete: true, examples: undefined })));
  expect([checks[0].skipped[0].reason, writes()]).toEqual([expect.stringContaining('left behind'), []]);
});

test('a recording has no secrets, replays offline, and fails a tool that sends something else', async () => {
  const [options, record] = [await serve(rootWith()), scratchRoot()];
  expect((await run({ ...options, record })).passed).toBe(true);
  expect(JSON.stringify(contentsOf(record))).not.toMatch(/sesame|the-real-token/);
  await server.close();
  vi.unstubAllEnvs();
  const replay = { root: options.root, replay: record };
  expect((await run(replay)).failure).toBeUndefined();
  expect((await run(replay, { neverUpdates: true })).failure.message).toContain('was not made: PATCH');
  const request = (one) => ({ ...one, body: one.body && { ...one.body, extra: 1 } });
  expect((await run(replay, { request })).failure.message).toContain('lacks this request: POST');
});

test('a sensitive map from --set is not recorded, and is replayed', async () => {
  const [options, record] = [await serve(rootWith()), scratchRoot()];
  const set = { codes: '{"front": "hunter-one", "back": "hunter-two"}', pin: 'hunter "three"' };
  expect((await run({ ...options, record, set })).failure).toBeUndefined();
  expect(JSON.stringify(contentsOf(record))).not.toContain('hunter');
  expect((await run({ root: options.root, replay: record })).failure).toBeUndefined();
});

test("a tool's error does not show a sensitive value", async () => {
  const request = ({ body }) => {
    throw new Error(`${body.pin} is too weak`);
  };
  const { failure } = await run({ ...(await serve(rootWith())), set: { pin: 'hunter-one' } }, { request });
  expect(failure.message).toMatch(/redacted-\d+- is too weak/);
});

test.each([
  [{ tokenEnv: 'NO_SUCH_VARIABLE' }, 'NO_SUCH_VARIABLE is empty or not set'],
  [{ tokenEnv: undefined }, 'wants another credential'],
  [{ endpoint: 'http://me:secret@127.0.0.1/' }, 'without a password'],
  [{ set: { nots: 'x' } }, 'note'],
  [{ faultRate: 0.1 }, '--endpoint and --fault-rate cannot be used together'],
  [{ endpoint: undefined, record: 'x' }, '--record needs --endpoint'],
  [{ endpoint: undefined, replay: 'no-such-folder' }, 'There is no no-such-folder/recording.json'],
  [{ targets: ['deploymentmanager'] }, 'has no tool that runs here'],
])('%j is refused before anything is made', async (change, message) => {
  await expect(run({ ...(await serve(rootWith())), ...change })).rejects.toThrow(message);
  expect(writes()).toEqual([]);
});
