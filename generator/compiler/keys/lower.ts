// Carries the keys that need no more than a new spelling from a definition into the model.
import { rememberedFor } from '../collections.js';
import { derivedFrom } from '../diagnostics/positions.js';
import { rowsOf, takesFalse, valuesOf, type Facts, type Schema } from './row.js';

const holdsExpression = (schema: Schema | undefined): boolean =>
  schema !== undefined &&
  (schema.title === 'Expression' || holdsExpression(schema.items ?? valuesOf(schema)));

function lowerValue(value: unknown, schema: Schema): unknown {
  const { items, properties } = schema;
  if (properties) return derivedFrom(lower(value as object, schema), value as object);
  if (!items?.properties) return value;
  return derivedFrom(
    (value as unknown[]).map((item) => lowerValue(item, items)),
    value as object,
  );
}

/** With `spec`, only the keys whose rows say so. Keys that hold expressions are left to the caller. */
export function lower(definition: object, record: object, spec?: Facts['spec']): object {
  const rows = rowsOf(record);
  const lowered: Record<string, unknown> = {};
  // A field has few of its many keys. Within a value the table's order is kept, since that is how it is printed.
  for (const name of spec ? Object.keys(definition) : rows.keys()) {
    const row = rows.get(name);
    const value: unknown = Reflect.get(definition, name);
    if (!row || (spec && row.spec !== spec) || holdsExpression(row.schema)) continue;
    if (value !== undefined && value !== null && (value !== false || takesFalse(row)))
      lowered[row.member] = lowerValue(value, row.schema);
  }
  return lowered;
}

const setters = rememberedFor((record: object) => [...rowsOf(record).values()].filter((row) => row.sets));

/** The values of the model's enums that a definition's flags stand for. */
export function lowerFlags(definition: object, record: object): object {
  const chosen = {};
  for (const { name, sets } of setters(record))
    if (Reflect.get(definition, name)) Object.assign(chosen, sets);
  return chosen;
}
