// One configured provider: what its calls share, and the context that each one gets.
import { OwnAccess, type Access } from '../api/access.js';
import { Api, type Connection } from '../api/client.js';
import { Clock } from '../api/clock.js';
import { sharedAccess } from '../api/credentials.js';
import { OFFICIAL_PACKAGE } from '../cloud.js';
import {
  asObject,
  entry as entryOf,
  textOf,
  withFormerNames,
  type Maybe,
  type Values,
} from '../../../../generator/core/index.js';
import type { Context } from '../lifecycle/handler.js';
import { checkArguments, lookUp } from '../lifecycle/lookups.js';
import { INHERITED, SECRET_PATHS } from '../messages.js';
import { Settings } from '../settings.js';
import { fieldsOf, type FieldTable, type PackageTable, type ProductTable } from '../tables.js';
import { ResourceCalls, type Calls } from './calls.js';
import { findFunction, findResource, Removed } from './catalog.js';
import { describeProblem, failuresOf, spellerOf, type Failure } from './failures.js';
import { currentPropertyPaths, currentValues, misnamings } from './former.js';
import { asOutputs } from './numbers.js';
import { copyPath, parsePropertyPath } from './paths.js';
import { fromProperties, toProperties } from './properties.js';
import { removedCalls } from './removed.js';
import { Run } from './run.js';
import { concealSensitive, reveal, secretsIn } from './secrets.js';
import { splitUrn } from './wire.js';

/** In the inputs of a replacement: the project and region of what it replaces. */
export const PLACES = '__places';

export interface Call {
  /** The newest inputs that the call has. */
  inputs: Values;
  timeoutSeconds?: number;
  ignoreChanges?: string[];
  log: Context['log'];
}

export class Provider {
  private readonly settings: Settings;
  /** By a product's own `auth`, or else by inherited settings, which may name an account to act as. */
  private readonly credentials = new Map<object | string, Access>();
  private readonly cancellation = new AbortController();

  constructor(
    private readonly table: PackageTable,
    config: Values,
    readonly run = new Run(),
  ) {
    this.settings = new Settings(reveal(config), process.env);
  }

  configFailures(inherited?: Maybe): Failure[] {
    return this.settings
      .forCall(inherited)
      .problems(Object.keys(this.table.settings))
      .map((problem) => {
        const isOwn = entryOf(inherited, String(problem.path[0])) === undefined;
        return {
          property: '',
          reason: `${isOwn ? this.table.name : OFFICIAL_PACKAGE}:${describeProblem([], problem)}`,
        };
      });
  }

  /** Ends every wait. Requests in flight finish, so that what they create is recorded. */
  cancel(): void {
    this.cancellation.abort();
  }

  async resource(urn: string, call: Call): Promise<Calls> {
    try {
      const { product, entry } = await findResource(this.table, splitUrn(urn).type);
      return new ResourceCalls(entry, this.contextOf(product, fieldsOf(entry), call, urn), this.run);
    } catch (cause) {
      if (cause instanceof Removed) return removedCalls(cause.message, call.log);
      throw cause;
    }
  }

  async invoke(token: string, call: Call): Promise<{ result?: Values; failures: Failure[] }> {
    const { product, entry } = await findFunction(this.table, token);
    const context = this.contextOf(product, entry.fields, call);
    const properties = reveal(call.inputs);
    const args = currentValues(entry.fields, properties);
    const problems = [
      ...misnamings(entry.fields, properties),
      ...checkArguments(entry, args, context, spellerOf(entry.fields)),
    ];
    if (entry.deprecation) await context.log('warning', entry.deprecation);
    await context.report(problems.filter(({ warning }) => warning));
    const failures = failuresOf(entry.fields, properties, problems);
    if (failures.length > 0) return { failures };
    const [values, fields] = await lookUp(entry, args, context);
    const found = concealSensitive(
      fields,
      toProperties(fields, withFormerNames(fields, values), 'lookup'),
      'lookup',
    );
    const concealed = this.run.secrets.conceal(textOf(found.id), fields, found, 'lookup');
    const result = await asOutputs(concealed, properties, context);
    const paths = secretsIn(result).map(({ path }) => path);
    return { result: paths.length > 0 ? { ...result, [SECRET_PATHS]: paths } : result, failures };
  }

  private contextOf(product: ProductTable, fields: FieldTable[], call: Call, urn = ''): Context {
    const inherited = reveal(call.inputs)[INHERITED];
    const { auth } = product;
    const settings = this.settings.forCall(inherited, {
      ...asObject(call.inputs[PLACES]),
      ...(auth && { addPulumiAttributionLabel: false }),
    });
    const owner = auth ?? textOf(inherited);
    const credentials =
      this.credentials.get(owner) ?? (auth ? new OwnAccess(auth, settings) : sharedAccess(settings));
    this.credentials.set(owner, credentials);
    const { name, version } = this.table;
    const connection: Connection = {
      settings,
      product,
      credentials,
      userAgent: `pulumi-${name}/${version}`,
    };
    const ignored = (call.ignoreChanges ?? []).flatMap((path) =>
      currentPropertyPaths(fields, parsePropertyPath(path)),
    );
    return {
      settings,
      claims: this.run.claims,
      urn,
      log: call.log,
      connect: (identity, minutes, retryOn) =>
        new Api(
          connection,
          identity,
          new Clock(call.timeoutSeconds || minutes * 60, this.cancellation.signal, settings.environment),
          retryOn,
        ),
      keepIgnored: (config, source) => {
        if (ignored.length === 0) return config;
        const kept = toProperties(fields, source, 'as given');
        const merged = ignored.reduce(
          (target, path) => asObject(copyPath(target, kept, path)),
          toProperties(fields, config, 'as given'),
        );
        return fromProperties(fields, merged);
      },
      report: async (problems) => {
        const describe = (wanted: boolean) =>
          problems
            .filter(({ warning = false }) => warning === wanted)
            .map((problem) => describeProblem(fields, problem));
        await Promise.all(describe(true).map((message) => call.log('warning', message)));
        if (describe(false).length > 0) throw new Error(describe(false).join('\n'));
      },
    };
  }
}
