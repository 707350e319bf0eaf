// Gives a name to each shape that a product repeats, so that it is written once.
import pluralize from 'pluralize';
import { pascalCase, words } from '../../../compiler/model/names.js';
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import { BUILT_IN_TYPES, fieldSchema, type FieldDefinition } from '../../../compiler/keys/field.js';

/** A shorter enum reads better where it is used. */
const FEWEST_ENUM_VALUES = 5;
const ITEM_KEYS = ['item_type', 'value_type'] as const;

interface Shape {
  id: number;
  /** The first field that has it. */
  model: FieldDefinition;
  /** For each use outside a repeat, the names from the resource down. */
  uses: string[][];
  name?: string;
}

const itemsOf = (field: FieldDefinition) =>
  ITEM_KEYS.map((key) => field[key]).filter((item) => typeof item === 'object');

/** Finds the fields whose properties or values are the same throughout, descriptions included. */
function findShapes(fields: FieldDefinition[]): Map<FieldDefinition, Shape> {
  const bySignature = new Map<string, Shape>();
  const shapes = new Map<FieldDefinition, Shape>();
  const sign = (field: FieldDefinition): string => {
    const { properties, enum_values: values, item_type: item, value_type: value, ...own } = field;
    const parts = [item, value].map((part) => (typeof part === 'object' ? sign(part) : part));
    const content = JSON.stringify(properties?.map(sign) ?? values) ?? '';
    const isWorthAName = (properties ?? []).length > 0 || (values ?? []).length >= FEWEST_ENUM_VALUES;
    if (!isWorthAName) return JSON.stringify([own, parts, content]);
    const shape = bySignature.get(content) ?? { id: bySignature.size, model: field, uses: [] };
    bySignature.set(content, shape);
    shapes.set(field, shape);
    return JSON.stringify([own, shape.id]);
  };
  fields.forEach(sign);
  return shapes;
}

/** The words that all uses' names end in, or else the first use's name; then more of its path until it is free. */
function chooseName({ uses }: Shape, taken: Set<string>): string {
  const [first = []] = uses;
  const names = uses.map((path) => words(pluralize.singular(path.at(-1) ?? '')));
  const [own = []] = names;
  const endings = own.map((_word, index) => own.slice(index));
  const shared = endings.find((end) =>
    names.every((name) => `_${name.join('_')}`.endsWith(`_${end.join('_')}`)),
  );
  const stems = [shared?.length === 1 && own.length > 1 ? own : (shared ?? own), own].map((stem) =>
    stem.join('_'),
  );
  const longer = first.slice(0, -1).map((_name, index) => [...first.slice(-index - 2, -1), ...own].join('_'));
  const isFree = (name: string) => /^[A-Z]/.test(name) && !taken.has(name.toLowerCase());
  let name = [...stems, ...longer].map(pascalCase).find(isFree);
  for (let number = 2; name === undefined; number++) name = [`Shape${number}`].find(isFree);
  taken.add(name.toLowerCase());
  return name;
}

const LEADING_KEYS = Object.keys(fieldSchema.properties);

/** The keys in the order of the reference, which ends with the nested ones. */
const ordered = (field: FieldDefinition): FieldDefinition =>
  Object.fromEntries(
    Object.entries(field).sort(([a], [b]) => LEADING_KEYS.indexOf(a) - LEADING_KEYS.indexOf(b)),
  );

const FIELD_LISTS = ['parameters', 'virtual_fields', 'properties'] as const;

/** A copy that means the same, with repeated shapes under `types` and each field's keys in one order. */
export function withNamedTypes({ resources, ...product }: ApiDefinition): ApiDefinition {
  const fieldsOf = (resource: (typeof resources)[number]) =>
    FIELD_LISTS.flatMap((key) => resource[key] ?? []);
  const shapes = findShapes(resources.flatMap(fieldsOf));
  const count = (field: FieldDefinition, outer: string[]): void => {
    const path = field.name === undefined ? outer : [...outer, field.name];
    // What is inside a repeat is written only once, so it is counted only once.
    if ((shapes.get(field)?.uses.push(path) ?? 1) > 1) return;
    for (const child of [...(field.properties ?? []), ...itemsOf(field)]) count(child, path);
  };
  for (const resource of resources) for (const field of fieldsOf(resource)) count(field, [resource.name]);

  const taken = new Set(
    [...BUILT_IN_TYPES, ...resources.map(({ name }) => name)].map((name) => name.toLowerCase()),
  );
  const types: FieldDefinition[] = [];
  const rewrite = (field: FieldDefinition): FieldDefinition => {
    const shape = shapes.get(field);
    if (shape && shape.uses.length > 1) {
      const { properties: _properties, enum_values: _values, ...use } = field;
      if (!shape.name) {
        const { type, properties, enum_values } = shape.model;
        shape.name = chooseName(shape, taken);
        types.push({ name: shape.name, type, enum_values, properties: properties?.map(rewrite) });
      }
      return ordered({ ...use, type: shape.name });
    }
    const copy = { ...field, properties: field.properties?.map(rewrite) };
    for (const key of ITEM_KEYS) {
      const item = field[key];
      if (typeof item !== 'object') continue;
      const rewritten = rewrite(item);
      copy[key] = Object.keys(rewritten).length === 1 ? rewritten.type : rewritten;
    }
    return ordered(copy);
  };
  const rewritten = resources.map((resource) => ({
    ...resource,
    ...Object.fromEntries(FIELD_LISTS.map((key) => [key, resource[key]?.map(rewrite)])),
  }));
  return { ...product, ...(types.length > 0 && { types }), resources: rewritten };
}
