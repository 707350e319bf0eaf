import { describe, expect, it } from 'vitest';
import { loadProducts, loadProject } from '../../../generator/build/project.js';
import { render } from '../../../generator/build/render.js';
import { compareProjects } from '../../../generator/commands/diff/compare.js';
import { isBlocking } from '../../../generator/commands/diff/types.js';
import { hasForeignHost } from '../../../generator/compiler/model/auth.js';
import { EVERY_KIND, filesOf, ownProduct, rootOf } from '../../support/own-apis.js';
import { writeFiles } from '../../support/root.js';

const load = (product) => loadProducts({ root: rootOf(product) })[0];
const FORGE = ownProduct('Forge', { type: 'bearer' });
const at = (url, more = {}) =>
  ownProduct('Shop', undefined, {
    conventions: undefined,
    versions: [{ name: 'ga', base_url: url }],
    ...more,
  });
const SHOP = at('https://shop.googleapis.com/v1/', {
  resources: [{ ...FORGE.resources[0], properties: FORGE.resources[0].properties.slice(0, 2) }],
});

async function filesIn(root, options = {}) {
  const { targets, diagnostics } = await render({
    root,
    targets: ['terraform', 'pulumi', 'ansible'],
    ...options,
  });
  expect(diagnostics).toEqual([]);
  return new Map(
    [...targets].flatMap(([target, files]) =>
      [...files].map(([path, { text }]) => [`${target}/${path}`, text]),
    ),
  );
}

it.each([
  [{ type: 'api_key' }, '"header" is missing'],
  [{ type: 'api_key', header: 'Key', query: 'key' }, '"header" works only on an auth without `query`'],
  [{ type: 'api_key', header: 'Key: x' }, 'header'],
  [{ type: 'bearer', header: 'Key' }, '"header" works only on an auth of type api_key'],
  [{ type: 'oauth2' }, '"token_url" is missing'],
])('%j is refused', (auth, message) => {
  expect(() => load(ownProduct('Forge', auth))).toThrow(message);
});

it.each([
  ['https://shop.googleapis.com/v1/', false],
  ['https://{{name}}-shop.googleapis.com/v1/', false],
  ['https://shop.example.com/v1/', true],
  ['http://shop.googleapis.com/v1/', true],
  ['https://shop.googleapis.com.example.com/', true],
  ['https://example.com/shop.googleapis.com/', true],
  ['https://shop.googleapis.com@example.com/', true],
  ['https://notgoogleapis.com/', true],
])("whether %s is kept from Google's credentials, unless the definition asks", (url, isKept) => {
  expect(hasForeignHost(load(at(url)))).toBe(isKept);
  expect(hasForeignHost(load(at(url, { auth: { type: 'google' } })))).toBe(false);
});

it.each([
  ['https://forge.example.com/api/v1/oauth/token', './oauth/token'],
  ['https://forge.example.com/login/token', '/login/token'],
  ['https://login.example.com/token', 'https://login.example.com/token'],
])('the token URL %s moves with the endpoint if it is on that host', (written, tokenUrl) => {
  expect(load(ownProduct('Forge', { type: 'oauth2', token_url: written })).auth).toEqual({
    type: 'oauth2',
    tokenUrl,
  });
});

it.each([
  [{ type: 'bearer' }, { type: 'basic' }],
  [
    { type: 'api_key', header: 'A' },
    { type: 'api_key', header: 'B' },
  ],
  [
    { type: 'api_key', header: 'A' },
    { type: 'api_key', header: 'A', prefix: 'b ' },
  ],
  [
    { type: 'api_key', query: 'a' },
    { type: 'api_key', query: 'b' },
  ],
  [
    { type: 'oauth2', token_url: 'a' },
    { type: 'oauth2', token_url: 'b' },
  ],
])('diff fails a change from %j to %j', (...sides) => {
  const [before, after] = sides.map((auth) =>
    loadProject({ root: rootOf(ownProduct('Forge', auth)), targets: ['terraform'] }),
  );
  expect(compareProjects(before, after).some(isBlocking)).toBe(true);
});

it("Deployment Manager is not told to send Google's token to another host", async () => {
  const sendsToken = async (product) => {
    const { targets } = await render({ root: rootOf(product), targets: ['deploymentmanager'] });
    return [...targets.get('deploymentmanager').values()].some(({ text }) =>
      text.includes('googleOauth2AccessToken'),
    );
  };
  const { resources } = SHOP;
  expect(await sendsToken(SHOP)).toBe(true);
  expect(await sendsToken(at('https://shop.example.com/v1/', { resources }))).toBe(false);
  expect(await sendsToken({ ...SHOP, auth: { type: 'bearer' } })).toBe(false);
});

it('diff fails a second product that renames the packages', () => {
  const [before, after] = [[FORGE], [FORGE, ownProduct('Safe')]].map((products) =>
    loadProject({ root: rootOf(...products) }),
  );
  expect(compareProjects(before, after).some(isBlocking)).toBe(true);
});

describe('a package without a Google product', () => {
  /** The plugin protocols are gRPC, whose libraries Google publishes. */
  const PROTOCOL =
    /google\.golang\.org\/(grpc|protobuf|genproto\/googleapis\/rpc)|google\/go-cmp|google-protobuf(\/google)?/g;

  it('has no Google dependency, setting or wording', async () => {
    const files = await filesIn(rootOf(...EVERY_KIND));
    const mentions = [...files].flatMap(([path, text]) =>
      [path, ...text.replace(/ h1:.*/g, '').split('\n')]
        .filter((line) => /google|goog-|gcloud|(?<!set)gcp/i.test(line.replace(PROTOCOL, '')))
        .map((line) => `${path}: ${line}`),
    );
    expect(files.size).toBeGreaterThan(200);
    expect(mentions).toEqual([]);
    expect(files.has('terraform/docs/resources/basic_team.md')).toBe(true);
    expect(files.get('terraform/docs/index.md')).toContain('| `basic_password` | `BASIC_PASSWORD` |');
    expect(JSON.parse(files.get('pulumi/schema.json')).config.variables).toMatchObject({
      basicPassword: { secret: true },
      queryApiKey: { secret: true },
    });
  });

  it('is named after its only product, until another joins it', async () => {
    const root = rootOf(FORGE);
    const alone = await filesIn(root);
    expect(alone.get('terraform/docs/resources/team.md')).toContain('resource "forge_team"');
    expect(alone.get('terraform/docs/index.md')).toContain('| `token` | `FORGE_TOKEN` |');
    expect(alone.get('pulumi/schema.json')).toContain('"modsmith-forge:forge/team:Team"');
    expect(alone.has('ansible/ansible_collections/modsmith/forge/plugins/modules/forge_team.py')).toBe(true);
    // The first product's files are in the cache by now.
    writeFiles(root, filesOf(SHOP));
    const mixed = await filesIn(root);
    expect(mixed.get('terraform/docs/resources/forge_team.md')).toContain('resource "google_forge_team"');
    expect(mixed.get('ansible/ansible_collections/modsmith/gcp/meta/runtime.yml')).toMatch(
      /forge:\n +- forge_team\n[^]*gcp:\n +- gcp_shop_team\n/,
    );
  });
});
