// The specs as a list of types, from which each runtime's declarations and each printer of tables are made.
import { rowsOf, valuesOf, type Row, type Schema } from './row.js';
import { authSpec, fieldSpec, lookupSpec, resourceSpec, shapeSpec } from './spec.js';

export type SpecType =
  | { is: 'string' | 'integer' | 'number' | 'boolean' | 'value' }
  | { is: 'choice'; values: string[]; name?: string }
  | { is: 'list' | 'map'; of: SpecType }
  /** `declared` is a type that each runtime declares by hand, such as `Hook`. */
  | { is: 'record' | 'declared'; name: string };

export interface SpecMember extends Pick<Row, 'isRequired' | 'zeroCounts' | 'ignoredBy'> {
  name: string;
  description: string;
  type: SpecType;
}

export interface SpecRecord {
  name: string;
  description: string;
  members: SpecMember[];
}

const DECLARED = ['Kind', 'Hook', 'StepHook', 'Expression'];

function typeOf(schema: Schema): SpecType {
  const { title: name, type, items } = schema;
  const inner = items ?? valuesOf(schema);
  if (schema.enum) return { is: 'choice', values: schema.enum, name };
  if (inner) return { is: items ? 'list' : 'map', of: typeOf(inner) };
  if (name) return { is: DECLARED.includes(name) ? 'declared' : 'record', name };
  if (type === 'object') throw new Error(`A record of a spec needs a name: ${schema.description ?? ''}`);
  return { is: (type ?? 'value') as 'value' };
}

export const membersOf = (record: object): SpecMember[] =>
  [...rowsOf(record).values()].map(({ member, schema, isRequired, zeroCounts, ignoredBy }) => ({
    name: member,
    description: schema.description ?? '',
    type: typeOf(schema),
    isRequired,
    zeroCounts,
    ignoredBy,
  }));

const records = new Map<string, SpecRecord>();

function collect(schema: Schema | undefined): void {
  if (!schema) return;
  const { title: name, description = '', properties } = schema;
  collect(schema.items ?? valuesOf(schema));
  if (!name || !properties || records.has(name)) return;
  Object.values(properties).forEach(collect);
  records.set(name, { name, description, members: membersOf(schema) });
}
[shapeSpec, fieldSpec, resourceSpec, lookupSpec, authSpec].forEach(collect);

/** By name, each after those that it holds. */
export const SPEC_RECORDS: ReadonlyMap<string, SpecRecord> = records;

/** The members of a record. Those of a field include those of a shape. */
export const specMembers = (name: string): SpecMember[] => [
  ...(records.get(name)?.members ?? []),
  ...(name === 'Field' ? specMembers('Shape') : []),
];

export const innermostType = (type: SpecType): SpecType => ('of' in type ? innermostType(type.of) : type);
