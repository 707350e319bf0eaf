// Writes a resource's `requests`.
import type { ResourceDefinition } from '../../compiler/keys/resource.js';
import type { ShapingDefinition, Step } from '../../compiler/keys/resource/requests.js';
import { compact } from '../../compiler/model/walk.js';

/** Brackets suit any name, but a dot reads better. */
export const selfField = (name: string): string =>
  /^(in|true|false|null)$/.test(name) ? `self["${name}"]` : `self.${name}`;

export const mapLiteral = (entries: [key: string, expression: string][]): string =>
  `{${entries.map(([key, value]) => `${JSON.stringify(key)}: ${value}`).join(', ')}}`;

/** Such a parameter says which resource is meant, so a change to it means another. */
export const namesAResource = (name: string): boolean =>
  /^(parent|project|location|region|zone|id|name)$|[a-z]Id$|_id$/.test(name);

export function addShaping(
  resource: Pick<ResourceDefinition, 'requests'>,
  step: Step,
  added: ShapingDefinition,
): void {
  const held: ShapingDefinition = resource.requests?.[step] ?? {};
  const query = added.query && { ...held.query, ...added.query };
  const headers = added.headers && { ...held.headers, ...added.headers };
  const shaping = { ...held, ...compact({ ...added, query, headers }) };
  if (Object.keys(shaping).length > 0) resource.requests = { ...resource.requests, [step]: shaping };
}

/** Moves each `key={{name}}` from a step's URL to its `query`. Says whether there was one. */
export function takeFromQuery(
  resource: ResourceDefinition,
  step: 'create' | 'update' | 'delete',
  name: string,
): boolean {
  const [path = '', query = ''] = resource[`${step}_url`]?.split('?') ?? [];
  const pairs = query.split('&');
  const taken = pairs.filter((pair) => pair.split('=')[1] === `{{${name}}}`);
  if (taken.length === 0) return false;
  resource[`${step}_url`] = [path, pairs.filter((pair) => !taken.includes(pair)).join('&')]
    .filter(Boolean)
    .join('?');
  for (const pair of taken)
    addShaping(resource, step, { query: { [pair.split('=')[0] ?? '']: selfField(name) } });
  return true;
}
