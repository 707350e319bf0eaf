// Tells a resource from the object that it is wrapped in.
import { propertiesOf, type Schema, type SchemaSet } from '../../../formats/schema.js';
import { singular, wordsOf } from './paths.js';

export interface Unwrapped {
  schema?: Schema;
  /** The envelope's key, if there is one. */
  key?: string;
}

const WRAPS = /^(data|result|item|response|payload|value|resource|object)$/i;
const NAMES_ITSELF = /^(id|uuid|uid|name|key|slug|metadata)$/i;

const objectsIn = (properties: Record<string, Schema>) =>
  Object.entries(properties).filter(([, { $ref }]) => $ref !== undefined);

/** `path` is the operation's, whose last word an envelope is often named after. */
export function unwrapReply(document: SchemaSet, reply: Schema | undefined, path: string): Unwrapped {
  const properties = propertiesOf(document, reply);
  const keys = Object.keys(properties);
  if (keys.some((key) => NAMES_ITSELF.test(key))) return { schema: reply };
  const noun = singular(wordsOf(path).at(-1));
  const objects = objectsIn(properties);
  const [key, schema = reply] =
    objects.find(([name]) => `_${singular(name)}`.endsWith(`_${noun}`)) ??
    objects.find(([name]) => WRAPS.test(name) || keys.length === 1) ??
    [];
  return { schema, key };
}

export function unwrapRequest(document: SchemaSet, body: Schema | undefined): Unwrapped {
  const properties = propertiesOf(document, body);
  const [key, schema = body] = (Object.keys(properties).length === 1 && objectsIn(properties)[0]) || [];
  return { schema, key };
}
