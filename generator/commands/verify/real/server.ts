// A real server, as one stack's life cycle sees it. What it holds is read afresh after each run of the tool.
import { messageOf } from '../../../core/failures.js';
import { decode, escapeRegex, healthOf, jsonText, signed, type Values } from '../../../core/index.js';
import type { Product } from '../../../compiler/model/types.js';
import type { StoredResource } from '../../../emulator/index.js';
import { Refusal, type Client } from '../../../live/client.js';
import type { Ledger } from '../../../live/ledger.js';
import type { Tape } from '../../../live/recording.js';
import { Remote } from '../../../live/remote.js';
import { authOf, type Call, type Reply } from '../../../live/transport.js';
import { familyOf, identityOf, type Trial } from '../../../live/trials.js';
import type { Stack, Subject } from '../../../targets/kit/driver.js';
import type { Server } from '../deployment.js';
import { Guard } from './guard.js';

const ANY_CREDENTIAL = { token: 'x', api_key: 'x', username: 'x', password: 'x' };

export class RealServer implements Server {
  environment: Record<string, string> = {};
  /** The writes that the tool has sent. */
  readonly requests: Server['requests'] = [];
  private readonly guard: Guard;
  private refusals: string[] = [];
  private sent = '';

  constructor(
    private readonly client: Client,
    private readonly ledger: Ledger,
    private readonly tape: Tape,
    private readonly product: Product,
    private readonly trials: Trial[],
  ) {
    this.guard = new Guard(client, ledger);
  }

  /** Answers a tool. */
  async answer(call: Call): Promise<Reply> {
    this.sent += call.body;
    try {
      const reply = await this.guard.pass(this.unsigned(call));
      if (!this.guard.isRead(call))
        this.requests.push({ method: call.method, path: new URL(call.url).pathname });
      return { ...reply, body: this.withOwnUrls(reply.body) };
    } catch (cause) {
      const message = `verify stopped a request: ${messageOf(cause)}`;
      this.refusals.push(message);
      const body = jsonText({ message, error: { code: 400, message } });
      return { status: 400, headers: { 'content-type': 'application/json' }, body };
    }
  }

  watch(stack: Stack): Stack {
    const watched =
      <T>(run: (subjects: Subject[]) => Promise<T>) =>
      async (subjects: Subject[]): Promise<T> => {
        this.refusals = [];
        this.guard.expected = subjects.map((subject) => this.remoteOf(subject));
        this.tape.nextTurn();
        const [outcome] = await Promise.allSettled([run(subjects)]);
        if (outcome.status === 'fulfilled')
          await this.refresh().catch((cause: unknown) => this.refusals.push(messageOf(cause)));
        const problems = [...new Set(this.refusals), ...this.tape.differences()];
        // What verify itself sends between two runs has a turn of its own.
        this.tape.nextTurn();
        if (outcome.status === 'fulfilled' && problems.length === 0) return outcome.value;
        const failure = outcome.status === 'rejected' ? [messageOf(outcome.reason)] : [];
        throw new Error([...problems, ...failure].join('\n'));
      };
    return {
      ...stack,
      apply: watched((subjects) => stack.apply(subjects)),
      pending: watched((subjects) => stack.pending(subjects)),
      adopt: watched((subjects) => stack.adopt(subjects)),
      destroy: watched((subjects) => stack.destroy(subjects)),
    };
  }

  stored(filter: { product?: string; resource?: string } = {}): StoredResource[] {
    return this.ledger.entries.flatMap((remote) => {
      const { live, identity, trial, spec } = remote;
      const [product, resource] = [trial.product.id, trial.resource.name];
      if (!live || product !== (filter.product ?? product) || resource !== (filter.resource ?? resource))
        return [];
      const isPending = healthOf(spec, live).state === 'pending';
      return [
        { product, resource, id: remote.id, identity, body: live, ...(isPending && { pending: true }) },
      ];
    });
  }

  /** Makes the change through the API. One that the server refuses is simply not made. */
  async edit(_product: string, resource: string, id: string, change: (body: Values) => void): Promise<void> {
    const remote = this.find(resource, id);
    const body = structuredClone(remote.live ?? {});
    change(body);
    const { values } = remote.trial;
    const unread = remote.spec.fields.filter(({ returned }) => returned === 'never');
    const kept = Object.fromEntries(
      Object.entries(values).filter(([key]) => unread.some(({ name }) => name === key)),
    );
    const config = { ...decode(remote.spec, body, remote.identity), ...kept };
    try {
      for (const request of remote.updatesFor(config, { ...remote.held, ...kept }))
        await this.ledger.writing(() => remote.write(request));
    } catch (cause) {
      if (!(cause instanceof Refusal)) throw cause;
    }
    await remote.readSettled();
  }

  remove(_product: string, resource: string, id: string): Promise<void> {
    return this.ledger.writing(() => this.ledger.discard(this.find(resource, id)));
  }

  /** The tools follow a URL in a reply only if it is below their own endpoint or the definition's. Their own values stay. */
  private withOwnUrls(body: string): string {
    const { endpoint, baseUrl } = this.client;
    return body.replace(new RegExp(`"${escapeRegex(endpoint)}([^"]*")`, 'g'), (url, rest: string) =>
      this.sent.includes(url) ? url : `"${baseUrl}${rest}`,
    );
  }

  private find(resource: string, id: string): Remote {
    const found = this.ledger.entries.find(
      (one) => one.live && one.trial.resource.name === resource && one.id === id,
    );
    if (!found) throw new Error(`This run has not made ${id}.`);
    return found;
  }

  private remoteOf({ key, values }: Subject): Remote {
    const trial = { ...(this.trials.flatMap(familyOf).find((one) => one.key === key) as Trial), values };
    const identity = jsonText(identityOf(trial, values));
    const own = this.ledger.entries.filter((one) => one.trial.key === key);
    for (const remote of own) remote.trial = trial;
    return own.find((one) => jsonText(one.identity) === identity) ?? new Remote(this.client, trial);
  }

  private async refresh(): Promise<void> {
    for (const remote of [...this.ledger.entries]) {
      if (!(await this.ledger.identify(remote))) continue;
      if (!(await remote.read())) this.ledger.forget(remote);
    }
  }

  /** The tool has a dummy credential. It must be where the definition says, and the real one then takes its place. */
  private unsigned(call: Call): Call {
    const auth = authOf(this.product);
    const [header] = Object.keys(signed({ verb: '', url: '' }, auth, ANY_CREDENTIAL).headers ?? {});
    const [path = '', query = ''] = call.url.split(/\?(.*)/s);
    const pairs = query.split('&').filter(Boolean);
    const others = pairs.filter((pair) => decodeURIComponent(pair.split('=')[0] ?? '') !== auth.query);
    if (header ? !call.headers[header] : auth.query && others.length === pairs.length)
      throw new Error(`${call.method} ${path} came without a credential.`);
    const headers = Object.fromEntries(Object.entries(call.headers).filter(([name]) => name !== header));
    return { ...call, headers, url: [path, others.join('&')].filter(Boolean).join('?') };
  }
}
