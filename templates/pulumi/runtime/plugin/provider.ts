// One configured provider: what its calls share, and the context that each one gets.
import { Api, type Connection } from '../api/client.js';
import { Clock } from '../api/clock.js';
import { Credentials } from '../api/credentials.js';
import { asObject, type Values } from '../../../../generator/core/index.js';
import type { Context } from '../lifecycle/handler.js';
import { checkArguments, lookUp } from '../lifecycle/lookups.js';
import { Settings } from '../settings.js';
import type { FieldTable, PackageTable, ProductTable } from '../tables.js';
import { fieldsOf, ResourceCalls } from './calls.js';
import { findFunction, findResource } from './catalog.js';
import { describeProblem, failuresOf, spellerOf, type Failure } from './failures.js';
import { copyPath, parsePropertyPath } from './paths.js';
import { fromProperties, toProperties } from './properties.js';
import { concealSensitive, KnownSecrets, reveal } from './secrets.js';

/** In inputs: the stack's settings for `@pulumi/gcp`, which the SDK passes on. */
const INHERITED = '__inherited';

export interface Call {
  /** The newest inputs that the call has. */
  inputs: Values;
  timeoutSeconds?: number;
  ignoreChanges?: string[];
  warn: (message: string) => Promise<void>;
}

export class Provider {
  private readonly settings: Settings;
  private readonly credentials: Credentials;
  private readonly claims: Context['claims'] = new Map();
  private readonly secrets = new KnownSecrets();
  private readonly cancellation = new AbortController();

  constructor(
    private readonly table: PackageTable,
    config: Values,
  ) {
    this.settings = new Settings(reveal(config), process.env);
    this.credentials = new Credentials(this.settings);
  }

  configFailures(): Failure[] {
    return this.settings
      .problems()
      .map((problem) => ({ property: '', reason: `${this.table.name}:${describeProblem([], problem)}` }));
  }

  /** Ends every wait. Requests in flight finish, so that what they create is recorded. */
  cancel(): void {
    this.cancellation.abort();
  }

  async resource(token: string, call: Call): Promise<ResourceCalls> {
    const { product, entry } = await findResource(this.table, token);
    return new ResourceCalls(entry, this.contextOf(product, fieldsOf(entry), call), this.secrets);
  }

  async invoke(token: string, call: Call): Promise<{ result?: Values; failures: Failure[] }> {
    const { product, entry } = await findFunction(this.table, token);
    const context = this.contextOf(product, entry.fields, call);
    const properties = reveal(call.inputs);
    const args = fromProperties(entry.fields, properties);
    const failures = failuresOf(
      entry.fields,
      properties,
      checkArguments(entry, args, context, spellerOf(entry.fields)),
    );
    if (failures.length > 0) return { failures };
    const [values, fields] = await lookUp(entry, args, context);
    return { result: concealSensitive(fields, toProperties(fields, values, 'lookup'), 'lookup'), failures };
  }

  private contextOf(product: ProductTable, fields: FieldTable[], call: Call): Context {
    const settings = this.settings.inheriting(reveal(call.inputs)[INHERITED]);
    const { name, version } = this.table;
    const connection: Connection = {
      settings,
      product,
      credentials: this.credentials,
      userAgent: `pulumi-${name}/${version}`,
    };
    const ignored = (call.ignoreChanges ?? []).map(parsePropertyPath);
    return {
      settings,
      claims: this.claims,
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
        await Promise.all(describe(true).map(call.warn));
        if (describe(false).length > 0) throw new Error(describe(false).join('\n'));
      },
    };
  }
}
