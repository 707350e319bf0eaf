// Who sets a field, and what the server does with it.
import type { Schema } from '../../../formats/schema.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import { guess } from '../guess.js';
import { secretHint } from '../secrets.js';
import { hasMarker, isDeprecated, states, suggests, type Trait } from './prose.js';

type Flag = 'output' | 'required' | 'immutable' | 'ignore_read' | 'default_from_api';

function mark(field: FieldDefinition, flag: Flag, schema: Schema, trait: Trait): void {
  const words = suggests(schema, trait);
  if (states(schema, trait)) field[flag] = true;
  else if (words) guess(field, flag, true, `the description says "${words}".`);
}

/** `createId` is the id of the create method, for which older APIs list their required fields. */
export function addTraits(
  field: FieldDefinition,
  schema: Schema,
  createId: string | undefined,
): void {
  if (isDeprecated(schema)) field.deprecation_message = 'The API has deprecated this field.';
  const secret = field.type === 'String' && secretHint(field.name ?? '', schema.description);
  if (secret) guess(field, 'sensitive', true, secret);
  mark(field, 'output', schema, 'output');
  if (field.output) return;
  if (createId !== undefined && schema.annotations?.required?.includes(createId)) field.required = true;
  else if (!field.deprecation_message) mark(field, 'required', schema, 'required');
  mark(field, 'immutable', schema, 'immutable');
  mark(field, 'ignore_read', schema, 'input');
  if (field.type === 'Array' && hasMarker(schema, 'unordered list')) field.is_set = true;
  // What is said of a collection's default is mostly about its items.
  const isCollection = field.type === 'Array' || field.type === 'Map' || field.type?.startsWith('KeyValue');
  if (!field.required && !field.ignore_read && !isCollection)
    mark(field, 'default_from_api', schema, 'defaulted');
}

/** An object may come back although it was never sent, if the server has defaults for it. */
export function addObjectDefault(field: FieldDefinition, children: FieldDefinition[]): void {
  if (field.output || field.required || field.ignore_read || field.default_from_api) return;
  const settable = children.filter((child) => !child.output);
  if (settable.length > 0 && settable.every((child) => child.default_from_api))
    guess(field, 'default_from_api', true, 'the server has a default for each of its fields.');
}
