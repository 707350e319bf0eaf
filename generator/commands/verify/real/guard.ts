// Lets a tool read anything, but write only to create the examples, and to change what it has created.
import { bodilessRequest, listRequest } from '../../../core/index.js';
import { callsOf, endsIn, isAddressedTo, pathOf, strayWrite, valuesIn } from '../../../live/addressing.js';
import type { Client } from '../../../live/client.js';
import type { Ledger } from '../../../live/ledger.js';
import { Remote } from '../../../live/remote.js';
import type { Call, Reply } from '../../../live/transport.js';
import { hasAssignedId } from '../../../live/trials.js';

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
  return callsOf(remote, read, list).some(isLike(call)) && !isLikeCreate(call, remote);
}

function isLikeCreate(call: Call, remote: Remote): boolean {
  const { suffix } = remote.trial;
  return callsOf(remote, () => remote.creation).some(isLike(call)) && (!suffix || mentions(call, suffix));
}

/** How well the values fit the example's create. Absent if they lack the id that it gives. */
function fitOf(call: Call, remote: Remote): number | undefined {
  const [model] = callsOf(remote, () => remote.creation);
  if (!model || !isLikeCreate(call, remote)) return undefined;
  const [wanted, sent] = [valuesIn(model), valuesIn(call)];
  const id = remote.identity[remote.spec.identity.at(-1) ?? ''];
  const hasId = (values: typeof sent) => values.some(([, value]) => id && endsIn(value, id));
  if (!remote.trial.suffix && hasId(wanted) && !hasId(sent)) return undefined;
  const texts = new Set(sent.map(String));
  return wanted.reduce((sum, pair) => sum + (texts.has(String(pair)) ? 1 : -1), 0);
}

/** Examples may share the URL of their creates. */
function createdBy(call: Call, expected: Remote[]): Remote | undefined {
  const fits = expected.map((remote) => fitOf(call, remote));
  const best = Math.max(...fits.map((fit) => fit ?? -Infinity));
  const [first, second] = expected.filter((_, at) => fits[at] === best);
  if (first && second)
    throw new Error(`There is no telling whether it creates ${first.trial.key} or ${second.trial.key}.`);
  return first;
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
    const created = createdBy(call, this.expected);
    if (created) {
      // Where the server assigns the id, each create makes another resource.
      const remote = hasAssignedId(created.trial) ? new Remote(client, created.trial) : created;
      return (await ledger.create(remote, async () => ({ call, reply: await send() }))).reply;
    }
    for (const remote of ledger.entries) await ledger.identify(remote);
    if (ledger.entries.some((remote) => isAddressedTo(call, remote))) return ledger.writing(send);
    throw strayWrite(call, client);
  }
}
