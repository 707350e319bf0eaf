// Resources are served from their definitions alone.
import { describe, expect, it } from 'vitest';
import { widgetProduct } from '../../support/root.js';
import { field, serve, serveWidgets, widgetRoot, WIDGETS } from './client.js';

const ONE = `${WIDGETS}/one`;
const CREATE = `${WIDGETS}?widgetId=one`;
const box = field('box', 'NestedObject', {
  properties: [field('width', 'Integer'), field('depth', 'Integer')],
});

describe('bodies', () => {
  it('creates, reads and deletes, with errors in the shape that Google uses', async () => {
    const { call, read } = await serveWidgets({ properties: [field('colour')] });
    await call('POST', CREATE, { colour: 'red' });
    expect(await read(ONE)).toEqual({ name: 'projects/p/widgets/one', colour: 'red' });
    expect((await call('POST', CREATE, {})).body.error).toMatchObject({
      code: 409,
      status: 'ALREADY_EXISTS',
    });
    expect((await call('DELETE', ONE)).body).toEqual({});
    expect((await read(ONE)).error).toEqual({
      code: 404,
      status: 'NOT_FOUND',
      message: "Resource 'projects/p/widgets/one' was not found.",
    });
  });

  it('omits zeros, nulls and secrets, fills defaults, and writes int64 as text', async () => {
    const { call, get } = await serveWidgets({
      properties: [
        field('count', 'Integer'),
        field('retries', 'Integer', { server_default: 3 }),
        field('lanes', 'Integer', { server_default: 8, zero_is_unset: true }),
        field('bytes', 'Integer', { int64: true }),
        field('url'),
        field('audience', 'String', { server_default_from: 'url' }),
        field('password', 'String', { ignore_read: true }),
        field('state', 'String', { output: true }),
        field('labels', 'KeyValuePairs'),
        box,
      ],
    });
    const sent = {
      count: 0,
      retries: 0,
      lanes: 0,
      bytes: 5,
      url: 'u',
      password: 'x',
      state: 'MINE',
      box: null,
    };
    const { body } = await call('POST', CREATE, { ...sent, labels: { blank: '' }, unknown: 1 });
    expect(body).toEqual({
      name: 'projects/p/widgets/one',
      retries: 0,
      lanes: 8,
      bytes: '5',
      url: 'u',
      audience: 'u',
      labels: { blank: '' },
      unknown: 1,
    });
    expect(get('shop', 'Widget', 'projects/p/widgets/one').password).toBe('x');
  });

  it('names the place of a value with the wrong type', async () => {
    const { call } = await serveWidgets({ properties: [box] });
    const { body } = await call('POST', CREATE, { box: { width: 'wide' } });
    expect(body.error.message).toBe(`Invalid value at 'box.width' (integer), "wide"`);
    expect((await call('POST', CREATE, { box: [] })).body.error.message).toContain("'box' (object)");
  });

  it('keeps beta fields from the older version, over one store', async () => {
    const versions = ['ga', 'beta'].map((name) => ({
      name,
      base_url: `https://shop.googleapis.com/${name}/`,
    }));
    const root = widgetRoot({ properties: [field('glow', 'String', { min_version: 'beta' })] }, { versions });
    const { call, read } = await serve({ root });
    expect((await call('POST', CREATE.replace('v1', 'ga'), { glow: 'on' })).status).toBe(400);
    await call('POST', CREATE.replace('v1', 'beta'), { glow: 'on' });
    expect(await read(ONE.replace('v1', 'ga'))).toEqual({ name: 'projects/p/widgets/one' });
  });
});

describe('updates', () => {
  const properties = [field('colour'), field('shapeName'), box, field('labels', 'KeyValuePairs')];
  const first = {
    colour: 'red',
    shapeName: 'round',
    box: { width: 1, depth: 2 },
    labels: { a_b: '1', c: '2' },
  };

  it.each([
    ['', { colour: 'blue' }, { colour: 'blue' }],
    ['*', { colour: 'blue' }, { colour: 'blue' }],
    ['colour', { colour: 'blue', shapeName: 'flat' }, { ...first, colour: 'blue' }],
    ['shape_name,box', {}, { colour: 'red', labels: first.labels }],
    ['box.width', { box: { width: 9 } }, { ...first, box: { width: 9, depth: 2 } }],
    ['labels.a_b', {}, { ...first, labels: { c: '2' } }],
  ])('follows the mask "%s"', async (mask, sent, expected) => {
    const { call } = await serveWidgets({ properties });
    await call('POST', CREATE, first);
    const { name, ...held } = (await call('PATCH', `${ONE}?updateMask=${mask}`, sent)).body;
    expect(held).toEqual(expected);
  });

  it('unwraps a body, and takes the mask from beside it', async () => {
    const { call } = await serveWidgets({
      properties,
      requests: { create: { body: '{"widget": body}' }, update: { body: '{"widget": body}' } },
    });
    await call('POST', CREATE, { widget: first });
    const { body } = await call('PATCH', ONE, { widget: { colour: 'blue' }, updateMask: 'colour' });
    expect(body).toMatchObject({ ...first, colour: 'blue' });
    expect((await call('PATCH', ONE, { colour: 'blue' })).status).toBe(400);
  });

  it('refuses a stale etag and a change to an immutable field', async () => {
    const fields = [field('etag', 'Fingerprint'), field('metal', 'String', { immutable: true })];
    const { call } = await serveWidgets({ properties: fields });
    const { etag } = (await call('POST', CREATE, { metal: 'tin' })).body;
    expect((await call('PATCH', ONE, { etag })).body.metal).toBe('tin');
    expect((await call('PATCH', ONE, { etag })).body.error).toMatchObject({ code: 409, status: 'ABORTED' });
    expect((await call('PATCH', ONE, { metal: 'gold' })).body.error.message).toContain(
      "'metal' cannot be changed",
    );
  });

  it('keeps nothing of a dry run, and creates with allowMissing', async () => {
    const { call, stored } = await serveWidgets({ properties });
    expect((await call('POST', `${CREATE}&validateOnly=true`, first)).status).toBe(200);
    expect(stored()).toEqual([]);
    await call('PATCH', `${ONE}?allowMissing=true`, first);
    await call('PATCH', `${ONE}?validateOnly=true`, {});
    await call('DELETE', `${ONE}?validateOnly=true`);
    expect(stored()[0].body).toMatchObject(first);
  });

  it("serves toggles and fields' own updates", async () => {
    const self = 'projects/{{project}}/widgets/{{name}}';
    const toggle = {
      field: 'state',
      true_when: ['OFF'],
      true_url: `${self}:stop`,
      false_url: `${self}:start`,
    };
    const { call, read } = await serveWidgets({
      properties: [
        field('colour'),
        field('state', 'Enum', { output: true, enum_values: ['ON', 'OFF'] }),
        field('stopped', 'Boolean', { toggle }),
        field('size', 'Integer', { update_url: self, update_verb: 'PATCH', update_name: 'change.size' }),
      ],
    });
    await call('POST', CREATE, { colour: 'red', size: 1 });
    await call('POST', `${ONE}:stop`, {});
    await call('PATCH', ONE, { change: { size: 2 } });
    expect(await read(ONE)).toMatchObject({ colour: 'red', size: 2, state: 'OFF' });
    await call('PATCH', ONE, { colour: 'blue' });
    expect((await call('POST', `${ONE}:start`, {})).body).toMatchObject({
      colour: 'blue',
      size: 2,
      state: 'ON',
    });
  });
});

describe('names', () => {
  it('assigns ids below a parent that holds slashes', async () => {
    const { call, read } = await serveWidgets({
      base_url: '{{%parent}}/widgets',
      self_link: '{{%name}}',
      create_url: '{{%parent}}/widgets',
      parameters: [field('parent', 'String', { required: true })],
      properties: [field('name', 'String', { output: true })],
    });
    const base = 'shop.googleapis.com/v1';
    const { name } = (await call('POST', `${base}/folders/7/widgets`, {})).body;
    expect(name).toMatch(/^folders\/7\/widgets\/\d+$/);
    expect(await read(`${base}/${name}`)).toEqual({ name });
    expect(await read(`${base}/folders/7/widgets`)).toEqual({ widgets: [{ name }] });
    expect(await read(`${base}/folders/8/widgets`)).toEqual({});
    expect((await call('GET', `${base}/${name}0`)).status).toBe(404);
  });

  it('takes the id from a whole name in the body, which must be in the parent', async () => {
    const name = field('name', 'String', { required: true, name_format: 'full' });
    const { call } = await serveWidgets({ create_url: 'projects/{{project}}/widgets', properties: [name] });
    expect((await call('POST', WIDGETS, { name: 'projects/q/widgets/one' })).status).toBe(400);
    expect((await call('POST', WIDGETS, { name: 'one' })).status).toBe(400);
    await call('POST', WIDGETS, { name: 'projects/p/widgets/a b' });
    expect((await call('GET', `${WIDGETS}/a%20b`)).status).toBe(200);
  });

  it('lists together the resources that share a collection, and tells them apart by their fields', async () => {
    const [plain] = widgetProduct({ properties: [field('key', 'String', { required: true })] }).resources;
    const [managed] = widgetProduct({ name: 'Managed', properties: [field('domain')] }).resources;
    const { call, read, stored } = await serve({ root: widgetRoot({}, { resources: [plain, managed] }) });
    await call('POST', `${WIDGETS}?widgetId=a`, { key: 'k' });
    await call('POST', `${WIDGETS}?widgetId=b`, {});
    expect(stored().map(({ resource, identity }) => `${resource} ${identity.name}`)).toEqual([
      'Managed b',
      'Widget a',
    ]);
    expect((await read(WIDGETS)).widgets).toHaveLength(2);
  });

  it('pages without repeating or skipping, though resources come and go', async () => {
    const { call, read } = await serveWidgets();
    for (const id of 'abcde') await call('POST', `${WIDGETS}?widgetId=${id}`, {});
    const page = await read(`${WIDGETS}?pageSize=2`);
    for (const id of 'ac') await call('DELETE', `${WIDGETS}/${id}`);
    const rest = await read(`${WIDGETS}?pageSize=2&pageToken=${page.nextPageToken}`);
    expect([...page.widgets, ...rest.widgets].map(({ name }) => name.at(-1))).toEqual([...'abde']);
    expect(rest.nextPageToken).toBeUndefined();
    expect((await call('GET', `${WIDGETS}?pageToken=nonsense`)).status).toBe(400);
  });

  it('goes on showing a deleted resource with gone_when', async () => {
    const gone_when = { field: 'state', values: ['DELETED'] };
    const { call, read, stored } = await serveWidgets({
      gone_when,
      properties: [field('state', 'String', { output: true })],
    });
    await call('POST', CREATE, {});
    await call('DELETE', ONE);
    expect((await read(ONE)).state).toBe('DELETED');
    expect(stored()).toEqual([]);
    expect((await call('POST', CREATE, {})).body.state).toBeUndefined();
  });
});

describe('waiting', () => {
  const poll = ({ read }, { body }) => read(`shop.googleapis.com/v1/${body.name}`);

  it('finishes an operation on the second poll, and undoes one that fails', async () => {
    const emulator = await serveWidgets({ async: {}, properties: [field('colour')] });
    const created = await emulator.call('POST', CREATE, { colour: 'red' });
    expect((await poll(emulator, created)).done).toBeUndefined();
    expect(await poll(emulator, created)).toMatchObject({ done: true, response: { colour: 'red' } });
    emulator.inject({ operationError: { code: 8, message: 'No paint' }, polls: 1 });
    const updated = await emulator.call('PATCH', ONE, { colour: 'blue' });
    expect((await poll(emulator, updated)).error).toEqual({ code: 8, message: 'No paint' });
    expect((await emulator.read(ONE)).colour).toBe('red');
  });

  it("serves operations in Compute's style", async () => {
    const operation = { style: 'status', base_url: 'projects/{{project}}/global/operations/{{op_id}}' };
    const { call, read, stored } = await serveWidgets({ async: { operation } }, { polls: 1 });
    const { body } = await call('POST', CREATE, {});
    expect(body).toMatchObject({ status: 'RUNNING', targetLink: `https://${ONE}` });
    expect(stored()[0].pending).toBe(true);
    expect((await read(body.selfLink.replace('https://', ''))).status).toBe('DONE');
  });

  it("links an operation in Compute's style, and its resource, to their region", async () => {
    const region = 'projects/{{project}}/regions/{{region}}';
    const { call, read } = await serveWidgets({
      base_url: `${region}/widgets`,
      self_link: `${region}/widgets/{{name}}`,
      create_url: `${region}/widgets`,
      parameters: [],
      async: { operation: { style: 'status', base_url: `${region}/operations/{{op_id}}` } },
      properties: [field('name'), field('region')],
    });
    const scope = WIDGETS.replace('widgets', 'regions/r');
    expect((await call('POST', `${scope}/widgets`, { name: 'one' })).body.region).toBe(`https://${scope}`);
    expect((await read(`${scope}/widgets/one`)).region).toBe(`https://${scope}`);
  });

  it('shows the old readiness until the new generation is observed', async () => {
    const ready = {
      condition: 'status.conditions[type=Ready]',
      status_field: 'status',
      ready_values: ['True'],
      failed_values: ['False'],
      generation: 'generation',
      observed_generation: 'status.seen',
    };
    const { call, read, request, inject } = await serveWidgets({ ready });
    request('POST', `https://${CREATE}`, {});
    inject({ operationError: { message: 'Broken' } });
    expect((await call('PATCH', ONE, {})).body.generation).toBe(2);
    expect((await read(ONE)).status).toEqual({ seen: 1, conditions: [{ type: 'Ready', status: 'True' }] });
    expect((await read(ONE)).status).toEqual({
      seen: 2,
      conditions: [{ type: 'Ready', status: 'False', message: 'Broken' }],
    });
  });
});

describe('IAM', () => {
  it('grants what a caller asks about, even before the resource exists', async () => {
    const { call } = await serveWidgets({ iam_policy: {} });
    const ask = (permissions) => call('POST', `${ONE}:testIamPermissions`, { permissions });
    expect((await ask(['shop.widgets.get'])).body).toEqual({ permissions: ['shop.widgets.get'] });
    expect((await ask('all')).status).toBe(400);
  });

  it('guards a policy with its etag, and hides conditions from old clients', async () => {
    const { call, read } = await serveWidgets({ iam_policy: {} });
    const set = (policy) => call('POST', `${ONE}:setIamPolicy`, { policy });
    expect((await set({})).status).toBe(404);
    await call('POST', CREATE, {});
    const { etag, bindings: none } = await read(`${ONE}:getIamPolicy`);
    expect(none).toBeUndefined();
    const bindings = [
      { role: 'roles/viewer', members: ['user:a@example.com'], condition: { expression: 'true' } },
    ];
    expect((await set({ etag, bindings })).body.error.message).toContain('version 3');
    expect((await set({ etag, bindings, version: 3 })).status).toBe(200);
    expect((await set({ etag })).body.error.status).toBe('ABORTED');
    expect((await read(`${ONE}:getIamPolicy?options.requestedPolicyVersion=3`)).bindings).toEqual(bindings);
    expect((await read(`${ONE}:getIamPolicy`)).bindings[0].role).toMatch(/^roles\/viewer_withcond_/);
    expect((await set({ bindings: [{ role: 'roles/viewer', members: ['a@example.com'] }] })).status).toBe(
      400,
    );
  });
});
