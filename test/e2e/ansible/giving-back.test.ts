import { beforeEach, expect, test } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { job, oddRoot, service, serviceV1 } from './fixtures.js';
import { CHECK, useModules } from './harness.js';

describeWith(['python'], "a shipped module's resource_options", () => {
  const lab = useModules();

  test.each([
    [
      'cloudrunv2_service',
      service({ env: [{ name: 'A', value: 'b' }] }, { max_instance_request_concurrency: 7 }),
    ],
    ['cloudrun_service', serviceV1({ container_concurrency: 7 })],
    ['cloudscheduler_job', job({ body: 'aGk=', headers: { 'X-Mine': 'yes' } })],
  ])('leaves a %s as it is, and copies it', async (module, task) => {
    lab.emulator.reset();
    const planned = await lab.succeeds(module, { ...task, ...CHECK });
    expect(planned.resource_options).toMatchObject(task);
    const { resource_options: options } = await lab.succeeds(module, task);
    expect(options).toMatchObject(task);
    const { name, region, location } = task;
    const { resources } = await lab.succeeds(`${module}_info`, { region, location });
    expect(resources.map((one) => one.resource_options)).toEqual([options]);
    await lab.isQuiet(module, options);
    const copy = await lab.changes(module, { ...options, name: `${name}-copy` });
    expect(copy.resource_options).toMatchObject({ ...task, name: `${name}-copy` });
  });
});

describeWith(['python'], 'resource_options of odd shapes', () => {
  const lab = useModules({ root: oddRoot() });

  test('has the names of overrides, the values before hooks, and an id that the server assigned', async () => {
    const task = {
      name: 'w',
      widget_state: 'a',
      colour: 'red',
      grid: [[{ max_count: 2 }]],
      marker: {},
      bytes: 7,
    };
    const { resource_options: options } = await lab.succeeds('shop_widget', task);
    expect(options).toMatchObject(task);
    await lab.isQuiet('shop_widget', options);
    const order = await lab.succeeds('shop_order', { title: 'a', note: 'b' });
    await lab.changes('shop_order', { ...order.resource_options, title: 'c' });
    expect(lab.emulator.stored({ resource: 'Order' })).toMatchObject([{ body: { title: 'c' } }]);
  });
});

const text = (name, more = {}) => ({ name, type: 'String', ...more });
const login = { type: 'NestedObject', properties: [text('user'), text('pin', { sensitive: true })] };
const properties = [
  text('note'),
  text('seed', { ignore_read: true, default_value: 'assumed' }),
  text('left', { conflicts: ['right'] }),
  text('right'),
  { name: 'mode', type: 'Enum', enum_values: ['ON', 'OFF'] },
  { name: 'login', ...login },
  { name: 'keyed', type: 'Array', list_key: 'user', item_type: login },
  { name: 'unkeyed', type: 'Array', item_type: login },
];

describeWith(['python'], 'resource_options', () => {
  const lab = useModules({ root: scratchRoot({ 'products/shop/api.yaml': widgetProduct({ properties }) }) });
  const run = (options) => lab.succeeds('shop_widget', { name: 'w', ...options });
  const naming = { name: 'w', project: 'my-project' };
  beforeEach(() => lab.emulator.reset());

  test('neither shows a secret nor erases one', async () => {
    const user = { user: 'ada', pin: 'hush' };
    await run({ login: { pin: 'hush' }, keyed: [user], unkeyed: [user], seed: 'real' });
    const { resource_options: options } = await run({ return_secrets: true });
    expect(options).toEqual({ ...naming, keyed: [{ user: 'ada' }] });
    await run({ ...options, note: 'changed' });
    expect(lab.emulator.stored()[0].body).toMatchObject({
      login: { pin: 'hush' },
      keyed: [user],
      unkeyed: [user],
    });
  });

  test('lacks what the server holds and a task may not say', async () => {
    await run({ note: 'a' });
    lab.emulator.edit('shop', 'Widget', 'projects/my-project/widgets/w', (body) =>
      Object.assign(body, { mode: 'NEW', left: 'a', right: 'b' }),
    );
    const { resource_options: options } = await run({});
    expect(options).toEqual({ ...naming, note: 'a' });
    await lab.isQuiet('shop_widget', options);
  });

  test('is refused where Ansible censored it', async () => {
    const { resource_options: options } = await run({ login: { user: 'twin', pin: 'twin' } });
    expect(await lab.fails('shop_widget', options)).toContain('login.user is what Ansible shows');
  });
});
