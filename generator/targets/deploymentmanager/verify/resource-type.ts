// One collection of a type provider: picks methods from the descriptor, and builds their requests from the mappings.
import { setTimeout as sleep } from 'node:timers/promises';
import { load } from 'js-yaml';
import { asObject, entry, isZero, setPath, textOf, type Value, type Values } from '../../../core/index.js';
import type { DiscoveryMethod, DiscoveryResource } from '../../../formats/discovery/index.js';
import type { Descriptor } from '../descriptor.js';
import type { PollingOptions } from '../polling.js';
import type { InputMapping, ProviderOptions, ProviderSettings } from '../provider.js';
import { misfits } from './conformity.js';
import { evaluate, isTrue, type Scope } from './expression.js';
import type { HttpRequest, Transport } from './transport.js';

/** Google documents these names, apart from `patch`, which its own samples map. */
const METHOD_NAMES = {
  create: ['create', 'insert'],
  get: ['get'],
  update: ['update', 'patch'],
  delete: ['delete'],
  setIamPolicy: ['setIamPolicy'],
};
export type Verb = keyof typeof METHOD_NAMES;

export interface TypeProvider extends ProviderSettings {
  descriptor: Descriptor;
}

export interface Caller {
  project: string;
  token: string;
  transport: Transport;
}

/** What mappings know as `$.resource`. */
export interface Instance {
  name: string;
  properties: Values;
  self?: Values;
}

const MOST_POLLS = 1000;

export class ResourceType {
  private readonly methods: Record<string, DiscoveryMethod>;
  private readonly options: ProviderOptions[];

  constructor(
    private readonly provider: TypeProvider,
    private readonly collection: string,
    private readonly caller: Caller,
  ) {
    const node = collection
      .split('.')
      .reduce<DiscoveryResource | undefined>(
        (parent, step) => parent?.resources?.[step],
        provider.descriptor,
      );
    if (!node?.methods) throw new Error(`the descriptor has no collection ${collection}`);
    this.methods = node.methods;
    const own = provider.collectionOverrides?.find((override) => override.collection === collection)?.options;
    this.options = [provider.options ?? {}, own ?? {}];
  }

  private methodFor(verb: Verb): string | undefined {
    return METHOD_NAMES[verb].find((name) => name in this.methods);
  }

  private matching<T extends { methodMatch?: string }>(
    name: string,
    pick: (options: ProviderOptions) => T[] | undefined,
  ): T[] {
    return this.options
      .flatMap((options) => pick(options) ?? [])
      .filter(({ methodMatch = '' }) => new RegExp(methodMatch).test(name));
  }

  private scope({ name, properties, self }: Instance, reply: Values = {}): Scope {
    const { project, token } = this.caller;
    return { root: { ...reply, project, resource: { name, properties, self: self ?? null } }, token };
  }

  /** The properties that are neither virtual nor parameters, as far as the validation options let them through. */
  private payload(method: DiscoveryMethod, properties: Values): Values {
    const virtual = this.options.flatMap(({ virtualProperties }) =>
      virtualProperties ? Object.keys(asObject(entry(load(virtualProperties) as Value, 'properties'))) : [],
    );
    const declared = this.provider.descriptor.schemas[method.request?.$ref ?? '']?.properties ?? {};
    const dropsOthers = this.validation().undeclaredProperties?.startsWith('IGNORE');
    const isSent = (key: string) =>
      !virtual.includes(key) && (key in declared || !(dropsOthers || key in (method.parameters ?? {})));
    return structuredClone(Object.fromEntries(Object.entries(properties).filter(([key]) => isSent(key))));
  }

  private validation(): NonNullable<ProviderOptions['validationOptions']> {
    const [shared, own] = this.options;
    return { ...shared?.validationOptions, ...own?.validationOptions };
  }

  private validate(method: DiscoveryMethod, body: Values): void {
    const { schemaValidation = 'FAIL', undeclaredProperties = 'FAIL' } = this.validation();
    const problems = misfits(this.provider.descriptor, method.request ?? {}, body).filter(
      ({ kind }) => (kind === 'invalid' ? schemaValidation : undeclaredProperties) === 'FAIL',
    );
    if (problems.length > 0) throw new Error(problems.map(({ message }) => message).join('; '));
  }

  private request(name: string, instance: Instance, policy?: Values): HttpRequest {
    const method = this.methods[name] as DiscoveryMethod;
    const { rootUrl, servicePath, schemas } = this.provider.descriptor;
    const wrapsPolicy = schemas[method.request?.$ref ?? '']?.properties?.policy;
    const body = policy
      ? wrapsPolicy
        ? { policy }
        : policy
      : method.request && this.payload(method, instance.properties);
    const found: Record<Exclude<InputMapping['location'], 'BODY'>, Record<string, string>> = {
      PATH: {},
      QUERY: {},
      HEADER: {},
    };
    // A property fills the parameter of its name, unless a mapping does.
    for (const [parameter, { location }] of Object.entries(method.parameters ?? {})) {
      const value = entry(instance.properties, parameter);
      if (value !== undefined) found[location === 'path' ? 'PATH' : 'QUERY'][parameter] = textOf(value);
    }
    for (const { location, fieldName, value: expression } of this.matching(
      name,
      (options) => options.inputMappings,
    )) {
      const value = evaluate(expression, this.scope(instance));
      if (value === undefined) continue;
      if (location !== 'BODY') found[location][fieldName] = textOf(value);
      else if (body) setPath(body, fieldName, structuredClone(value));
    }
    if (body) this.validate(method, body);
    const path = method.path.replace(/\{(\+?)(\w+)\}/g, (_whole, keepsSlashes: string, parameter: string) => {
      const value = found.PATH[parameter];
      if (!value) throw new Error(`nothing fills the parameter ${parameter} of ${method.id}`);
      return (keepsSlashes ? value.split('/') : [value]).map(encodeURIComponent).join('/');
    });
    const query = new URLSearchParams(found.QUERY).toString();
    return {
      verb: method.httpMethod,
      url: rootUrl + servicePath + path + (query && `?${query}`),
      headers: found.HEADER,
      body,
    };
  }

  private async poll(
    polling: PollingOptions,
    first: Values,
    instance: Instance,
    headers: HttpRequest['headers'],
  ): Promise<Values> {
    const { transport } = this.caller;
    const url = textOf(evaluate(polling.pollingLink, this.scope(instance, first)));
    let reply = first;
    const test = (expression?: string) =>
      expression ? evaluate(expression, this.scope(instance, reply)) : undefined;
    for (let polls = 0; !isTrue(test(polling.finishCondition)); polls++) {
      if (polls === MOST_POLLS) throw new Error(`${url} never met ${polling.finishCondition}`);
      await sleep(transport.pauseMs);
      reply = await transport.send({ verb: 'GET', url, headers });
    }
    if (!isTrue(test(polling.failCondition))) return reply;
    const details = (polling.diagnostics ?? [])
      .map(({ field }) => test(field))
      .filter((detail) => !isZero(detail));
    throw new Error(`${url} failed: ${details.map(textOf).join('; ')}`);
  }

  /** Calls a method and waits as the provider says. `onAccepted` runs before the wait. */
  async call(
    verb: Verb,
    instance: Instance,
    extra: { policy?: Values; onAccepted?: () => void } = {},
  ): Promise<Values> {
    const name = this.methodFor(verb);
    if (!name) throw new Error(`the descriptor has no ${verb} method for ${this.collection}`);
    const request = this.request(name, instance, extra.policy);
    const reply = await this.caller.transport.send(request);
    extra.onAccepted?.();
    const [waiting] = this.matching(name, (options) => options.asyncOptions);
    if (!waiting) return reply;
    const last = await this.poll(
      waiting.pollingOptions,
      reply,
      { self: reply, ...instance },
      request.headers,
    );
    return asObject(entry(last, 'response') ?? last);
  }

  has(verb: Verb): boolean {
    return this.methodFor(verb) !== undefined;
  }
}
