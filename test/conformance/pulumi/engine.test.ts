// Behaviour that depends on what the real engine asks of a provider, and in which order.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, it } from 'vitest';
import { PulumiProject } from '../../../generator/targets/pulumi/verify/project.js';
import { compilePackage, useEmulator } from '../../e2e/pulumi/support.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot, writeFiles } from '../../support/root.js';
import { IMAGE, PLACE, service, SERVICE_ID, SERVICE_URL } from '../../unit/pulumi/support/programs.js';
import { officialPackage } from './official.js';

const ROLE = 'roles/run.invoker';
const PUBLIC = [{ role: ROLE, members: ['allUsers'] }];
const text = JSON.stringify;
const web = (rest = {}, container = {}, opts = '{}') =>
  `const web = new gcp.cloudrunv2.Service('web', ${text(service(container, rest))}, ${opts});`;
const member = (name = 'public', opts = '{}') =>
  `const member = new gcp.cloudrunv2.ServiceIamMember('${name}', { name: web.name, role: '${ROLE}', member: 'allUsers' }, ${opts});`;

describeWith(['pulumi'], "in Pulumi's engine", () => {
  const world = useEmulator({ polls: 1 });
  let built, project;
  const write = (...lines) =>
    project.write(
      ["const pulumi = require('@pulumi/pulumi'), gcp = require('@modsmith/gcp');", ...lines].join('\n'),
    );
  const up = (...flags) => project.operate(['up', ...flags]);
  const configure = (config) => writeFiles(project.folder, { 'Pulumi.test.yaml': { config } });
  const bindings = () => world.emulator.request('GET', `${SERVICE_URL}:getIamPolicy`).body.bindings;
  const writes = () => world.emulator.requests.filter(({ method }) => method !== 'GET');
  const ids = () => world.emulator.stored().map(({ id }) => id);
  const seed = (body = {}) =>
    world.emulator.request('POST', `https://run.googleapis.com/v2/${PLACE}/services?serviceId=web`, {
      template: { containers: [{ image: IMAGE }] },
      ...body,
    });
  const exported = async () => JSON.parse((await project.cli(['stack', 'export'])).stdout);
  async function editState(change) {
    const stack = await exported();
    change(stack.deployment);
    writeFiles(project.folder, { 'edited.json': text(stack) });
    await project.cli(['stack', 'import', '--file', 'edited.json']);
  }

  beforeAll(async () => void (built = await compilePackage()));
  beforeEach(() => {
    world.emulator.reset();
    world.emulator.clearFaults();
    project = new PulumiProject(scratchRoot(), built, world.emulator.environment);
  });

  it('every class has its type in @pulumi/gcp as an alias', async () => {
    const official = await officialPackage();
    const { resources } = JSON.parse(readFileSync(join(built.folder, 'schema.json'), 'utf8'));
    const isOfficial = ({ type }) => {
      const [, module, file] = /^gcp:(\w+)\/(\w+):/.exec(type);
      const name = readdirSync(join(official, module)).find(
        (other) => other.toLowerCase() === `${file}.js`.toLowerCase(),
      );
      return (
        name !== undefined &&
        readFileSync(join(official, module, name), 'utf8').includes(`__pulumiType = '${type}'`)
      );
    };
    expect(Object.keys(resources).filter((token) => !resources[token].aliases?.some(isOfficial))).toEqual([]);
  });

  // The official plugin is no npm package, so this state is written here, in the shapes of stacks that it recorded.
  it('a stack of @pulumi/gcp needs only its import changed', async () => {
    seed();
    world.emulator.request('POST', `${SERVICE_URL}:setIamPolicy`, { policy: { bindings: PUBLIC } });
    const urn = (type, name) => `urn:pulumi:test::verify::${type}::${name}`;
    const root = {
      urn: urn('pulumi:pulumi:Stack', 'verify-test'),
      type: 'pulumi:pulumi:Stack',
      custom: false,
    };
    const provider = {
      urn: urn('pulumi:providers:gcp', 'default_8_10_0'),
      type: 'pulumi:providers:gcp',
      custom: true,
      id: 'p',
    };
    const entry = (type, name, id, inputs, outputs) => ({
      ...{ urn: urn(type, name), type, custom: true, id, parent: root.urn, provider: `${provider.urn}::p` },
      inputs: { __defaults: [], ...inputs },
      outputs: { id, project: 'my-project', location: 'us-central1', ...inputs, ...outputs },
    });
    const grant = { name: 'web', role: ROLE, member: 'allUsers' };
    await editState((deployment) => {
      deployment.resources = [
        root,
        { ...provider, inputs: { version: '8.10.0' } },
        entry('gcp:cloudrunv2/service:Service', 'web', SERVICE_ID, service(), {
          __meta: '{}',
          labels: {},
          description: '',
        }),
        entry(
          'gcp:cloudrunv2/serviceIamMember:ServiceIamMember',
          'public',
          `${SERVICE_ID}/${ROLE}/allUsers`,
          grant,
          {
            name: SERVICE_ID,
            condition: null,
          },
        ),
      ];
    });
    world.emulator.requests.length = 0;
    write(web(), member());
    expect(await project.preview()).toEqual([]);
    await up();
    expect(text(await exported())).not.toMatch(/"type":"(pulumi:providers:)?gcp/);
    expect(await project.preview('--refresh')).toEqual([]);
    expect([writes(), bindings()]).toEqual([[], PUBLIC]);
    await project.operate(['destroy']);
    expect(ids()).toEqual([]);
  });

  it('a renamed grant stays, with a new provider or a new version, and a removed one goes', async () => {
    write(web(), member('first', "{ version: '0.0.9' }"));
    await up();
    for (const [name, opts] of [
      ['second', '{}'],
      ['third', "{ provider: new gcp.Provider('own') }"],
    ]) {
      write(web(), member(name, opts));
      expect((await up()).output).toMatch(/ deleted/);
      expect(bindings()).toEqual(PUBLIC);
    }
    write(web());
    expect((await up()).output).not.toContain('aliases');
    expect(bindings()).toBeUndefined();
  });

  it('a renamed grant stays when the run fails and is repeated', async () => {
    write(web(), member('old'));
    await up();
    write(web(), member('new'), "new gcp.pubsub.Topic('ticks', {}, { dependsOn: member });");
    world.emulator.inject({ method: 'PUT', status: 400 });
    await expect(up()).rejects.toThrow('400');
    expect((await up()).output).toMatch(/1 deleted/);
    expect(bindings()).toEqual(PUBLIC);
  });

  it('a protected service is neither replaced nor destroyed, and keeps its member', async () => {
    write(web({ deletionProtection: true }), member());
    await up();
    write(web({ deletionProtection: true, name: 'api' }), member());
    await expect(project.operate(['preview'])).rejects.toThrow('deletionProtection forbids');
    await expect(up()).rejects.toThrow('deletionProtection forbids');
    write(web({ deletionProtection: true }), member());
    await expect(up('--replace', '**::web')).rejects.toThrow('already exists');
    await expect(project.operate(['destroy'])).rejects.toThrow('so its grants stay too');
    expect([ids(), bindings()]).toEqual([[SERVICE_ID], PUBLIC]);
    write(web(), member());
    await up();
    await project.operate(['destroy']);
    expect(ids()).toEqual([]);
  });

  it('a saved plan creates a protected service and its member, and both leave once it is retained', async () => {
    const guarded = (opts?) => web({ deletionProtection: undefined, name: undefined }, {}, opts);
    const env = { PULUMI_EXPERIMENTAL: 'true' };
    write(guarded(), member());
    await project.operate(['preview', '--save-plan', 'plan.json'], { env });
    await project.operate(['up', '--plan', 'plan.json'], { env });
    const [id] = ids();
    const granted = () =>
      world.emulator.request('GET', `https://run.googleapis.com/v2/${id}:getIamPolicy`).body.bindings;
    await expect(project.operate(['destroy'])).rejects.toThrow('so its grants stay too');
    expect(granted()).toEqual(PUBLIC);
    write(guarded('{ retainOnDelete: true }'), member());
    await up();
    await project.operate(['destroy']);
    expect([ids(), granted()]).toEqual([[id], undefined]);
  });

  it("a protected service that waits for deletion goes once the error's advice is followed", async () => {
    const unnamed = (deletionProtection) => web({ name: undefined, deletionProtection });
    write(unnamed(true));
    await up();
    await expect(up('--replace', '**::web')).rejects.toThrow('Set deletionProtection to false');
    expect(ids()).toHaveLength(2);
    write(unnamed(false));
    await up();
    expect(ids()).toHaveLength(1);
  });

  it('--replace works on a fixed name, restores its member, and names the grants that went', async () => {
    write(web(), member());
    await up();
    const theirs = { role: 'roles/viewer', members: ['user:theirs@example.com'] };
    world.emulator.request('POST', `${SERVICE_URL}:setIamPolicy`, {
      policy: { bindings: [...PUBLIC, theirs] },
    });
    const { output } = await up('--replace', '**::web');
    expect(output).toMatch(/2 replaced/);
    expect(output).toContain('user:theirs@example.com');
    expect(bindings()).toEqual(PUBLIC);
  });

  it("a topic keeps its project whatever the shell's is", async () => {
    write("new gcp.pubsub.Topic('ticks', { name: 'ticks' });");
    await up();
    for (const GOOGLE_PROJECT of ['other', ''])
      await project.operate(['preview', '--refresh', '--expect-no-changes'], {
        env: { GOOGLE_PROJECT, CLOUDSDK_CORE_PROJECT: '' },
      });
    await project.operate(['refresh', '--expect-no-changes'], {
      env: { GOOGLE_PROJECT: '', CLOUDSDK_CORE_PROJECT: '' },
    });
  });

  it('a saved plan covers what depends on a new revision, and not what depends on the URL', async () => {
    const job = (name, uri, description) =>
      `new gcp.cloudscheduler.Job('${name}', { schedule: '0 3 * * *', description: ${description}, httpTarget: { uri: ${uri} } });`;
    const program = (image) => [
      web({}, { image }),
      job('revision', 'web.uri', 'web.latestReadyRevision'),
      job('url', 'web.uri', "''"),
    ];
    write(...program(IMAGE));
    await up();
    write(...program(`${IMAGE}:2`));
    const env = { PULUMI_EXPERIMENTAL: 'true' };
    expect((await project.preview()).map(({ urn }) => urn.split('::').at(-1))).toEqual(['web', 'revision']);
    await project.operate(['preview', '--save-plan', 'plan.json'], { env });
    expect((await project.operate(['up', '--plan', 'plan.json'], { env })).output).toMatch(/2 updated/);
  });

  it("the stack's gcp:deletionPolicy holds, and its gcp:credentials stop the run", async () => {
    write("new gcp.pubsub.Topic('ticks', { name: 'ticks' });");
    configure({ 'gcp:credentials': 'key.json' });
    await expect(up()).rejects.toThrow('cannot read gcp:credentials');
    expect(ids()).toEqual([]);
    configure({ 'gcp:deletionPolicy': 'PREVENT' });
    await up();
    await expect(project.operate(['destroy'])).rejects.toThrow('deletionPolicy forbids');
  });

  it('no request holds a setting that is still unknown', async () => {
    write(
      web(),
      "const provider = new gcp.Provider('later', { project: web.uid, accessToken: web.uid });",
      "new gcp.pubsub.Topic('ticks', {}, { provider });",
      "exports.found = gcp.pubsub.getTopicOutput({ name: 'other' }, { provider }).name;",
    );
    world.emulator.requests.length = 0;
    expect(await project.preview()).toHaveLength(2);
    expect(world.emulator.requests).toEqual([]);
  });

  it('an import and a lookup store no secret, and what the program then removes is reset', async () => {
    const env = [{ name: 'KEY', value: 'hunter22' }];
    seed({ ingress: 'INGRESS_TRAFFIC_INTERNAL_ONLY', template: { containers: [{ image: IMAGE, env }] } });
    const program = (rest, opts) => [
      web(rest, { envs: env }, opts).replace('"hunter22"', "pulumi.secret('hunter22')"),
      "const found = gcp.cloudrunv2.getServiceOutput({ name: 'web' });",
      'Object.assign(exports, { templates: found.templates, uri: found.uri });',
    ];
    write(...program({ ingress: 'INGRESS_TRAFFIC_INTERNAL_ONLY' }, "{ import: 'us-central1/web' }"));
    const { output } = await up('--diff');
    const state = join(project.folder, 'state');
    const files = readdirSync(state, { recursive: true }).filter((name) => /\.json(\.bak)?$/.test(name));
    expect([output, ...files.map((name) => readFileSync(join(state, name), 'utf8'))].join()).not.toContain(
      'hunter22',
    );
    expect(output).toMatch(/uri *: "https:/);
    expect(output).not.toMatch(/\d+ updated/);
    write(...program({}));
    await up();
    expect(world.emulator.get('cloudrunv2', 'Service', SERVICE_ID).ingress).toBe('INGRESS_TRAFFIC_ALL');
  });

  it('a secret variable hides no other from the diff', async () => {
    const program = (value) =>
      web(
        {},
        {
          envs: [
            { name: 'KEY', value: 'SECRET' },
            { name: 'MODE', value },
          ],
        },
      ).replace('"SECRET"', "pulumi.secret('hunter22')");
    write(program('old'));
    await up();
    world.emulator.edit(
      'cloudrunv2',
      'Service',
      SERVICE_ID,
      (body) => (body.template.containers[0].env[0].value = 'rotated'),
    );
    write(program('new'));
    const { output } = await project.operate(['preview', '--refresh', '--diff']);
    expect(output).toContain('"old" => "new"');
    expect(output).not.toMatch(/hunter22|rotated/);
  });
});
