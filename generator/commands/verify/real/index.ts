// `verify --endpoint` and `--replay`: the same life cycles, with a real server in the emulator's place.
import { join } from 'node:path';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { chooseTargets, loadProducts, type TargetView } from '../../../build/project.js';
import type { Product } from '../../../compiler/model/types.js';
import { expectAccess, firstContact, productAtEndpoint, secretsOf } from '../../../live/access.js';
import { Client } from '../../../live/client.js';
import { Ledger } from '../../../live/ledger.js';
import { asOwn, checkGiven, describePlan, newRunTag, whyUnsafe } from '../../../live/own-names.js';
import { startProxy } from '../../../live/proxy.js';
import { readManifest, recorder, replayer, withStandIns, writeManifest } from '../../../live/recording.js';
import type { Manifest } from '../../../live/recording.js';
import type { Secrets } from '../../../live/secrets.js';
import { connect, endpointOf } from '../../../live/transport.js';
import { chooseResources, trialsOf, type Trial } from '../../../live/trials.js';
import type { Installation } from '../../../targets/kit/driver.js';
import type { Server } from '../deployment.js';
import type { Verification } from '../results.js';
import type { Venue } from '../target-run.js';
import { verifyLifeCycles, type VerifyOptions } from '../verify.js';
import { RealServer } from './server.js';

const HURRIED = /^MODSMITH_(POLL_INTERVAL|RETRY_BASE)_MS$/;

class RealRun implements Venue {
  readonly left: string[] = [];
  private readonly secrets: Secrets[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: VerifyOptions,
    private readonly manifest: Manifest,
  ) {}

  async prepare(views: TargetView[]): Promise<void> {
    const { options, manifest } = this;
    const all = views.map((view) => this.trialsFor(view));
    const [trials = [], product] = [all[0], views[0]?.products[0] as Product];
    const { endpoint, runTag, set } = manifest;
    checkGiven(all.flat(), set, endpoint);
    if (options.replay !== undefined) return;
    const secrets = secretsOf(trials);
    const transport = connect(product, { ...options, endpoint }, secrets);
    const client = new Client(transport, endpoint, product.baseUrl, secrets);
    expectAccess(client, await firstContact(client, trials));
    const plan = describePlan(
      all.flat().filter((trial) => !whyUnsafe(trial)),
      runTag,
    ).map((line) => secrets.hide(line));
    options.progress?.([`At ${endpoint}, each tool will create, change and delete:`, ...plan].join('\n'));
    if (options.record === undefined) return;
    writeManifest(options.record, {
      ...manifest,
      set: withStandIns(set, secrets),
      targets: views.map(({ target }) => target.name),
    });
  }

  /** A tool's error may quote a value, or a server that does. */
  hide(text: string): string {
    return this.secrets.reduce((rest, secrets) => secrets.hide(rest), text);
  }

  trialsFor({ products, target }: TargetView): Trial[] {
    const { resources, set, runTag } = this.manifest;
    return trialsOf(products, new Set(resources)).map((trial) => asOwn(trial, set, runTag, target.name));
  }

  open(view: TargetView, folder: string): ReturnType<Venue['open']> {
    const { record, replay, progress = () => undefined } = this.options;
    const [{ endpoint }, product] = [this.manifest, view.products[0] as Product];
    const [secrets, file] = [secretsOf(this.trialsFor(view)), `${view.target.name}.jsonl`];
    this.secrets.push(secrets);
    const tape =
      replay === undefined
        ? recorder(
            join(record ?? folder, file),
            connect(product, { ...this.options, endpoint }, secrets),
            secrets,
          )
        : replayer(join(replay, file), secrets);
    const client = new Client(tape.transport, endpoint, product.baseUrl, secrets, replay === undefined);
    const runStack = async <T>(
      trials: Trial[],
      installation: Installation,
      offline: Server['environment'],
      use: (server: Server, installation: Installation) => Promise<T>,
    ) => {
      const ledger = new Ledger();
      const server = new RealServer(client, ledger, tape, product, trials);
      const proxy = await startProxy(endpoint, (call) => server.answer(call));
      const kept = Object.entries(offline).filter(([name]) => replay !== undefined || !HURRIED.test(name));
      server.environment = { ...Object.fromEntries(kept), [product.endpointVariable]: proxy.endpoint };
      const openStack: Installation['openStack'] = (...place) =>
        server.watch(installation.openStack(...place));
      try {
        return await ledger.during(
          () => use(server, { ...installation, openStack }),
          progress,
          () => tape.save(),
        );
      } finally {
        proxy.close();
        tape.save();
        if (replay === undefined) this.left.push(...ledger.left);
      }
    };
    // One stack at a time, since a value beside the name may have to be unique too.
    return (...stack) => {
      const result = this.queue.then(() => runStack(...stack));
      this.queue = result.catch(() => undefined);
      return result;
    };
  }
}

function manifestFor(options: VerifyOptions): Manifest {
  const { endpoint, replay, set = {} } = options;
  if (replay !== undefined) {
    const recorded = readManifest(replay);
    return { ...recorded, set: { ...recorded.set, ...set } };
  }
  const products = loadProducts(options);
  const labels = chooseResources(products, options.resources);
  const { apiVersion = productAtEndpoint(products, labels).baseUrls.ga ? 'ga' : 'beta' } = options;
  productAtEndpoint(products, labels);
  const targets = chooseTargets(undefined).filter(({ traits }) => traits.includes('runtime'));
  return {
    endpoint: endpointOf(endpoint ?? ''),
    runTag: newRunTag(),
    set,
    targets: targets.map(({ name }) => name),
    resources: [...labels],
    apiVersion,
  };
}

export async function verifyAgainstServer(options: VerifyOptions): Promise<Verification> {
  const manifest = manifestFor(options);
  const { resources, apiVersion, endpoint } = manifest;
  const targets = options.targets ? chooseTargets(options.targets).map(({ name }) => name) : manifest.targets;
  const stranger = targets.find((name) => !manifest.targets.includes(name));
  if (stranger)
    throw new UsageError(
      options.replay === undefined
        ? `${stranger} has no tool that runs here, so it cannot be verified against a real server.`
        : `${options.replay} has no recording of ${stranger}.`,
    );
  if (options.replay !== undefined && options.resources) {
    const wanted = [...chooseResources(loadProducts(options), options.resources)];
    if (wanted.sort().join() !== resources.toSorted().join())
      throw new UsageError(`A recording is replayed whole, and this one is of ${resources.join(', ')}.`);
  }
  const run = new RealRun(options, manifest);
  const verification = await verifyLifeCycles({ ...options, targets, resources, apiVersion }, run);
  const against = options.replay === undefined ? endpoint : `the recording in ${options.replay}`;
  for (const { failure } of verification.checks) if (failure) failure.message = run.hide(failure.message);
  const left = run.left.map((line) => run.hide(line));
  return { ...verification, against, left, passed: verification.passed && left.length === 0 };
}
