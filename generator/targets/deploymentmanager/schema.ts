// The draft-04 schema of a template's properties.
import { pathsRead } from '../../compiler/expressions/index.js';
import { argsOf, partsOf, textIn, type Term } from '../../compiler/expressions/terms.js';
import { nonEmpty } from '../../compiler/collections.js';
import { allFields, innermost, type Holder } from '../../compiler/model/walk.js';
import type { Constraint, Validation, Value } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { offeredTrail, sentDefault } from './defaults.js';
import { isRequired, offeredFields, propertyName } from './names.js';
import { FORMAT_PATTERNS, globPattern } from './patterns.js';
import { looksLikeReference } from './text.js';

export const DRAFT_04 = 'http://json-schema.org/draft-04/schema#';

export type JsonSchema = Record<string, unknown>;

export const SCHEMA_TYPES = {
  string: 'string',
  integer: 'integer',
  double: 'number',
  boolean: 'boolean',
  object: 'object',
  map: 'object',
  list: 'array',
  json: undefined,
};

/** One schema for each set of keywords that a single object could not hold together. */
function validationSchemas(shape: ModelShape & Partial<Field>, validation: Validation): JsonSchema[] {
  const { regex, format, min, max, minLength, maxLength, forbiddenKeys, hint } = validation;
  const isNumber = shape.kind === 'integer' || shape.kind === 'double';
  const explained = (text: string) => (hint ? `${text}. ${hint}` : `${text}.`);
  const forbidden = (glob: string): [string, JsonSchema] => [
    globPattern(glob),
    { description: explained(`No key may match ${glob}`), not: {} },
  ];
  const bounds = {
    pattern: regex,
    minLength,
    maxLength,
    minimum: isNumber ? min : undefined,
    maximum: isNumber ? max : undefined,
    patternProperties: forbiddenKeys && Object.fromEntries(forbiddenKeys.map(forbidden)),
  };
  const form = format && FORMAT_PATTERNS[format];
  return [
    ...(Object.values(bounds).some((bound) => bound !== undefined)
      ? [hint && !forbiddenKeys ? { description: hint, ...bounds } : bounds]
      : []),
    ...(form ? [{ description: explained(`Must be ${form.expected}`), pattern: form.pattern }] : []),
  ];
}

function isSet([field, ...rest]: Field[], falseCounts: boolean): JsonSchema {
  const name = field ? propertyName(field) : '';
  const isSwitch = !falseCounts && field?.kind === 'boolean';
  const inner = rest.length > 0 ? isSet(rest, falseCounts) : isSwitch ? { enum: [true] } : undefined;
  return { required: [name], properties: inner && { [name]: inner } };
}

function constraintSchema(owner: Holder, { kind, fields }: Constraint): JsonSchema | undefined {
  const trails = fields.map((path) => offeredTrail(owner, path));
  const offered = trails.filter((trail) => trail !== undefined);
  const names = offered.map((trail) => trail.map(propertyName).join('.'));
  const set = offered.map((trail) => isSet(trail, kind !== 'conflicts'));
  const [first, ...others] = set;
  if (!first) return undefined;
  if (kind === 'exactly_one_of')
    return { description: `Set exactly one of ${names.join(', ')}.`, oneOf: set };
  if (kind === 'at_least_one_of')
    return { description: `Set at least one of ${names.join(', ')}.`, anyOf: set };
  if (others.length === 0) return undefined;
  if (kind === 'conflicts')
    return {
      description: `Set at most one of ${names.join(', ')}.`,
      anyOf: [{ oneOf: set }, { not: { anyOf: set } }],
    };
  const description = `${names[0] ?? ''} needs ${names.slice(1).join(', ')}.`;
  return trails[0] && { description, anyOf: [{ not: first }, { allOf: others }] };
}

function namesTested(term: Term): (string | undefined)[] {
  const [, path] = argsOf(term, 'has') ?? argsOf(term, 'hasContent') ?? argsOf(term, 'changed') ?? [];
  return path ? [textIn(path)?.split('.').at(-1)] : partsOf(term).flatMap(namesTested);
}

/** Deployment Manager fills in defaults first, so a default would make these fields look configured. */
function testedForPresence(resource: Resource): Set<string> {
  const owners = [resource, ...allFields(resource)];
  const inConstraints = owners.flatMap((owner) => {
    const prefix = 'path' in owner ? `${owner.path}.` : '';
    return (innermost(owner).constraints ?? []).flatMap(({ fields }) => fields.map((path) => prefix + path));
  });
  const inRules = (resource.rules ?? []).flatMap(({ assert }) => {
    const names = namesTested(assert.tree);
    return pathsRead(assert).filter((path) => names.includes(path.split('.').at(-1)));
  });
  return new Set([...inConstraints, ...inRules]);
}

class SchemaWriter {
  private readonly tested: Set<string>;

  constructor(private readonly resource: Resource) {
    this.tested = testedForPresence(resource);
  }

  object(owner: Holder): JsonSchema {
    const fields = offeredFields(owner);
    return {
      required: nonEmpty(fields.filter(isRequired).map(propertyName)),
      additionalProperties: false,
      allOf: nonEmpty(
        (owner.constraints ?? []).flatMap((constraint) => constraintSchema(owner, constraint) ?? []),
      ),
      properties: Object.fromEntries(fields.map((field) => [propertyName(field), this.field(field)])),
    };
  }

  private shape(shape: ModelShape, takesWholePath = false): JsonSchema {
    const item = shape.item && this.shape(shape.item);
    const checks = (shape.validations ?? []).flatMap((validation) => validationSchemas(shape, validation));
    // The template compares a whole path with the other properties.
    const orPath =
      takesWholePath && checks.length > 0 ? [{ anyOf: [{ allOf: checks }, { pattern: '/' }] }] : checks;
    const [first, ...others] = orPath;
    const isPlain = first !== undefined && !first.description;
    return {
      type: SCHEMA_TYPES[shape.kind],
      enum: shape.enumValues && nonEmpty([...new Set(shape.enumValues)]),
      ...(isPlain && first),
      allOf: nonEmpty(isPlain ? others : orPath),
      minItems: shape.minItems,
      maxItems: shape.maxItems,
      [shape.kind === 'list' ? 'items' : 'additionalProperties']: item,
      ...(shape.kind === 'object' && this.object(shape)),
    };
  }

  private field(field: Field): JsonSchema {
    const value = field.defaultValue === undefined ? undefined : sentDefault(field);
    const isDeclared = value !== undefined && !this.tested.has(field.path) && !looksLikeReference(value);
    const schema = this.shape(field, field === wholePathField(this.resource));
    return {
      type: undefined,
      description: describe(field, isDeclared ? undefined : field.defaultValue),
      default: isDeclared ? value : undefined,
      ...(field.required && field.kind === 'list' && !field.minItems ? { ...schema, minItems: 1 } : schema),
      // An expand hook may accept other forms than the field's own.
      ...(field.expandHook && { type: undefined }),
    };
  }
}

function describe(field: Field, undeclaredDefault: Value | undefined): string | undefined {
  const notes = [
    field.description,
    undeclaredDefault !== undefined && `Default: ${JSON.stringify(undeclaredDefault)}.`,
    (field.fallback === 'region' || field.fallback === 'zone') && 'Deployment Manager has no default for it.',
    field.updateCall && 'Deployment Manager cannot change it later.',
    field.deprecation && `Deprecated: ${field.deprecation}`,
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}

/** The id, if users may write the resource's whole path in its place. */
export function wholePathField(resource: Resource): Field | undefined {
  const id = resource.fields.find((field) => field.name === resource.identity.at(-1));
  const isSegment = id?.kind === 'string' && !id.output && resource.read.url.includes(`/{{${id.name}}}`);
  return isSegment && !id.fallback ? id : undefined;
}

export const propertiesSchema = (resource: Resource): JsonSchema =>
  new SchemaWriter(resource).object(resource);
