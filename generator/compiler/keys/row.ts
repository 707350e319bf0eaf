// A row of the key table is a JSON Schema, with what else is known of the key riding on it.
import { rememberedFor } from '../collections.js';
import type { TSchema } from '@sinclair/typebox';
import { camelCase } from '../model/names.js';
import type { Effect } from './effects.js';
import type { BuiltInType } from './field/groups.js';

export type Place =
  | 'a top-level field'
  | 'a top-level String'
  | 'a field in virtual_fields'
  | 'an optional location in a URL'
  | 'an output'
  | 'a trigger';

export interface Exclusion {
  /** Only this value of the key rules the others out. */
  value?: string;
  /** Importers drop these, so put the exclusion on the key that is safer to keep. */
  keys: string[];
  because: string;
}

export interface Facts {
  /** The key in use, with any that it needs beside it: the inside of a YAML flow mapping. A test validates it. */
  example: string;
  diff: Effect | Effect[];
  /** Its member in the model and the specs, if that is not its name in camelCase. */
  as?: string;
  /** The value passes to the model and to every runtime's spec. With `shape`, also on the items of a list or map. */
  spec?: true | 'shape';
  /** A flag that is a spelling of these values of the model's enums. */
  sets?: Record<string, string>;
  /** Zero, false or empty differs from absent, so Go holds a pointer and Python None. */
  zeroCounts?: boolean;
  /** The only types of field that may have it. */
  types?: BuiltInType[];
  /** The only kind of field that may have it. */
  place?: Place;
  /** Keys that contradict it. One that it only makes redundant is not here. */
  excludes?: Exclusion[];
  /** A list beside it with which it can have no item in common. */
  disjointFrom?: string;
  /** The targets on which it has no effect. */
  ignoredBy?: string[];
}

// JSON Schemas that are printed or compiled do not see a symbol.
const FACTS = Symbol('facts');

/** A key within another key's value, or a member of a spec. */
export const part = <S extends TSchema>(schema: S, facts: Partial<Facts>): S => ({
  ...schema,
  [FACTS]: facts,
});

/** A key of a product, a resource or a field. */
export const key: <S extends TSchema>(schema: S, facts: Facts) => S = part;

/** The parts of JSON Schema that the table uses. */
export interface Schema {
  title?: string;
  description?: string;
  type?: string;
  enum?: string[];
  $ref?: string;
  else?: Schema;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  definitions?: Record<string, Schema>;
}

export interface Row extends Partial<Facts> {
  name: string;
  member: string;
  schema: Schema;
  isRequired: boolean;
}

/** The rows of a record, by key. */
export const rowsOf = rememberedFor((record: object): ReadonlyMap<string, Row> => {
  const { properties = {}, required = [] } = record as Schema;
  return new Map(
    Object.entries(properties).map(([name, schema]) => {
      const facts = (schema as { [FACTS]?: Partial<Facts> })[FACTS];
      const member = facts?.as ?? camelCase(name);
      return [name, { ...facts, name, member, schema, isRequired: required.includes(name) }];
    }),
  );
});

export const valuesOf = ({ additionalProperties: values }: Schema): Schema | undefined =>
  typeof values === 'object' ? values : undefined;

/** For such a key false is a value. For any other it is the same as leaving the key out. */
export const takesFalse = (row: Row | undefined): boolean =>
  row !== undefined && (row.zeroCounts ?? (row.schema.type === undefined && !row.schema.else));

/** Calls `visit` on each mapping and list, outermost first. The schema keeps it out of users' own values. */
export function walkDocument(
  document: unknown,
  documentSchema: object,
  visit: (value: object, schema: Schema, above: readonly object[]) => void,
): void {
  const { definitions } = documentSchema as Schema;
  const above: object[] = [];
  const walk = (value: unknown, schema: Schema | undefined): void => {
    if (typeof value !== 'object' || value === null || !schema) return;
    if (schema.$ref ?? schema.else) {
      walk(value, schema.else ?? definitions?.[schema.$ref?.split('/').at(-1) ?? '']);
      return;
    }
    visit(value, schema, above);
    above.push(value);
    for (const [name, child] of Object.entries(value))
      walk(child, schema.items ?? rowsOf(schema).get(name)?.schema ?? valuesOf(schema));
    above.pop();
  };
  walk(document, documentSchema);
}
