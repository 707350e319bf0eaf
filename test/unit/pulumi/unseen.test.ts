import { expect, it } from 'vitest';
import { scratchRoot } from '../../support/root.js';
import { Managed } from './support/managed.js';
import { ODD_ROOT } from './support/odd-root.js';
import { secret, usePlugin } from './support/plugin.js';

const world = usePlugin({ root: scratchRoot(ODD_ROOT) });
const widget = (args) => new Managed(world, 'shop.Widget').up({ name: 'one', ...args });
const WIDGET_ID = 'projects/my-project/widgets/one';

it('carries maps, JSON, lists of lists, empty objects and renamed fields both ways', async () => {
  const args = {
    widgetConstructor: 'Acme',
    class: 'first',
    extra: '{ "b": 1, "a": [true] }',
    grids: [[1, 0], [3]],
    parts: { constructor: { widgetPulumi: 'x', tags: ['a'] } },
    plain: {},
  };
  const resource = await widget({ ...args, password: 'hunter22' });
  expect(world.writes()[0].body).toEqual({
    constructor: 'Acme',
    class: 'first',
    password: 'hunter22',
    extra: { a: [true], b: 1 },
    grid: [[1, 0], [3]],
    parts: { constructor: { pulumi: 'x', tag: ['a'] } },
    plain: {},
  });
  expect(await resource.pending()).toEqual({});
  expect(resource.outputs).toMatchObject({ ...args, password: secret('hunter22') });
});

it('runs field hooks, the encoder and the decoder', async () => {
  const resource = await widget({ color: 'red', widgetId: '7' });
  expect(world.writes()[0].body).toEqual({ colour: 'RED', id: 'sku:7' });
  expect(await resource.pending()).toEqual({});
  expect(await world.plugin.invoke('shop.getWidget', { name: 'one' })).toMatchObject({
    id: WIDGET_ID,
    color: 'red',
    widgetId: '7',
  });
  await expect(resource.plan({ name: 'one', color: 'none' })).rejects.toThrow('a widget needs a colour');
});

it('neither shows nor clears a hidden field', async () => {
  const resource = await widget({});
  world.emulator.edit('shop', 'Widget', WIDGET_ID, (body) => (body.internal = 'kept'));
  await (await resource.refresh()).up({ name: 'one', class: 'second' });
  expect(resource.outputs).not.toHaveProperty('internal');
  expect(world.emulator.get('shop', 'Widget', WIDGET_ID)).toMatchObject({
    internal: 'kept',
    class: 'second',
  });
});

it('manages a resource whose id the server assigns, and never makes it twice', async () => {
  const index = await new Managed(world, 'shop.Index').up({ title: 'One' });
  expect(index.state.id).toBe(world.emulator.stored()[0].id);
  await index.up({ title: 'Two' });
  expect(await index.pending()).toEqual({});
  await index.destroy();
  expect(world.emulator.stored()).toEqual([]);
  world.emulator.inject({ method: 'POST', drop: 'reply' });
  await expect(index.up()).rejects.toThrow(/POST.*may have been created/s);
  expect(world.emulator.stored()).toHaveLength(1);
});

it('finds such a resource after a lost reply, by the fields under `identity`', async () => {
  const review = (args, drop?) => {
    if (drop) world.emulator.inject({ method: 'POST', drop });
    return new Managed(world, 'shop.Review').up(args);
  };
  const made = [await review({ title: 'One' }), await review({ title: 'Two' }, 'reply')];
  expect(world.emulator.stored().map(({ id }) => id)).toEqual(made.map(({ state }) => state.id));
  // One that this run has recorded already, or that differs, is not the lost one.
  await expect(review({ title: 'One' }, 'request')).rejects.toThrow('may have been created');
  await world.plugin.configure();
  await expect(review({ title: 'One', text: 'Good' }, 'request')).rejects.toThrow('may have been created');
  expect(world.emulator.stored()).toHaveLength(2);
});
