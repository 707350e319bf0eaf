import { beforeEach, expect, test } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { ODD_TEXT, oddRoot } from './fixtures.js';
import { useModules } from './harness.js';

describeWith(['python'], 'modules of a product with odd shapes', () => {
  const lab = useModules({ root: oddRoot() });
  const widget = (options) => lab.changes('shop_widget', { name: 'w', ...options });
  const stored = (resource = 'Widget') => lab.emulator.stored({ resource }).map(({ body }) => body);
  beforeEach(() => lab.emulator.reset());

  test('convert what Ansible leaves unconverted', async () => {
    await widget({
      class: ODD_TEXT,
      widget_state: 'new',
      bytes: '9007199254740993',
      document: { b: [1, null], a: true },
      sizes: { smallBox: { max_count: '2', unit_name: 5 } },
      grid: [[{ max_count: 1 }], []],
      marker: {},
      labels: { version: 1, live: true },
    });
    expect(lab.writes()[0].body).toEqual({
      class: ODD_TEXT,
      state: 'new',
      bytes: '9007199254740993',
      document: { a: true, b: [1, null] },
      sizes: { smallBox: { maxCount: 2, unitName: '5' } },
      grid: [[{ maxCount: 1 }], []],
      marker: {},
      labels: { version: '1', live: 'true' },
    });
    await lab.isQuiet('shop_widget', { name: 'w', document: '{"a": true, "b": [1, null]}' });
  });

  test.each([
    [{ sizes: { a: { max_cuont: 1 } } }, 'sizes.a has no option max_cuont; it takes max_count, unit_name'],
    [{ grid: [[{ max_count: 'many' }]] }, 'grid.0.0.max_count must be of type int'],
    [{ labels: { a: ['b'] } }, 'labels.a must be text'],
    [{ internal_note: 'x' }, 'Unsupported parameters'],
    [{ unset: ['sizes.max'] }, '"max" is none of: max_count, unit_name'],
    [{ unset: ['name'] }, 'cannot be without'],
    [{ colour: 'plaid' }, 'expanding colour: no such colour'],
  ])('refuse %j', async (options, message) => {
    expect(await lab.fails('shop_widget', { name: 'w', ...options })).toContain(message);
    expect(lab.writes()).toEqual([]);
  });

  test("keep API fields from passing for Ansible's own", async () => {
    const result = await widget({ failed: 3, path: '/', widget_state: 'new' });
    expect(result).toMatchObject({ resource_failed: 3, path: '/', state: 'new' });
    expect(result).not.toHaveProperty('failed');
  });

  test('hide a sensitive field, old and new', async () => {
    await widget({ password: 'first-secret' });
    const result = await widget({ password: 'second-secret' });
    expect(JSON.stringify(result)).not.toMatch(/first-secret|second-secret/);
    expect(stored()).toMatchObject([{ password: 'second-secret' }]);
  });

  test('unset what no empty value clears, except where the task sets it', async () => {
    await widget({
      marker: {},
      sizes: { a: { max_count: 1, unit_name: 'g' }, b: { max_count: 2, unit_name: 'g' } },
    });
    await widget({
      unset: ['marker', 'sizes.max_count'],
      sizes: { a: { max_count: 1 }, b: { unit_name: 'g' } },
    });
    expect(stored()[0]).not.toHaveProperty('marker');
    expect(stored()[0].sizes).toEqual({ a: { maxCount: 1, unitName: 'g' }, b: { unitName: 'g' } });
  });

  test('warn of a deprecated field', async () => {
    expect(JSON.stringify((await widget({ old_name: 'x' })).deprecations)).toContain(
      'old_name is deprecated',
    );
  });

  test('run field hooks, encoders and decoders', async () => {
    await widget({ colour: 'Red' });
    expect(stored()).toMatchObject([{ colour: 'RED' }]);
    expect(await lab.changes('shop_order', { title: 'a', note: 'urgent' })).toMatchObject({ note: 'urgent' });
    expect(stored('Order')).toMatchObject([{ note: 'my-project:urgent' }]);
  });

  test('find a resource whose id the server assigns, by its fields or by its id', async () => {
    const first = await lab.changes('shop_order', { title: 'a', widget: await widget({}) });
    expect(first.widget).toBe('projects/my-project/widgets/w');
    await lab.changes('shop_order', { title: 'b' });
    await lab.changes('shop_order', { title: 'a', note: 'again' });
    await lab.changes('shop_order', { name: first.resource_id, title: 'b' });
    expect(await lab.fails('shop_order', { title: 'b' })).toContain('Several resources match');
    expect(await lab.fails('shop_order', { name: 'none', title: 'c' })).toContain('omit the id');
    expect(await lab.fails('shop_order', { state: 'absent' })).toContain('give the id');
    await lab.changes('shop_order', { name: first.resource_id, state: 'absent' });
    await lab.changes('shop_order', { title: 'b', state: 'absent' });
    expect(stored('Order')).toEqual([]);
  });

  test('do not repeat a create that could make a duplicate', async () => {
    lab.emulator.inject({ method: 'POST', drop: 'reply' });
    await lab.changes('shop_order', { title: 'a' });
    expect(lab.writes()).toHaveLength(1);
    expect(stored('Order')).toHaveLength(1);
  });
});
