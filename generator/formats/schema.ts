// The shape of a value, as both Discovery and OpenAPI documents are read. The keys are JSON Schema's.
import type { Value } from '../core/index.js';

/** What a document can tell of a field, beside its shape. */
export type Trait = 'output' | 'input' | 'required' | 'immutable' | 'defaulted';

export interface Schema {
  id?: string;
  /** A key of the document's `schemas`. */
  $ref?: string;
  type?: string;
  format?: string;
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  enum?: string[];
  /** Of the value itself, where JSON Schema lists it in the object that holds it. */
  required?: boolean;
  readOnly?: boolean;
  deprecated?: boolean;
  /** `required` lists the ids of the methods that need the value. */
  annotations?: { required?: string[] };
  /** What only OpenAPI documents say. */
  facts?: Facts;
}

export interface Facts {
  /** True for a trait that is stated and false for one that is denied. Text is the reason to guess that it holds. */
  traits?: Partial<Record<Trait, boolean | string>>;
  isSecret?: boolean;
  isSet?: boolean;
  isNullable?: boolean;
  default?: Value;
  example?: Value;
  /** The allowed values, if they are not text. */
  choices?: Value[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  /** The sibling properties that belong to other branches of a `oneOf`. */
  conflicts?: string[];
  /** Why it has no `type`, if the document gives several. */
  shapeless?: string;
  /** Replies hold an object in place of the value, and have the value under this key of it. */
  readAt?: string;
  /** The only write that takes it, if the other does not. */
  sentIn?: 'create' | 'update';
  /** An update requires it, although it may not have changed. */
  isAlwaysSent?: boolean;
}

export interface SchemaSet {
  schemas?: Record<string, Schema>;
}

/** The schema that a `$ref` leads to, or the schema itself. References that run in a circle describe nothing. */
export function resolveSchema(document: SchemaSet, schema: Schema): Schema {
  const seen = new Set<string>();
  let resolved = schema;
  while (resolved.$ref !== undefined) {
    if (seen.has(resolved.$ref)) return {};
    seen.add(resolved.$ref);
    resolved = document.schemas?.[resolved.$ref] ?? {};
  }
  return resolved;
}

/** The object or scalar that a schema holds, looking through lists and maps, and the names of the schemas on the way. */
export function innermostSchema(
  document: SchemaSet,
  written: Schema,
): { schema: Schema; passed: Set<string> } {
  const passed = new Set<string>();
  for (let schema = written; ;) {
    const { $ref, type, items, properties, additionalProperties } = schema;
    if ($ref !== undefined) {
      if (passed.has($ref)) return { schema: {}, passed };
      passed.add($ref);
      schema = document.schemas?.[$ref] ?? {};
      continue;
    }
    const inner = type === 'array' ? items : properties ? undefined : additionalProperties;
    if (!inner) return { schema, passed };
    schema = inner;
  }
}

export const propertiesOf = (document: SchemaSet, schema: Schema = {}): Record<string, Schema> =>
  resolveSchema(document, schema).properties ?? {};
