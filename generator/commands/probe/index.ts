import { loadProducts } from '../../build/project.js';
import { rootOf, type Selection } from '../../build/selection.js';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import type { Product } from '../../compiler/model/types.js';
import { messageOf } from '../../core/failures.js';
import { jsonText, parseJson } from '../../core/index.js';
import { expectAccess, firstContact, productAtEndpoint, secretsOf } from '../../live/access.js';
import { Client } from '../../live/client.js';
import { Ledger } from '../../live/ledger.js';
import { asOwn, checkGiven, describePlan, newRunTag, whyUnsafe, type Given } from '../../live/own-names.js';
import { connect, endpointOf, type AccessOptions } from '../../live/transport.js';
import { chooseResources, labelOf, trialsOf, type Trial } from '../../live/trials.js';
import { Draft } from './draft.js';
import { ExampleRun } from './example-run.js';
import { Limit, Revision, type Finding, type Probing } from './findings.js';
import { Notebook } from './notebook.js';
import { learnAuth } from './sign-in.js';

export type { Finding, Probing };
export { formatProbing } from './report.js';

export interface ProbeOptions extends Omit<Selection, 'targets'>, AccessOptions {
  /** As `Name` or `product.Name`. Defaults to all. */
  resources?: string[];
  /** Top-level values for every example that has the field. */
  set?: Given;
  /** Puts the keys into the definition. */
  write?: boolean;
  /** The clean-up is not counted. */
  maxRequests?: number;
  progress?: (message: string) => void;
}

const DEFAULT_MAX_REQUESTS = 5000;
const MOST_REVISIONS = 6;

class Prober {
  readonly result: Probing;
  /** Findings that change no request, which are taken in together at the end. */
  readonly pending: Finding[] = [];
  private readonly runTag = newRunTag();
  private ledger = new Ledger();
  private attempts = 0;

  constructor(
    private readonly options: ProbeOptions,
    private readonly draft: Draft,
  ) {
    this.result = {
      endpoint: options.endpoint,
      findings: [],
      unfinished: [],
      untried: {},
      left: [],
      requests: 0,
    };
  }

  async run(labels: Set<string>): Promise<void> {
    const { endpoint, set = {}, progress } = this.options;
    const trials = this.trialsOf(labels);
    if (trials.length === 0)
      throw new UsageError('There is nothing to probe. A resource with `exclude: true` is in no package.');
    checkGiven(trials, set, endpoint);
    const safe = trials.filter((trial) => !whyUnsafe(trial));
    const contact = async (product: Product, isAnonymous = false) => {
      const client = this.clientFor(product, safe, isAnonymous ? { endpoint } : this.options);
      return { client, exchange: await firstContact(client, safe) };
    };
    const auth = await learnAuth(this.view, this.options, contact);
    if (auth) this.revise(auth);
    const { client, exchange } = await contact(this.view);
    expectAccess(client, exchange);
    const heading = `At ${endpoint}, this will create, change and delete several of each of:`;
    progress?.(
      [heading, ...describePlan(safe, this.runTag).map((line) => client.secrets.hide(line))].join('\n'),
    );
    for (const label of labels) await this.probeResource(label);
  }

  private get view(): Product {
    const view = this.draft.view();
    if (!view) throw new UsageError('There is nothing to probe: no package has this product.');
    return view;
  }

  private trialsOf(labels: Set<string>): Trial[] {
    const salt = String(this.attempts++);
    return trialsOf([this.view], labels).map((trial) =>
      asOwn(trial, this.options.set ?? {}, this.runTag, salt),
    );
  }

  private clientFor(product: Product, trials: Trial[], access: AccessOptions = this.options): Client {
    const { endpoint, maxRequests = DEFAULT_MAX_REQUESTS } = this.options;
    const secrets = secretsOf(trials);
    const transport = connect(product, access, secrets);
    const counted: typeof transport = async (call) => {
      if (!this.ledger.isClosed && this.result.requests >= maxRequests)
        throw new Limit(`The limit of ${maxRequests} requests was reached. Raise it with --max-requests.`);
      if (!this.ledger.isClosed) this.result.requests++;
      const reply = await transport(call);
      secrets.learn([parseJson(call.body) ?? null, parseJson(reply.body) ?? null]);
      return reply;
    };
    return new Client(counted, endpoint, product.baseUrl, secrets);
  }

  /** Says whether the definition has taken it. */
  private revise(finding: Finding): boolean {
    const gist = ({ resource, field, example, keys }: Finding) => jsonText([resource, field, example, keys]);
    if (this.result.findings.map(gist).includes(gist(finding))) return false;
    this.draft.take([finding]);
    this.result.findings.push(finding);
    return !finding.obstacle;
  }

  private async probeResource(label: string, revisions = 0): Promise<void> {
    const { set = {}, progress = () => undefined } = this.options;
    const trials = this.trialsOf(new Set([label]));
    const [{ product, resource } = {}] = trials;
    if (!product || !resource) return;
    const giveUp = (cause: string) => this.result.unfinished.push({ resource: resource.name, cause });
    if (resource.encoderHook ?? resource.decoderHook) return void giveUp('Hooks shape its requests.');
    const client = this.clientFor(product, trials);
    const notebook = new Notebook(resource, client);
    const safe = trials.filter((trial) => !whyUnsafe(trial));
    if (safe.length === 0) giveUp(`It was not created, since ${trials.map(whyUnsafe)[0]}`);
    for (const trial of safe) {
      progress(`${labelOf(product, resource)}, example ${trial.example}`);
      const ledger = (this.ledger = new Ledger());
      const run = new ExampleRun(client, ledger, notebook, trial, set);
      const failure = await ledger
        .during(() => run.run(trial === safe[0]), progress)
        .catch((cause: unknown) => cause);
      this.result.left.push(...ledger.left);
      if (failure instanceof Revision && revisions < MOST_REVISIONS && this.revise(failure.finding))
        return this.probeResource(label, revisions + 1);
      if (failure) giveUp(messageOf(failure));
    }
    this.pending.push(...notebook.conclusions());
    if (notebook.untried.size > 0) this.result.untried[resource.name] = [...notebook.untried];
  }
}

/**
 * Learns from a real server what a product's definition has not said. It throws `InputError` if the definition has
 * errors, and `UsageError` if the server cannot be reached.
 */
export async function probe(options: ProbeOptions): Promise<Probing> {
  const endpoint = endpointOf(options.endpoint);
  const products = loadProducts(options);
  const labels = chooseResources(products, options.resources);
  const product = productAtEndpoint(products, labels);
  const draft = new Draft(
    rootOf(options),
    product,
    options.apiVersion ?? (product.baseUrls.ga ? 'ga' : 'beta'),
  );
  const prober = new Prober({ ...options, endpoint }, draft);
  await prober.run(labels);
  draft.take(prober.pending);
  const findings = [...prober.result.findings, ...prober.pending];
  return { ...prober.result, findings, ...(options.write && { written: draft.save() }) };
}
