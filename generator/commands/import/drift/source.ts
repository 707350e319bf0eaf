// What `drift` needs of a document, whatever its kind.
import { placingsOf } from '../../../compiler/model/envelopes.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import { listVerb, pathOf } from '../../../compiler/model/urls.js';
import type { Method as Call } from '../../../core/index.js';
import { propertiesOf, resolveSchema, type Schema, type SchemaSet } from '../../../formats/schema.js';
import type { CollectionSummary } from '../draft/draft.js';
import { outline } from '../draft/urls.js';
import type { Drift, Observation } from './findings.js';

export interface Source extends SchemaSet {
  /** The API's name and version. */
  api: string;
  importer: Drift['importer'];
  describes(product: Product, call: Call): boolean;
  /** Compares the resource's calls. `body` is the resource as the API has it. */
  compareCalls(
    product: Product,
    resource: Resource,
  ): { collection?: string; body?: Schema; found: Observation[] };
  collections(): CollectionSummary[];
}

/** A variable that may hold slashes stands for any number of the document's segments. */
function patternOf(url: string): RegExp {
  const parts = pathOf(url).split(/\{\{%\w+\}\}/);
  const escaped = parts.map((part) => outline(part).replace(/[^\w/]/g, '\\$&'));
  return new RegExp(`^${escaped.join('.+')}$`);
}

/** The candidate that a definition's URL means. */
export function findByUrl<T>(url: string, candidates: T[], urlOf: (candidate: T) => string): T | undefined {
  const ours = outline(pathOf(url)).split('/');
  // A definition may fix what the document leaves open, as in `locations/global`.
  const fits = (candidate: T) => {
    const segments = outline(urlOf(candidate)).split('/');
    const agrees = (segment: string, index: number) =>
      segment === ours[index] || (segment === '*' && !ours[index]?.includes(':'));
    return segments.length === ours.length && segments.every(agrees);
  };
  const pattern = patternOf(url);
  return candidates.find((candidate) => pattern.test(outline(urlOf(candidate)))) ?? candidates.find(fits);
}

type Named = [name: string, call: Call | undefined];

/** Every call that a resource makes, with the name that Discovery would give its method. */
export function callsOf(resource: Resource): [string, Call][] {
  const { create, read, update, list, iam } = resource;
  const ofFields = resource.fields.flatMap(({ toggle, updateCall }) => [
    ...(toggle ? [toggle.trueUrl, toggle.falseUrl].map((url) => ({ verb: 'POST', url })) : []),
    ...(updateCall ? [{ verb: updateCall.verb, url: updateCall.url }] : []),
  ]);
  const others = [...ofFields, ...(resource.calls ?? []).map(({ method }) => method)];
  const ofPolicy: Named[] = [
    ['getIamPolicy', iam?.get],
    ['setIamPolicy', iam?.set],
  ];
  const calls: Named[] = [
    ['create', create],
    ['get', read],
    ['update', update],
    ['delete', resource.delete],
    ['list', list && { verb: listVerb(list), url: list.url }],
    ...ofPolicy,
    ...others.map((call): Named => [/[:/](\w+)$/.exec(pathOf(call.url))?.[1] ?? 'update', call]),
  ];
  return (resource.policyOnly ? ofPolicy : calls).flatMap(([name, call]) => (call ? [[name, call]] : []));
}

/** The resource within what its read gives. Absent if that tells nothing of its fields. */
export function schemaWithin(document: SchemaSet, resource: Resource, reply?: Schema): Schema | undefined {
  const { nesting, policyOnly } = resource;
  if (!reply || policyOnly || nesting?.holdsIds) return undefined;
  if (!nesting) return reply;
  const { items, properties } = resolveSchema(document, reply);
  if (!properties) return items;
  const steps = nesting.listing.itemsPath.split('.');
  const list = steps.reduce<Schema>((owner, key) => propertiesOf(document, owner)[key] ?? {}, reply);
  return resolveSchema(document, list).items ?? {};
}

/** A sentence for each query parameter and each key of an envelope that the call sends and the API lacks. */
export function unknownParts(call: Call, parameters: string[], body: Record<string, Schema>): string[] {
  const plain = (name: string) => name.toLowerCase().replaceAll('_', '');
  const sent = [
    ...new URLSearchParams(call.url.split('?')[1]).keys(),
    ...(call.shaping?.query ?? []).map(({ name }) => name),
  ];
  const keys = new Set(placingsOf(call.shaping?.body).flatMap(({ at }) => at.slice(0, 1)));
  return [
    ...sent
      .filter((name) => !parameters.map(plain).includes(plain(name)))
      .map((name) => `It has no query parameter "${name}".`),
    ...[...keys].filter((key) => !Object.hasOwn(body, key)).map((key) => `Its body has no "${key}".`),
  ];
}

export const lackedCall = ({ location }: Resource, name: string, { verb, url }: Call): Observation => ({
  kind: 'undocumented',
  path: `${name}()`,
  message: `The API has no ${verb} ${pathOf(url)}.`,
  location,
});

export const unusedMethod = (
  { location }: Resource,
  name: string,
  verb: string,
  path: string,
): Observation => ({
  kind: 'missing',
  path: `${name}()`,
  message: `The API has this method: ${verb} ${path}.`,
  location,
});
