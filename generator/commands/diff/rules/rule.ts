import { isObject, type Value } from '../../../core/index.js';
import type { Field, ModelShape, Product, Resource } from '../../../compiler/model/types.js';
import type { Surface } from '../../../targets/kit/surface.js';
import type { Target, Trait } from '../../../targets/kit/target.js';
import { TARGETS } from '../../../targets/registry.js';
import type { Kind } from '../types.js';

export type Verdicts = Record<string, boolean>;

const verdicts = (breaks: (target: Target) => boolean) =>
  Object.fromEntries(TARGETS.map((target) => [target.name, breaks(target)]));
export const EVERYONE = verdicts(() => true);
export const NOBODY = verdicts(() => false);
export const targetsWith = (trait: Trait): Verdicts => verdicts(({ traits }) => traits.includes(trait));

/** Rules run once for each target, on what that target shows. So an edit that a target does not show breaks nothing there. */
export interface Rule<Subject = never> {
  id: string;
  explanation: string;
  breaks: Verdicts;
  /** It may break them, and an acknowledgement may say that it does not. */
  isUncertain?: boolean;
  /** Defaults to a notice. */
  kind?: Kind;
  /** Says what changed, to follow the subject's path. */
  check(subject: Subject): Said;
}

export type Said = string | false | undefined | (string | false | undefined)[];

export interface Pair<T> {
  before: T;
  after: T;
}

interface InTarget {
  surface: Surface;
}

/** Why something is no longer shown. */
export type Departure = 'removed' | 'hidden' | 'beta';

/** A field that only the new side shows. */
export interface Arrival extends InTarget {
  item: Field;
  /** A change of it replaces the resource. */
  replaces: boolean;
}

export interface FieldPair extends Pair<Field>, InTarget {
  names: Pair<string>;
  /** The resource can be updated on both sides. */
  isUpdatable: boolean;
  wasImmutable: boolean;
}

/** A field's own shape, or that of its items. */
export interface ShapePair extends Pair<ModelShape> {
  /** Users can set it on both sides. */
  isInput: boolean;
}

/** A resource, or an object within it. */
export type OwnerPair = Pair<Pick<ModelShape, 'fields' | 'constraints'>>;

export interface ResourcePair extends Pair<Resource>, InTarget {
  products: Pair<Product>;
  names: Pair<string>;
}

export const show = (value: Value | undefined): string =>
  value === undefined ? 'nothing' : JSON.stringify(value);

export const without = <T>(items: readonly T[] = [], others: readonly T[] = []): T[] =>
  items.filter((item) => !others.includes(item));

/** JSON in which the order of keys makes no difference, nor where something is written. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (key, item: unknown) => {
    if (!isObject(item)) return item;
    if (key === 'location' && 'file' in item && 'line' in item) return undefined;
    return Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export const differ = (a: unknown, b: unknown): boolean => a !== b && canonical(a) !== canonical(b);
