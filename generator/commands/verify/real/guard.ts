// Lets a tool read anything, but write only to create the examples, and to change what it has created.
import { bodilessRequest, escapeRegex, listRequest, requestFor, type Request } from '../../../core/index.js';
import type { Client } from '../../../live/client.js';
import type { Ledger } from '../../../live/ledger.js';
import { Remote } from '../../../live/remote.js';
import type { Call, Reply } from '../../../live/transport.js';
import { hasAssignedId } from '../../../live/trials.js';

const pathOf = (url: string) => decodeURIComponent(new URL(url).pathname).replace(/\/$/, '');

/** Of those that can be made yet. */
function callsOf(remote: Remote, ...makers: (() => Request | undefined)[]): Call[] {
  return makers.flatMap((make) => {
    try {
      const request = make();
      return request ? [remote.client.callFor(request, remote.identity)] : [];
    } catch {
      return [];
    }
  });
}

const isLike = (call: Call) => (model: Call) =>
  call.method === model.method && pathOf(call.url) === pathOf(model.url);

function mentions(call: Call, word: string): boolean {
  const words = decodeURIComponent(call.url.replace(/^\w+:\/\/[^/]*/, '')) + call.body;
  return words.toLowerCase().includes(word.toLowerCase());
}

/** Some APIs read and list by POST. */
function isRead(call: Call, remote: Remote): boolean {
  const { spec, subject } = remote;
  const [read, list] = [
    () => bodilessRequest(subject, spec.read),
    () => spec.list && listRequest(subject, spec.list),
  ];
  return callsOf(remote, read, list).some(isLike(call)) && !isCreate(call, remote);
}

function isCreate(call: Call, remote: Remote): boolean {
  const { suffix } = remote.trial;
  return callsOf(remote, () => remote.creation).some(isLike(call)) && (!suffix || mentions(call, suffix));
}

/** A hook's call lies below the resource's own URL. A URL that several resources share needs the id beside it. */
function isAddressedTo(call: Call, remote: Remote): boolean {
  const { spec, identity, subject } = remote;
  if (!remote.isIdentified) return false;
  const ofFields = spec.fields.flatMap(({ updateCall, toggle }) => [
    updateCall?.url,
    toggle?.trueUrl,
    toggle?.falseUrl,
  ]);
  const methods = [
    spec.read,
    spec.update,
    spec.delete,
    ...(spec.calls ?? []).map(({ method }) => method),
    ...ofFields.map((url) => (url ? { verb: 'POST', url } : undefined)),
  ];
  const withOutputs = { ...subject, values: { ...remote.held, ...subject.values } };
  const own = callsOf(
    remote,
    ...methods.map((method) => () => method && requestFor(withOutputs, method, {})),
  );
  const [path, id] = [pathOf(call.url), identity[spec.identity.at(-1) ?? ''] ?? ''];
  const namesIt = (text: string) => new RegExp(`(?<![\\w-])${escapeRegex(id)}(?![\\w-])`).test(text);
  return own.some(({ url }) => {
    const below = pathOf(url.replace(remote.client.endpoint, 'http://endpoint/'));
    if (id && !namesIt(below))
      return path === pathOf(url) && namesIt(decodeURIComponent(call.url) + call.body);
    return ['/', ':'].some((next) => `${path}/`.startsWith(pathOf(url) + next));
  });
}

export class Guard {
  /** What the tool that is running may create. */
  expected: Remote[] = [];

  constructor(
    private readonly client: Client,
    private readonly ledger: Ledger,
  ) {}

  isRead(call: Call): boolean {
    return call.method === 'GET' || this.expected.some((remote) => isRead(call, remote));
  }

  /** Throws if the call may not pass. */
  async pass(call: Call): Promise<Reply> {
    const { client, ledger } = this;
    const send = () => client.transport(call);
    if (this.isRead(call)) return send();
    const created = this.expected.find((remote) => isCreate(call, remote));
    if (created) {
      // Where the server assigns the id, each create makes another resource.
      const remote = hasAssignedId(created.trial) ? new Remote(client, created.trial) : created;
      return (await ledger.create(remote, async () => ({ call, reply: await send() }))).reply;
    }
    for (const remote of ledger.entries) await ledger.identify(remote);
    if (ledger.entries.some((remote) => isAddressedTo(call, remote))) return ledger.writing(send);
    throw new Error(
      `${call.method} ${client.secrets.hide(call.url)} is not for a resource that this run made.`,
    );
  }
}
