// What Terraform itself does to values between its calls to a provider.
import { decode, encode, ExtData } from '@msgpack/msgpack';
import { Refusal } from './plugin.js';

export const toWire = (value) => ({ msgpack: encode(value) });
export const fromWire = (value) => (value?.msgpack?.length ? decode(value.msgpack) : null);

export const isUnknown = (value) => value instanceof ExtData;
export const isRecord = (value) => value?.constructor === Object;
export const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, convert(value, key)]));

function converted(type, value, path) {
  if (value === null || value === undefined) return null;
  const [kind, inner] = [type].flat();
  if (kind === 'string' && typeof value !== 'object') return String(value);
  if (kind === 'number' && typeof value !== 'object' && !Number.isNaN(Number(value))) return Number(value);
  if (kind === 'bool' && /^(true|false|1|0)$/.test(value)) return /true|1/.test(value);
  if (kind === 'map' && isRecord(value)) return mapValues(value, (item) => converted(inner, item, path));
  if (kind === 'object' && isRecord(value))
    return mapValues(inner, (own, key) => converted(own, value[key], path));
  if ((kind === 'list' || kind === 'set') && Array.isArray(value))
    return value.map((item) => converted(inner, item, path));
  throw new Refusal(`${path} must be a ${kind}`);
}

/** A configuration with every attribute and block of the schema. */
export function configured({ attributes = {}, block_types: blocks = {} }, written, prefix = '') {
  if (!isRecord(written)) throw new Refusal(`${prefix} must be a block`);
  const stray = Object.keys(written).find((name) => !attributes[name] && !blocks[name]);
  if (stray) throw new Refusal(`there is no argument ${prefix}${stray}`);
  return {
    ...mapValues(attributes, ({ type, required, optional }, name) => {
      const value = converted(type, written[name], prefix + name);
      if (value === null && required) throw new Refusal(`${prefix}${name} is required`);
      if (value !== null && !required && !optional) throw new Refusal(`${prefix}${name} cannot be set`);
      return value;
    }),
    ...mapValues(blocks, ({ nesting_mode, min_items, max_items, block }, name) => {
      const items = [written[name] ?? []].flat().map((item) => configured(block, item, `${prefix}${name}.`));
      if (items.length < min_items || (max_items && items.length > max_items))
        throw new Refusal(`${prefix}${name} cannot have ${items.length} blocks`);
      return nesting_mode === 'single' ? (items[0] ?? null) : items;
    }),
  };
}

/** The configuration less what the schema lacks. */
export function known({ attributes = {}, block_types: blocks = {} }, written) {
  const entries = Object.entries(written).filter(([name]) => attributes[name] || blocks[name]);
  return mapValues(Object.fromEntries(entries), (value, name) =>
    blocks[name] && Array.isArray(value) ? value.map((item) => known(blocks[name].block, item)) : value,
  );
}

/** The configuration, with the prior state's values for the computed attributes that it omits. */
export function proposed(block, prior, config) {
  if (!config) return null;
  return {
    ...mapValues(
      block.attributes,
      ({ computed }, name) => config[name] ?? (computed ? (prior?.[name] ?? null) : null),
    ),
    ...mapValues(block.block_types, ({ nesting_mode, block: inner }, name) => {
      const [before, wanted] = [prior?.[name], config[name]];
      if (nesting_mode === 'single') return proposed(inner, before, wanted);
      const twinOf = (item) =>
        before?.find((old) => changedPaths(inner, old, proposed(inner, old, item)).length === 0);
      return wanted.map((item, index) =>
        proposed(inner, nesting_mode === 'set' ? twinOf(item) : before?.[index], item),
      );
    }),
  };
}

export const sortedKeys = (value) =>
  JSON.stringify(value, (_, item) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort()) : item,
  );
export const inOrder = (items) => items.toSorted((a, b) => (sortedKeys(a) < sortedKeys(b) ? -1 : 1));

function canonicalValue(type, value) {
  if (isUnknown(value)) return '(known after apply)';
  const [kind, inner] = [type].flat();
  if (value === null || value === undefined) return null;
  if (!inner) return kind === 'number' ? Number(value) : value;
  if (kind === 'object') return mapValues(inner, (own, key) => canonicalValue(own, value[key]));
  if (kind === 'map') return mapValues(value, (item) => canonicalValue(inner, item));
  const items = value.map((item) => canonicalValue(inner, item));
  return kind === 'set' ? inOrder(items) : items;
}

const typeOf = (block) => [
  'object',
  {
    ...mapValues(block.attributes, ({ type }) => type),
    ...mapValues(block.block_types, ({ nesting_mode: mode, block: inner }) =>
      mode === 'single' ? typeOf(inner) : [mode, typeOf(inner)],
    ),
  },
];

/** Each place where two JSON values differ. */
export function differences(a, b, path = []) {
  const isAlike =
    (isRecord(a) && isRecord(b)) || (Array.isArray(a) && Array.isArray(b) && a.length === b.length);
  if (isAlike)
    return Object.keys({ ...a, ...b }).flatMap((key) => differences(a[key], b[key], [...path, key]));
  return a === b ? [] : [{ path: path.join('.'), a, b }];
}

export function changedPaths(block, before, after) {
  const type = typeOf(block);
  return differences(canonicalValue(type, before), canonicalValue(type, after));
}

export const shown = (value) => (JSON.stringify(value) ?? 'nothing').replace(/^(.{150}).+/, '$1…');
