import { afterAll, beforeAll, expect, it } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { EVERY_KIND, rootOf } from '../../support/own-apis.js';

let emulator;
beforeAll(async () => void (emulator = await startEmulator({ root: rootOf(...EVERY_KIND) })));
afterAll(() => emulator.close());

const statusOf = async (product, authorization, query = '') => {
  const url = `${emulator.environment[`${product}_ENDPOINT`]}teams${query}`;
  return (await fetch(url, { headers: authorization ? { authorization } : {} })).status;
};

it.each([
  ['HEADER', 'token mine', '', 200],
  ['HEADER', 'Bearer mine', '', 401],
  ['QUERY', '', '?key=mine', 200],
  ['QUERY', 'Bearer mine', '', 401],
  ['BEARER', 'Bearer mine', '', 200],
  ['BEARER', '', '', 401],
  ['BASIC', `Basic ${btoa('ada:mine')}`, '', 200],
  ['BASIC', 'Bearer mine', '', 401],
  ['GRANT', 'Bearer mine', '', 401],
  ['OPEN', '', '', 200],
])('%s answers "%s%s" with %i', async (product, authorization, query, status) => {
  expect(await statusOf(product, authorization, query)).toBe(status);
  expect(emulator.requests.at(-1).query).toEqual({});
});

it("refuses another product's dummy", async () => {
  const { BEARER_TOKEN, HEADER_API_KEY, GOOGLE_OAUTH_ACCESS_TOKEN } = emulator.environment;
  const tokens = [BEARER_TOKEN, HEADER_API_KEY, GOOGLE_OAUTH_ACCESS_TOKEN];
  expect(await Promise.all(tokens.map((token) => statusOf('BEARER', `Bearer ${token}`)))).toEqual([
    200, 401, 401,
  ]);
});

it('grants a token to a client, which works until it expires', async () => {
  const ask = (more) =>
    fetch(emulator.environment.GRANT_TOKEN_URL, {
      method: 'POST',
      body: `grant_type=client_credentials${more}`,
    });
  expect((await ask('')).status).toBe(400);
  const { access_token: token } = await (await ask('&client_id=a&client_secret=b')).json();
  expect(await statusOf('GRANT', `Bearer ${token}`)).toBe(200);
  emulator.expireTokens();
  expect(await statusOf('GRANT', `Bearer ${token}`)).toBe(401);
});
