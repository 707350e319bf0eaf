// Dotted paths into API objects. `list[]` means every item, and `list[name=x]` the item with that name.
import {
  asList,
  entry,
  isObject,
  nestsBeyond,
  put,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';

export interface Step {
  name: string;
  /** Written `name[]`. */
  every?: boolean;
  /** Written `name[key=value]`. */
  pick?: { key: string; value: string };
}

export function parsePath(path: string): Step[] {
  return path.split('.').map((text) => {
    const [, name, key, value = ''] = /^(.+)\[(?:(.+)=(.*))?\]$/.exec(text) ?? [];
    if (name === undefined) return { name: text };
    return key === undefined ? { name, every: true } : { name, pick: { key, value } };
  });
}

function descend(owner: Values, { name, every, pick }: Step, create: boolean): Values[] {
  const child = entry(owner, name);
  if (every) return asList(child).filter(isObject);
  const found = pick ? asList(child).find((item) => entry(item, pick.key) === pick.value) : child;
  if (isObject(found)) return [found];
  if (!create) return [];
  const made: Values = pick ? { [pick.key]: pick.value } : {};
  put(owner, name, pick ? [...asList(child), made] : made);
  return [made];
}

/** The objects that the steps lead to. With `create`, missing objects and picked items are added. */
export function objectsAt(root: Values, steps: Step[], create = false): Values[] {
  return steps.reduce((owners, step) => owners.flatMap((owner) => descend(owner, step, create)), [root]);
}

/** The places that a path names: each object that holds its last step, with that step's name. */
export function slotsAt(root: Values, path: string, create = false): [Values, string][] {
  const steps = parsePath(path);
  const name = steps.pop()?.name ?? '';
  return objectsAt(root, steps, create).map((owner) => [owner, name]);
}

/** Replaces what is at the path; `undefined` removes it. */
export function writePath(root: Values, path: string, value: Maybe): void {
  for (const [owner, name] of slotsAt(root, path, value !== undefined)) {
    if (value === undefined) Reflect.deleteProperty(owner, name);
    else put(owner, name, copy(value));
  }
}

/** A deep copy, without the keys that a hook left undefined. */
export function copy<T extends Value>(value: T): T {
  if (Array.isArray(value)) return value.map((item) => copy(item ?? null)) as T;
  if (!isObject(value)) return value;
  const result: Values = {};
  for (const [key, child] of Object.entries(value)) put(result, key, copy(child));
  return result as T;
}

const MAX_DEPTH = 100;

/** Google refuses deeper messages, and far deeper ones would overflow the stack of whatever walks them. */
export const isTooDeep = (value: Maybe): boolean => nestsBeyond(value, MAX_DEPTH);
