import { snakeCase } from './names.js';
import type { Field, ModelShape, Resource } from './types.js';

/** A resource, or a shape within one. */
export type Holder = Pick<ModelShape, 'fields' | 'item' | 'constraints'>;

/** The object that a shape holds, looking through lists and maps. */
export function innermost<T extends Holder>(shape: T): T | ModelShape {
  return shape.item ? innermost(shape.item) : shape;
}

export const childrenOf = (shape: Holder): Field[] => innermost(shape).fields ?? [];

/** Every field at every depth, parents first. */
export function allFields(owner: Holder, into: Field[] = []): Field[] {
  for (const field of childrenOf(owner)) {
    into.push(field);
    allFields(field, into);
  }
  return into;
}

/** Magic Modules writes references in snake_case, so both spellings are understood. */
export function fieldNamed(fields: Field[], name: string): Field | undefined {
  return (
    fields.find((field) => field.name === name) ?? fields.find((field) => snakeCase(field.name) === name)
  );
}

/** The fields along a dotted path, as far as it can be followed. List indexes in it are skipped. */
export function followPath(owner: Holder, path: string): { trail: Field[]; missing?: string } {
  const trail: Field[] = [];
  for (const name of path.split('.').filter((step) => !/^\d+$/.test(step))) {
    const field = fieldNamed(childrenOf(trail.at(-1) ?? owner), name);
    if (!field) return { trail, missing: name };
    trail.push(field);
  }
  return trail.length > 0 ? { trail } : { trail, missing: path };
}

export function findField(owner: Holder, path: string): Field | undefined {
  const { trail, missing } = followPath(owner, path);
  return missing === undefined ? trail.at(-1) : undefined;
}

export const isImmutable = (owner: Holder, { path }: Field): boolean =>
  followPath(owner, path).trail.some(({ immutable }) => immutable);

/** Whether a change of its value replaces the resource. */
export function isFixed(resource: Resource, field: Field): boolean {
  const [top] = followPath(resource, field.path).trail;
  const lacksUpdate = !resource.update && !top?.updateCall && !top?.toggle;
  return !field.clientSide && !field.output && (isImmutable(resource, field) || lacksUpdate);
}

const FALSE_COUNTS = new Set(['defaultValue', 'serverDefault', 'abandonWhen']);

/** Like `Object.assign`, but without keys whose value is undefined or false. */
export function assignCompact<T extends object, U extends object>(target: T, source: U): T & U {
  for (const key in source) {
    const value = source[key];
    if (value !== undefined && (value !== false || FALSE_COUNTS.has(key)))
      (target as Partial<U>)[key] = value;
  }
  return target as T & U;
}

/** Drops keys whose value is undefined or false, so that models and specs hold only what is true of them. */
export const compact = <T extends object>(value: T): T => assignCompact({}, value);
