import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { serve } from './client.js';

const API = 'yard.example.com/api/v1';
const serveYard = (options = {}) => serve({ root: join(PACKAGE_ROOT, 'test/fixtures/rest'), ...options });

it('keeps what a merging update omits, keeps zeros, and drops what is null', async () => {
  const { call, read } = await serveYard();
  const made = await call('POST', `${API}/sites/north/crews`, { name: 'a', motto: 'm', shifts: 2, limit: 1 });
  const { id } = made.body;
  expect(id).toBeTypeOf('number');
  await call('PATCH', `${API}/crews/${id}`, { shifts: 0, limit: null });
  expect(await read(`${API}/crews/${id}`)).toEqual({ id, name: 'a', motto: 'm', shifts: 0, active: true });
});

it('refuses a field at the wrong step', async () => {
  const { call } = await serveYard();
  expect((await call('POST', `${API}/sites/north/crews`, { name: 'a', website: 'w' })).status).toBe(422);
  const { body } = await call('POST', `${API}/sites/north/crews`, { name: 'a', seed: 's' });
  expect((await call('PATCH', `${API}/crews/${body.id}`, { seed: 's' })).status).toBe(422);
});

it('gives numbered pages as bare arrays, and caps their size', async () => {
  const { call, read } = await serveYard({ pageSize: 2 });
  for (const name of 'abc') await call('POST', `${API}/sites/north/crews`, { name });
  const namesOn = async (page) =>
    (await read(`${API}/sites/north/crews?limit=100&page=${page}`)).map(({ name }) => name);
  expect([await namesOn(1), await namesOn(2), await namesOn(3)]).toEqual([['a', 'b'], ['c'], []]);
});

it('reads an offset from the body, and answers 404 while the list is empty', async () => {
  const { call } = await serveYard();
  expect((await call('POST', `${API}/roles/filter`, {})).status).toBe(404);
  for (const name of 'abc') await call('POST', `${API}/roles/${name}`, {});
  expect((await call('POST', `${API}/roles/filter`, { offset: 1, limit: 1 })).body).toEqual([
    { roleName: 'b' },
  ]);
});

it('leads to the next page by a Link header', async () => {
  const { call, read } = await serveYard({ pageSize: 1 });
  for (const title of 'ab') await call('POST', `${API}/stores/`, { title });
  const [, next] = /^<https:\/\/(.+)>; rel="next"$/.exec(
    (await call('GET', `${API}/stores/`)).headers.get('link'),
  );
  expect(await read(next)).toMatchObject([{ title: 'b' }]);
});

it('answers 202, and applies a merge patch at every depth', async () => {
  const { call, read } = await serveYard({ polls: 2 });
  const accepted = await call('POST', `${API}/stores/`, { title: 't', notes: { a: 'b', c: 'd' } });
  expect(accepted.status).toBe(202);
  const operation = accepted.headers.get('location').replace('https://', '');
  expect(await read(operation)).toMatchObject({ phase: 'running' });
  const { phase, resource } = await read(operation);
  expect(phase).toBe('OK');
  await call('PATCH', `${API}/stores/${resource.id}`, { notes: { c: null, e: 'f' } });
  expect((await read(`${API}/stores/${resource.id}`)).notes).toEqual({ a: 'b', e: 'f' });
});
