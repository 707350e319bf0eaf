// Deploys with one release of a package, and runs a later one on that stack.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { PulumiProject } from '../../../generator/targets/pulumi/verify/project.js';
import { compilePackage } from '../../e2e/pulumi/support.js';
import { describeWith } from '../../support/needs.js';
import {
  BARE_QUEUE,
  FAR,
  GRANT,
  HISTORIES,
  KEPT_QUEUE,
  NEAR,
  NEW_QUEUE,
  OLD_QUEUE,
  releaseRoot,
  useApi,
} from '../../support/releases.js';
import { scratchRoot } from '../../support/root.js';

const declare = (type, values, name = 'it', options = '{}') =>
  `const ${name} = new gcp.${type}('${name}', ${JSON.stringify(values)}, ${options});`;
const queue = (values, product = 'post') => declare(`${product}.Queue`, values);

describeWith(['pulumi'], 'a changed definition, in Pulumi', () => {
  const api = useApi();
  const packages = [];
  beforeAll(async () => {
    for (const index of [0, 1, 2]) packages.push(await compilePackage(releaseRoot(index)));
  });

  /** The program is deployed with the first release. */
  async function upgradedFrom(lines, release = 1) {
    const folder = scratchRoot();
    let project;
    const stack = {
      use(index) {
        rmSync(join(folder, 'node_modules'), { recursive: true, force: true });
        project = new PulumiProject(folder, packages[index], api.emulator.environment);
      },
      async up(program, flags = [], options = {}) {
        project.write(
          ["const pulumi = require('@pulumi/pulumi'), gcp = require('@modsmith/gcp');", program]
            .flat()
            .join('\n'),
        );
        return (await project.operate(['up', ...flags], options)).output;
      },
      failure: (program) => stack.up(program, [], { accept: [1, 255] }),
      async preview(program, ...flags) {
        project.write(
          ["const pulumi = require('@pulumi/pulumi'), gcp = require('@modsmith/gcp');", program]
            .flat()
            .join('\n'),
        );
        return (await project.preview(...flags)).map(
          ({ op, urn, detailedDiff }) => `${op} ${urn} ${Object.keys(detailedDiff ?? {})}`,
        );
      },
      cli: async (...args) => (await project.cli(args)).stdout,
    };
    stack.use(0);
    await stack.up(lines);
    stack.use(release);
    api.writes();
    return stack;
  }

  it('renamed, split and retyped fields need no request, and outputs have both names', async () => {
    const { preview, up, cli } = await upgradedFrom(queue(OLD_QUEUE));
    const program = [
      queue(NEW_QUEUE),
      'exports.all = [it.kmsKey, it.kmsKeyName, it.backoff.min, it.target, it.ttlSeconds];',
    ];
    expect(await preview(program)).toEqual([]);
    await up(program);
    expect(JSON.parse(await cli('stack', 'output', '--json')).all).toEqual(['key', 'key', '1s', '/a', 60]);
    await up(program, ['--refresh']);
    expect(api.writes()).toEqual([]);
  });

  it('a renamed guard still guards', async () => {
    const { failure } = await upgradedFrom(queue(OLD_QUEUE));
    expect(await failure(queue({ ...NEW_QUEUE, kmsKey: 'other' }))).toMatch(
      /replaces the resource, but .*protected/,
    );
    expect(await failure('')).toContain('protected');
    expect(api.writes()).toEqual([]);
  });

  it('without former_names nothing is replaced or deleted, and a release that adds them reads the state', async () => {
    const { failure, use, preview } = await upgradedFrom(queue(OLD_QUEUE, 'bare'));
    expect(await failure(queue(BARE_QUEUE, 'bare'))).toMatch(
      /its state holds deletionProtection, kmsKeyName.* former_names/,
    );
    expect(await failure('')).toContain('may be protected');
    expect(api.writes()).toEqual([]);
    use(2);
    expect(await preview(queue(BARE_QUEUE, 'bare'))).toEqual([]);
  });

  it('a block that is removed while it is renamed is cleared, and the other half of a split one is kept', async () => {
    const { up } = await upgradedFrom(queue(OLD_QUEUE));
    await up(queue({ ...NEW_QUEUE, logging: undefined }));
    expect(api.queue()).not.toHaveProperty('loggingConfig');
    await up(queue({ ...NEW_QUEUE, backoff: { min: '2s' } }));
    expect(api.queue().retryConfig).toEqual({ maxAttempts: 3, minBackoff: '2s' });
  });

  it('such a block is cleared without former_names too', async () => {
    const { up } = await upgradedFrom(
      queue({ name: 'q', location: FAR, loggingConfig: { level: 'all' } }, 'bare'),
    );
    await up(queue({ name: 'q', location: FAR }, 'bare'));
    expect(api.queue('bare')).not.toHaveProperty('loggingConfig');
  });

  it.each(['post', 'astray'])('a renamed URL variable of %s keeps its stored value', async (product) => {
    const member = (place) =>
      declare(`${product}.QueueIamMember`, { ...GRANT, queue: 'q', ...place }, 'member', '{ dependsOn: it }');
    const program = (place) => [queue({ name: 'q', ...place }, product), member(place)];
    const { preview, up } = await upgradedFrom(program({ location: FAR }));
    const near = `https://${product}.googleapis.com/v1/projects/my-project/locations/${NEAR}/queues`;
    api.emulator.request('POST', near, { name: `projects/my-project/locations/${NEAR}/queues/q` });
    api.emulator.request('POST', `${near}/q:setIamPolicy`, {
      policy: { bindings: [{ role: GRANT.role, members: [GRANT.member] }] },
    });
    expect(await preview(program({ region: FAR }))).toEqual([]);
    await up(program({ region: FAR })[0]);
    expect([api.members(product, NEAR), api.members(product, FAR)]).toEqual([[GRANT.member], []]);
  });

  it('a new URL variable has its default_value in old state', async () => {
    const program = declare('wider.Trigger', { name: 't' });
    const { preview } = await upgradedFrom(program);
    expect(await preview(program)).toEqual([]);
  });

  it('former names can be written and changed, warn, and keep their secrets', async () => {
    const { up, failure, cli } = await upgradedFrom(queue(OLD_QUEUE));
    expect(await up(queue(KEPT_QUEUE))).toContain('kmsKeyName is deprecated. Use `kmsKey` instead.');
    expect(api.writes()).toEqual([]);
    const changed = queue({ ...KEPT_QUEUE, loggingConfig: { level: 'SECRET' }, ttl: '5s' });
    expect(await up(changed.replace('"SECRET"', "pulumi.secret('hush-hush')"))).toContain('1 updated');
    expect(api.queue()).toMatchObject({ loggingConfig: { level: 'hush-hush' }, ttl: '5s' });
    expect(await cli('stack', 'export')).not.toContain('hush-hush');
    const refusal = await failure(queue({ ...KEPT_QUEUE, kmsKey: 'other', hint: 'h' }));
    expect(refusal).toContain('is a former name of kmsKey, which has another value');
    expect(refusal).toContain('hint is deprecated. Use `ttlSeconds` instead.');
  });

  it('a renamed resource works under its old class, and follows to the new one', async () => {
    const under = (name) => [
      declare(`post.${name}`, { name: 't', note: 'n' }),
      declare(`post.${name}IamMember`, { ...GRANT, name: 't' }, 'member', '{ dependsOn: it }'),
    ];
    const { up, cli } = await upgradedFrom(under('Topic'));
    expect(await up(under('Topic'))).toContain('Use `post.Channel` instead.');
    await up(under('Channel'));
    expect(await cli('stack', '--show-urns')).toContain('post/channelIamMember:ChannelIamMember::member');
    expect(api.writes()).toEqual([]);
  });

  it('a removed resource says what to use, and the stack can forget it', async () => {
    const program = [declare('post.Bucket', { name: 'b' }), declare('gone.Bucket', { name: 'b' }, 'other')];
    const { up, failure, cli } = await upgradedFrom(program);
    expect(await failure(program)).toContain('post.Bucket has been removed. Use `post.Queue` instead.');
    expect(await up('', ['--refresh'])).toContain('stays on the server');
    expect(await cli('stack', '--show-urns')).not.toContain('Bucket');
    expect(api.writes()).toEqual([]);
  });

  it('state of the first release opens in the third without a write, whichever names are written', async () => {
    const program = (index) =>
      HISTORIES.map((releases, at) =>
        declare(`dice.${releases[index].resource.name}`, releases[index].values, `it${at}`),
      );
    const { preview, up } = await upgradedFrom(program(0), 2);
    for (const index of [0, 1, 2]) expect(await preview(program(index))).toEqual([]);
    await up(program(2), ['--refresh']);
    expect(await preview(program(0))).toEqual([]);
    expect(api.writes()).toEqual([]);
  });
});
