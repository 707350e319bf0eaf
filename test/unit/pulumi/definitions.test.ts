// Keys of a definition that no shipped resource has.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { Managed } from './support/managed.js';
import { mockServer } from './support/mock-server.js';
import { usePlugin } from './support/plugin.js';

const LARGE = '9007199254740993';
const ID = 'projects/my-project/widgets/one';
const large = (name, rest = {}) => ({
  name,
  type: 'Integer',
  int64: true,
  description: 'A number.',
  ...rest,
});
const product = widgetProduct({
  update_verb: 'PUT',
  deletion_policy_default: 'ABANDON',
  properties: [
    large('size'),
    large('quota', { default_from_api: true }),
    large('serial', { output: true }),
    { name: 'doc', type: 'Json', description: 'Anything.' },
  ],
});

const world = usePlugin({ root: scratchRoot({ 'products/shop/api.yaml': product }) });
const widget = (args) => new Managed(world, 'shop.Widget').up({ name: 'one', ...args });
const edit = (changes) => world.emulator.edit('shop', 'Widget', ID, (body) => Object.assign(body, changes));

it('takes a large integer as text, and sends it exactly', async () => {
  const resource = await widget({ size: LARGE, quota: '7' });
  expect(world.writes()[0].body).toEqual({ size: LARGE, quota: '7' });
  expect(await resource.pending()).toEqual({});
  expect(resource.outputs).toMatchObject({ size: LARGE, quota: 7 });
  expect(await resource.plan({ ...resource.args, size: '9007199254740992' })).toEqual({ size: 'update' });
  await expect(resource.plan({ name: 'one', size: Number(LARGE) })).rejects.toThrow('digits in quotes');
  const imported = await new Managed(world, 'shop.Widget').read(ID);
  expect(imported.state.inputs.size).toBe(LARGE);
  expect(await imported.plan(resource.args)).toEqual({});
  expect(world.plugin.warnings).toEqual([]);
  expect(readFileSync(join(world.folder, 'sdk/shop/widget.ts'), 'utf8')).toContain(
    'size?: pulumi.Input<number | string | undefined>',
  );
});

it("sends the server's large integer back as it came, and says that its output is rounded", async () => {
  const resource = await widget({ size: 1 });
  edit({ quota: LARGE, serial: LARGE });
  await (await resource.refresh()).up({ name: 'one', size: 2 });
  expect(world.writes()[1].body).toMatchObject({ size: '2', quota: LARGE });
  expect(await resource.pending()).toEqual({});
  world.plugin.warnings.length = 0;
  await world.plugin.invoke('shop.getWidget', { name: 'one' });
  expect(world.plugin.warnings).toEqual([expect.stringContaining(`serial is ${LARGE}`)]);
});

it('sends the digits in JSON text as they are written', async () => {
  const doc = `{"id":${LARGE}}`;
  const server = await mockServer(() => ({ body: `{"name":"one","doc":${doc}}` }));
  await world.plugin.configure({ shopCustomEndpoint: server.url });
  expect(await (await widget({ doc })).pending()).toEqual({});
  expect(server.requests[0].body).toBe(`{"doc":${doc}}`);
});

it("follows the definition's deletion policy, unless the provider has one", async () => {
  await (await widget({})).destroy();
  expect(world.emulator.stored()).toHaveLength(1);
  await world.plugin.configure({ deletionPolicy: 'DELETE' });
  await (await widget({ name: 'two' })).destroy();
  expect(world.emulator.stored().map(({ id }) => id)).toEqual([ID]);
});
