// How an update's body combines with what is stored.
import { rememberedFor } from '../../compiler/collections.js';
import { bodyPlaceOf } from '../../compiler/model/envelopes.js';
import { copy, slotsAt, writePath } from '../../formats/mapping/paths.js';
import {
  apiPathOf,
  asObject,
  deepEqual,
  entry,
  equivalent,
  getPath,
  isInBody,
  isObject,
  put,
  type Values,
} from '../../core/index.js';
import { readPathOf } from './defaults.js';
import { below, invalid } from './errors.js';
import type { Served } from './types.js';
import { wireOf, type Wire } from './wire.js';

function outputPaths(wire: Wire, path: string): string[] {
  if (wire.shape?.output) return [path];
  return [...(wire.children ?? [])].flatMap(([name, child]) => outputPaths(child, below(path, name)));
}

/** The paths that only the server writes. */
const serverPaths = rememberedFor((served: Served): string[] => {
  const { ready, concurrencyToken, fields } = served.whole;
  const status = ready && (ready.condition?.replace(/\[.*/, '') ?? ready.statusField);
  const mirrored = fields.filter(isInBody).map((field) => field.readPath);
  return [
    ...(served.quirks.server_owned ?? []),
    ...outputPaths(wireOf(served.whole), '').filter((path) => !mirrored.includes(path)),
    ...[concurrencyToken, status, ready?.generation, ready?.observedGeneration, ready?.everReady],
    ...fields.map((field) => field.toggle?.readPath),
  ].filter((path) => path !== undefined);
});

/** Gives `next` the server's own values from `previous`, and no others. */
export function keepServerValues(served: Served, previous: Values | undefined, next: Values): void {
  const isInput = (path: string) =>
    served.whole.fields.some((field) => isInBody(field) && path.startsWith(`${apiPathOf(field)}.`));
  for (const path of serverPaths(served)) {
    // An output inside an object that the client removed goes with it.
    if (slotsAt(next, path).length > 0 || !isInput(path)) writePath(next, path, getPath(previous, path));
  }
}

/** A mask may spell fields in snake_case, and may end in a map's key, which keeps its spelling. */
function maskSteps(root: Wire, path: string): string[] {
  const steps: string[] = [];
  let wire: Wire | undefined = root;
  for (const [index, step] of path.split('.').entries()) {
    if (wire?.kind === 'map') return [...steps, path.split('.').slice(index).join('.').replaceAll('`', '')];
    if (wire?.kind === 'list') throw invalid(`The update mask cannot go into the list in '${path}'.`);
    const name: string = wire?.children?.has(step)
      ? step
      : step.replace(/_(.)/g, (_all, next: string) => next.toUpperCase());
    steps.push(name);
    wire = wire?.children?.get(name);
  }
  return steps;
}

function copyMasked(from: Values, to: Values, [name = '', ...rest]: string[]): void {
  const value = entry(from, name);
  if (rest.length === 0) {
    if (value === undefined) Reflect.deleteProperty(to, name);
    else put(to, name, value);
  } else if (isObject(value) || isObject(entry(to, name))) {
    const child = asObject(entry(to, name));
    put(to, name, child);
    copyMasked(asObject(value), child, rest);
  }
}

function withMask(served: Served, previous: Values, sent: Values, mask: string[]): Values {
  const next = copy(previous);
  const wire = wireOf(served.whole);
  const wrapper = bodyPlaceOf(served.resource.update).join('.');
  for (const path of mask) {
    const steps = maskSteps(wire, path);
    const isWrapped = steps.length > 1 && steps[0] === wrapper && !wire.children?.has(wrapper);
    copyMasked(sent, next, isWrapped ? steps.slice(1) : steps);
  }
  return next;
}

/** Replies hold some values in another place than requests do. */
export function mirrorReadPaths({ whole }: Served, previous: Values | undefined, next: Values): void {
  for (const field of whole.fields.filter((candidate) => isInBody(candidate) && candidate.readPath)) {
    const sent = getPath(next, apiPathOf(field));
    const isChanged = !deepEqual(sent, getPath(previous, apiPathOf(field)));
    writePath(next, readPathOf(field), isChanged ? sent : getPath(previous, readPathOf(field)));
  }
}

/** With no mask the body replaces the resource, apart from what a general update cannot change. */
export function mergeUpdate(served: Served, previous: Values, sent: Values, mask: string[]): Values {
  const next = mask.length > 0 && !mask.includes('*') ? withMask(served, previous, sent, mask) : sent;
  for (const field of served.whole.fields.filter(isInBody)) {
    const path = apiPathOf(field);
    const [held, wanted] = [getPath(previous, path), getPath(next, path)];
    const identifies = served.whole.identity.includes(field.name);
    if (identifies || ((field.immutable || field.updateCall) && wanted === undefined)) {
      writePath(next, path, held);
    } else if (field.immutable && !field.fields && !field.item && held !== undefined) {
      if (!equivalent(field, wanted, held)) throw invalid(`The field '${path}' cannot be changed.`);
    }
  }
  return next;
}
