// Tells whether a request is for one resource. A wrong URL in a definition must not reach someone else's.
import { isObject, parseJson, requestFor, textOf, variablesOf } from '../core/index.js';
import type { Maybe, Method, Request } from '../core/index.js';
import type { Remote } from './remote.js';
import type { Call } from './transport.js';

export const ID_KEY = /(^|_)(uu|gu)?ids?$|(I[dD]|Uuid|Guid)s?$/;

export const pathOf = (url: string): string => decodeURIComponent(new URL(url).pathname).replace(/\/$/, '');

/** Of those that can be made yet. */
export function callsOf(remote: Remote, ...makers: (() => Request | undefined)[]): Call[] {
  return makers.flatMap((make) => {
    try {
      const request = make();
      return request ? [remote.client.callFor(request, remote.identity)] : [];
    } catch {
      return [];
    }
  });
}

function leavesOf(value: Maybe, key: string): [string, string][] {
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, key));
  if (!isObject(value)) return [[key, textOf(value)]];
  return Object.entries(value).flatMap(([name, item]) => leavesOf(item, name));
}

/** Each value in the query and the body, with its key. */
export const valuesIn = ({ url, body }: Call): [string, string][] => [
  ...new URL(url).searchParams,
  ...leavesOf(parseJson(body) ?? {}, ''),
];

/** A value may be a whole name, which ends in the id. */
export const endsIn = (value: string, id: string): boolean => `/${value}`.endsWith(`/${id}`);

/** A hook's call lies below the resource's own URL. A URL that several resources share needs the id beside it. */
export function isAddressedTo(call: Call, remote: Remote): boolean {
  const { spec, identity, subject, client } = remote;
  if (!remote.isIdentified) return false;
  const idName = spec.identity.at(-1) ?? '';
  const [path, id] = [pathOf(call.url), identity[idName] ?? ''];
  const below = path.split('/').slice(client.endpoint.split('/').length - 3);
  const isSegment = ['/', ':'].some((next) => `/${below.join('/')}/`.includes(`/${id}${next}`));
  // A size or a rank may equal a number by chance.
  const isBeside = valuesIn(call).some(
    ([key, value]) => endsIn(value, id) && (/\D/.test(value) || key === idName || ID_KEY.test(key)),
  );
  const ofFields = spec.fields.flatMap(({ updateCall, toggle }): (Method | undefined)[] => [
    updateCall,
    ...(toggle ? [toggle.trueUrl, toggle.falseUrl].map((url) => ({ verb: 'POST', url })) : []),
  ]);
  const further = (spec.calls ?? []).map(({ method }) => method);
  const withOutputs = { ...subject, values: { ...remote.held, ...subject.values } };
  return [spec.read, spec.update, spec.delete, ...further, ...ofFields].some((method) => {
    if (!method) return false;
    const shaping = { ...method.shaping, body: undefined };
    const [own] = callsOf(remote, () => requestFor(withOutputs, { ...method, shaping }, {}));
    if (!own) return false;
    const [template = ''] = method.url.split('?');
    const isOwnUrl = !id || (shaping.url ? isSegment : variablesOf(template).includes(idName));
    if (isOwnUrl) return ['/', ':'].some((next) => `${path}/`.startsWith(pathOf(own.url) + next));
    // One that ends in a variable is a parent's, which would take the id in a body for its own new name.
    const isParents = /\}\}\/?$/.test(template) && template !== spec.create.url.split('?')[0];
    return path === pathOf(own.url) && isBeside && !isParents;
  });
}

export const strayWrite = ({ method, url }: Call, { secrets }: Remote['client']): Error =>
  new Error(`${method} ${secrets.hide(url)} is not for a resource that this run made.`);
