// Compiles a resource's `requests` into its methods.
import { variablesOf, type Parameter, type Shaping } from '../../core/index.js';
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate, locateKey } from '../diagnostics/positions.js';
import {
  compileExpression,
  DYN,
  isExpression,
  STRING,
  typeName,
  typeOfFields,
} from '../expressions/index.js';
import type { CheckedExpression, Type } from '../expressions/index.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { STEPS, type ShapingDefinition, type Step } from '../keys/resource/requests.js';
import { expressionsOf, fieldsReadBy } from './envelopes.js';
import { readsSecret } from './expressions.js';
import { definitionOf } from './field.js';
import type { Resource } from './types.js';
import { assignCompact, compact, findField } from './walk.js';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** They say where a request goes, who sends it and how it is framed. */
const CLIENTS_OWN =
  /^(authorization|proxy-.*|host|connection|keep-alive|upgrade|expect|te|trailer|content-length|(accept|content|transfer)-encoding)$/;

const isOneOf =
  (...kinds: Type['kind'][]) =>
  ({ kind }: Type) =>
    kind === 'dyn' || kinds.includes(kind);
const isSingle = isOneOf('string', 'int', 'double', 'bool', 'null');

const RESULTS = {
  'an object': isOneOf('map', 'object'),
  'a list': isOneOf('list'),
  text: isOneOf('string'),
  bool: isOneOf('bool'),
  'a single value': isSingle,
  'a single value or a list of them': (type: Type) => isSingle(type.kind === 'list' ? type.item : type),
};

export class ShapingCompiler {
  constructor(
    private readonly resource: Resource,
    private readonly written: ShapingDefinition,
    private readonly variables: Record<string, Type>,
    private readonly diagnostics: Diagnostic[],
  ) {}

  compile(owner: object, key: string, wanted: keyof typeof RESULTS, variables = this.variables) {
    const scope = { variables: { self: typeOfFields(this.resource.fields), ...variables }, result: DYN };
    const compiled = compileExpression(owner, key, scope, this.diagnostics);
    if (!compiled || RESULTS[wanted](compiled.type)) return compiled;
    const given = typeName(compiled.type);
    this.diagnostics.push(diagnostic('expression-type/result', locate(owner, key), { given, wanted }));
    return undefined;
  }

  /** An unset field reads as zero, which a server may not take for absent. */
  private parameter(name: string, value: CheckedExpression): Parameter {
    const field = value.path?.startsWith('self.') ? findField(this.resource, value.path.slice(5)) : undefined;
    const ifSet = (field?.defaultValue ?? field?.defaultFrom) === undefined ? field?.path : undefined;
    return compact({ name, value, ifSet, secret: readsSecret(this.resource, value) });
  }

  /** `urls` are those to which the query is added. */
  query(urls: string[]): Parameter[] {
    const { query = {} } = this.written;
    return Object.keys(query).flatMap((name) => {
      if (urls.some((url) => new URLSearchParams(url.split('?')[1]).has(name)))
        this.diagnostics.push(diagnostic('invalid-request/repeat', locateKey(query, name), { name }));
      const value = this.compile(query, name, 'a single value or a list of them');
      return value ? this.parameter(name, value) : [];
    });
  }

  headers(): Parameter[] {
    const { headers = {} } = this.written;
    return Object.keys(headers).flatMap((name, index, names) => {
      const lower = name.toLowerCase();
      const faults = [
        !HEADER_NAME.test(name) && ('invalid-request/name' as const),
        CLIENTS_OWN.test(lower) && ('invalid-request' as const),
        names.findIndex((other) => other.toLowerCase() === lower) < index &&
          ('invalid-request/repeat' as const),
      ];
      for (const fault of faults)
        if (fault) this.diagnostics.push(diagnostic(fault, locateKey(headers, name), { name }));
      const value = this.compile(headers, name, 'a single value');
      return value ? this.parameter(lower, value) : [];
    });
  }

  parameters(urls: string[]): Shaping {
    const [query, headers] = [this.query(urls), this.headers()].map((list) =>
      list.length > 0 ? list : undefined,
    );
    return compact({ query, headers });
  }

  step(step: Step, url: string): Shaping {
    const { resource, written, variables, diagnostics } = this;
    const address = this.compile(written, 'url', 'text');
    if (address && readsSecret(resource, address))
      diagnostics.push(diagnostic('invalid-request/secret', locate(written, 'url')));
    const shaping: Shaping = compact({
      url: address,
      ...this.parameters([url]),
      body: this.compile(written, 'body', 'an object', { ...variables, body: DYN }),
      reply: this.compile(written, 'reply', step === 'list' ? 'a list' : 'an object', { reply: DYN }),
    });
    if (shaping.body && step !== 'list' && resource[step]?.verb === 'GET')
      diagnostics.push(diagnostic('invalid-request/verb', locateKey(written, 'body'), { step }));
    const placesMask =
      expressionsOf(shaping).some((part) => part.variables.includes('mask')) ||
      ('mask' in variables && shaping.query?.some(({ name }) => name === 'updateMask'));
    return compact({ ...shaping, placesMask });
  }
}

/** A parameter that only an update or a delete names says how to do that, so a change to it replaces nothing. */
function freeLaterOptions(resource: Resource): void {
  const { create, read, update, delete: remove, everyRequest, identity } = resource;
  const earlier = [
    ...identity,
    ...variablesOf(create.url),
    ...[create.shaping, read.shaping, everyRequest].flatMap(fieldsReadBy),
  ];
  const later = [update?.shaping, remove?.shaping].flatMap(fieldsReadBy);
  for (const field of resource.fields) {
    const isOption = field.urlOnly && later.includes(field.name) && !earlier.includes(field.name);
    if (!isOption || field.fallback || definitionOf(field).immutable) continue;
    delete field.urlOnly;
    delete field.immutable;
    field.clientSide = true;
  }
}

function markDeleteOptions({ create, read, update, delete: remove, fields }: Resource): void {
  const all = remove?.shaping?.query ?? [];
  const copied = all.filter(({ value }) => isExpression(value) && value.path);
  const elsewhere = [create.shaping, read.shaping, update?.shaping, { query: copied }].flatMap(fieldsReadBy);
  const inUrls = variablesOf([create, read, update, remove].map((method) => method?.url).join());
  const names = fieldsReadBy({ query: all }).filter((name) => ![...elsewhere, ...inUrls].includes(name));
  for (const field of fields)
    if (field.clientSide && !field.required && names.includes(field.name)) field.steersDelete = true;
}

export function compileRequests(
  resource: Resource,
  { requests }: ResourceDefinition,
  diagnostics: Diagnostic[],
): void {
  if (!requests) return;
  const unlessEmpty = (shaping: Shaping) => (Object.keys(shaping).length > 0 ? shaping : undefined);
  const urls = STEPS.flatMap((step) => resource[step]?.url ?? []);
  const common = new ShapingCompiler(resource, requests.all ?? {}, {}, diagnostics).parameters(urls);
  assignCompact(resource, { everyRequest: unlessEmpty(common) });
  for (const step of STEPS) {
    const [written, method] = [requests[step], resource[step]];
    if (written && !method)
      diagnostics.push(diagnostic('invalid-request/step', locateKey(requests, step), { step }));
    if (!written || !method) continue;
    const variables: Record<string, Type> = 'mask' in method ? { mask: STRING } : {};
    const shaping = new ShapingCompiler(resource, written, variables, diagnostics).step(step, method.url);
    assignCompact(method, { shaping: unlessEmpty(shaping) });
  }
  freeLaterOptions(resource);
  markDeleteOptions(resource);
}
