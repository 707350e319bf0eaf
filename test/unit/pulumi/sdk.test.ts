// The generated SDK under Pulumi's own mocks. The conformance suite runs it in the engine.
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as pulumi from '@pulumi/pulumi';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { scratchRoot } from '../../support/root.js';
import { service } from './support/programs.js';

const folder = join(scratchRoot(), 'pulumi');
const secret = (value) => ({ [pulumi.runtime.specialSigKey]: pulumi.runtime.specialSecretSig, value });
const settled = (output) => new Promise((resolve) => output.apply(resolve));
let Service, ServiceIamMember, getServiceOutput, Topic, TopicIamMember, Provider, sent, calls;

beforeAll(async () => {
  await generate({ root: PACKAGE_ROOT, out: join(folder, '..'), targets: ['pulumi'] });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  ({ Service, ServiceIamMember, getServiceOutput } = await import(join(folder, 'sdk/cloudrunv2/service.ts')));
  ({ Topic, TopicIamMember } = await import(join(folder, 'sdk/pubsub/topic.ts')));
  ({ Provider } = await import(join(folder, 'provider.ts')));
  await pulumi.runtime.setMocks({
    newResource: ({ name, inputs }) => ({ id: name, state: (sent[name] = inputs) }),
    call: ({ token, inputs }) => {
      calls.push({ token, inputs });
      return {
        uri: 'https://web',
        keys: [{ name: 'A', value: secret('hunter22') }],
        __secrets: [['keys', '0', 'value']],
      };
    },
  });
});
beforeEach(() => {
  [sent, calls] = [{}, []];
  pulumi.runtime.setAllConfig({});
});

async function declare(Class, args, opts = {}) {
  let options;
  const transformations = [(given) => void (options = given.opts)];
  await settled(new Class('it', args, { ...opts, transformations }).urn);
  return { options, inputs: sent.it };
}

describe('arguments', () => {
  it('that a class or a function lacks are refused', () => {
    expect(() => new Topic('it', { kmsKeyNam: 'key' })).toThrow('Topic "it": kmsKeyNam is not an argument');
    expect(() => new Service('it', service({}, { uri: 'https://example.com' }))).toThrow('uri is an output');
    expect(() => getServiceOutput({ name: 'web', regoin: 'x' })).toThrow(
      'getService: regoin is not an argument',
    );
  });

  it('with a key that Pulumi would drop are refused', () => {
    expect(() => new Topic('it', { labels: { ['__proto__']: 'lost' } })).toThrow(
      'labels has the key __proto__',
    );
  });

  it('may hold outputs in the state of a `get`', async () => {
    await settled(Service.get('it', 'web', { uri: 'https://example.com', location: 'here' }).urn);
    expect(sent.it).toEqual({ location: 'here' });
  });
});

describe("@pulumi/gcp's settings", () => {
  it('are passed on, but only the places and labels to an explicit provider', async () => {
    const settings = {
      project: 'a',
      impersonateServiceAccount: 'robot',
      deletionPolicy: 'PREVENT',
      pubsubCustomEndpoint: 'b',
    };
    for (const [key, value] of Object.entries(settings)) pulumi.runtime.setConfig(`gcp:${key}`, value);
    expect((await declare(Topic, {})).inputs.__inherited).toEqual(settings);
    expect((await declare(Topic, {}, { provider: new Provider('own') })).inputs.__inherited).toEqual({
      project: 'a',
    });
  });

  it.each(['credentials', 'accessToken', 'externalCredentials'])(
    'stop the program at %s, until it has ours',
    async (key) => {
      pulumi.runtime.setConfig(`gcp:${key}`, 'hunter22');
      expect(() => new Topic('it', {})).toThrow(`cannot read gcp:${key}`);
      expect(() => getServiceOutput({ name: 'web' })).toThrow(`cannot read gcp:${key}`);
      await declare(Topic, {}, { provider: new Provider('own') });
      pulumi.runtime.setConfig('modsmith-gcp:accessToken', 'ours');
      expect((await declare(Topic, {})).inputs).toEqual({});
    },
  );

  it('stop the program when an explicit provider holds them', () => {
    const provider = new (class extends pulumi.ProviderResource {})('gcp', 'theirs', {});
    const parent = new pulumi.ComponentResource('my:index:Part', 'part', {}, { providers: [provider] });
    for (const opts of [{ provider }, { parent }])
      expect(() => new Topic('it', {}, opts)).toThrow('a provider of @pulumi/gcp');
  });
});

it('gives each class its types in @pulumi/gcp as aliases, also under a former name', async () => {
  const { options } = await declare(TopicIamMember, {}, { aliases: [{ name: 'before' }] });
  const type = 'gcp:pubsub/topicIAMMember:TopicIAMMember';
  expect(await settled(pulumi.output(options.aliases))).toEqual(
    expect.arrayContaining([{ name: 'before' }, { type }, { type, name: 'before' }]),
  );
  const { resources } = JSON.parse(readFileSync(join(folder, 'schema.json'), 'utf8'));
  expect(resources['modsmith-gcp:pubsub/topicIamMember:TopicIamMember'].aliases).toContainEqual({ type });
});

it.each([
  ['a fixed name', {}, {}, true],
  ['a generated name', { name: undefined }, {}, undefined],
  ['protection', { deletionProtection: undefined }, {}, undefined],
  ['a policy that keeps it', { deletionPolicy: 'ABANDON' }, {}, undefined],
  ["the program's own choice", {}, { deleteBeforeReplace: false }, false],
])('with %s, decides whether a replacement deletes first', async (_what, rest, opts, expected) => {
  const { options, inputs } = await declare(Service, service({}, rest), opts);
  expect([options.deleteBeforeReplace, inputs.__deletesFirst]).toEqual([expected, expected || undefined]);
});

describe('an IAM resource names the protected resource that it depends on', () => {
  const guarded = (rest, opts?) =>
    new Service('web', service({}, { deletionProtection: undefined, ...rest }), opts);
  const marks = async (args, opts?) =>
    (await declare(ServiceIamMember, args, opts)).inputs.__protectedBy ?? [];

  it.each([
    ['by default', {}, {}, true],
    ['by an output', { deletionProtection: pulumi.output(true) }, {}, true],
    ['by its policy', { deletionProtection: false, deletionPolicy: 'PREVENT' }, {}, true],
    ['unless that is lifted', { deletionProtection: pulumi.output(false) }, {}, false],
    ['unless it is abandoned', { deletionPolicy: 'ABANDON' }, {}, false],
    ['unless it is retained', {}, { retainOnDelete: true }, false],
  ])('%s', async (_what, rest, opts, isNamed) => {
    const web = guarded(rest, opts);
    expect(await marks({ name: web.name })).toEqual(isNamed ? [await settled(web.urn)] : []);
  });

  it('through dependsOn too, but not through a name in plain text', async () => {
    const web = guarded({});
    expect(await marks({ name: 'web' }, { dependsOn: [web] })).toEqual([await settled(web.urn)]);
    expect(await marks({ name: 'web' })).toEqual([]);
  });
});

it("shows the plugin an import's inputs, with their secrets, before the engine reads it", async () => {
  await declare(Topic, { kmsKeyName: pulumi.secret('key') }, { import: 'ticks' });
  expect(calls.map(({ token, inputs }) => [token, JSON.parse(inputs.inputs)])).toEqual([
    ['modsmith-gcp:index:expectImport', { kmsKeyName: secret('key') }],
  ]);
});

it('keeps the parts of a lookup plain that hold no secret', async () => {
  const found = getServiceOutput({ name: 'web' });
  const parts = [found, found.keys, found.keys[0].value, found.keys[0].name, found.uri];
  expect(await Promise.all(parts.map(pulumi.isSecret))).toEqual([true, true, true, false, false]);
  expect(await settled(found)).toEqual({ uri: 'https://web', keys: [{ name: 'A', value: 'hunter22' }] });
  expect(await pulumi.isSecret(getServiceOutput({ name: pulumi.secret('web') }).uri)).toBe(true);
});

it('packs a launcher for Windows', () => {
  const name = 'pulumi-resource-modsmith-gcp.cmd';
  expect(readFileSync(join(folder, name), 'utf8')).toMatch(/^(@rem .*\n)+@node "%~dp0bin\\plugin.js" %\*\n$/);
  expect(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).files).toContain(name);
});
