import { expect, it } from 'vitest';
import { specOf } from '../../support/vectors.js';

const region = { base_url: 'regions/{{region}}/widgets', parameters: [{ name: 'region', type: 'String' }] };
const regionOf = (resource) =>
  specOf('test', { ...region, ...resource }).fields.find(({ name }) => name === 'region');

it("takes nothing from a provider's settings under rest, unless a key says so", () => {
  expect(regionOf({ conventions: 'rest' })).toMatchObject({ required: true });
  expect(regionOf({ conventions: 'rest', implies_project: true })).toMatchObject({ fallback: 'region' });
  expect(() => specOf('test', { conventions: 'rest', base_url: 'projects/{{project}}/widgets' })).toThrow(
    '{{project}}',
  );
});

it("lets keys alone give Google's conventions the defaults of rest", () => {
  const shared = { ...region, properties: [{ name: 'size', type: 'Integer' }] };
  const keys = {
    implies_project: false,
    absent_is_zero: false,
    update_style: 'merge',
    paging: { style: 'link' },
    look_before_create: true,
    plain_replies: true,
  };
  expect(specOf('test', { ...shared, ...keys })).toEqual(specOf('test', { ...shared, conventions: 'rest' }));
});

it('does not look before writing settings that always exist', () => {
  const settings = { conventions: 'rest', base_url: 'settings', self_link: 'settings' };
  expect(specOf('test', settings).lookBeforeCreate).toBe(true);
  expect(specOf('test', { ...settings, exclude_delete: true }).lookBeforeCreate).toBeUndefined();
});

it.each([
  [
    { paging: { style: 'page', next_token: 'next' } },
    '"next_token" works only on paging of the style cursor',
  ],
  [{ paging: { size: 50 } }, '"size" works only on paging that has a size_parameter'],
  [
    { async: { operation: { status_field: 'phase' } } },
    '"status_field" works only on an operation of the style accepted',
  ],
  [
    { immutable: true, properties: [{ name: 'note', type: 'String', update_only: true }] },
    '"update_only" works only on a field that an update can send',
  ],
])('refuses a key that would be ignored: %j', (resource, message) => {
  expect(() => specOf('test', resource)).toThrow(message);
});
