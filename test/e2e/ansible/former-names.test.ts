// Runs the collection of a changed definition, with tasks in its old names and its new ones.
import { expect, test } from 'vitest';
import { runPlaybook, runTasks } from '../../../generator/targets/ansible/verify/playbook.js';
import { describeWith } from '../../support/needs.js';
import {
  FAR,
  GRANT,
  HISTORIES,
  inSnakeCase,
  KEPT_QUEUE,
  NEW_QUEUE,
  OLD_QUEUE,
  releaseRoot,
} from '../../support/releases.js';
import { scratchRoot } from '../../support/root.js';
import { useModules } from './harness.js';
import { runIn, sanityScript, validateModules } from './linters.js';

/** A guard against deletion is no option. */
const task = (values) => inSnakeCase({ ...values, deletionProtection: undefined, protected: undefined });

describeWith(['python', 'ansible-playbook'], 'a changed definition, in Ansible', () => {
  const lab = useModules({ root: releaseRoot(2) });
  const stored = (name) =>
    lab.emulator.get('post', 'Queue', `projects/my-project/locations/${FAR}/queues/${name}`);
  const place = () => ({
    collections: lab.collections,
    folder: scratchRoot(),
    environment: lab.emulator.environment,
  });

  test('former names work, and are deprecated', async () => {
    const { deprecations } = await lab.changes('post_queue', task({ ...KEPT_QUEUE, hint: 'h' }));
    expect(JSON.stringify(deprecations)).toContain('kms_key_name is deprecated. Use `kms_key` instead.');
    expect(JSON.stringify(deprecations)).toContain('hint is deprecated. Use `ttl_seconds` instead.');
    expect(stored('q')).toMatchObject({
      retryConfig: OLD_QUEUE.retryConfig,
      target: { path: '/a' },
      ttl: '60s',
    });
    await lab.isQuiet('post_queue', task(NEW_QUEUE));
    await lab.changes('post_queue_iam_member', { ...GRANT, queue: 'q', location: FAR });
    await lab.isQuiet('post_queue_iam_member', { ...GRANT, queue: 'q', region: FAR });
    expect((await lab.succeeds('post_queue_info', { location: FAR })).resources).toHaveLength(1);
    await lab.changes('post_queue', {
      name: 'q',
      location: FAR,
      unset: ['logging_config', 'retry_config.min_backoff'],
    });
    expect([stored('q').loggingConfig, stored('q').retryConfig]).toEqual([undefined, { maxAttempts: 3 }]);
    expect(await lab.fails('post_queue', task({ ...KEPT_QUEUE, kmsKey: 'other' }))).toBe(
      'kms_key_name is a former name of kms_key, which has another value; set only that',
    );
  });

  test('a change to one half of a split block keeps the other', async () => {
    await lab.succeeds('post_queue', task({ ...NEW_QUEUE, name: 'split' }));
    await lab.changes('post_queue', { name: 'split', region: FAR, backoff: { min: '2s' } });
    expect(stored('split').retryConfig).toEqual({ maxAttempts: 3, minBackoff: '2s' });
  });

  test('a mapping is refused for what has become text', async () => {
    expect(await lab.fails('post_queue', task({ ...OLD_QUEUE, name: 'text' }))).toContain(
      'target must be text',
    );
    expect(stored('text')).toBeUndefined();
  });

  test('a renamed module redirects, and a removed one says what to use', async () => {
    const topic = { key: 'old', module: 'modsmith.gcp.gcp_post_topic', options: { name: 't' } };
    const defaults = { module_defaults: { 'group/modsmith.gcp.gcp': { note: 'n' } } };
    const { old } = await runPlaybook(place(), 'renamed', [{ ...topic, keywords: defaults }]);
    expect(old).toMatchObject({ changed: true, note: 'n' });
    const tasks = ['topic', 'bucket']
      .map((name) => `- modsmith.gcp.gcp_post_${name}: { name: b }\n`)
      .join('');
    const { result } = await runTasks(place(), 'removed', tasks).catch((failure) => failure);
    expect(result.output).toContain('Use modsmith.gcp.gcp_post_channel instead.');
    expect(result.output).toContain('Use `gcp_post_queue` instead.');
  });

  test.each([...HISTORIES.keys()])(
    'in random history %i, the tasks of all three releases mean the same',
    async (at) => {
      const [first, ...later] = HISTORIES[at];
      const module = `dice_${first.resource.name.toLowerCase()}`;
      await lab.succeeds(module, inSnakeCase(first.values));
      for (const { values } of later) await lab.isQuiet(module, inSnakeCase(values));
    },
  );

  test("the collection passes Ansible's checks of modules and of routing", async () => {
    expect(await validateModules(lab)).toEqual([]);
    const script = await sanityScript('code-smell/runtime-metadata.py');
    expect((await runIn(lab, 'python', [script, 'meta/runtime.yml'])).output).toBe('');
  });
});
