// The emulator reads a definition's `requests` backwards.
import { expect, it } from 'vitest';
import { verify } from '../../../generator/commands/verify/index.js';
import { simpleDriver } from '../verify/simple-driver.js';
import { field, serveWidgets, widgetRoot, WIDGETS } from './client.js';

const ONE = `${WIDGETS}/one`;
const NAME = 'projects/p/widgets/one';
const properties = [field('colour'), field('size', 'Integer')];
const serveWith = (requests, more = {}) =>
  serveWidgets({ properties, create_url: undefined, requests, ...more });

it.each([
  ['the query', { query: { id: 'self.name' } }, ['?id=one', { size: 1 }]],
  ['a header', { headers: { 'X-Id': 'self.name' } }, ['', { size: 1 }, { 'x-id': 'one' }]],
  [
    'an envelope',
    { body: '{"all": [{"one": body}], "id": self.name}' },
    ['', { all: [{ one: { size: 1 } }], id: 'one' }],
  ],
  [
    'a body of parts',
    { body: '{"id": self.name, "n": has(body.size) ? body.size : 0}' },
    ['', { id: 'one', n: 1 }],
  ],
  ['a body of fields', { body: '{"id": self.name, "n": self.size}' }, ['', { id: 'one', n: 1 }]],
  [
    'a computed URL',
    { url: '"projects/" + self.project + "/widgets/" + self.name + ":make"' },
    ['/one:make', { size: 1 }],
  ],
])('finds a new resource in %s', async (_name, create, [suffix, ...sent]) => {
  const { call, read } = await serveWith({ create });
  await call('POST', WIDGETS + suffix, ...sent);
  expect(await read(ONE)).toEqual({ name: NAME, size: 1 });
});

it.each([
  [{ query: { fields: 'mask' } }, '?fields=size', { size: 2 }],
  [{ body: '{"widget": body, "paths": mask}' }, '', { widget: { size: 2 }, paths: 'size' }],
])('finds the mask of %j', async (update, suffix, body) => {
  const { call, read } = await serveWidgets({ properties, update_mask: true, requests: { update } });
  await call('POST', `${WIDGETS}?widgetId=one`, { colour: 'red', size: 1 });
  await call('PATCH', ONE + suffix, body);
  expect(await read(ONE)).toEqual({ name: NAME, colour: 'red', size: 2 });
});

it('puts replies where the definition looks for them', async () => {
  const { call, read } = await serveWith({
    create: { query: { id: 'self.name' }, reply: 'reply.made.widget' },
    read: { reply: 'reply.results[0]' },
    list: { reply: 'reply' },
  });
  expect(await read(WIDGETS)).toEqual([]);
  expect((await call('POST', `${WIDGETS}?id=one`, {})).body).toEqual({ made: { widget: { name: NAME } } });
  expect(await read(ONE)).toEqual({ results: [{ name: NAME }] });
  expect(await read(WIDGETS)).toEqual([{ name: NAME }]);
});

it('refuses a body without its envelope', async () => {
  const { call, stored } = await serveWidgets({
    properties,
    requests: { create: { body: '{"widget": body}' } },
  });
  const { status, body } = await call('POST', `${WIDGETS}?widgetId=one`, { size: 1 });
  expect([status, body.error.message, stored()]).toEqual([
    400,
    "The body must hold an object in 'widget'.",
    [],
  ]);
});

it('says so where it would have to guess', async () => {
  const { call, stored } = await serveWidgets({
    properties,
    requests: { create: { body: '{"n": body.size * 2}' } },
  });
  const { status, body } = await call('POST', `${WIDGETS}?widgetId=one`, { n: 2 });
  expect([status, stored()]).toEqual([501, []]);
  expect(body.error.message).toContain('`{"n": body.size * 2}`');
});

it('has verify skip such a resource, with the reason', async () => {
  const root = widgetRoot({ properties, requests: { read: { reply: '{"size": reply.n / 2}' } } });
  const { checks } = await verify({ root, targets: ['ansible'], drivers: { ansible: simpleDriver() } });
  expect(checks).toMatchObject([
    { skipped: [{ step: 'create', reason: expect.stringContaining('reply.n / 2') }] },
  ]);
  expect(checks[0].failure).toBeUndefined();
});

it('tells a delete by PATCH from an update that clears a field', async () => {
  const { call, stored } = await serveWidgets({ properties, update_mask: true, delete_verb: 'PATCH' });
  await call('POST', `${WIDGETS}?widgetId=one`, { size: 1 });
  await call('PATCH', `${ONE}?updateMask=size`, {});
  expect(stored().map(({ body }) => body)).toEqual([{ name: NAME }]);
  await call('PATCH', ONE, {});
  expect(stored()).toEqual([]);
});
