// What a run has made on a real server. Nothing else is changed, and all of it is deleted in the end.
import { messageOf } from '../core/failures.js';
import {
  asObject,
  decode,
  deepEqual,
  entry,
  equivalent,
  fillName,
  identityFromObject,
  isObject,
  jsonText,
  parseJson,
  textOf,
} from '../core/index.js';
import type { Identity } from '../core/index.js';
import type { Exchange } from './client.js';
import { namingFields } from './own-names.js';
import type { Remote } from './remote.js';
import { succeeded } from './transport.js';
import { hasAssignedId, labelOf } from './trials.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const keysOf = ({ trial: { resource, values } }: Remote) =>
  (resource.findBy ?? namingFields(resource).map(({ name }) => name)).filter(
    (name) => entry(values, name) !== undefined,
  );

function nameOf(remote: Remote): string {
  const { product, resource, values } = remote.trial;
  const keys = keysOf(remote).map((name) => `${name} ${textOf(values[name])}`);
  const name = remote.isIdentified ? remote.id : `with ${keys.join(' and ') || 'an id that was not told'}`;
  return `${labelOf(product, resource)} ${name}`;
}

export class Ledger {
  /** In the order of creation. One whose create is in doubt is here too. */
  readonly entries: Remote[] = [];
  /** What could not be deleted, each with the cause. */
  readonly left: string[] = [];
  private readonly underWay = new Set<Promise<unknown>>();
  /** Those that lie in another of ours, and so go with it. */
  private readonly contained = new WeakSet<Remote>();
  private closing: Promise<void> | undefined;

  get isClosed(): boolean {
    return this.closing !== undefined;
  }

  /** A write that has begun is waited for before the clean-up, and none begins after. */
  writing<T>(write: () => Promise<T>): Promise<T> {
    if (this.closing) return Promise.reject(new Error('The run is ending.'));
    const result = write().finally(() => this.underWay.delete(result));
    this.underWay.add(result);
    return result;
  }

  /** Lets `send` create the resource, unless it would take the place of one that is not ours. */
  create(remote: Remote, send: () => Promise<Exchange>): Promise<Exchange> {
    return this.writing(async () => {
      const wasOurs = this.entries.includes(remote);
      const others = wasOurs ? [] : await this.expectFree(remote);
      if (!wasOurs) this.entries.push(remote);
      if (this.isInsideOurs(remote)) this.contained.add(remote);
      const exchange = await send();
      const { status } = exchange.reply;
      if (status >= 300 && status < 500) {
        if (!wasOurs) this.forget(remote);
        return exchange;
      }
      if (!wasOurs || succeeded(exchange.reply)) remote.created(exchange);
      if (others.length > 0) await remote.finishCreate();
      if (others.some((identity) => deepEqual(identity, remote.identity))) throw this.taken(remote);
      return exchange;
    });
  }

  /** Learns the id of a new resource, from its create or else from the list. Says whether it has one. */
  async identify(remote: Remote): Promise<boolean> {
    if (remote.isIdentified) return true;
    for (const one of this.entries) if (!one.isIdentified) await one.finishCreate();
    const { suffix } = remote.trial;
    if (remote.isIdentified || !suffix) return remote.isIdentified;
    const isKnown = (identity: Identity) =>
      this.entries.some(
        (one) => one !== remote && one.spec.name === remote.spec.name && deepEqual(one.identity, identity),
      );
    // The definition may not know that the reply has an envelope. Only our own name confirms an id from there.
    const given = remote.identity;
    for (const part of Object.values(asObject(parseJson(remote.createReply?.body ?? ''))).filter(isObject)) {
      remote.identity = identityFromObject(remote.spec, part, given);
      const isNew = remote.isIdentified && !isKnown(remote.identity);
      if (isNew) await remote.read().catch(() => undefined);
      if (
        isNew &&
        remote.lastRead &&
        succeeded(remote.lastRead.reply) &&
        remote.lastRead.reply.body.toLowerCase().includes(suffix)
      )
        return true;
      remote.identity = given;
    }
    const found = (await remote.list()).find(
      ({ live, identity }) => jsonText(live).toLowerCase().includes(suffix) && !isKnown(identity),
    );
    if (found) remote.identity = found.identity;
    return remote.isIdentified;
  }

  forget(remote: Remote): void {
    if (this.entries.includes(remote)) this.entries.splice(this.entries.indexOf(remote), 1);
  }

  /** Deletes it if it is there. */
  async discard(remote: Remote): Promise<void> {
    // A create that failed may still have left something.
    await remote.finishCreate().catch(() => undefined);
    if (await this.identify(remote)) {
      if (await remote.read().catch(() => true)) await remote.delete();
    } else if (!(remote.trial.suffix && remote.spec.list) && !this.contained.has(remote))
      throw new Error('it may have been created, and cannot be looked up');
    this.forget(remote);
  }

  /** Deletes everything, children first. */
  close(): Promise<void> {
    return (this.closing ??= this.cleanUp());
  }

  /** Runs `use`, and closes afterwards. A signal closes at once, and then ends the process as it would have. */
  async during<T>(use: () => Promise<T>, report: (message: string) => void, last?: () => void): Promise<T> {
    let isInterrupted = false;
    const release = () => SIGNALS.forEach((signal) => process.off(signal, interrupt));
    const interrupt = (signal: NodeJS.Signals) => {
      const end = () => {
        const left = [...this.left, ...this.entries.map(nameOf)];
        report(left.length > 0 ? describeLeft(left) : 'Nothing is left on the server.');
        last?.();
        release();
        process.kill(process.pid, signal);
      };
      if (isInterrupted) return end();
      isInterrupted = true;
      report('Interrupted. Deleting what was created; interrupt again to stop at once.');
      void this.close().then(end);
    };
    for (const signal of SIGNALS) process.on(signal, interrupt);
    try {
      return await use();
    } finally {
      await this.close();
      if (isInterrupted) await new Promise(() => undefined);
      release();
    }
  }

  private async cleanUp(): Promise<void> {
    await Promise.allSettled(this.underWay);
    const causes = new Map<Remote, string>();
    for (const remote of this.entries.toReversed())
      await this.discard(remote).catch((cause: unknown) => causes.set(remote, messageOf(cause)));
    for (const [remote, cause] of causes) {
      // It may have gone with its parent.
      const isThere = remote.isIdentified
        ? await remote.read().catch(() => true)
        : !this.contained.has(remote);
      if (isThere) this.left.push(`${nameOf(remote)}: ${cause}`);
      this.forget(remote);
    }
  }

  /** Whether its URL lies below that of another resource of ours. */
  private isInsideOurs(remote: Remote): boolean {
    const url = remote.spec.create.url.replace(
      /\{\{%?(\w+)\}\}/g,
      (_, name: string) => remote.identity[name] ?? '',
    );
    return this.entries.some(
      (one) =>
        one !== remote && one.isIdentified && url.startsWith(`${fillName(one.spec.read.url, one.identity)}/`),
    );
  }

  private taken(remote: Remote): Error {
    this.forget(remote);
    return new Error(`${nameOf(remote)} exists already and was not made by this run, so it is left alone.`);
  }

  /** Gives the identities of the siblings, if the server might answer the create with one of them. */
  private async expectFree(remote: Remote): Promise<Identity[]> {
    const { spec, trial } = remote;
    if (!hasAssignedId(trial)) {
      if (!this.isInsideOurs(remote) && (await remote.read())) throw this.taken(remote);
      return [];
    }
    if (trial.suffix || this.isInsideOurs(remote)) return [];
    const keys = keysOf(remote);
    if (keys.length > 0 && !spec.list)
      throw new Error(`Without a list, there is no telling whether ${nameOf(remote)} exists already.`);
    const siblings = await remote.list();
    const isNamesake = ({ live, identity }: (typeof siblings)[number]) =>
      keys.every((name) =>
        equivalent(
          { kind: 'string', compare: 'case' },
          trial.values[name],
          decode(spec, live, identity)[name],
        ),
      );
    if (keys.length > 0 && siblings.some(isNamesake)) throw this.taken(remote);
    return siblings.map(({ identity }) => identity);
  }
}

export const describeLeft = (left: string[]): string =>
  ['These may be left on the server. Delete them by hand:', ...left.map((line) => `  ${line}`)].join('\n');
