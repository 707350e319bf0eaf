// Values to try in a field. The first of each kind is spelt so that a server which normalises it shows so.
import { snakeCase } from '../../compiler/model/names.js';
import { sampleValue } from '../../compiler/model/sample.js';
import type { Field, ModelShape, Product } from '../../compiler/model/types.js';
import { asList, asObject, deepEqual, isObject, isZero, parseJson, textOf } from '../../core/index.js';
import type { Maybe, Value } from '../../core/index.js';
import { ID_KEY } from '../../live/addressing.js';
import { valueIn, type Place } from './places.js';

const MOST_ENUM_VALUES = 8;
const TIMES = ['2031-03-04T05:06:07+02:00', '2031-03-04T05:06:07Z'];
const URL_WITHOUT_PATH = 'https://example.com';
const ANY_TEXT = ['Probe-Value', 'probe', '{}', '# probe', '2'];

/** What a field may refer to although the product has no such resource. */
const USUAL_REFERENTS =
  'account admin assignee author creator group manager member org organisation organization owner parent project reviewer role team tenant user';
const AMOUNT = /(^|_)(max|maximum|min|minimum|num|number|count|limit|total|per)(_|$)/;

/** Hosts and addresses are those that are reserved for examples. */
const BY_NAME: [RegExp, string[]][] = [
  [/e?mail/i, ['Probe@Example.com', 'probe@example.com']],
  [/(url|uri|website|homepage|endpoint|audience)s?$/i, [URL_WITHOUT_PATH, `${URL_WITHOUT_PATH}/probe`]],
  [/colou?r$/i, ['#A1B2C3', 'a1b2c3']],
  [/cidrs?$/i, ['192.0.2.0/24']],
  [/(ttl|duration|period|timeout|interval)$/i, ['2h', '90s', '90']],
  [/time_?zone$/i, ['Europe/Lisbon']],
  [/(cron|schedule)$/i, ['5 4 * * *']],
  [/(passw(or)?d|secret)$/i, ['Probe-Secret-4821']],
];
const BY_FORMAT: Record<string, string[]> = {
  base64: ['cHJvYmU='],
  cron: ['5 4 * * *'],
  duration: ['90.000s', '90s', '900s'],
  json: ['{"b": "two", "a": "one"}'],
  region: [],
  time: TIMES,
  time_zone: ['Europe/Lisbon'],
};

function texts(shape: ModelShape, name: string, present: Maybe): Value[] {
  const format = shape.validations?.find((one) => one.format)?.format;
  if (format) return BY_FORMAT[format] ?? [];
  const [, named = []] = BY_NAME.find(([pattern]) => pattern.test(name)) ?? [];
  const varied =
    typeof present === 'string' && present !== '' && !present.includes('://') ? [`${present}2`] : [];
  return [...named, ...(named.length > 0 ? [] : ANY_TEXT.slice(0, 2)), ...ANY_TEXT.slice(2), ...varied];
}

/** Neither ascending nor descending. */
function lists(item: ModelShape, name: string, present: Value[]): Value[][] {
  const [a, b, c] = item.enumValues?.filter((value) => !/UNSPECIFIED$/.test(value)).toSorted() ?? [];
  if (a) return [[b, c, a].filter((value) => value !== undefined), [a]];
  const reversed = present.length > 1 ? [present.toReversed()] : [];
  if (item.kind === 'integer') return [[2, 3, 1], [1]];
  if (item.kind !== 'string' || item.validations || BY_NAME.some(([pattern]) => pattern.test(name)))
    return [
      ...reversed,
      ...valuesOf(item, name, undefined)
        .slice(0, 2)
        .map((value) => [value]),
    ];
  return [...reversed, ['Probe-b', 'probe-c', 'probe-a'], ['b', 'c', 'a']];
}

function valuesOf(shape: ModelShape, name: string, present: Maybe): Value[] {
  const { item, enumValues } = shape;
  if (enumValues) return enumValues.filter((value) => value && !/UNSPECIFIED$/.test(value));
  switch (shape.kind) {
    case 'boolean':
      return [present !== true];
    case 'integer':
    case 'double':
      return [Number(present ?? 0) + 2, 600, sampleValue(shape, name)];
    case 'list':
      return item ? lists(item, name, asList(present)) : [];
    case 'map':
      return (item ? valuesOf(item, 'value', undefined) : [])
        .slice(0, 2)
        .map((probe) => ({ ...asObject(present), probe }));
    case 'object':
      return [sampleValue(shape, name)].filter((value) => !isZero(value) || shape.whenEmpty === 'keep');
    default:
      return texts(shape, name, present);
  }
}

/** What the description offers: the JSON after "For example:", or else the words in quotes. */
function described({ description, kind, item }: Field): Value[] {
  const example = parseJson(/For example: (.*?)\.?$/s.exec(description)?.[1] ?? '');
  if (example !== undefined)
    return Array.isArray(example) && example.length > 3 ? [example.slice(0, 3).toReversed()] : [example];
  const words = [...description.matchAll(/[`"']([\w.:-]+)[`"']/g)].map(([, word = '']) => word).slice(0, 3);
  return kind === 'string' ? words : item?.kind === 'string' && words.length > 0 ? [words] : [];
}

function isNamedAfterResource(name: string, { resources }: Product): boolean {
  const words = snakeCase(name);
  const forms = [words, words.replace(/s$/, ''), words.replace(/es$/, ''), words.replace(/ies$/, 'y')];
  const nouns = [...USUAL_REFERENTS.split(' '), ...resources.map((one) => snakeCase(one.name))];
  return !AMOUNT.test(words) && nouns.some((noun) => forms.some((form) => `_${form}`.endsWith(`_${noun}`)));
}

/** Whether any part of a value could be the id or name of someone's resource. A document's sample may be a real name. */
function mayRefer(product: Product, field: Field, whole: Value, isSample: boolean): boolean {
  const check = (shape: ModelShape | undefined, name: string, value: Value): boolean => {
    if (shape?.enumValues || typeof value === 'boolean') return false;
    if (shape?.type === 'ResourceRef' || shape?.nameFormat || ID_KEY.test(name)) return true;
    if (Array.isArray(value)) return value.some((item) => check(shape?.item, name, item));
    if (!isObject(value))
      return (isSample || /^\d+$/.test(textOf(value))) && isNamedAfterResource(name, product);
    return Object.entries(value).some(([key, item]) =>
      shape?.item
        ? check(shape.item, name, item)
        : check(
            shape?.fields?.find((one) => one.name === key),
            key,
            item,
          ),
    );
  };
  return check(field, field.name, whole);
}

/** An object that is missing on the way to a place gets what it requires, and a sample number may be a real id. */
export function needsMadeUpId(product: Product, { path, trail }: Place, values: Maybe): boolean {
  const ends = path.flatMap((step, at) => (typeof step === 'string' ? [at + 1] : []));
  const hasId = ({ fields = [] }: Field): boolean =>
    fields.some(
      (one) => one.required && (one.kind === 'integer' ? mayRefer(product, one, 1, false) : hasId(one)),
    );
  return trail.some((field, at) => valueIn(values, path.slice(0, ends[at])) === undefined && hasId(field));
}

/** Each group is tried until the server takes one of its values. `known` are values that the definition gives. */
export function candidatesFor(
  product: Product,
  field: Field,
  present: Maybe,
  known: Maybe[] = [],
): Value[][] {
  if (field.readPath?.endsWith('.id')) return [];
  const isNew = (value: Maybe): value is Value => value !== undefined && !deepEqual(value, present);
  const own = valuesOf(field, field.name, present)
    .filter(isNew)
    .filter((value) => !mayRefer(product, field, value, false));
  const given = known.filter(isNew);
  if (field.enumValues)
    return [...new Set([...given, ...own])].slice(0, MOST_ENUM_VALUES).map((value) => [value]);
  const others = own.filter((value) => !given.some((one) => deepEqual(one, value)));
  const offered = described(field)
    .filter(isNew)
    .filter((value) => !mayRefer(product, field, value, true));
  // Few servers take these, so they are tried beside the others.
  const odd = own.includes(URL_WITHOUT_PATH)
    ? [`${URL_WITHOUT_PATH}/probe/`]
    : own.includes('probe')
      ? [' probe ']
      : [];
  return [
    ...given.map((value) => [value]),
    ...(field.kind === 'string' ? [[...others, ...offered], odd] : [offered, others]),
  ].filter((group) => group.length > 0);
}
