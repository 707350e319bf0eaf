import { expect, it } from 'vitest';
import { mapBackward, mapForward, MappingError } from '../../../generator/formats/mapping/index.js';

const note = (rule) => ({ from: 'notes', key: 'k', to: 'v', ...rule });
const items = { from: 'items', each: [{ from: 'name' }] };

it.each([
  [[note({ convert: 'boolean' })], { notes: { k: 'true' } }, { v: true }],
  [[note({ convert: 'integer' })], { notes: { k: '5' } }, { v: 5 }],
  [[note({ convert: 'double' })], { notes: { k: '0.5' } }, { v: 0.5 }],
  [[note({ convert: 'hours' })], { notes: { k: '2' } }, { v: '7200s' }],
  [[note({ convert: 'json' })], { notes: { k: '["a"]' } }, { v: ['a'] }],
  [[note({ convert: 'comma_list' })], { notes: { k: 'a,b' } }, { v: ['a', 'b'] }],
  [[note({ convert: 'quoted' })], { notes: { k: 'a' } }, { v: '"a"' }],
  [[note({ convert: 'boolean', default: true })], {}, { v: true }],
  [[{ from: 'a.b', to: 'c', convert: 'seconds' }], { a: { b: 300 } }, { c: '300s' }],
  [[{ from: 'a', convert: 'int64' }], { a: 3 }, { a: '3' }],
  [[{ from: 'a', values: { true: 'YES' } }], { a: true }, { a: 'YES' }],
  [
    [note({ matches: '^on$', values: { on: true } }), note({ matches: '^p/', to: 'policy' })],
    { notes: { k: 'p/1' } },
    { policy: 'p/1' },
  ],
  [
    [
      { from: 'driver', to: 'disk', constant: 'fuse' },
      { from: 'size', to: 'disk.size' },
    ],
    { driver: 'fuse', size: 1 },
    { disk: { size: 1 } },
  ],
  [
    [items, note({ to: 'items[].after', convert: 'json', by: 'name' })],
    { items: [{ name: 'a' }, { name: 'b' }], notes: { k: '{"b":["a"]}' } },
    { items: [{ name: 'a' }, { name: 'b', after: ['a'] }] },
  ],
  [
    [{ ...items, skip: { name: 'sql' } }, note({ to: 'items[name=sql].host' })],
    { items: [{ name: 'a' }], notes: { k: 'h' } },
    { items: [{ name: 'a' }, { name: 'sql', host: 'h' }] },
  ],
  [
    [{ from: 'secret', convert: 'alias' }],
    { secret: 'key-alias', notes: { aliases: 'key-alias:vault/key' } },
    { secret: 'vault/key' },
  ],
])('maps %j both ways', (rules, source, destination) => {
  const mapping = { rules, aliases: { from: 'notes', key: 'aliases' } };
  expect(mapForward(mapping, source)).toEqual(destination);
  expect(mapBackward(mapping, destination)).toEqual(source);
});

it('passes on only the entries that are neither named nor reserved, and no output', () => {
  const rules = [note({}), { from: 'notes', others: true }, { from: 'state', output: true }];
  const source = { notes: { k: '1', 'system/x': '2', mine: '3' }, state: 'ON' };
  expect(mapForward({ rules, reserved: ['system/*'] }, source)).toEqual({ v: '1', notes: { mine: '3' } });
});

it('says what a malformed value should be', () => {
  const forward = () => mapForward({ rules: [note({ values: { a: 1, b: 2 } })] }, { notes: { k: 'c' } });
  expect(forward).toThrow(new MappingError('k must be one of a, b, not "c"'));
});

it.each([
  ['double', `${'1'.repeat(1e6)}x`],
  ['json', '['.repeat(1e5) + ']'.repeat(1e5)],
])('refuses a huge malformed %s', (convert, k) => {
  expect(() => mapForward({ rules: [note({ convert })] }, { notes: { k } })).toThrow(MappingError);
});

it('reads aliases among any amount of space', () => {
  const mapping = {
    rules: [{ from: 'secret', convert: 'alias' }],
    aliases: { from: 'notes', key: 'aliases' },
  };
  const notes = { aliases: `${' '.repeat(1e6)}, key:vault/key ` };
  expect(mapForward(mapping, { secret: 'key', notes })).toEqual({ secret: 'vault/key' });
});
