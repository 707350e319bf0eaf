// Finds the method that plays each part in a collection, and what it takes and returns.
import type { Collection, DiscoveryDocument, DiscoveryMethod } from '../../../formats/discovery/index.js';
import { propertiesOf } from '../../../formats/schema.js';
import { Unsupported } from '../draft/unsupported.js';
import { queryParameters } from './routes.js';

export interface Methods {
  get: DiscoveryMethod;
  create: DiscoveryMethod;
  update?: DiscoveryMethod;
  delete?: DiscoveryMethod;
  list?: DiscoveryMethod;
  /** The name of the resource's schema. */
  schemaName: string;
}

/** The key under which a request holds the resource; empty if it is the resource, and undefined if it has none. */
export function bodyKeyOf(
  document: DiscoveryDocument,
  method: DiscoveryMethod,
  schemaName: string,
): string | undefined {
  if (method.request?.$ref === schemaName) return '';
  return Object.entries(propertiesOf(document, method.request)).find(
    ([, { $ref }]) => $ref === schemaName,
  )?.[0];
}

const MASK = /^(update_?mask|(update\w*)?FieldMask)$/i;

/** Where an update names what changes. */
export function maskOf(
  document: DiscoveryDocument,
  method: DiscoveryMethod,
): { name: string; isInBody: boolean } | undefined {
  const inQuery = queryParameters(method).find(([name]) => MASK.test(name))?.[0];
  const name = inQuery ?? Object.keys(propertiesOf(document, method.request)).find((key) => MASK.test(key));
  return name === undefined ? undefined : { name, isInBody: inQuery === undefined };
}

export function methodsOf(document: DiscoveryDocument, { methods }: Collection): Methods {
  const named = (pattern: RegExp) => Object.entries(methods).filter(([name]) => pattern.test(name));
  const first = (pattern: RegExp) => named(pattern)[0]?.[1];
  const get = first(/^get$/);
  const schemaName = get?.response?.$ref;
  if (!get || !schemaName) throw new Unsupported('it has no get method');
  const carrying = (pattern: RegExp) =>
    named(pattern).find(([, method]) => bodyKeyOf(document, method, schemaName) !== undefined)?.[1];
  const create = carrying(/^(create|insert)$/) ?? carrying(/^create[A-Z]/);
  if (!create) {
    const has = first(/^(create|insert)$/);
    throw new Unsupported(
      has ? `its create method does not take a ${schemaName}` : 'it has no create method',
    );
  }
  const patch = carrying(/^patch$/);
  // A PATCH without a mask cannot clear a field, so a whole update is better.
  const update = patch && maskOf(document, patch) ? patch : (carrying(/^(update$|replace)/) ?? patch);
  return { get, create, update, delete: first(/^delete$/), list: first(/^list$/), schemaName };
}

/** How a method's reply says that the work is finished, if it is an operation. */
export function operationStyle(
  document: DiscoveryDocument,
  method: DiscoveryMethod | undefined,
): 'done' | 'status' | undefined {
  if (!method?.response?.$ref?.endsWith('Operation')) return undefined;
  const { name, done, status } = propertiesOf(document, method.response);
  if (name && done?.type === 'boolean') return 'done';
  return name && status?.enum?.includes('DONE') ? 'status' : undefined;
}
