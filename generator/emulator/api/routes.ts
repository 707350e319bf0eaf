// The routes that a definition implies.
import { groupBy } from '../../compiler/collections.js';
import { copy, writePath } from '../../formats/mapping/paths.js';
import {
  apiPathOf,
  asObject,
  deepEqual,
  entry,
  getPath,
  isInBody,
  isZero,
  lastSegment,
  mapValues,
  textOf,
  variablesOf,
  type Identity,
  type Method,
  type Value,
  type Values,
} from '../../core/index.js';
import { byText } from '../../compiler/diagnostics/report.js';
import { urlTemplateOf } from '../../compiler/model/envelopes.js';
import type { Field, Product } from '../../compiler/model/types.js';
import { listVerb, pathOf } from '../../compiler/model/urls.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import type { ExtraRoute } from '../quirks/schema.js';
import { ApiError } from './errors.js';
import { getPolicy, setPolicy, testPermissions } from './iam.js';
import { completeVariables, existingEntry, fill, findEntry } from './naming.js';
import { readParent, replaceList, sendsList, writeItem } from './nesting.js';
import { operationUrl } from './operations.js';
import { barePage } from './pages.js';
import { list, read, readOperation, waitForOperation } from './reads.js';
import { withoutScheme } from './router.js';
import { shapedPage, shapedReply, unshaped } from './shaping.js';
import { DEFAULT_REGION } from './store.js';
import type { Call, Exchange, Served, World } from './types.js';
import { wireOf } from './wire.js';
import { acknowledge, create, remove, toggle, update, updateFields } from './writes.js';

export interface Route {
  verb: string;
  /** With its host, and without its scheme. */
  url: string;
  served?: Served;
  /** No definition chose the URL, so there is nothing to hold to the Discovery documents. */
  isUnchecked?: boolean;
  /** Where several routes share a URL, the one that fits best is taken. 0 is no preference. */
  fit(world: World, call: Call, variables: Identity): number;
  handle(world: World, call: Call, variables: Identity): Value;
}

/** How like this resource a new one is, from 0 to below 1. Several resources may share one collection. */
function familiarity({ served, call }: Exchange): number {
  const { fields, bodyConstants = {} } = served.resource;
  const body = asObject(call.body);
  const expected = fields.filter(
    (field) => isInBody(field) && (field.required || !isZero(field.defaultValue)),
  );
  const misfits = [
    ...Object.keys(body).filter(
      (key) => !wireOf(served.whole).children?.has(key) && !Object.hasOwn(bodyConstants, key),
    ),
    ...expected.filter((field) => getPath(body, apiPathOf(field)) === undefined),
    ...Object.entries(bodyConstants).filter(([path, value]) => !deepEqual(getPath(body, path), value)),
  ];
  return 1 / (misfits.length + 2);
}

const ifStored = (fit: (exchange: Exchange) => number) => (exchange: Exchange) =>
  findEntry(exchange.world, exchange.served, exchange.variables) ? fit(exchange) : -1;

function holdsOnly(fields: Field[], { served, call }: Exchange): boolean {
  const paths = [served.whole.concurrencyToken, ...fields.map((field) => field.updateCall?.bodyPath)];
  return Object.keys(asObject(call.body)).every((key) => paths.some((path) => path?.split('.')[0] === key));
}

/** A delete by another verb may share the update's URL. Its body is empty, and any mask is the one in its own URL. */
function isEmptyDelete({ served, call }: Exchange): boolean {
  const ownMask =
    new URLSearchParams(served.resource.delete?.url.split('?')[1]).get('updateMask') ?? undefined;
  return call.body === undefined || (isZero(call.body) && call.query.updateMask === ownMask);
}

/** What the server assigns leads to the usual URL, so only a URL from the user's values is a route of its own. */
function computedUrls({ resource }: Served, { url, shaping }: Method): string[] {
  const template = urlTemplateOf(shaping);
  const isOwn = template && variablesOf(template).every((name) => !fieldNamed(resource.fields, name)?.output);
  return isOwn ? [template + url.slice(pathOf(url).length)] : [];
}

export function resourceRoutes(served: Served): Route[] {
  const { resource, product, quirks } = served;
  const routes: Route[] = [];
  const add = (
    method: Method | undefined,
    handle: (exchange: Exchange) => Values,
    fit = ifStored(() => 2),
    wrap = shapedReply,
  ) => {
    if (!method) return;
    const aliases = Object.entries(quirks.url_aliases ?? {}).filter(([prefix]) =>
      method.url.startsWith(prefix),
    );
    for (const url of [
      method.url,
      ...computedUrls(served, method),
      ...aliases.map(([prefix, other]) => other + method.url.slice(prefix.length)),
    ]) {
      const exchangeFor = (world: World, call: Call, variables: Identity): Exchange => {
        const exchange = unshaped({ world, served, call, variables }, method.shaping);
        if (method !== resource.update && method !== resource.delete) return exchange;
        return {
          ...exchange,
          variables: completeVariables(served, url, exchange.variables, exchange.call.body),
        };
      };
      routes.push({
        verb: method.verb,
        url: withoutScheme(product.baseUrl) + url,
        served,
        // An operation's whole name comes from the emulator, and means nothing to clients.
        isUnchecked: url === '{{%op_id}}',
        fit(...given) {
          try {
            return fit(exchangeFor(...given));
          } catch (failure) {
            // The envelope may be that of another route at this URL.
            if (failure instanceof ApiError) return 0;
            throw failure;
          }
        },
        handle: (...given) => wrap(method, handle(exchangeFor(...given))),
      });
    }
  };
  const { iam, policyOnly, nesting, list: listing } = resource;
  // A stored resource at the same URL comes first.
  const fitsPolicy = policyOnly ? () => 1 : undefined;
  add(iam?.get, getPolicy, fitsPolicy);
  add(iam?.set, setPolicy, fitsPolicy);
  if (iam?.set.url.endsWith('setIamPolicy'))
    add(
      { verb: 'POST', url: iam.set.url.replace(/setIamPolicy$/, 'testIamPermissions') },
      testPermissions,
      fitsPolicy,
    );
  if (policyOnly) return routes;
  if (nesting) {
    // Every parent that has a definition comes first, even to say that it is missing.
    add({ verb: resource.read.verb, url: resource.read.url }, readParent, () => -2);
    for (const method of [resource.create, resource.update, resource.delete]) {
      if (method?.edit)
        add(
          { verb: method.verb, url: method.url },
          (exchange) => replaceList(exchange, nesting),
          (exchange) => (sendsList(exchange, nesting) ? 5 : -2),
        );
      else if (method)
        add(
          method,
          (exchange) => writeItem(exchange, nesting, method),
          () => 1,
        );
    }
  } else {
    add(resource.create, (exchange) => create(exchange), familiarity);
    add(resource.read, read);
    add(resource.update, update);
    add(
      resource.delete,
      remove,
      ifStored((exchange) => (isEmptyDelete(exchange) ? 4 : 1)),
    );
  }
  if (listing && listing.url !== resource.read.url)
    add(
      { ...listing, verb: listVerb(listing) },
      (exchange) => list(exchange, listing),
      // `POST widgets/filter` does not create a widget of that name.
      ({ call }) => (call.method === 'POST' && pathOf(listing.url) !== pathOf(resource.create.url) ? 1 : 0),
      (_method, page) => barePage(served, listing, page) ?? shapedPage(listing, page),
    );
  add(
    resource.operation && { verb: 'GET', url: operationUrl(served) },
    ({ world, variables }) => readOperation(world, variables.op_id ?? ''),
    ({ world, variables }) => {
      const operation = world.store.operation(lastSegment(variables.op_id ?? ''));
      return operation && operation.body.name === variables.op_id ? 2 : -1;
    },
  );
  if (quirks.wait_url) add({ verb: 'POST', url: quirks.wait_url }, waitForOperation, () => 0);
  for (const spec of resource.fields.flatMap((field) => field.toggle ?? [])) {
    add({ verb: 'POST', url: spec.trueUrl }, (exchange) => toggle(exchange, spec, true));
    add({ verb: 'POST', url: spec.falseUrl }, (exchange) => toggle(exchange, spec, false));
  }
  for (const further of resource.calls ?? [])
    add(
      further.method,
      (exchange) => acknowledge(exchange, further),
      ifStored(() => 1),
    );
  const called = resource.fields.filter((field) => field.updateCall);
  const calls = groupBy(called, ({ updateCall }) => `${updateCall?.verb} ${updateCall?.url}`);
  for (const fields of calls.values()) {
    const hasOtherMask = ({ call }: Exchange) =>
      call.query.updateMask !== undefined &&
      !fields[0].updateCall?.url.includes(`updateMask=${call.query.updateMask}`);
    const fit = ifStored((exchange) => (holdsOnly(fields, exchange) && !hasOtherMask(exchange) ? 3 : 1));
    add(fields[0].updateCall, (exchange) => updateFields(exchange, fields), fit);
  }
  for (const [name, path] of Object.entries(quirks.children ?? {})) {
    const url = `${pathOf(resource.read.url)}/${name}`;
    add({ verb: 'GET', url }, (exchange) => listChildren(exchange, name, path));
    add({ verb: 'GET', url: `${url}/{{childId}}` }, (exchange) => readChild(exchange, path));
  }
  return routes;
}

const childrenOf = (exchange: Exchange, path: string) =>
  asObject(getPath(existingEntry(exchange).memory, path));

const byAge = (a: Value, b: Value) => byText(textOf(entry(a, 'createTime')), textOf(entry(b, 'createTime')));

function listChildren(exchange: Exchange, name: string, path: string): Values {
  const children = Object.values(childrenOf(exchange, path)).sort(byAge).reverse();
  return isZero(children) ? {} : { [name]: children };
}

function readChild(exchange: Exchange, path: string): Values {
  const id = exchange.variables.childId ?? '';
  const children = childrenOf(exchange, path);
  if (!Object.hasOwn(children, id)) throw new ApiError(404, `Resource '${id}' was not found.`);
  return asObject(children[id]);
}

function filled(value: Value, variables: Identity): Value {
  if (Array.isArray(value)) return value.map((item) => filled(item, variables));
  if (typeof value === 'string') return fill(value, variables);
  return typeof value === 'object' ? mapValues(value, (item) => filled(item, variables)) : value;
}

function fixedRoute(verb: string, url: string, reply: Values, fit: number): Route {
  return {
    verb,
    url: withoutScheme(url),
    fit: () => fit,
    handle: (_world, _call, variables) => asObject(filled(copy(reply), variables)),
  };
}

export const extraRoute = ({ verb = 'GET', url, reply }: ExtraRoute): Route => ({
  ...fixedRoute(verb, url, reply as Values, 1),
  isUnchecked: true,
});

/** A definition does not say what a lookup finds, so it finds the default region unless a route says more. */
export function lookupRoutes(product: Product): Route[] {
  return product.lookups.map(({ list: listing, valuePath }) => {
    const [item, reply]: [Values, Values] = [{}, {}];
    writePath(item, valuePath, DEFAULT_REGION);
    writePath(reply, listing.itemsPath, [item]);
    return fixedRoute('GET', product.baseUrl + listing.url, reply, 0);
  });
}
