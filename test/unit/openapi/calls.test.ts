import { expect, it } from 'vitest';
import { call, imported, library, query, ref, text } from './fixture.js';

const withRead = (more) =>
  imported(library({ paths: { '/shelves/{id}': { get: call({ reply: ref('Shelf'), ...more }) } } }));

it('sends every required header that has one value', async () => {
  const header = (name, value) => ({ name, in: 'header', required: true, schema: text({ enum: [value] }) });
  const { resource } = await withRead({ parameters: [header('X-Version', '1'), header('X-Mode', 'full')] });
  expect(resource.requests.read.headers).toEqual({ 'X-Version': '"1"', 'X-Mode': '"full"' });
});

it("renames a read's parameter whose name a target keeps for itself", async () => {
  const { resource } = await withRead({ parameters: [query('state', text(), true)] });
  expect(resource.read_query_params).toBe('?state={{shelfState}}');
});

it('has a gap for an operation that another server serves', async () => {
  const [own, other] = ['https://library.example.com/v1/', 'https://archive.example.com/v2'].map((url) => ({
    url,
  }));
  const gapsOf = async (result) => (await result).added[0].gaps;
  expect(await gapsOf(withRead({ servers: [other] }))).toEqual([
    'Its read is served at https://archive.example.com/v2, and not where the rest of the API is.',
  ]);
  expect(await gapsOf(withRead({ servers: [other, own] }))).toEqual([]);
  const elsewhere = library({
    paths: { '/shelves': { servers: [other] }, '/shelves/{id}': { servers: [other] } },
  });
  expect(await gapsOf(imported(elsewhere))).toHaveLength(5);
  expect(await gapsOf(imported(elsewhere, { baseUrl: other.url }))).toEqual([]);
});
