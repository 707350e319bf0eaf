// The server's side of a definition's `requests`: it takes a request out of its envelope, and puts the reply in one.
import { oneLine } from '../../compiler/expressions/index.js';
import { STEPS } from '../../compiler/keys/resource/requests.js';
import { placingsOf, type Placing, type Steps } from '../../compiler/model/envelopes.js';
import { toFieldSpec } from '../../compiler/model/spec.js';
import type { Resource } from '../../compiler/model/types.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import {
  asList,
  asObject,
  entry,
  expandFields,
  getPath,
  isInBody,
  isObject,
  isZero,
  textOf,
} from '../../core/index.js';
import type { Expression, Listing, Maybe, Method, Shaping, Value, Values } from '../../core/index.js';
import { writePath } from '../../formats/mapping/paths.js';
import { ApiError, invalid } from './errors.js';
import type { Exchange } from './types.js';

const valueAt = (owner: Maybe, steps: Steps): Maybe =>
  steps.reduce((value, step) => (typeof step === 'number' ? asList(value)[step] : entry(value, step)), owner);

function withValueAt(owner: Maybe, [step, ...rest]: Steps, value: Value): Value {
  if (step === undefined) return isObject(owner) && isObject(value) ? { ...owner, ...value } : value;
  const inner = withValueAt(valueAt(owner, [step]), rest, value);
  if (typeof step === 'string') return { ...asObject(owner), [step]: inner };
  return Object.assign([...asList(owner)], { [step]: inner });
}

function whyUnsolved(expression: Expression | undefined, variable: string): string | undefined {
  const all = placingsOf(expression).filter(({ from }) => from[0] === variable);
  const isTold = ({ from }: Placing) =>
    all.some((other) => !other.isComputed && other.from.every((step, at) => step === from[at]));
  if (!expression || all.every(isTold)) return undefined;
  return `the emulator cannot work out ${variable} from \`${oneLine(expression)}\`, which does more than move its parts`;
}

function whyItemUnserved({ nesting, create, delete: remove, fields }: Resource): string | undefined {
  if (!nesting || create.edit) return undefined;
  const namesItem = ({ from, isComputed }: Placing) =>
    isComputed && from[0] === 'self' && nesting.match.includes(String(from[1]));
  if ([create, remove].some((method) => placingsOf(method?.shaping?.body).some(namesItem)))
    return 'the emulator cannot work out which item a computed body names';
  const isAssigned = nesting.match.some((name) => fieldNamed(fields, name)?.output);
  return isAssigned && create.async
    ? "the emulator's operations do not name a new item of a list"
    : undefined;
}

/** Why a resource's life cycle cannot be served, if it cannot. */
export const whyUnserved = (resource: Resource): string | undefined =>
  whyItemUnserved(resource) ??
  STEPS.map((step) => resource[step]?.shaping)
    .map((shaping) => whyUnsolved(shaping?.body, 'body') ?? whyUnsolved(shaping?.reply, 'reply'))
    .find(Boolean);

/** The value of `variable` for which the expression gives `result`. */
function solve(expression: Expression, variable: string, result: Maybe, start?: Value): Maybe {
  const obstacle = whyUnsolved(expression, variable);
  if (obstacle) throw new ApiError(501, `Not served: ${obstacle}.`);
  const moved = placingsOf(expression).filter(({ from, isComputed }) => from[0] === variable && !isComputed);
  return moved.reduce<Maybe>((whole, { at, from }) => {
    const value = valueAt(result, at);
    if (value !== undefined) return withValueAt(whole, from.slice(1), value);
    if (variable === 'body' && from.length === 1)
      throw invalid(`The body must hold an object in '${at.join('.')}'.`);
    return whole;
  }, start);
}

/** Where a request holds the mask and single fields. Each place starts with `query`, `headers` or `body`. */
export function carriedBy({ everyRequest = {} }: Resource, own: Shaping = {}): Placing[] {
  const below = (start: Steps, expression?: Expression) =>
    placingsOf(expression).map((placing) => ({ ...placing, at: [...start, ...placing.at] }));
  const parameters = (['query', 'headers'] as const).flatMap((part) =>
    [...(everyRequest[part] ?? []), ...(own[part] ?? [])].flatMap(({ name, value }) =>
      below([part, name], value),
    ),
  );
  return [...parameters, ...below(['body'], own.body)].filter(
    ({ from, isComputed }) =>
      !isComputed && (from[0] === 'mask' || (from[0] === 'self' && from.length === 2)),
  );
}

/** The call as it would be without the shaping. */
export function unshaped(exchange: Exchange, shaping: Shaping | undefined): Exchange {
  const { call, served } = exchange;
  if (!shaping && !served.resource.everyRequest) return exchange;
  const [query, variables] = [{ ...call.query }, { ...exchange.variables }];
  const isPaged = served.resource.list?.inBody && shaping === served.resource.list.shaping;
  let body = shaping?.body && !isPaged ? solve(shaping.body, 'body', call.body, {}) : call.body;
  const request = { query: call.query, headers: call.headers ?? {}, body: call.body ?? {} };
  for (const { at, from } of carriedBy(served.resource, shaping)) {
    const [value, field] = [valueAt(request, at), fieldNamed(served.resource.fields, String(from[1]))];
    if (value === undefined || isZero(value)) continue;
    if (from[0] === 'mask') query.updateMask = textOf(value);
    else if (field && (field.urlOnly || served.resource.identity.includes(field.name)))
      variables[field.name] ??= textOf(value);
    else if (field && isInBody(field) && at[0] === 'body')
      body = withValueAt(
        expandFields([toFieldSpec(field)], { [field.name]: value }, variables),
        [],
        body ?? {},
      );
  }
  // Google's servers take the mask beside the resource too, whatever the definition sends.
  const beside = shaping?.body && textOf(entry(call.body, 'updateMask'));
  if (beside) query.updateMask ??= beside;
  return { ...exchange, variables, call: { ...call, query, body } };
}

export function shapedReply({ shaping }: Pick<Method, 'shaping'>, reply: Values): Value {
  return shaping?.reply ? (solve(shaping.reply, 'reply', reply) ?? {}) : reply;
}

export function shapedPage({ shaping, itemsPath }: Listing, page: Values): Value {
  if (!shaping?.reply) return page;
  const items = getPath(page, itemsPath) ?? [];
  writePath(page, itemsPath, undefined);
  return solve(shaping.reply, 'reply', items, page) ?? page;
}
