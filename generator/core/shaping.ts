// Fills in a method: its URL, and the query, headers, body and reply that the definition computes.
import { variableValue } from './convert.js';
import { evaluate } from './expressions.js';
import { messageOf } from './failures.js';
import { escapeText, fillUrl } from './identity.js';
import type {
  Expression,
  Identity,
  Listing,
  Method,
  Parameter,
  Replies,
  ResourceSpec,
  Value,
  Values,
} from './spec.js';
import { asObject, entry, getPath, isObject, put, setPath, textOf, UNKNOWN } from './values.js';

/** What a request is about. A lookup has no resource, and an import no values. */
export interface Subject {
  resource?: ResourceSpec;
  identity: Identity;
  values?: Values;
}

export interface Request {
  verb: string;
  /** Relative to the endpoint, unless it was taken from a field. */
  url: string;
  /** Encoded pairs, which messages and logs leave out: the user's tool may hold any value secret. */
  query?: string;
  /** By name, in lower case. */
  headers?: Record<string, string>;
  body?: Values;
  /** The reply is an operation. */
  async?: boolean;
  /** What it does to the parent's list. Until `editOf` has made it, `body` is the item. */
  edit?: Method['edit'];
  /** Where the body holds a token that every earlier write outdates. */
  tokenPath?: string;
  /** Gives the object to read in place of the reply, or throws. */
  reshape?: (reply: Value) => Values;
  /** What was computed from sensitive fields, since a server may quote it. */
  secrets?: string[];
  replies?: Replies;
}

const WHOLE_URL = /^https?:\/\//;
/** Cutting out anything shorter would garble a message. */
const SHORTEST_SECRET = 4;

const joinQuery = (url: string, query = '') =>
  query ? `${url}${url.includes('?') ? '&' : '?'}${query}` : url;

export const withQuery = (url: string, name: string, value: string): string =>
  joinQuery(url, `${name}=${encodeURIComponent(value)}`);

/** `values`, with the outputs that `held` has. */
export function withOutputs({ fields }: ResourceSpec, values: Values, held: Values): Values {
  const result = { ...values };
  for (const { name, output } of fields) if (output) put(result, name, entry(held, name));
  return result;
}

/** State cannot tell a default from a choice, so in no request do they differ. */
export function selfOf({ resource, identity, values }: Subject): Values {
  const self = { ...values };
  if (!resource) return self;
  for (const { name, defaultValue } of resource.fields) {
    const own = entry(self, name) ?? defaultValue;
    const isResolved = own === undefined || resource.identity.includes(name);
    put(self, name, (isResolved ? variableValue(resource, name, identity[name]) : undefined) ?? own);
  }
  return self;
}

export function compute(place: string, expression: Expression, variables: Values): Value {
  try {
    return evaluate(expression, variables);
  } catch (cause) {
    throw new Error(`${place}: ${messageOf(cause)}`, { cause });
  }
}

function computeObject(place: string, expression: Expression, variables: Values): Values {
  const result = compute(place, expression, variables);
  if (isObject(result) || result === UNKNOWN) return asObject(result);
  throw new Error(`${place}: \`${expression.source}\` gives no object`);
}

/** A name is escaped, and a whole URL is so already. An empty or a dotted step would address something else. */
function urlOf({ url, shaping }: Method, identity: Identity, variables: Values): string {
  const path = shaping?.url ? textOf(compute('the URL', shaping.url, variables)) : '';
  if (path === '') return fillUrl(url, identity);
  const isWhole = WHOLE_URL.test(path);
  const faults = isWhole ? /[^\w\-.~:/@!$&()*+,;=%]|\/(\.|%2e){0,2}(\/|:|$)/i : /[?#]|(^|\/)\.{0,2}(\/|:|$)/;
  if (faults.test(path.replace(WHOLE_URL, '')))
    throw new Error(`the URL: \`${shaping?.url?.source}\` gives text that is neither a path nor a plain URL`);
  const query = fillUrl(url.replace(/^[^?]*/, ''), identity);
  return joinQuery(isWhole ? path : path.replace(/[^/:]+/g, escapeText), query);
}

function textsOf(kind: string, { name, value, ifSet }: Parameter, variables: Values): string[] {
  if (ifSet && getPath(variables.self, ifSet) === undefined) return [];
  return [compute(`the ${kind} ${name}`, value, variables)].flat().map(textOf).filter(Boolean);
}

/** A method's own parameters come last, and take the place of those that every request has. */
function parametersOf(kind: string, all: Parameter[], variables: Values, secrets: string[]) {
  const kept = all.filter((parameter) => all.findLast(({ name }) => name === parameter.name) === parameter);
  return kept.flatMap((parameter) => {
    const texts = textsOf(kind, parameter, variables);
    if (parameter.secret) secrets.push(...texts);
    return texts.map((text) => [parameter.name, text] as const);
  });
}

function headerValue(name: string, text: string): string {
  if (/[^ -~]/.test(text)) throw new Error(`the header ${name} can hold only printable ASCII, on one line`);
  return text.trim();
}

/** `mask` names what an update changes. */
export function requestFor(subject: Subject, method: Method, body?: Values, mask = ''): Request {
  const [own, common] = [method.shaping ?? {}, subject.resource?.everyRequest ?? {}];
  const variables = { self: selfOf(subject), body: body ?? {}, mask };
  const secrets: string[] = [];
  const computed = (kind: string, key: 'query' | 'headers') =>
    parametersOf(kind, [...(common[key] ?? []), ...(own[key] ?? [])], variables, secrets);
  const query = computed('query parameter', 'query').map((pair) => pair.map(escapeText).join('='));
  const headers = computed('header', 'headers').map(
    ([name, text]) => [name, headerValue(name, text)] as const,
  );
  if (method.updateStyle === 'merge_patch') headers.unshift(['content-type', 'application/merge-patch+json']);
  const url = urlOf(method, subject.identity, variables);
  const sent = own.body ? computeObject('the body', own.body, variables) : body;
  const { reply } = own;
  return {
    verb: method.verb,
    url: method.mask && !own.placesMask ? withQuery(url, 'updateMask', mask) : url,
    ...(query.length > 0 && { query: query.join('&') }),
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
    ...(sent && { body: sent }),
    ...(method.async && { async: true }),
    ...(method.edit && { edit: method.edit }),
    ...(reply && { reshape: (held) => computeObject('the reply', reply, { ...variables, reply: held }) }),
    ...(secrets.length > 0 && { secrets }),
    ...(subject.resource?.replies && { replies: subject.resource.replies }),
  };
}

/** A read or a delete, which holds none of the fields. */
export const bodilessRequest = (subject: Subject, method: Method): Request =>
  requestFor(subject, method, ['GET', 'DELETE'].includes(method.verb) ? undefined : {});

export const holdsItems = (value: Value): boolean =>
  Array.isArray(value) ? value.length > 0 : Object.values(asObject(value)).some(holdsItems);

/** A list, without its paging. Whatever form a page has, its items are then at `itemsPath`. */
export function listRequest(subject: Subject, { url, shaping, itemsPath, inBody }: Listing): Request {
  const plain = requestFor(subject, { verb: shaping?.body ? 'POST' : 'GET', url, shaping });
  const request: Request = inBody ? { ...plain, verb: 'POST', body: plain.body ?? {} } : plain;
  const [expression, isPlain] = [shaping?.reply, request.replies?.plain];
  const itemsIn = (reply: Value): Value => {
    if (expression) return compute('the reply', expression, { self: selfOf(subject), reply }) ?? [];
    if (!isObject(reply)) return reply ?? (isPlain ? [] : null);
    // Taking it for empty would hide every resource.
    return getPath(reply, itemsPath) ?? (isPlain && holdsItems(reply) ? null : []);
  };
  const reshape = (reply: Value) => {
    const items = itemsIn(reply);
    if (!Array.isArray(items))
      throw new Error(
        expression
          ? `the reply: \`${expression.source}\` gives no list`
          : `the reply holds no list at ${itemsPath}`,
      );
    const page = { ...asObject(reply) };
    setPath(page, itemsPath, items);
    return page;
  };
  return { ...request, reshape };
}

/**
 * Where a request goes, as messages show it and as it is sent. That is always below the endpoint, which gets the
 * credentials. A URL that the server wrote may start with the API's own `baseUrl` instead.
 */
export function addressOf({ url, query }: Request, endpoint: string, baseUrl: string): [string, string] {
  const start = WHOLE_URL.test(url) ? [endpoint, baseUrl].find((base) => url.startsWith(base)) : '';
  if (start === undefined) throw new Error(`${url} is not below ${endpoint}, so nothing is sent to it`);
  const shown = endpoint + url.slice(start.length);
  return [shown, joinQuery(shown, query)];
}

export const withoutSecrets = (message: string, { secrets = [] }: Request): string =>
  secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, escapeText(secret), JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, '[secret]'), message);
