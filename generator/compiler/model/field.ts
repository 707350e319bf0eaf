// Turns field definitions into model fields. References to other fields are resolved later, in `references.ts`.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate, wasWritten } from '../diagnostics/positions.js';
import { compileExpression, typeOfShape } from '../expressions/index.js';
import {
  fieldSchema,
  validationSchema,
  type BuiltInType,
  type FieldDefinition,
  type ValidationDefinition,
} from '../keys/field.js';
import { lower, lowerFlags } from '../keys/lower.js';
import type { Kind, Validation, Value } from '../../core/index.js';
import type { Expansion } from './expansion.js';
import { isBuiltIn, itemDefinition, type NamedTypes } from './named-types.js';
import type { Field, FormerName, ModelShape } from './types.js';
import { assignCompact, compact } from './walk.js';

const KINDS: Record<BuiltInType, Kind> = {
  String: 'string',
  Enum: 'string',
  Time: 'string',
  ResourceRef: 'string',
  Fingerprint: 'string',
  Integer: 'integer',
  Double: 'double',
  Boolean: 'boolean',
  Json: 'json',
  NestedObject: 'object',
  Array: 'list',
  Map: 'map',
  KeyValuePairs: 'map',
  KeyValueLabels: 'map',
  KeyValueAnnotations: 'map',
};
const ROLES: Partial<Record<BuiltInType, Field['role']>> = {
  KeyValueLabels: 'labels',
  KeyValueAnnotations: 'annotations',
};
const IMPLIED_FORMATS: Partial<Record<BuiltInType, 'time' | 'json'>> = { Time: 'time', Json: 'json' };

export interface FieldBuilder {
  types: NamedTypes;
  expansion: Expansion;
  diagnostics: Diagnostic[];
}

const definitions = new WeakMap<ModelShape, FieldDefinition>();

/** The keys that a field was built from, with those of its named type. A target's copy of the field has none. */
export const definitionOf = (shape: ModelShape): FieldDefinition => definitions.get(shape) ?? {};

/** What a field takes from those above it. */
export interface Ancestry {
  path: string[];
  /** The named types that contain it. */
  typeNames: string[];
  declaredAt?: string;
  depth: number;
  output: boolean;
  beta: boolean;
}

export const TOP_LEVEL: Ancestry = { path: [], typeNames: [], depth: 0, output: false, beta: false };

export const toValidation = (definition: ValidationDefinition): Validation =>
  derivedFrom(lower(definition, validationSchema), definition);

function scalarRules(type: BuiltInType, definition: FieldDefinition): Partial<ModelShape> {
  const format = definition.validation?.format ?? IMPLIED_FORMATS[type];
  const comparesByFormat =
    format === 'duration' || format === 'base64' || format === 'json' || format === 'time';
  const isName = definition.name_format !== undefined || type === 'ResourceRef';
  const compare = definition.compare ?? (comparesByFormat ? format : isName ? 'name' : undefined);
  const validation = definition.validation && toValidation(definition.validation);
  return {
    validations: validation ? [Object.assign(validation, format && { format })] : format && [{ format }],
    compare: compare === 'name' && definition.name_format === 'short' ? 'last_segment' : compare,
    references: definition.resource,
  };
}

/** Text rules written on a list or map apply to each value, while rules about keys stay on the map. */
function passDownToItems(shape: ModelShape): void {
  const { item } = shape;
  if (!item) return;
  for (const key of ['compare', 'readsBackAs', 'nameFormat', 'namePattern'] as const) {
    if (shape[key] !== undefined) Object.assign(item, { [key]: shape[key] });
    Reflect.deleteProperty(shape, key);
  }
  const [validation] = shape.validations ?? [];
  if (!validation) return;
  const { forbiddenKeys, hint, ...ofValues } = validation;
  if (Object.keys(ofValues).length > 0)
    item.validations = [...(item.validations ?? []), derivedFrom(compact({ ...ofValues, hint }), validation)];
  if (forbiddenKeys) shape.validations = [derivedFrom(compact({ forbiddenKeys, hint }), validation)];
  else delete shape.validations;
}

function buildItem(
  type: BuiltInType,
  definition: FieldDefinition,
  ancestry: Ancestry,
  builder: FieldBuilder,
): ModelShape | undefined {
  if (type !== 'Array' && type !== 'Map')
    return derivedFrom<ModelShape>({ type: 'String', kind: 'string' }, definition);
  const key = type === 'Array' ? 'item_type' : 'value_type';
  const item = itemDefinition(definition, key);
  if (item) return buildShape(item, { ...ancestry, depth: ancestry.depth + 1 }, builder);
  if (!wasWritten(definition, key)) {
    const [meant] =
      Object.entries(ROLES).find(([, role]) => type === 'Map' && role === definition.name) ?? [];
    builder.diagnostics.push(
      diagnostic('missing-key/field', locate(definition, 'type'), {
        type,
        name: definition.name ?? '',
        key,
        suggestion: meant ? `Did you mean \`type: ${meant}\`?` : `Add, for example, \`${key}: String\`.`,
      }),
    );
  }
  return undefined;
}

function buildShape(
  written: FieldDefinition,
  outer: Ancestry,
  builder: FieldBuilder,
): ModelShape | undefined {
  if (written.type === undefined && !wasWritten(written, 'type')) {
    builder.diagnostics.push(diagnostic('missing-key', locate(written), { key: 'type' }));
  }
  const definition = builder.expansion.mayEnter(written, outer.typeNames, outer.depth)
    ? builder.types.expand(written)
    : undefined;
  if (!definition || !isBuiltIn(definition.type)) return undefined;
  builder.expansion.count(written, definition);
  const { type } = definition;
  const kind = KINDS[type];
  const typeName = isBuiltIn(written.type) ? undefined : written.type;
  const ancestry: Ancestry = {
    path: outer.path,
    depth: outer.depth,
    typeNames: typeName ? [...outer.typeNames, typeName] : outer.typeNames,
    declaredAt: typeName || outer.declaredAt,
    output: outer.output || definition.output === true,
    beta: outer.beta || definition.min_version === 'beta',
  };
  const item = kind === 'list' || kind === 'map' ? buildItem(type, definition, ancestry, builder) : undefined;
  if ((kind === 'list' || kind === 'map') && !item) return undefined;
  const keepsEmpty =
    definition.allow_empty_object ??
    (kind === 'object' && (definition.properties?.length === 0 || definition.variant !== undefined));
  const shape: ModelShape = compact({
    type,
    kind,
    typeName,
    item,
    fields: kind === 'object' ? buildFields(definition.properties ?? [], ancestry, builder) : undefined,
    keyName: type === 'Map' ? (definition.key_name ?? 'name') : undefined,
    whenEmpty: keepsEmpty ? 'keep' : undefined,
    isSet: definition.is_set,
    unordered: definition.is_set === true || definition.list_key !== undefined,
    shared: definition.shared ?? type in ROLES,
  });
  assignCompact(Object.assign(shape, lower(definition, fieldSchema, 'shape')), scalarRules(type, definition));
  definitions.set(derivedFrom(shape, definition), definition);
  passDownToItems(shape);
  return shape;
}

/** A large integer is kept as its digits, which every target's code can hold. */
function toDefault(value: unknown, type: BuiltInType): Value | undefined {
  const isLarge = type === 'Integer' && Number.isInteger(value) && !Number.isSafeInteger(value);
  return isLarge ? BigInt(value as number).toString() : ((value ?? undefined) as Value | undefined);
}

function fieldTraits(definition: FieldDefinition, { type, whenEmpty }: ModelShape): Partial<Field> {
  const updateUrl = definition.update_url;
  return {
    ...lower(definition, fieldSchema, true),
    ...lowerFlags(definition, fieldSchema),
    ...(whenEmpty && { whenEmpty }),
    ...(definition.write_only && { writeOnly: true, sensitive: true }),
    deprecation: definition.deprecation_message?.trim(),
    apiPath: definition.api_name === definition.name ? undefined : definition.api_name,
    defaultValue: toDefault(definition.default_value, type),
    serverDefault: toDefault(definition.server_default, type),
    role: ROLES[type],
    updateCall:
      updateUrl === undefined
        ? undefined
        : compact({
            verb: definition.update_verb ?? 'POST',
            url: updateUrl,
            bodyPath: definition.update_name ?? definition.api_name ?? definition.name ?? '',
            group: definition.update_id,
            tokenPath: definition.fingerprint_name,
          }),
  };
}

/** Only a field can be masked, so secret items make their whole list or map secret. */
function isSensitive(shape: ModelShape | undefined): boolean {
  return shape !== undefined && (definitionOf(shape).sensitive === true || isSensitive(shape.item));
}

function buildFormerNames(field: Field, ancestry: Ancestry, builder: FieldBuilder): FormerName[] | undefined {
  const { former_names: entries, ...definition } = definitionOf(field);
  return entries?.flatMap((entry, index) => {
    if (typeof entry === 'string') return { name: entry, location: locate(entries, index) };
    const former = {
      name: entry.name,
      message: entry.deprecation_message?.trim(),
      location: locate(entry, 'name'),
    };
    if (entry.convert === undefined) {
      if (entry.type === undefined) return compact(former);
      if (!wasWritten(entry, 'convert'))
        builder.diagnostics.push(diagnostic('missing-key', locate(entry), { key: 'convert' }));
      return [];
    }
    const shape = buildShape(
      itemDefinition(entry, 'type') ?? derivedFrom(definition, field),
      ancestry,
      builder,
    );
    if (!shape) return [];
    const scope = {
      variables: { self: typeOfShape<Field>(shape) },
      result: typeOfShape<Field>(field),
      nullable: true,
    };
    const convert = compileExpression(entry, 'convert', scope, builder.diagnostics);
    return convert ? compact({ ...former, shape, convert }) : [];
  });
}

/** Lifts a `flatten_object`'s properties into its parent, each keeping its place in the API. */
function lift(owner: Field, parentPath: string[]): Field[] {
  const prefix = owner.apiPath ?? owner.name;
  const repath = (field: Field, path: string[]): void => {
    field.path = [...path, field.name].join('.');
    for (const child of (field.item ?? field).fields ?? []) repath(child, [...path, field.name]);
  };
  return (owner.fields ?? []).map((field) => {
    repath(field, parentPath);
    if (!owner.required) delete field.required;
    if (field.readPath) field.readPath = `${prefix}.${field.readPath}`;
    return Object.assign(
      field,
      { apiPath: `${prefix}.${field.apiPath ?? field.name}` },
      owner.immutable && { immutable: true },
      owner.stable && { stable: true },
    );
  });
}

export function buildFields(
  definitions: FieldDefinition[],
  parent: Ancestry,
  builder: FieldBuilder,
): Field[] {
  return definitions.flatMap((written) => {
    const { name } = written;
    if (name === undefined) {
      if (!wasWritten(written, 'name'))
        builder.diagnostics.push(diagnostic('missing-key', locate(written), { key: 'name' }));
      return [];
    }
    const declaredAt = parent.declaredAt && `${parent.declaredAt}.${name}`;
    const path = [...parent.path, name];
    const ancestry = { ...parent, path, declaredAt, depth: parent.depth + 1 };
    const shape = buildShape(written, ancestry, builder);
    if (!shape) return [];
    const definition = definitionOf(shape);
    const output = parent.output || (definition.output ?? shape.type === 'Fingerprint');
    const field: Field = assignCompact(shape, {
      name,
      path: path.join('.'),
      description: definition.description?.trim() ?? '',
      minVersion: parent.beta || definition.min_version === 'beta' ? ('beta' as const) : ('ga' as const),
      location: locate(written),
      declaredAt,
      output,
      sensitive: isSensitive(shape),
      computed: definition.stamp && definition.default_from_api,
      implied: shape.fields?.some((child) => child.role && !child.output),
    });
    assignCompact(field, fieldTraits(definition, shape));
    if (definition.former_names)
      assignCompact(field, { formerNames: buildFormerNames(field, ancestry, builder) });
    // Inside an output, a shared type's rules for users do not apply.
    if (parent.output && field.whenOmitted === 'keep') delete field.whenOmitted;
    if (parent.output)
      for (const key of ['required', 'defaultValue', 'role', 'shared'] as const)
        if (key in field) Reflect.deleteProperty(field, key);
    return definition.flatten_object && field.kind === 'object' ? lift(field, parent.path) : [field];
  });
}
