// Names a tree of fields.
import { diagnostic, type Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { camelCase, lowerFirst, upperFirst } from '../../../compiler/model/names.js';
import { ownFieldSpec, ownShapeSpec } from '../../../compiler/model/spec.js';
import type { Field, ModelShape } from '../../../compiler/model/types.js';
import { innermost } from '../../../compiler/model/walk.js';
import { nameLocation } from '../../kit/shared.js';
import { settingsOf } from '../../kit/target.js';
import { FIELD_KEYS } from '../keys.js';
import { plural } from '../names.js';
import { presentation, type FieldTable, type ShapeTable, type View } from '../runtime.js';
import type { Property } from './types.js';

/** Pulumi's schema refuses the first everywhere, and every object has the rest. */
const RESERVED_NESTED = ['pulumi', ...Object.getOwnPropertyNames(Object.prototype)];
/** With the members of every resource. */
const RESERVED = [...RESERVED_NESTED, 'id', 'urn', 'getProvider', 'then'];

export const isDeclaredAlwaysSet = (field: Field): boolean =>
  settingsOf(FIELD_KEYS, field).always_set === true;

export function isShownAsList(field: Field, view: View): boolean {
  const form = presentation(field, view);
  return form === 'wrapped' || (field.kind === 'list' && form === 'plain');
}

/** What a field is called in this class, if its own name is reserved. */
export function prefixedName({ name, path, rename }: Field, owner: string): string | undefined {
  const isReserved = !rename && (path.includes('.') ? RESERVED_NESTED : RESERVED).includes(camelCase(name));
  return isReserved ? lowerFirst(owner) + upperFirst(camelCase(name)) : undefined;
}

/** `owner` is the class, whose name goes before a reserved one: `id` becomes `queueId`. */
export function nameFields(
  fields: Field[],
  owner: string,
  diagnostics: Diagnostic[],
  reserved = RESERVED,
): Property[] {
  const plain = fields.map((field) => field.rename ?? camelCase(field.name));
  const taken = { resource: new Set(plain), lookup: new Set(plain) };
  const firstFree = (view: View, candidates: string[]) => {
    const name = candidates.find((candidate) => !taken[view].has(candidate));
    if (name) taken[view].add(name);
    return name;
  };
  const properties = fields.map((field, index) => {
    const base = plain[index] ?? '';
    const nameIn = (view: View) => {
      if (field.hidden) return base;
      if (reserved.includes(base) && !field.rename)
        return (
          firstFree(
            view,
            [lowerFirst(owner), 'resource'].map((prefix) => prefix + upperFirst(base)),
          ) ?? base
        );
      const isFinal = field.rename !== undefined && (view === 'resource' || isShownAsList(field, 'resource'));
      return (isShownAsList(field, view) && !isFinal ? firstFree(view, [plural(base)]) : undefined) ?? base;
    };
    const inner = innermost(field).fields;
    return {
      field,
      name: nameIn('resource'),
      lookupName: nameIn('lookup'),
      children: inner && nameFields(inner, owner, diagnostics, RESERVED_NESTED),
    };
  });
  checkNames(properties, reserved, diagnostics);
  return properties;
}

export function checkNames(properties: Property[], reserved: string[], diagnostics: Diagnostic[]): void {
  const owners = new Map<string, Field>();
  for (const { field, name } of properties.filter((property) => !property.field.hidden)) {
    const [at, subject, other] = [nameLocation(field), `"${field.path}"`, owners.get(name)];
    const values = { target: 'pulumi', name, subject };
    if (other)
      diagnostics.push(
        diagnostic('name-collision/target', at, {
          ...values,
          first: `"${other.path}"`,
          second: subject,
          scope: 'name',
        }),
      );
    else if (reserved.includes(name))
      diagnostics.push(diagnostic('reserved-name', at, { ...values, reason: 'that is reserved' }));
    else if (!/^[A-Za-z]\w*$/.test(name))
      diagnostics.push(
        diagnostic('invalid-name/target', at, { ...values, reason: 'it must start with a letter' }),
      );
    owners.set(name, field);
  }
}

/** A field's row in the plugin's table, without what it holds. */
export function ownFieldTable({ field, name, lookupName }: Property): FieldTable {
  const { name: fieldName, ...traits } = ownFieldSpec(field);
  return {
    name: fieldName,
    ...(name !== fieldName && { property: name }),
    ...(lookupName !== name && { lookupProperty: lookupName }),
    ...traits,
    ...(isDeclaredAlwaysSet(field) && { alwaysSet: true }),
    ...(field.deprecation && { deprecation: field.deprecation }),
  };
}

/** The rows with all that they hold, as the plugin has them but for hooks. */
export function fieldTables(properties: Property[]): FieldTable[] {
  return properties.map((property) => {
    const inner = (shape: ModelShape): Pick<ShapeTable, 'fields' | 'item'> =>
      shape.item
        ? { item: { ...ownShapeSpec(shape.item), ...inner(shape.item) } }
        : { fields: property.children && fieldTables(property.children) };
    return { ...ownFieldTable(property), ...inner(property.field) };
  });
}
