import { createSign } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { field, serve, serveWidgets, widgetRoot, WIDGETS } from './client.js';

const ONE = `${WIDGETS}/one`;
const CREATE = `${WIDGETS}?widgetId=one`;

describe('the server', () => {
  it('refuses malformed, deep and oversized bodies, and keeps serving', async () => {
    const { call } = await serveWidgets();
    const bodies = [
      '{"a":',
      '[]',
      `{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`,
      `"${'x'.repeat(11 * 2 ** 20)}"`,
    ];
    const statuses = [];
    for (const body of [...bodies, '\uFEFF{}']) statuses.push((await call('POST', CREATE, body)).status);
    expect(statuses).toEqual([400, 400, 400, 413, 200]);
    expect((await call('GET', `${WIDGETS}/%zz`)).status).toBe(400);
  });

  it('refuses a number that JSON could not give back', async () => {
    const { call } = await serveWidgets({ properties: [field('size', 'Integer')] });
    expect((await call('POST', CREATE, { size: '9'.repeat(400) })).status).toBe(400);
  });

  it('finds the real host in a proxy request, and refuses tunnels', async () => {
    const { url, requests } = await serveWidgets();
    const send = (options, event) => once(httpRequest(url, options).end(), event);
    const [answer] = await send(
      { path: 'http://shop.localhost:1/v1/projects/p/widgets?pageSize=1' },
      'response',
    );
    expect(answer.resume().statusCode).toBe(200);
    expect(requests[0]).toMatchObject({ host: 'shop.googleapis.com', path: '/v1/projects/p/widgets' });
    const [refusal, socket] = await send({ method: 'CONNECT', path: new URL(url).host }, 'connect');
    socket.destroy();
    expect(refusal.statusCode).toBe(403);
  });

  it('logs each request without its token', async () => {
    const root = widgetRoot();
    const log = join(root, 'logs/requests.jsonl');
    await (await serve({ root, log })).call('POST', CREATE, { a: 1 }, { authorization: 'Bearer secret' });
    expect(JSON.parse(readFileSync(log, 'utf8'))).toEqual({
      method: 'POST',
      host: 'shop.googleapis.com',
      path: '/v1/projects/p/widgets',
      query: { widgetId: 'one' },
      body: { a: 1 },
      status: 200,
    });
  });

  it('says when its port is taken', async () => {
    const root = widgetRoot();
    const port = Number(new URL((await serve({ root })).url).port);
    await expect(serve({ root, port })).rejects.toThrow(`Port ${port} is in use`);
  });
});

describe('the state file', () => {
  it('carries resources and unfinished operations over a restart that gave no warning', async () => {
    const root = widgetRoot({ async: {} });
    const state = join(root, 'state.json');
    const { body } = await (await serve({ root, state })).call('POST', CREATE, { a: 1 });
    const { read } = await serve({ root, state });
    await read(ONE);
    expect(await read(`shop.googleapis.com/v1/${body.name}`)).toMatchObject({
      done: true,
      response: { a: 1 },
    });
  });

  it.each([
    ['{"format": "modsmith-emulator-state", "version": 2}', 'has format version 2'],
    ['{"format": "modsmith-emulator-state", "version": 1, "resources": [{}]}', 'is damaged'],
    ['{"format": "modsmith-emulator-state",}', 'in JSON at position 37'],
    ['{"format": "modsm', "is not an emulator's state file"],
  ])('leaves %s as it is', async (text, cause) => {
    const root = widgetRoot();
    const state = join(root, 'state.json');
    writeFileSync(state, text);
    await expect(serve({ root, state })).rejects.toThrow(cause);
    expect(readFileSync(state, 'utf8')).toBe(text);
  });
});

describe('a state file that was edited', () => {
  async function editedState(edit) {
    const root = widgetRoot();
    const state = join(root, 'state.json');
    const first = await serve({ root, state });
    for (const id of ['one', 'two']) await first.call('POST', `${WIDGETS}?widgetId=${id}`, {});
    const data = JSON.parse(readFileSync(state, 'utf8'));
    edit(data);
    writeFileSync(state, JSON.stringify(data));
    return { root, state };
  }

  it.each([
    [{ rollout: 'soon' }, 'resources[1].rollout'],
    [{ policy: [] }, 'resources[1].policy'],
    [{ identity: { name: 2 } }, 'resources[1].identity'],
  ])('is refused for %j, with the place', async (change, place) => {
    const options = await editedState(({ resources }) => Object.assign(resources[1], change));
    await expect(serve(options)).rejects.toThrow(`is damaged at ${place}`);
  });

  it('keeps a copied resource apart from its original', async () => {
    const { call, stored } = await serve(await editedState(({ resources }) => (resources[1].sequence = 1)));
    await call('DELETE', `${WIDGETS}/two`);
    expect(stored().map(({ identity }) => identity.name)).toEqual(['one']);
  });
});

describe('faults', () => {
  it('answers the next matching requests with a status, through the control route', async () => {
    const { call } = await serveWidgets();
    await call('POST', '_emulator/faults', {
      method: 'GET',
      path: '/widgets',
      skip: 1,
      times: 2,
      status: 429,
      retryAfter: 7,
    });
    const replies = [];
    for (let count = 0; count < 4; count++) replies.push(await call('GET', WIDGETS));
    expect(replies.map(({ status }) => status)).toEqual([200, 429, 429, 200]);
    expect(replies[1].headers.get('retry-after')).toBe('7');
    expect((await call('POST', '_emulator/faults', { statos: 500 })).body.error.message).toContain(
      '"status"',
    );
    expect((await call('POST', '_emulator/reset', {}, { origin: 'https://example.com' })).status).toBe(403);
  });

  it.each([
    ['request', 0],
    ['reply', 1],
  ])('drops the %s', async (drop, count) => {
    const { call, inject, stored, requests } = await serveWidgets();
    inject({ drop });
    await expect(call('POST', CREATE, {})).rejects.toThrow();
    expect(stored()).toHaveLength(count);
    expect(requests[0].status).toBe(0);
  });

  it('lets a later request overtake a delayed one', async () => {
    const { call, inject, requests } = await serveWidgets();
    inject({ path: '/one', delayMs: 60_000 });
    void call('GET', ONE).catch(() => undefined);
    await call('GET', WIDGETS);
    await call('GET', WIDGETS);
    expect(requests.map(({ status }) => status)).toEqual([200, 200]);
  });

  it('makes an etag stale', async () => {
    const { call, read, inject } = await serveWidgets({ properties: [field('etag', 'Fingerprint')] });
    await call('POST', CREATE, {});
    inject({ concurrentWrite: true });
    expect((await call('PATCH', ONE, await read(ONE))).status).toBe(409);
    expect((await call('PATCH', ONE, await read(ONE))).status).toBe(200);
  });

  it('fails the same share of requests for the same seed', async () => {
    const emulator = await serveWidgets();
    const statuses = async (seed) => {
      emulator.reset();
      emulator.setChaos({ rate: 0.3, seed });
      for (let count = 0; count < 60; count++) await emulator.call('GET', WIDGETS).catch(() => undefined);
      return emulator.requests.map(({ status }) => status);
    };
    const first = await statuses(1);
    expect(new Set(first)).toEqual(new Set([200, 429, 503, 0]));
    expect(first.filter((status) => status !== 200).length / 60).toBeCloseTo(0.3, 0.7);
    expect(await statuses(1)).toEqual(first);
    expect(await statuses(2)).not.toEqual(first);
  });
});

describe('tokens', () => {
  it('gives a token for a signed assertion, until it expires', async () => {
    const { call, serviceAccountKey, expireTokens } = await serveWidgets({}, { requireToken: true });
    const key = JSON.parse(serviceAccountKey());
    const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url');
    const signed = `${encode({ alg: 'RS256' })}.${encode({ iss: key.client_email, exp: Date.now() / 1000 + 60 })}`;
    const exchange = (signature) =>
      call(
        'POST',
        'token',
        `grant_type=urn:ietf:params:oauth:grant-type:jwt-bearer&assertion=${signed}.${signature}`,
      );
    expect((await exchange('AAAA')).body.error).toBe('invalid_grant');
    const { body } = await exchange(
      createSign('RSA-SHA256').update(signed).sign(key.private_key, 'base64url'),
    );
    const list = async () =>
      (await call('GET', WIDGETS, undefined, { authorization: `Bearer ${body.access_token}` })).status;
    expect(await list()).toBe(200);
    expireTokens();
    expect(await list()).toBe(401);
    expect((await call('GET', WIDGETS)).status).toBe(401);
  });
});
