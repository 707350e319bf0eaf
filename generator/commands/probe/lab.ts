// Makes and changes resources like one example, and says what the server then holds.
import { pathOf } from '../../compiler/model/urls.js';
import { fieldAt, mapValues, textOf } from '../../core/index.js';
import type { FieldSpec, Request, Shape, Values } from '../../core/index.js';
import { Refusal, type Client, type Exchange } from '../../live/client.js';
import type { Ledger } from '../../live/ledger.js';
import { suffixOf } from '../../live/own-names.js';
import { Remote } from '../../live/remote.js';
import { succeeded } from '../../live/transport.js';
import type { Trial } from '../../live/trials.js';
import { checkEnvelopes, checkMissing } from './replies.js';

/** What came of a write. */
export interface Sighting {
  config: Values;
  /** Absent if the write was refused. */
  held?: Values;
  /** The same, as the API has it. */
  live?: Values;
  exchanges: Exchange[];
}

/** The server judged the values, and did not just fail to hear or to let us in. */
const isVerdict = ({ reply: { status } }: Exchange) => ![0, 401, 429, 502, 503, 504].includes(status);

export class Lab {
  /** The one that updates go to. */
  private specimen: { remote: Remote; config: Values } | undefined;
  private count = 0;

  constructor(
    readonly client: Client,
    readonly ledger: Ledger,
    readonly trial: Trial,
  ) {}

  /** Of the spec from which requests are built, which experiments may change. */
  specField(path: string): FieldSpec {
    const inside = (shape: Shape): Shape => (shape.item ? inside(shape.item) : shape);
    const top: FieldSpec = { name: '', kind: 'object', fields: this.trial.spec.fields };
    return path.split('.').reduce((owner, name) => fieldAt(inside(owner), name) as FieldSpec, top);
  }

  /** Runs `use` while a field has other traits. */
  async supposing<T>(owner: object, traits: object, use: () => Promise<T>): Promise<T> {
    const before = Object.keys(traits).map((key): [string, unknown] => [key, Reflect.get(owner, key)]);
    Object.assign(owner, traits);
    try {
      return await use();
    } finally {
      Object.assign(owner, Object.fromEntries(before));
    }
  }

  /** A name is never used twice, since a server may hold one back after a delete. */
  remoteFor(config: Values): Remote {
    const { suffix: first } = this.trial;
    const suffix = first && suffixOf(first.slice(0, -4), first, String(++this.count));
    const trial = { ...this.trial, suffix };
    return new Remote(this.client, { ...trial, values: renamed(config, first, suffix) });
  }

  /** Leaves it in the ledger if it is made. */
  async create(remote: Remote): Promise<Sighting> {
    const config = remote.trial.values;
    const exchange = await this.ledger
      .create(remote, () => remote.send(remote.creation, false))
      .catch((cause: unknown) => {
        if (cause instanceof Refusal) checkMissing(remote);
        throw cause;
      });
    const exchanges = [exchange];
    try {
      if (!succeeded(exchange.reply)) throw this.client.refusal(exchange);
      await remote.finishCreate();
    } catch (cause) {
      if (!(cause instanceof Refusal && isVerdict(cause.exchange))) throw cause;
      if (this.ledger.entries.includes(remote)) await this.ledger.discard(remote);
      return { config, exchanges };
    }
    try {
      if (!(await this.ledger.identify(remote)))
        throw this.client.refusal(exchange, 'Neither the reply nor the list tells the id');
      if (!(await remote.readSettled()))
        throw this.client.refusal(remote.lastRead ?? exchange, 'It was created, but cannot be read');
    } finally {
      checkEnvelopes(remote, exchange);
    }
    const { followUps } = remote;
    return followUps.length > 0
      ? this.send(remote, config, followUps, exchanges)
      : sight(remote, config, exchanges);
  }

  /** Creates one, looks at it and deletes it. */
  async tryCreate(config: Values): Promise<Sighting> {
    if (!this.trial.suffix) await this.discard();
    const remote = this.remoteFor(config);
    const sighting = await this.create(remote);
    if (this.ledger.entries.includes(remote)) await this.ledger.discard(remote);
    return sighting;
  }

  /** Makes a new specimen. */
  async start(config = this.trial.values): Promise<Sighting> {
    await this.discard();
    const remote = this.remoteFor(config);
    const sighting = await this.create(remote);
    if (sighting.held) this.specimen = { remote, config: sighting.config };
    return sighting;
  }

  /** The specimen, which is made from the example if there is none. */
  async current(): Promise<Remote> {
    const sighting = this.specimen ? undefined : await this.start();
    if (this.specimen) return this.specimen.remote;
    throw this.client.refusal(
      sighting?.exchanges.at(-1) as Exchange,
      'The example was created once, but not again',
    );
  }

  async update(wanted: Values, requestsFor?: (remote: Remote) => Request[]): Promise<Sighting> {
    const remote = await this.current();
    const config = renamed(wanted, this.trial.suffix, remote.trial.suffix);
    const requests = requestsFor?.(remote) ?? remote.updatesFor(config, this.specimen?.config ?? {});
    const sighting =
      requests.length > 0 ? await this.send(remote, config, requests) : sight(remote, config, []);
    if (sighting.held && this.specimen) this.specimen.config = config;
    return sighting;
  }

  async discard(): Promise<void> {
    const { remote } = this.specimen ?? {};
    this.specimen = undefined;
    if (remote) await this.ledger.discard(remote);
  }

  private async send(
    remote: Remote,
    config: Values,
    requests: Request[],
    before: Exchange[] = [],
  ): Promise<Sighting> {
    const exchanges = [...before];
    try {
      for (const request of requests) exchanges.push(await this.ledger.writing(() => remote.write(request)));
    } catch (cause) {
      if (!(cause instanceof Refusal && isVerdict(cause.exchange))) throw cause;
      // It may have taken a part.
      await remote.read();
      return { config, exchanges: [cause.exchange] };
    }
    if (await remote.readSettled()) return sight(remote, config, exchanges);
    await this.follow(remote, config, exchanges);
    return { config, exchanges };
  }

  /** An update has renamed the resource, so it is deleted under its new name. */
  private async follow(remote: Remote, config: Values, exchanges: Exchange[]): Promise<void> {
    const [{ suffix }, idName, { id }] = [remote.trial, remote.spec.identity.at(-1) ?? '', remote];
    this.specimen = undefined;
    for (const name of Object.values(config)
      .map(textOf)
      .filter((text) => suffix && text.includes(suffix))) {
      remote.identity = { ...remote.identity, [idName]: name };
      if (await remote.read()) return this.ledger.discard(remote);
    }
    const cause = this.client.describe(exchanges.at(-1) as Exchange);
    this.ledger.left.push(`${id}, which is no longer at ${pathOf(remote.spec.read.url)} after ${cause}`);
  }
}

const sight = (remote: Remote, config: Values, writes: Exchange[]): Sighting => ({
  config,
  held: remote.held,
  live: remote.live,
  exchanges: [...writes, ...(remote.lastRead ? [remote.lastRead] : [])],
});

function renamed(config: Values, from: string | undefined, to = ''): Values {
  if (!from) return config;
  return mapValues(config, (value) =>
    typeof value === 'string' ? value.replace(from, to).replace(from.toUpperCase(), to.toUpperCase()) : value,
  );
}
