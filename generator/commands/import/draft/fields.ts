// Converts schemas to field definitions, collecting the named types that they need.
import { innermostSchema, propertiesOf, type Schema, type SchemaSet } from '../../../formats/schema.js';
import { isBuiltIn } from '../../../compiler/model/named-types.js';
import { camelCase, snakeCase } from '../../../compiler/model/names.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { comment } from '../../../formats/yaml/write.js';
import { guess } from '../guess.js';
import { DEEPEST_SCHEMA, plainName, tooDeep, usageBelow, type Usage } from './named-types.js';
import { isOutput, states, summary, withExample } from './prose.js';
import { scalarShape } from './shapes.js';
import { addConflicts, addObjectDefault, addPlacement, addTraits } from './traits.js';

export interface ConversionOptions {
  /** The id of the resource's create method. */
  createId?: string;
  /** The API is Google's, whose labels and unions can be told by their names and shapes. */
  isGoogle: boolean;
  /** How many levels of a recursive type to keep. */
  maxDepth: number;
  /** Goes before the name of a type that would otherwise have a name in `takenNames`. */
  prefix: string;
  takenNames: ReadonlySet<string>;
  /** The schemas for which the product already has a named type. */
  knownTypes?: ReadonlyMap<Schema, string>;
}

const LABEL_TYPES = new Map([
  ['labels', 'KeyValueLabels'],
  ['userLabels', 'KeyValueLabels'],
  ['annotations', 'KeyValueAnnotations'],
]);

/** A dot would be read as a path, and targets spell every name in snake_case. */
export const canBeNamed = (key: string): boolean => !key.includes('.') && /[a-z]/i.test(key);

/** Whether the key gets a field. If so, its name is added to those that its siblings have taken. */
export const takesName = (key: string, taken: Set<string>): boolean =>
  canBeNamed(key) && taken.size < taken.add(snakeCase(key)).size;

/** The properties without the one at `path`, which a field of the URL stands for. */
export function without(
  document: SchemaSet,
  properties: Record<string, Schema>,
  path = '',
): Record<string, Schema> {
  const [first = '', ...deeper] = path.split('.');
  const { [first]: holder, ...others } = properties;
  if (!holder || deeper.length === 0) return others;
  const inner = without(document, propertiesOf(document, holder), deeper.join('.'));
  return { ...properties, [first]: { type: 'object', description: holder.description, properties: inner } };
}

export class FieldConverter {
  readonly types: FieldDefinition[] = [];
  private readonly typeNames = new Map<string, string>();
  private readonly usage: Usage;
  private depth = 0;

  constructor(
    private readonly document: SchemaSet,
    top: Schema,
    private readonly options: ConversionOptions,
  ) {
    this.usage = usageBelow(document, top);
  }

  /** The fields of an object, without any whose name `taken` holds in snake_case. */
  fields(properties: Record<string, Schema>, taken = new Set<string>()): FieldDefinition[] {
    const isChoice = this.isChoice(properties);
    const fields = new Map<string, FieldDefinition>();
    for (const [key, schema] of Object.entries(properties))
      if (takesName(key, taken)) fields.set(key, this.field(key, schema, isChoice));
    addConflicts(fields, properties);
    const rank = ({ required, output }: FieldDefinition) => (required ? 0 : output ? 2 : 1);
    return [...fields.values()].sort((a, b) => rank(a) - rank(b));
  }

  /** One field of an object whose others are already written. */
  lateField(siblings: Record<string, Schema>, key: string, isNested: boolean): FieldDefinition {
    const convert = () => this.field(key, siblings[key] ?? {}, this.isChoice(siblings));
    const field = isNested ? this.deeper(convert) : convert();
    if (field.required) {
      delete field.required;
      comment(
        field,
        'Guess: optional, although the document calls it required, since earlier configurations lack it.',
      );
    }
    const hasDefault = field.default_from_api ?? field.server_default !== undefined;
    if ((field.immutable ?? field.create_only) && !field.ignore_read && !hasDefault)
      guess(field, 'default_from_api', true, 'a value that an existing resource holds must not replace it.');
    return field;
  }

  private isChoice(properties: Record<string, Schema>): boolean {
    return this.options.isGoogle && this.holdsOnlyObjects(properties) && Object.keys(properties).length > 1;
  }

  private holdsOnlyObjects(properties: Record<string, Schema>): boolean {
    return Object.values(properties).every(
      (schema) => isOutput(schema) || (schema.$ref !== undefined && !states(schema, 'required')),
    );
  }

  /** `isChoice` says that its siblings are all objects, as the members of a union are. */
  private field(key: string, schema: Schema, isChoice: boolean): FieldDefinition {
    const name = /^[A-Za-z]\w*$/.test(key) ? key : camelCase(/^\W*\d/.test(key) ? `field ${key}` : key);
    const { type, properties, item_type, value_type, ...rules } = this.shape(schema, key);
    const field: FieldDefinition = {
      name,
      type:
        (type === 'KeyValuePairs' && this.depth === 0 && this.options.isGoogle && LABEL_TYPES.get(key)) ||
        type,
      description: summary(schema.description),
      api_name: name === key ? undefined : key,
    };
    addTraits(field, schema, this.options);
    if (this.depth === 0) addPlacement(field, schema);
    if (field.output) field.type = type;
    else if (!field.sensitive && type !== 'Boolean' && type !== 'Enum')
      field.description = withExample(schema);
    const inner = propertiesOf(this.document, schema);
    if (isChoice && !field.output && Object.keys(inner).length > 0 && this.holdsOnlyObjects(inner))
      guess(field, 'allow_empty_object', true, 'this is one of several choices, and needs no fields.');
    if (properties) addObjectDefault(field, properties);
    if (type === 'Json' && !field.output)
      comment(
        field,
        `Guess: ${schema.facts?.shapeless ?? 'the document gives no shape'}, so users write JSON text.`,
      );
    if (/^etag$|[fF]ingerprint$/.test(key) && schema.type === 'string' && !field.output) {
      if (schema.format === 'byte' || key === 'etag') return this.versionToken(field);
    }
    if (field.output && !rules.validation?.format) delete rules.validation;
    return Object.assign(field, rules, { properties, item_type, value_type });
  }

  private versionToken({ name, description, api_name }: FieldDefinition): FieldDefinition {
    const field: FieldDefinition = { name, type: 'String', description, api_name };
    guess(field, 'output', true, 'the server sets it, to detect concurrent writes.');
    return field;
  }

  private shape(schema: Schema, key: string): FieldDefinition {
    if (schema.$ref !== undefined) {
      const target = this.document.schemas?.[schema.$ref] ?? {};
      const known = this.options.knownTypes?.get(target);
      if (known) return { type: known };
      const { shared, recursive } = this.usage;
      // A shared list of objects is named too, or each level of such lists would double the definition.
      const holdsFields = () =>
        Object.keys(innermostSchema(this.document, target).schema.properties ?? {}).length > 0;
      if (recursive.has(schema.$ref) || (shared.has(schema.$ref) && holdsFields()))
        return { type: this.namedType(schema.$ref, target) };
      return this.deeper(() => this.shape(target, key));
    }
    if (schema.type === 'array') return { type: 'Array', item_type: this.item(schema.items ?? {}, key) };
    if (schema.type !== 'object') return scalarShape(schema, key);
    if (schema.properties || !schema.additionalProperties)
      return { type: 'NestedObject', properties: this.deeper(() => this.fields(schema.properties ?? {})) };
    const value = this.item(schema.additionalProperties, key);
    if (value === 'Json') return { type: 'Json' };
    return value === 'String' ? { type: 'KeyValuePairs' } : { type: 'Map', value_type: value };
  }

  private item(schema: Schema, key: string): FieldDefinition | string {
    const shape = this.deeper(() => this.shape(schema, key));
    return Object.keys(shape).length === 1 ? (shape.type ?? '') : shape;
  }

  private deeper<T>(convert: () => T): T {
    if (++this.depth > DEEPEST_SCHEMA) throw tooDeep();
    const converted = convert();
    this.depth--;
    return converted;
  }

  private namedType(schemaName: string, schema: Schema): string {
    const known = this.typeNames.get(schemaName);
    if (known) return known;
    const { takenNames, prefix, maxDepth } = this.options;
    const isTaken = (name: string) =>
      isBuiltIn(name) || takenNames.has(name) || [...this.typeNames.values()].includes(name);
    let name = plainName(schemaName);
    while (isTaken(name)) name = prefix + name;
    this.typeNames.set(schemaName, name);
    const type: FieldDefinition = { name, type: undefined, description: summary(schema.description) };
    if (this.usage.recursive.has(schemaName))
      guess(type, 'max_depth', maxDepth, 'the type contains itself, and this many levels may be enough.');
    this.types.push(
      Object.assign(
        type,
        this.deeper(() => this.shape(schema, '')),
      ),
    );
    return name;
  }
}
