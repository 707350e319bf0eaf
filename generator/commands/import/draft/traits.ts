// Who sets a field, and what the server does with it.
import type { Schema, Trait } from '../../../formats/schema.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { Value } from '../../../core/index.js';
import { guess } from '../guess.js';
import { secretHint } from '../secrets.js';
import { hasMarker, isDeprecated, states, suggests } from './prose.js';
import { fits } from './shapes.js';

type Flag = 'output' | 'required' | 'immutable' | 'ignore_read' | 'default_from_api';

function mark(field: FieldDefinition, flag: Flag, schema: Schema, trait: Trait): void {
  const words = suggests(schema, trait);
  const reason = schema.facts?.traits?.[trait];
  if (states(schema, trait)) field[flag] = true;
  else if (typeof reason === 'string') guess(field, flag, true, reason);
  else if (words) guess(field, flag, true, `the description says "${words}".`);
}

/** The document's default, if the field could hold it. */
function defaultOf(schema: Schema): Value | undefined {
  const value = schema.facts?.default;
  return value !== '' && fits(value, schema) ? value : undefined;
}

/** `createId` is the id of the create method, for which older APIs list their required fields. */
export function addTraits(
  field: FieldDefinition,
  schema: Schema,
  { createId, isGoogle }: { createId?: string; isGoogle: boolean },
): void {
  if (isDeprecated(schema)) field.deprecation_message = 'The API has deprecated this field.';
  const secret = field.type === 'String' && secretHint(field.name ?? '', schema.description, isGoogle);
  if (schema.facts?.isSecret) field.sensitive = true;
  else if (secret) guess(field, 'sensitive', true, secret);
  mark(field, 'output', schema, 'output');
  if (field.output) return;
  if (createId !== undefined && schema.annotations?.required?.includes(createId)) field.required = true;
  else if (!field.deprecation_message) mark(field, 'required', schema, 'required');
  if (schema.facts?.isNullable && !field.required) field.nullable = true;
  mark(field, 'immutable', schema, 'immutable');
  mark(field, 'ignore_read', schema, 'input');
  const readAt = schema.facts?.readAt;
  if (readAt && !field.ignore_read)
    guess(
      field,
      'read_name',
      `${field.api_name ?? field.name ?? ''}.${readAt}`,
      'replies hold an object in its place.',
    );
  if (field.type === 'Array' && (hasMarker(schema, 'unordered list') || schema.facts?.isSet))
    field.is_set = true;
  // What is said of a collection's default is mostly about its items.
  const isCollection = field.type === 'Array' || field.type === 'Map' || field.type?.startsWith('KeyValue');
  if (field.required || field.ignore_read || isCollection) return;
  const given = defaultOf(schema);
  if (given !== undefined) field.server_default = given;
  else mark(field, 'default_from_api', schema, 'defaulted');
}

/** An object may come back although it was never sent, if the server has defaults for it. */
export function addObjectDefault(field: FieldDefinition, children: FieldDefinition[]): void {
  if (field.output || field.required || field.ignore_read || field.default_from_api) return;
  const settable = children.filter((child) => !child.output);
  if (settable.length > 0 && settable.every((child) => child.default_from_api))
    guess(field, 'default_from_api', true, 'the server has a default for each of its fields.');
}

/** Which requests hold a top-level field, where they have schemas of their own. */
export function addPlacement(field: FieldDefinition, { facts = {} }: Schema): void {
  if (facts.sentIn === 'create' && !field.output)
    Object.assign(field, { immutable: undefined, create_only: true });
  if (facts.sentIn === 'update' && !field.output)
    Object.assign(field, { immutable: undefined, update_only: true });
  if (facts.isAlwaysSent) field.send_unchanged = true;
}

/** `fields` are siblings, by their keys in `properties`. Each pair is stated once. */
export function addConflicts(fields: Map<string, FieldDefinition>, properties: Record<string, Schema>): void {
  const earlier = new Map<string, string>();
  for (const [key, field] of fields) {
    if (field.output || field.required) continue;
    const names = properties[key]?.facts?.conflicts?.flatMap((other) => earlier.get(other) ?? []);
    if (names?.length) field.conflicts = names;
    earlier.set(key, field.name ?? '');
  }
}
