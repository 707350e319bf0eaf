import { isObject, type Value } from '../../../core/index.js';
import type { Field, ModelShape, Product, Resource } from '../../../compiler/model/types.js';
import type { Surface } from '../../../targets/kit/surface.js';
import type { Target, Trait } from '../../../targets/kit/target.js';
import { TARGETS } from '../../../targets/registry.js';
import type { Match } from '../matching.js';
import type { Cost, Fix, Kind } from '../types.js';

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
  /** What a break costs in a target that has state. Anywhere else, and by default, it is an edit. */
  cost?: Cost | { of(subject: Subject): Cost }['of'];
  /** The definition declares the change, so the old form still works here. */
  spares?(subject: Subject): boolean;
  fix?(subject: Subject): Fix | undefined;
  /** What the definition tells users to do. */
  advice?(subject: Subject): string | undefined;
  /** For a rename: what the target's users wrote, and what they write now. */
  renamed?(subject: Subject): Pair<string>;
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

export interface FieldPair extends Match, InTarget {
  resources: Pair<Resource>;
  /** In the target: its own name, and its path from the resource. */
  names: Pair<string>;
  paths: Pair<string>;
  /** `former_names` can keep its old name working here. An override's name is not inherited. */
  canDeclare: boolean;
  /** A change of it, or of something in it, replaces the resource. */
  isFixed: boolean;
  /** The resource can be updated on both sides. */
  isUpdatable: boolean;
  wasImmutable: boolean;
}

/** A field's own shape, or that of its items. */
export interface ShapePair extends Pair<ModelShape> {
  /** Users can set it on both sides. */
  isInput: boolean;
  isFixed: boolean;
}

/** A resource, or an object within it. */
export type OwnerPair = Pair<Pick<ModelShape, 'fields' | 'constraints'>>;

export interface ResourcePair extends Pair<Resource> {
  renameAdvice?: string;
  capabilities: Pair<ReturnType<Surface['capabilities']>>;
  names: Pair<string>;
  /** `former_names` can keep its old name working here. */
  canDeclare: boolean;
  /** The target's names of its top-level fields whose former names still work. */
  keptArguments: Pair<string>[];
}

/** A resource or lookup that the new side does not show. */
export interface Farewell {
  cause: Departure;
  name: string;
  isResource: boolean;
  /** Its product as it is now defined, if `removed` there has an effect on this target. */
  owner?: Product;
}

/** Of a change after which the same configuration means another value. */
export const costOfValue = ({ isFixed }: { isFixed: boolean }): Cost => (isFixed ? 'replace' : 'edit');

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
