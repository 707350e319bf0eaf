// Runs a mapping's rules on API objects, in either direction.
import {
  asList,
  asObject,
  deepEqual,
  entry,
  getPath,
  isZero,
  mapValues,
  matchesGlob,
  put,
  textOf,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import { convertBackward, convertForward, type Aliases } from './conversions.js';
import { copy, objectsAt, parsePath, slotsAt, writePath } from './paths.js';
import type { ResourceMappingDefinition, Rule } from './schema.js';

type Mapping = Pick<ResourceMappingDefinition, 'rules' | 'reserved' | 'aliases'>;
type Source = Pick<Rule, 'from' | 'key'>;

export const destinationOf = (rule: Rule): string => rule.to ?? rule.from;

export const isReserved = (mapping: Mapping, key: string): boolean =>
  mapping.reserved?.some((glob) => matchesGlob(glob, key)) ?? false;

function readSource(object: Values, { from, key }: Source): Maybe {
  return key === undefined ? getPath(object, from) : entry(getPath(object, from), key);
}

function writeSource(object: Values, { from, key }: Source, value: Maybe): void {
  if (value === undefined) return;
  if (key === undefined) writePath(object, from, value);
  else for (const map of objectsAt(object, parsePath(from), true)) put(map, key, value);
}

/** Splits `list[].rest` into the list's items and the path within each. */
function itemsAt(object: Values, path: string): [Values[], string] {
  const [list = '', rest = ''] = path.split('[].');
  return [objectsAt(object, parsePath(`${list}[]`)), rest];
}

export function parseAliases(text: string): Aliases {
  const pairs = text.split(',').map((pair) => /^([^:]+):(.+)$/.exec(pair.trim()));
  return new Map(pairs.flatMap((pair) => (pair ? [[pair[1] ?? '', pair[2] ?? '']] : [])));
}

function forward(mapping: Mapping, rules: Rule[], source: Values, aliases: Aliases): Values {
  const result: Values = {};
  for (const rule of rules.filter(
    ({ output, constant, drop }) => !output && !drop && constant === undefined,
  )) {
    const { each, by } = rule;
    const [value, to] = [readSource(source, rule), destinationOf(rule)];
    if (value === undefined || value === '') {
      if (rule.default !== undefined) writePath(result, to, rule.default as Value);
    } else if (each) {
      writePath(
        result,
        to,
        asList(value).map((item) => forward(mapping, each, asObject(item), aliases)),
      );
    } else if (rule.others) {
      const isNamed = (key: string) => rules.some((other) => other.from === rule.from && other.key === key);
      writePath(
        result,
        to,
        mapValues(value, (item, key) => (isNamed(key) || isReserved(mapping, key) ? undefined : item)),
      );
    } else if (by !== undefined) {
      const [converted, [items, rest]] = [convertForward(rule, value, aliases), itemsAt(result, to)];
      for (const item of items) writePath(item, rest, entry(converted, textOf(entry(item, by))));
    } else if (new RegExp(rule.matches ?? '').test(textOf(value))) {
      writePath(result, to, convertForward(rule, value, aliases));
    }
  }
  return result;
}

function readDestination(object: Values, rule: Rule): Maybe {
  const { by } = rule;
  if (by === undefined) {
    const [slot] = slotsAt(object, destinationOf(rule));
    // Replies leave out a false, which a default of true would otherwise replace.
    return slot && (entry(...slot) ?? (rule.default === true ? false : undefined));
  }
  const [items, rest] = itemsAt(object, destinationOf(rule));
  const map: Values = {};
  for (const item of items) put(map, textOf(entry(item, by)), getPath(item, rest));
  return isZero(map) ? undefined : map;
}

function backward(rules: Rule[], object: Values, aliases: Aliases): Values {
  const result: Values = {};
  for (const rule of rules.filter(({ drop }) => !drop)) {
    const { each, skip } = rule;
    const value = readDestination(object, rule);
    if (value === undefined || deepEqual(value, rule.default as Maybe)) continue;
    if (each) {
      const isSkipped = (item: Value) =>
        skip && Object.entries(skip).every(([key, text]) => entry(item, key) === text);
      const items = asList(value).filter((item) => !isSkipped(item));
      const all = [
        ...asList(getPath(result, rule.from)),
        ...items.map((item) => backward(each, asObject(item), aliases)),
      ];
      if (all.length > 0) writePath(result, rule.from, all);
    } else if (rule.others) {
      for (const [key, item] of Object.entries(asObject(value)))
        writeSource(result, { from: rule.from, key }, item);
    } else {
      writeSource(result, rule, (rule.constant as Maybe) ?? convertBackward(rule, value, aliases));
    }
  }
  return result;
}

/** From this product's shape to the other's, without outputs. Throws `MappingError` for a malformed value. */
export function mapForward(mapping: Mapping, object: Values): Values {
  const aliases = parseAliases(textOf(mapping.aliases && readSource(object, mapping.aliases)));
  return forward(mapping, mapping.rules, object, aliases);
}

export function mapBackward(mapping: Mapping, object: Values): Values {
  const aliases: Aliases = new Map();
  const result = backward(mapping.rules, object, aliases);
  if (mapping.aliases && aliases.size > 0)
    writeSource(result, mapping.aliases, [...aliases].map((pair) => pair.join(':')).join(','));
  return result;
}

/** A copy of an object in this product's shape, without what only the server sets. */
export function withoutOutputs(mapping: Mapping, object: Values): Values {
  const result = copy(object);
  for (const { from, key } of mapping.rules.filter((rule) => rule.output)) {
    if (key === undefined) writePath(result, from, undefined);
    else Reflect.deleteProperty(asObject(getPath(result, from)), key);
  }
  return result;
}
