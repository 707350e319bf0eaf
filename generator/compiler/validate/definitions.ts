// Checks on definitions as they are written, before named types are expanded.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate, locateKey, startingAt, wasWritten } from '../diagnostics/positions.js';
import { isBuiltIn } from '../model/named-types.js';
import type { ApiDefinition } from '../keys/api.js';
import { fieldSchema, type BuiltInType, type FieldDefinition } from '../keys/field.js';
import { rowsOf } from '../keys/row.js';

const NEEDED_KEYS: Partial<Record<BuiltInType, [key: keyof FieldDefinition, advice: string]>> = {
  Enum: ['enum_values', 'List its values, or use String.'],
  ResourceRef: ['resource', 'Name a resource of this product.'],
  NestedObject: ['properties', 'List its fields, or write `properties: []` for an object that has none.'],
};

function duplicates(what: string, items: { name?: string }[]): Diagnostic[] {
  const seen = new Map<string | undefined, object>();
  return items.flatMap((item) => {
    const first = seen.get(item.name);
    if (!first) seen.set(item.name, item);
    if (!first || item.name === undefined) return [];
    const [location, { file, line }] = [locate(item, 'name'), locate(first, 'name')];
    const where = file === location.file ? `on line ${line}` : `at ${file}:${line}`;
    return [diagnostic('duplicate-name', location, { what, name: item.name, where })];
  });
}

/** An adjustment of a named type's property may repeat the type without its other keys. */
function checkKeys(field: FieldDefinition, mayAdjust: boolean): Diagnostic[] {
  const { type } = field;
  if (!isBuiltIn(type)) return [];
  const found = Object.keys(field).flatMap((key) => {
    const types = rowsOf(fieldSchema).get(key)?.types;
    if (!types || types.includes(type)) return [];
    return [diagnostic('misplaced-key', locateKey(field, key), { key, type, types: types.join(', ') })];
  });
  const [key, suggestion] = NEEDED_KEYS[type] ?? [];
  const isEmptyEnum = field.enum_values?.length === 0;
  const isRejected = key !== undefined && key !== 'enum_values' && wasWritten(field, key);
  if (key && (isEmptyEnum || (field[key] === undefined && !isRejected && !field.include && !mayAdjust))) {
    found.push(
      diagnostic('missing-key/field', locate(field, 'type'), {
        type,
        name: field.name ?? 'item_type',
        key,
        suggestion,
      }),
    );
  }
  return found;
}

function checkField(field: FieldDefinition, mayAdjust: boolean): Diagnostic[] {
  const adjusts = mayAdjust || !isBuiltIn(field.type) || field.include !== undefined;
  const formerTypes =
    field.former_names?.map((entry) => (typeof entry === 'string' ? entry : entry.type)) ?? [];
  const items = [field.item_type, field.value_type, ...formerTypes].filter(
    (item) => typeof item === 'object',
  );
  return [
    ...checkKeys(field, mayAdjust),
    ...checkFields(field.properties ?? [], adjusts),
    ...items.flatMap((item) => checkField(item, adjusts)),
  ];
}

function checkFields(fields: FieldDefinition[], mayAdjust: boolean): Diagnostic[] {
  return [...duplicates('field', fields), ...fields.flatMap((field) => checkField(field, mayAdjust))];
}

export function checkDefinitions({
  versions,
  types = [],
  resources,
  lookups = [],
  removed = [],
}: ApiDefinition): Diagnostic[] {
  const formerResources = resources.flatMap(({ former_names: names = [] }) =>
    names.map((name, index) => startingAt({ name }, () => locate(names, index))),
  );
  return [
    ...duplicates('version', versions),
    ...duplicates('type', types),
    ...duplicates('resource or lookup', [...resources, ...lookups, ...formerResources, ...removed]),
    ...types
      .filter((type) => isBuiltIn(type.name))
      .map((type) => diagnostic('duplicate-name/type', locate(type, 'name'), { name: type.name ?? '' })),
    ...types.flatMap((type) =>
      (['name', 'type'] as const)
        .filter((key) => type[key] === undefined && !wasWritten(type, key))
        .map((key) => diagnostic('missing-key', locate(type), { key })),
    ),
    ...types.flatMap((type) => checkField(type, false)),
    ...resources
      .filter(
        (resource) =>
          resource.exclude_resource && !resource.iam_policy && !wasWritten(resource, 'iam_policy'),
      )
      .map((resource) =>
        diagnostic('missing-key', locate(resource, 'exclude_resource'), { key: 'iam_policy' }),
      ),
    ...resources.flatMap(
      ({ parameters = [], properties = [], virtual_fields = [], include, examples = [], rules = [] }) => [
        ...checkFields([...parameters, ...properties, ...virtual_fields], include !== undefined),
        ...duplicates('example', examples),
        ...duplicates('rule', rules),
      ],
    ),
  ];
}
