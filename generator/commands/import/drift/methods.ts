// Compares the calls that a resource makes with the document's methods.
import {
  methodUrl,
  collectionsOf,
  type Collection,
  type DiscoveryDocument,
  type DiscoveryMethod,
} from '../../../formats/discovery/index.js';
import { maskOf, operationStyle } from '../discovery/methods.js';
import { propertiesOf } from '../../../formats/schema.js';
import { queryParameters } from '../discovery/routes.js';
import { globalUrl, outline } from '../draft/urls.js';
import type { Method as Call } from '../../../core/index.js';
import { placingsOf } from '../../../compiler/model/envelopes.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import { pathOf } from '../../../compiler/model/urls.js';
import type { Observation } from './findings.js';

export interface Found {
  collection: Collection;
  name: string;
  method: DiscoveryMethod;
}

/** A variable that may hold slashes stands for any number of the document's segments. */
function patternOf(url: string): RegExp {
  const parts = pathOf(url).split(/\{\{%\w+\}\}/);
  const escaped = parts.map((part) => outline(part).replace(/[^\w/]/g, '\\$&'));
  return new RegExp(`^${escaped.join('.+')}$`);
}

export function findMethod(
  document: DiscoveryDocument,
  product: Product,
  { verb, url }: Call,
): Found | undefined {
  const address = globalUrl(product.baseUrl) + url;
  const all = collectionsOf(document)
    .flatMap((collection) =>
      Object.entries(collection.methods).map(([name, method]) => ({ collection, name, method })),
    )
    .filter(({ method }) => method.httpMethod === verb);
  const theirs = ({ method }: Found) => outline(methodUrl(document, method));
  const ours = outline(pathOf(address)).split('/');
  // A definition may fix what the document leaves open, as in `locations/global`.
  const fits = (found: Found) => {
    const segments = theirs(found).split('/');
    const agrees = (segment: string, index: number) =>
      segment === ours[index] || (segment === '*' && !ours[index]?.includes(':'));
    return segments.length === ours.length && segments.every(agrees);
  };
  const pattern = patternOf(address);
  return all.find((found) => pattern.test(theirs(found))) ?? all.find(fits);
}

function callsOf(resource: Resource): [string, Call][] {
  const { create, read, update, list, iam } = resource;
  const ofFields = resource.fields.flatMap(({ toggle, updateCall }) => [
    ...(toggle ? [toggle.trueUrl, toggle.falseUrl].map((url) => ({ verb: 'POST', url })) : []),
    ...(updateCall ? [{ verb: updateCall.verb, url: updateCall.url }] : []),
  ]);
  const calls: [string, Call | undefined][] = [
    ['create', create],
    ['get', read],
    ['update', update],
    ['delete', resource.delete],
    ['list', list && { verb: 'GET', url: list.url }],
    ['getIamPolicy', iam?.get],
    ['setIamPolicy', iam?.set],
    ...ofFields.map((call): [string, Call] => [/[:/](\w+)$/.exec(pathOf(call.url))?.[1] ?? 'update', call]),
  ];
  return calls.flatMap(([name, call]) => (call ? [[name, call]] : []));
}

function disagreements(
  document: DiscoveryDocument,
  resource: Resource,
  call: Call,
  method: DiscoveryMethod,
): string[] {
  const known = queryParameters(method).map(([name]) => name.toLowerCase().replaceAll('_', ''));
  const sent = [
    ...new URLSearchParams(call.url.split('?')[1]).keys(),
    ...(call.shaping?.query ?? []).map(({ name }) => name),
  ];
  const keys = new Set(placingsOf(call.shaping?.body).flatMap(({ at }) => at.slice(0, 1)));
  const isWrite = [resource.create, resource.update, resource.delete].includes(call);
  const isAsync = operationStyle(document, method) !== undefined;
  const unknown = sent.filter((name) => !known.includes(name.toLowerCase().replaceAll('_', '')));
  return [
    ...unknown.map((name) => `It has no query parameter "${name}".`),
    call.mask && !maskOf(document, method) && 'It takes no update mask.',
    ...[...keys].map((key) => !propertiesOf(document, method.request)[key] && `Its body has no "${key}".`),
    isWrite && isAsync && !call.async && 'It returns an operation, but `async` does not wait for one.',
    isWrite && !isAsync && call.async && 'It returns no operation, but `async` waits for one.',
  ].filter((text) => typeof text === 'string');
}

/** No definition has a use for these. */
const IGNORED = ['testIamPermissions'];

export function compareMethods(
  document: DiscoveryDocument,
  product: Product,
  resource: Resource,
  own?: Collection,
): Observation[] {
  const { location } = resource;
  const used = new Set(IGNORED);
  const found = callsOf(resource).flatMap(([name, call]): Observation[] => {
    const match = findMethod(document, product, call);
    if (!match) {
      const message = `The API has no ${call.verb} ${pathOf(call.url)}.`;
      return [{ kind: 'undocumented', path: `${name}()`, message, location }];
    }
    used.add(match.name);
    const problems = disagreements(document, resource, call, match.method);
    return problems.map((message) => ({ kind: 'mismatch', path: `${match.name}()`, message, location }));
  });
  const missing = Object.entries(own?.methods ?? {}).filter(([name]) => !used.has(name));
  return [
    ...found,
    ...missing.map(([name, { httpMethod, flatPath, path }]): Observation => {
      const message = `The API has this method: ${httpMethod} ${flatPath ?? path}.`;
      return { kind: 'missing', path: `${name}()`, message, location };
    }),
  ];
}
