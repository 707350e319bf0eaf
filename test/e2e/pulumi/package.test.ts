// The package as users get it: packed, installed into an empty project, and run by the real engine.
import { accessSync, constants, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { PulumiProject } from '../../../generator/targets/pulumi/verify/project.js';
import { describeWith, run } from '../../support/needs.js';
import { scratchRoot, writeFiles } from '../../support/root.js';
import { ODD_ROOT } from '../../unit/pulumi/support/odd-root.js';
import { compile, compilePackage, examplesIn, generatePackage, useEmulator } from './support.js';

const SERVICE = /^projects\/from-gcp\/locations\/europe-west1\/services\/web-[0-9a-f]{7}$/;

const program = (image) => `
const pulumi = require('@pulumi/pulumi');
const gcp = require('@modsmith/gcp');

const web = new gcp.cloudrunv2.Service('Web', {
  location: 'europe-west1',
  deletionProtection: false,
  template: { containers: [{ image: '${image}', envs: [{ name: 'KEY', value: pulumi.secret('hunter22') }] }] },
});
new gcp.cloudrunv2.ServiceIamMember('public', { name: web.name, role: 'roles/run.invoker', member: 'allUsers' });
const provider = new gcp.Provider('other', { project: 'other', defaultLabels: { team: 'ops' } });
new gcp.pubsub.Topic('ticks', { name: 'ticks' }, { provider });
new gcp.cloudscheduler.Job('ping', { name: 'ping', schedule: '0 * * * *', httpTarget: { uri: web.uri } });

exports.read = gcp.cloudrunv2.Service.get('again', web.id).uri;
exports.found = gcp.cloudrunv2.getServiceOutput({ name: web.name }, { dependsOn: web }).templates[0].containers[0].image;
exports.isService = gcp.cloudrunv2.Service.isInstance(web);
`;

const npm = (cwd, ...args) => run('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd });

/** Writes each doc comment's example as a file of its own. */
function writeExamples(folder, sdk) {
  const names = readdirSync(sdk, { recursive: true }).filter((name) => name.endsWith('.d.ts'));
  const examples = names.flatMap((name) => examplesIn(readFileSync(join(sdk, name), 'utf8')));
  const files = Object.fromEntries(examples.map((code, index) => [`example${index}.ts`, code]));
  writeFiles(folder, files);
  return Object.keys(files);
}

describeWith(['pulumi'], 'the packed Pulumi package', () => {
  const world = useEmulator();
  let source, project;
  const stored = (resource) => world.emulator.stored({ resource });
  const savedState = () =>
    readFileSync(join(project.folder, 'state/.pulumi/stacks/verify/test.json'), 'utf8');

  beforeAll(async () => {
    source = await generatePackage();
    await npm(source, 'install');
    await npm(source, 'pack', '--ignore-scripts');
    const folder = scratchRoot({ 'package.json': '{"private": true}' });
    await npm(folder, 'install', join(source, 'modsmith-gcp-0.1.0.tgz'));
    const libraries = join(folder, 'node_modules');
    const installed = {
      folder: join(libraries, '@modsmith/gcp'),
      libraries,
      npmName: '@modsmith/gcp',
      pluginName: 'modsmith-gcp',
    };
    project = new PulumiProject(folder, installed, world.emulator.environment);
    writeFiles(folder, {
      'Pulumi.test.yaml': { config: { 'gcp:project': 'from-gcp', 'gcp:region': 'europe-west1' } },
    });
  });

  it('has an executable plugin, and a schema that Pulumi accepts', async () => {
    accessSync(join(project.folder, 'node_modules/.bin/pulumi-resource-modsmith-gcp'), constants.X_OK);
    const { stdout } = await project.cli([
      'package',
      'get-schema',
      './node_modules/@modsmith/gcp/schema.json',
    ]);
    expect(JSON.parse(stdout).resources).toHaveProperty(['modsmith-gcp:cloudrunv2/service:Service']);
  });

  it('has doc examples that compile, and types that can be imported by module', async () => {
    const examples = writeExamples(project.folder, join(source, 'bin/sdk'));
    writeFiles(project.folder, {
      'deep.ts': `import { Service } from '@modsmith/gcp/cloudrunv2';
        import * as inputs from '@modsmith/gcp/types/input';
        const template: inputs.cloudrunv2.ServiceTemplate = { containers: [{ image: 1 }] };
        export const service: Service = new Service('web', { location: 'us-central1', template });`,
      'module.mjs': `import * as gcp from '@modsmith/gcp'; import { Topic } from '@modsmith/gcp/pubsub';
        console.log(Topic === gcp.pubsub.Topic && Topic.name);`,
    });
    expect(examples.length).toBeGreaterThan(40);
    expect(
      await compile(join(source, 'node_modules'), project.folder, [...examples, 'deep.ts'], '--noEmit'),
    ).toEqual([expect.stringMatching(/^deep.ts\(3,.*Type 'number' is not assignable/)]);
    expect((await run(process.execPath, ['module.mjs'], { cwd: project.folder })).stdout).toBe('Topic\n');
  });

  it('keeps a failed service in state, and repairs it', async () => {
    project.write(program('gcr.io/p/never-ready'));
    expect((await project.preview()).map(({ op }) => op)).toEqual(['create', 'create', 'create', 'create']);
    await expect(project.operate(['up'])).rejects.toThrow('container failed to start');
    project.write(program('gcr.io/p/hello'));
    const { output } = await project.operate(['up', '--verbose=9', '--logtostderr', '--logflow']);
    const [service] = stored('Service');
    expect(stored('Service').map(({ id }) => id)).toEqual([expect.stringMatching(SERVICE)]);
    expect(world.emulator.stored({ product: 'cloudscheduler' })[0].body.httpTarget.uri).toContain(
      service.body.uri,
    );
    expect(stored('Topic')[0]).toMatchObject({
      id: 'projects/other/topics/ticks',
      body: { labels: { team: 'ops' } },
    });
    const state = savedState();
    const stack = JSON.parse(state).checkpoint.latest.resources.find(
      ({ type }) => type === 'pulumi:pulumi:Stack',
    );
    expect(stack.outputs).toEqual({ read: service.body.uri, isService: true, found: 'gcr.io/p/hello' });
    expect(output).not.toContain(world.emulator.environment.GOOGLE_OAUTH_ACCESS_TOKEN);
    expect(state).not.toContain('hunter22');
  });

  it('keeps a grant through a forced replacement, and destroys everything', async () => {
    const { output } = await project.operate(['up', '--replace', '**::public']);
    expect(output).toMatch(/1 replaced/);
    expect(output).not.toMatch(/\d+ updated/);
    expect(savedState()).not.toContain('hunter22');
    expect(stored('Service')[0].policy.bindings).toEqual([
      { role: 'roles/run.invoker', members: ['allUsers'] },
    ]);
    await project.operate(['destroy']);
    expect(world.emulator.stored()).toEqual([]);
  });

  it('compiles, and Pulumi accepts it, with odd names, shapes and text', async () => {
    const built = await compilePackage(scratchRoot(ODD_ROOT));
    const odd = new PulumiProject(scratchRoot(), built, {});
    expect(
      await compile(
        built.libraries,
        odd.folder,
        writeExamples(odd.folder, join(built.folder, 'bin/sdk')),
        '--noEmit',
      ),
    ).toEqual([]);
    await project.cli(['schema', 'check', join(built.folder, 'schema.json')]);
  });
});
