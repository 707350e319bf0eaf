import { expect, it } from 'vitest';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { Managed } from './support/managed.js';
import { usePlugin } from './support/plugin.js';

const properties = [{ name: 'title', type: 'String' }];
const definition = widgetProduct({ async: {}, mutex: 'widgets/{{project}}', properties });
const world = usePlugin({
  root: scratchRoot({ 'products/shop/api.yaml': definition }),
  emulator: { polls: 8 },
});

/** Runs a step on each resource at once. Gives the writes and polls, with each run of polls as one. */
async function together(resources, step) {
  world.emulator.requests.length = 0;
  await Promise.all(resources.map(step));
  return world.emulator.requests
    .map(({ method, path }) => (method === 'GET' ? path.includes('operations') && `poll ${path}` : 'write'))
    .filter(Boolean)
    .filter((event, index, all) => event === 'write' || event !== all[index - 1])
    .map((event) => event.split(' ')[0]);
}

const pair = () => [new Managed(world, 'shop.Widget', 'a'), new Managed(world, 'shop.Widget', 'b')];
const IN_TURN = ['write', 'poll', 'write', 'poll'];

it('writes a resource only when the operation of another with its mutex has ended', async () => {
  const widgets = pair();
  expect(await together(widgets, (widget, index) => widget.up({ name: `w${index}` }))).toEqual(IN_TURN);
  expect(await together(widgets, (widget, index) => widget.up({ name: `w${index}`, title: 'New' }))).toEqual(
    IN_TURN,
  );
  expect(await together(widgets, (widget) => widget.destroy())).toEqual(IN_TURN);
});

it('does not hold back one with another mutex', async () => {
  const events = await together(pair(), (widget, index) =>
    widget.up({ name: 'w', project: `project-${index}` }),
  );
  expect(events).not.toEqual(IN_TURN);
});

it('passes the turn on after a failure', async () => {
  world.emulator.inject({ method: 'POST', status: 400 });
  const results = await Promise.allSettled(pair().map((widget, index) => widget.up({ name: `w${index}` })));
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});
