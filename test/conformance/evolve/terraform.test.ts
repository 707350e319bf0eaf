// Applies with one release of a provider, and runs a later one on that state.
import { beforeAll, expect, it } from 'vitest';
import { installProvider } from '../../e2e/terraform/providers.js';
import { openWorkspace, storedState, summaries, unwrapped } from '../../e2e/terraform/support.js';
import { describeWith } from '../../support/needs.js';
import {
  BARE_QUEUE,
  FAR,
  GRANT,
  HISTORIES,
  inSnakeCase,
  KEPT_QUEUE,
  NEAR,
  NEW_QUEUE,
  OLD_QUEUE,
  releaseRoot,
  useApi,
} from '../../support/releases.js';
import { scratchRoot } from '../../support/root.js';

describeWith(['go', 'terraform', 'oldest-terraform'], 'a changed definition, in Terraform', () => {
  const api = useApi();
  const providers = [];
  beforeAll(async () => {
    for (const index of [0, 1, 2]) providers.push(await installProvider(scratchRoot(), releaseRoot(index)));
  });

  /** `resources` has the values of one resource of each type. It is applied with the first release. */
  async function upgradedFrom(resources, release = 1, tool = 'terraform') {
    const workspace = openWorkspace(api.emulator, [providers[0]], tool);
    const write = (next, rest = {}) => {
      const types = Object.entries(next).map(([type, values]) => [
        `google_${type}`,
        { it: inSnakeCase(values) },
      ]);
      workspace.write(
        'main.tf.json',
        JSON.stringify({ ...(types.length > 0 && { resource: Object.fromEntries(types) }), ...rest }),
      );
    };
    write(resources);
    await workspace.apply();
    workspace.use([providers[release]]);
    api.writes();
    return {
      workspace,
      write,
      plan: async (...flags) => summaries(await workspace.plan(flags)),
      output: async (...args) => unwrapped(await workspace.run(args)),
      failure: async (...args) => unwrapped(await workspace.run(args, { accept: [1] })),
    };
  }

  it('renamed, split and retyped fields need no request, and show no change without a refresh', async () => {
    const { workspace, write, plan, output } = await upgradedFrom({ post_queue: OLD_QUEUE });
    write({ post_queue: NEW_QUEUE });
    expect(await plan('-refresh=false')).toEqual([]);
    expect(await plan()).toEqual([]);
    await workspace.apply();
    expect(await output('show')).toContain('ttl_seconds = 60');
    expect(await plan()).toEqual([]);
    expect(api.writes()).toEqual([]);
  });

  it('a renamed guard still guards', async () => {
    const { write, failure } = await upgradedFrom({ post_queue: OLD_QUEUE });
    write({ post_queue: { ...NEW_QUEUE, kmsKey: 'other' } });
    expect(await failure('apply', '-auto-approve')).toMatch(/replaces .* protected/);
    write({});
    expect(await failure('apply', '-auto-approve')).toContain('Cannot delete');
    expect(api.writes()).toEqual([]);
  });

  it('without former_names nothing is replaced or deleted, and a release that adds them reads the state', async () => {
    const { workspace, write, plan, failure } = await upgradedFrom({ bare_queue: OLD_QUEUE });
    write({ bare_queue: BARE_QUEUE });
    expect(await failure('apply', '-auto-approve')).toMatch(
      /its state holds deletionProtection, kmsKeyName.* former_names/,
    );
    write({});
    expect(await failure('apply', '-auto-approve')).toContain('It may be protected');
    expect(api.writes()).toEqual([]);
    workspace.use([providers[2]]);
    write({ bare_queue: BARE_QUEUE });
    expect(await plan()).toEqual([]);
  });

  it('a change to one half of a split block keeps the other', async () => {
    const { workspace, write, plan } = await upgradedFrom({ post_queue: OLD_QUEUE });
    write({ post_queue: { ...NEW_QUEUE, backoff: { min: '2s' } } });
    await workspace.apply();
    expect(api.queue().retryConfig).toEqual({ maxAttempts: 3, minBackoff: '2s' });
    write({ post_queue: { ...NEW_QUEUE, retryConfig: undefined } });
    await workspace.apply();
    expect(api.queue().retryConfig).toEqual({ minBackoff: '1s' });
    expect(await plan()).toEqual([]);
  });

  it.each([
    ['post', 'terraform', NEW_QUEUE],
    ['astray', 'oldest-terraform', { ...OLD_QUEUE, location: undefined, region: FAR }],
  ])('a renamed URL variable of %s keeps its stored value in %s', async (product, tool, queue) => {
    const [type, member] = [`${product}_queue`, `${product}_queue_iam_member`];
    const grant = { ...GRANT, queue: `\${google_${type}.it.name}` };
    const { workspace, write, plan } = await upgradedFrom(
      { [type]: OLD_QUEUE, [member]: { ...grant, location: FAR } },
      1,
      tool,
    );
    const near = `https://${product}.googleapis.com/v1/projects/my-project/locations/${NEAR}/queues`;
    api.emulator.request('POST', near, { name: `projects/my-project/locations/${NEAR}/queues/q` });
    api.emulator.request('POST', `${near}/q:setIamPolicy`, {
      policy: { bindings: [{ role: GRANT.role, members: [GRANT.member] }] },
    });
    write({ [type]: queue, [member]: { ...grant, region: FAR } });
    expect(await plan()).toEqual([]);
    write({ [type]: queue });
    await workspace.apply();
    expect([api.members(product, NEAR), api.members(product, FAR)]).toEqual([[GRANT.member], []]);
  });

  it('a new URL variable has its default_value in old state', async () => {
    const { plan } = await upgradedFrom({ wider_trigger: { name: 't' } });
    expect(await plan('-refresh=false')).toEqual([]);
  });

  it('a block that is removed while it is renamed is cleared', async () => {
    const { workspace, write } = await upgradedFrom({ post_queue: OLD_QUEUE });
    write({ post_queue: { ...NEW_QUEUE, logging: undefined } });
    await workspace.apply();
    expect(api.queue()).not.toHaveProperty('loggingConfig');
  });

  it('former names can be written, changed and read, and warn', async () => {
    const { workspace, write, plan, output, failure } = await upgradedFrom({ post_queue: OLD_QUEUE });
    const both = '${google_post_queue.it.logging_config[0].level} ${google_post_queue.it.logging[0].level}';
    const outputs = { output: { both: { value: both } } };
    write({ post_queue: KEPT_QUEUE });
    expect(await plan()).toEqual([]);
    write({ post_queue: { ...KEPT_QUEUE, loggingConfig: { level: 'some' }, ttl: '5s', hint: 'h' } }, outputs);
    const warnings = await output('validate', '-json');
    expect(warnings).toContain('kms_key_name is deprecated. Use `kms_key` instead.');
    expect(warnings).toContain('hint is deprecated. Use `ttl_seconds` instead.');
    write({ post_queue: { ...KEPT_QUEUE, loggingConfig: { level: 'some' }, ttl: '5s' } }, outputs);
    await workspace.apply();
    expect(api.queue()).toMatchObject({ loggingConfig: { level: 'some' }, ttl: '5s' });
    expect(storedState(workspace).outputs.both.value).toBe('some some');
    expect(await plan()).toEqual([]);
    write({ post_queue: { ...KEPT_QUEUE, kmsKey: 'other' } });
    expect(await failure('plan')).toContain(
      'kms_key_name is a former name of kms_key, which has another value',
    );
  });

  it('a new resource and a data source take former names', async () => {
    const { workspace, write, plan } = await upgradedFrom({});
    const data = { google_post_queue: { it: { name: '${google_post_queue.it.name}', location: FAR } } };
    write(
      { post_queue: KEPT_QUEUE },
      { data, output: { found: { value: '${data.google_post_queue.it.backoff[0].min}' } } },
    );
    await workspace.apply();
    expect(storedState(workspace).outputs.found.value).toBe('1s');
    write({ post_queue: NEW_QUEUE });
    expect(await plan()).toEqual([]);
  });

  it('a renamed resource works under its old type, and moves without a request', async () => {
    const under = (type) => ({
      [type]: { name: 't', note: 'n' },
      [`${type}_iam_member`]: { ...GRANT, name: `\${google_${type}.it.name}` },
    });
    const { workspace, write, plan, output } = await upgradedFrom(under('post_topic'));
    expect(await output('plan')).toMatch(/No changes.* Use google_post_channel/);
    const moved = ['', '_iam_member'].map((end) => ({
      from: `google_post_topic${end}.it`,
      to: `google_post_channel${end}.it`,
    }));
    write(under('post_channel'), { moved });
    expect(await plan()).toEqual([]);
    await workspace.apply();
    expect(storedState(workspace).resources.map(({ type }) => type)).toEqual([
      'google_post_channel',
      'google_post_channel_iam_member',
    ]);
    expect(api.writes()).toEqual([]);
  });

  it('a removed resource says what to use, and state can forget it', async () => {
    const { workspace, write, failure } = await upgradedFrom({
      post_bucket: { name: 'b' },
      gone_bucket: { name: 'b' },
    });
    expect(await failure('plan')).toContain('this_type_is_removed__use_google_post_queue_instead');
    write({});
    expect(await failure('plan')).toContain(
      'has been removed from this provider. Use `google_post_queue` instead.',
    );
    write(
      {},
      {
        removed: ['post', 'gone'].map((product) => ({
          from: `google_${product}_bucket.it`,
          lifecycle: { destroy: false },
        })),
      },
    );
    await workspace.apply();
    expect(storedState(workspace).resources).toEqual([]);
    expect(api.writes()).toEqual([]);
  });

  it('state of the first release opens in the third without a write, whichever names are written', async () => {
    const configuration = (index) =>
      Object.fromEntries(
        HISTORIES.map((releases) => {
          const { resource, values } = releases[index];
          const { name } = resource.properties.find(({ type }) => type === 'Map');
          return [
            `dice_${resource.name.toLowerCase()}`,
            { ...values, [name]: { name: 'first', ...values[name].first } },
          ];
        }),
      );
    const { workspace, write, plan, output } = await upgradedFrom(configuration(0), 2);
    expect(await output('show')).toContain('"needed"');
    for (const index of [0, 1, 2]) {
      write(configuration(index));
      expect(await plan()).toEqual([]);
      // Until a refresh, Terraform itself reports that another attribute is marked as sensitive.
      expect((await workspace.plan(['-refresh=false'])).flatMap(({ paths }) => paths)).toEqual([]);
    }
    await workspace.apply();
    write(configuration(0));
    expect(await plan()).toEqual([]);
    expect(api.writes()).toEqual([]);
  });
});
