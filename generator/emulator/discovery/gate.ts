// Refuses requests that Google's Discovery documents do not describe, whatever the definitions say.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import {
  collectionsOf,
  methodUrl,
  readDiscovery,
  type DiscoveryDocument,
  type DiscoveryMethod,
  type DiscoveryParameter,
} from '../../formats/discovery/index.js';
import { resolveSchema } from '../../formats/schema.js';
import { namesIn } from '../../compiler/load/layout.js';
import { entry, isZero, textOf } from '../../core/index.js';
import { bodyPlaceOf } from '../../compiler/model/envelopes.js';
import type { Product } from '../../compiler/model/types.js';
import { ApiError, below, invalid } from '../api/errors.js';
import { globalHost, globalUrl, Router, withoutScheme } from '../api/router.js';
import type { Call, Served } from '../api/types.js';
import { checkMask, checkValue, fitsScalar, type BodyRules } from './check-body.js';

interface Documented {
  document: DiscoveryDocument;
  method: DiscoveryMethod;
}

/** The newest document of each API version in the folder. */
function readFolder(folder: string): DiscoveryDocument[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${folder} is not a folder.`);
  const documents = namesIn(folder)
    .filter((name) => /\.json$/i.test(name))
    .map((name) => readDiscovery(join(folder, name)))
    .sort((a, b) => byText(a.revision ?? '', b.revision ?? ''));
  if (documents.length === 0) throw new UsageError(`${folder} holds no Discovery documents (*.json).`);
  return [
    ...new Map(
      documents.map((document) => [`${document.rootUrl} ${document.name} ${document.version}`, document]),
    ).values(),
  ];
}

function checkParameter(name: string, parameter: DiscoveryParameter | undefined, text: string): void {
  if (!parameter)
    throw invalid(`Invalid JSON payload received. Unknown name "${name}": Cannot bind query parameter.`);
  const isValid = (value: string) =>
    parameter.enum?.includes(value) ??
    (parameter.type === 'boolean' ? /^(true|false)$/i.test(value) : fitsScalar(parameter, value));
  if (!(parameter.repeated ? text.split(',') : [text]).every(isValid))
    throw invalid(`Invalid value for the parameter '${name}': ${text}`);
}

function checkQuery({ document, method }: Documented, call: Call, wrapper: string): void {
  const body = resolveSchema(document, method.request ?? {});
  const inQuery = Object.entries(method.parameters ?? {}).filter(([, { location }]) => location === 'query');
  // What lies beside the resource in a wrapped body, such as its id or the mask, may come in the query instead.
  const beside = Object.entries((wrapper && body.properties) || {}).filter(
    ([, { type }]) => type !== undefined,
  );
  const known = new Map([...beside, ...Object.entries(document.parameters ?? {}), ...inQuery]);
  known.set('$alt', { type: 'string' });
  for (const [name, text] of Object.entries(call.query)) checkParameter(name, known.get(name), text);
  const missing = inQuery.find(([name, { required }]) => required && call.query[name] === undefined);
  if (missing) throw invalid(`The parameter '${missing[0]}' is required.`);
}

/** `undocumented` names API paths from the resource, which a request may hold in a wrapper or another place. */
function undocumentedOf(served: Served | undefined, wrapper: string): Set<string> {
  const { undocumented = [], fields = [] } = served?.whole ?? {};
  const moved = fields.flatMap(({ name, apiPath = name, updateCall }) =>
    undocumented.flatMap((path) =>
      updateCall && path.startsWith(apiPath) ? updateCall.bodyPath + path.slice(apiPath.length) : [],
    ),
  );
  return new Set([...undocumented.map((path) => below(wrapper, path)), ...moved]);
}

function checkBody(
  { document, method }: Documented,
  call: Call,
  served: Served | undefined,
  wrapper: string,
): void {
  if (!method.request) {
    if (!isZero(call.body)) throw invalid('This method takes no body.');
    return;
  }
  const rules: BodyRules = { document, undocumented: undocumentedOf(served, wrapper) };
  checkValue(rules, method.request, call.body ?? null);
  const resource = resolveSchema(document, method.request).properties?.[wrapper] ?? method.request;
  const isUpdate = call.method === served?.resource.update?.verb && !call.path.includes(':');
  if (isUpdate)
    checkMask(rules, resource, call.query.updateMask ?? textOf(entry(call.body, 'updateMask')), wrapper);
}

export class DiscoveryGate {
  private readonly router = new Router<Documented>();
  private readonly urls: string[] = [];

  constructor(private readonly folder: string) {
    for (const document of readFolder(folder)) {
      for (const method of collectionsOf(document).flatMap(({ methods }) => Object.values(methods))) {
        const url = withoutScheme(methodUrl(document, method)).replace(/\{(\+?)[^}]*\}/g, (_all, plus) =>
          plus ? '{{%x}}' : '{{x}}',
        );
        this.router.add(method.httpMethod, url, { document, method });
        this.urls.push(url);
      }
    }
  }

  /** Why requests to this version of a product will be refused, if no document describes it. */
  gapFor(product: Product): string | undefined {
    const base = globalUrl(withoutScheme(product.baseUrl));
    const isDescribed = this.urls.some((url) => url.startsWith(base));
    return isDescribed
      ? undefined
      : `No Discovery document in ${this.folder} describes ${base}, so requests to it are refused.`;
  }

  /** Throws `ApiError`. `segments` are those of the call's path, decoded. */
  check(call: Call, segments: string[], served: Served | undefined): void {
    const [found] = [call.host, globalHost(call.host)].flatMap((host) =>
      this.router.match(call.method, [host, ...segments], {}),
    );
    // A variable would take in a custom verb that the document lacks.
    const verb =
      /:[a-z]+[A-Za-z]*$/.exec(
        call.method === 'GET' && !call.path.endsWith('Policy') ? '' : call.path,
      )?.[0] ?? '';
    if (!found?.target.method.path.endsWith(verb)) {
      const gap = served && this.gapFor(served.product);
      throw new ApiError(
        gap ? 501 : 404,
        gap ?? `The Discovery documents have no method ${call.method} ${call.host}${call.path}.`,
      );
    }
    const { create, update } = served?.resource ?? {};
    const wrapper =
      [create, update]
        .map((method) => bodyPlaceOf(method).join('.'))
        .find((key) => key && entry(call.body, key)) ?? '';
    checkQuery(found.target, call, wrapper);
    checkBody(found.target, call, served, wrapper);
  }
}
