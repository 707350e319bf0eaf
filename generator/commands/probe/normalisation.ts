// Finds the key under which what the server holds counts as what was sent.
import { asList, asObject, entry, equivalent, isObject, isZero, jsonText, textOf } from '../../core/index.js';
import type { Comparison, FieldSpec, Maybe, Value } from '../../core/index.js';
import type { Keys } from './findings.js';

export interface Pair {
  sent: Value;
  held: Maybe;
}

interface Explanation {
  keys: Keys;
  why: string;
}

const COMPARISONS: [Comparison, string][] = [
  ['case', 'changes the case'],
  ['trailing_slash', 'adds or drops a final slash'],
  ['time', 'writes the time in its own way'],
  ['duration', 'writes the duration in its own way'],
  ['json', 'writes the JSON in its own way'],
  ['quantity', 'writes the quantity in its own way'],
];

const UNITS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86400 };
const seconds = (text: string) =>
  /^\d+[smhd]$/.test(text) ? String(parseInt(text) * (UNITS[text.slice(-1)] ?? 0)) : text;
const withoutHash = (text: string) => text.replace('#', '').toLowerCase();

/** Each expression says what its function does. */
const RULES: [(sent: string, held: string) => boolean, string, string][] = [
  [(a, b) => a.trim() === b.trim(), 'self.trim() == oldSelf.trim()', 'trims the text'],
  [
    (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase(),
    'self.trim().lowerAscii() == oldSelf.trim().lowerAscii()',
    'trims the text, and changes its case',
  ],
  [
    (a, b) => withoutHash(a) === withoutHash(b),
    'self.replace("#", "").lowerAscii() == oldSelf.replace("#", "").lowerAscii()',
    'writes the colour in its own way',
  ],
  [
    (a, b) => seconds(a) === b,
    'self.matches("^[0-9]+[smhd]$") && oldSelf == string(int(self.substring(0, self.size() - 1)) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[self.substring(self.size() - 1)])',
    'gives the duration in seconds',
  ],
];

const isSame = (compare: Comparison | undefined, a: Maybe, b: Maybe) =>
  equivalent({ kind: 'string', compare }, a, b);

function ofScalars(field: FieldSpec, pairs: Pair[]): Explanation | undefined {
  const [compare, how] =
    COMPARISONS.find(([one]) => pairs.every(({ sent, held }) => isSame(one, sent, held))) ?? [];
  if (compare && field.kind === 'string') return { keys: { compare }, why: `The server ${how}.` };
  const [, source, effect] =
    RULES.find(([test]) => pairs.every(({ sent, held }) => test(textOf(sent), textOf(held)))) ?? [];
  if (source && field.kind === 'string') return { keys: { same_when: source }, why: `The server ${effect}.` };
  if (!field.enumValues) return undefined;
  const forms = { ...field.readsBackAs };
  for (const { sent, held } of pairs)
    forms[textOf(sent)] = [...new Set([...(forms[textOf(sent)] ?? []), textOf(held)])];
  return { keys: { reads_back_as: forms }, why: 'The server reports another value than it was given.' };
}

function ofLists(field: FieldSpec, pairs: Pair[]): Explanation | undefined {
  const textsOf = (list: Maybe, fold: boolean) =>
    asList(list).map((item) => (fold ? jsonText(item).toLowerCase() : jsonText(item)));
  for (const fold of [false, true]) {
    const sides = pairs.map(
      ({ sent, held }) => [textsOf(sent, fold), textsOf(held, fold), asList(held)] as const,
    );
    if (!sides.every(([sent, held]) => sent.every((item) => held.includes(item)))) continue;
    const added = sides.flatMap(([sent, held, items]) =>
      items.filter((_, at) => !sent.includes(held[at] ?? '')),
    );
    if (added.some(isObject)) return undefined;
    const isMoved = sides.some(
      ([sent, held]) => held.filter((item) => sent.includes(item)).join() !== sent.join(),
    );
    const values = [...new Set(added.map(textOf))].sort().map((value) => ({ value }));
    const facts: [boolean, Keys, string][] = [
      [isMoved && !field.unordered, { is_set: true }, 'does not keep the order'],
      [fold, { compare: 'case' }, 'changes the case'],
      [
        values.length > 0,
        { server_added: [...(field.serverAdded ?? []), ...values] as Value[] },
        'adds items',
      ],
    ];
    const shown = facts.filter(([isTrue]) => isTrue);
    if (shown.length === 0) return undefined;
    const keys = Object.fromEntries(shown.flatMap(([, own]) => Object.entries(own)));
    return { keys, why: `The server ${shown.map(([, , how]) => how).join(', and ')}.` };
  }
  return undefined;
}

function ofMaps(field: FieldSpec, pairs: Pair[]): Explanation | undefined {
  const isKept = ({ sent, held }: Pair) =>
    Object.entries(asObject(sent)).every(([key, value]) => isSame(undefined, value, entry(held, key)));
  const added = pairs.flatMap(({ sent, held }) =>
    Object.keys(asObject(held)).filter((key) => entry(sent, key) === undefined),
  );
  if (!pairs.every(isKept) || added.length === 0) return undefined;
  const entries = [...(field.serverAdded ?? []), ...[...new Set(added)].sort().map((key) => ({ key }))];
  return { keys: { server_added: entries as Value[] }, why: 'The server adds entries.' };
}

export function explain(field: FieldSpec, pairs: Pair[]): Explanation | undefined {
  if (pairs.length === 0 || (!field.enumValues && pairs.some(({ held }) => isZero(held)))) return undefined;
  return (field.kind === 'list' ? ofLists : field.kind === 'map' ? ofMaps : ofScalars)(field, pairs);
}
