// Reads a shaping backwards: where it puts each value. That is possible as far as it only moves values.
import type { Expression, Method, Shaping } from '../../core/index.js';
import { argsOf, isExpression, textIn, type CheckedExpression, type Term } from '../expressions/index.js';
import { partsOf } from '../expressions/terms.js';

/** Keys of objects and indexes of lists. */
export type Steps = (string | number)[];

export interface Placing {
  /** In the expression's result. */
  at: Steps;
  /** Starts with the variable's name. */
  from: Steps;
  /** Only a computation links the two. */
  isComputed?: true;
}

export const expressionsOf = ({
  url,
  query = [],
  headers = [],
  body,
  reply,
}: Shaping = {}): CheckedExpression[] =>
  [url, ...[...query, ...headers].map(({ value }) => value), body, reply].filter(isExpression);

/** The names of top-level fields. */
export const fieldsReadBy = (shaping: Shaping | undefined): string[] =>
  expressionsOf(shaping).flatMap(({ reads }) => reads.self?.flatMap((path) => path.split('.', 1)) ?? []);

function sourceOf(term: Term): Steps | undefined {
  if (term.kind === 'variables') return [];
  if (term.kind !== 'call') return undefined;
  const [owner, key] = term.args;
  const outer = owner && sourceOf(owner);
  if (!outer || ['ints', 'doubles', 'toText', 'select', 'without'].includes(term.name)) return outer;
  const step = key?.kind === 'int' ? Number(key.digits) : textIn(key);
  if (term.name === 'field') return [...outer, ...String(step).split('.')];
  return term.name === 'index' && step !== undefined ? [...outer, step] : undefined;
}

function placingsIn(term: Term, at: Steps): Placing[] {
  const from = sourceOf(term);
  if (from) return from.length > 0 ? [{ at, from }] : [];
  const items = argsOf(term, 'listOf') ?? argsOf(term, 'mapOf');
  if (items)
    return items.flatMap((item, index) => placingsIn(item, argsOf(item, 'pair') ? at : [...at, index]));
  const layers = argsOf(term, 'merge') ?? argsOf(term, 'without')?.slice(0, 1);
  if (layers) return layers.flatMap((layer) => placingsIn(layer, at));
  const [key, value] = argsOf(term, 'pair') ?? [];
  const name = textIn(key);
  if (value && name !== undefined) return placingsIn(value, [...at, name]);
  const branches = argsOf(term, 'choose')
    ?.slice(1)
    .map((branch) => placingsIn(branch, at));
  if (branches) return branches.find((found) => found.length > 0) ?? [];
  return partsOf(term).flatMap((part) =>
    placingsIn(part, at).map((found) => ({ ...found, at, isComputed: true })),
  );
}

export const placingsOf = (expression: Expression | undefined): Placing[] =>
  isExpression(expression) ? placingsIn(expression.tree, []) : [];

/** Where a request holds the whole resource. */
export const bodyPlaceOf = ({ shaping }: Pick<Method, 'shaping'> = {}): Steps =>
  placingsOf(shaping?.body).find(({ from, isComputed }) => from.join() === 'body' && !isComputed)?.at ?? [];

function templateOf(term: Term): string | undefined {
  const [variable, name, ...deeper] = sourceOf(term) ?? [];
  if (variable === 'self' && deeper.length === 0) return `{{%${name}}}`;
  const parts = argsOf(term, 'add')?.map(templateOf) ?? [textIn(term)];
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** A computed URL as a template, if it only joins text and top-level fields. */
export const urlTemplateOf = ({ url }: Shaping = {}): string | undefined =>
  isExpression(url) ? templateOf(url.tree) : undefined;
