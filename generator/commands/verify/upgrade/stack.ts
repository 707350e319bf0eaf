// Takes one stack through an upgrade. Its members all have the same steps, and may all write or may not.
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { TargetView } from '../../../build/project.js';
import { pathOf } from '../../../compiler/model/urls.js';
import { messageOf } from '../../../core/failures.js';
import { fillName } from '../../../core/index.js';
import type { Emulator, EmulatorOptions, LoggedRequest } from '../../../emulator/index.js';
import type { Installation, Stack, Subject } from '../../../targets/kit/driver.js';
import { newFolder } from '../../../targets/kit/scratch.js';
import { MissingToolError } from '../../../targets/kit/tools/index.js';
import { Deployment } from '../deployment.js';
import type { StackRun } from '../isolate.js';
import { UPGRADE, type Check, type Step, type Verification } from '../results.js';
import { checkFor } from '../subjects.js';
import { withEmulator } from '../target-run.js';
import { partsOf, restated, type Configuration, type Upgrade, type UpgradeStep } from './plan.js';

export interface Release {
  view: TargetView;
  installation: Installation;
  emulator: EmulatorOptions;
}

export interface UpgradeJob {
  before: Release;
  after: Release;
  traffic: Verification['traffic'][string];
  progress: (message: string) => void;
}

interface Member extends Upgrade {
  check: Check;
  /** Its path on the server. */
  path?: string;
}

const subjectOf = ({ trial: { key, product, resource, values } }: Configuration): Subject => ({
  key,
  product,
  resource,
  values,
});
const lineOf = ({ method, path }: LoggedRequest) => `${method} ${path}`;

export class UpgradeRun {
  private step: Step = 'create';
  private members: Member[];
  private readonly target: string;

  constructor(
    private readonly job: UpgradeJob,
    upgrades: Upgrade[],
    private readonly folder: string,
  ) {
    this.target = job.after.view.target.name;
    this.members = upgrades.map((upgrade) => ({
      ...upgrade,
      check: checkFor(upgrade.old.trial, this.target),
    }));
  }

  private folderOf = (step: Step) => join(this.folder, step.replace(' ', '-'));

  private blame({ check }: Member, lines: string[]): void {
    if (lines.length > 0)
      check.failure ??= { step: this.step, message: lines.join('\n'), folder: this.folderOf(this.step) };
  }

  /** Each step has a folder of its own, which holds both the tool's state and the server's. */
  private inStep(
    { view, installation, emulator }: Release,
    use: (stack: Stack, server: Emulator) => Promise<void>,
  ) {
    const folder = newFolder(this.folderOf(this.step));
    const options = { emulator: { ...emulator, state: join(folder, 'emulator.json') } };
    const used = this.members.flatMap(({ old }) => old.scene?.steps.map(({ product }) => product) ?? []);
    this.job.progress(
      `${this.step}, ${this.members.length === 1 ? this.members[0]?.key : `${this.members.length} examples`}`,
    );
    return withEmulator(options, [...used, ...view.products], folder, this.job.traffic, (server) =>
      use(installation.openStack(folder, server.environment), server),
    );
  }

  private async create(stack: Stack, server: Emulator): Promise<void> {
    this.members = this.members.filter(({ old, check }) => {
      const subjects = old.scene?.steps.flatMap((step) =>
        step.grant ? [] : { ...step, key: step.label },
      ) ?? [subjectOf(old)];
      const reason = subjects.map((subject) => stack.createLimit?.(subject)).find(Boolean);
      if (reason) check.skipped.push({ step: 'create', reason });
      return !reason;
    });
    const scene = this.members[0]?.old.scene;
    if (scene) return void (await stack.stage?.(scene).apply());
    if (this.members.length > 0) await stack.apply(this.members.map(({ old }) => subjectOf(old)));
    for (const member of this.members) {
      const stored = new Deployment(member.old.trial, this.target, server).stored();
      if (stored) member.path = fillName(pathOf(member.old.trial.spec.read.url), stored.identity);
      else this.blame(member, ['The server does not hold it.']);
    }
  }

  /** Some APIs are read with POST. */
  private isWrite({ method, path }: LoggedRequest): boolean {
    const reads = this.members.flatMap(({ old }) => partsOf(old)).map(({ resource }) => resource.read);
    const isRead = reads.some(
      ({ verb, url }) => verb === method && path.endsWith(pathOf(url).replace(/.*\}\}/, '')),
    );
    return !isRead && method !== 'GET' && method !== 'CONNECT' && !path.endsWith('getIamPolicy');
  }

  private expectNoWrites({ requests }: Emulator): void {
    const writes = requests.filter((request) => this.isWrite(request));
    const heading = 'The upgrade wrote to the server, although the example asks for nothing new:';
    const owned = this.members.flatMap((member) => {
      const own = writes.filter(({ path }) =>
        `${decodeURIComponent(path).replace(/:\w+$/, '')}/`.includes(`/${member.path}/`),
      );
      if (own.length > 0) this.blame(member, [heading, ...own.map(lineOf)]);
      return own;
    });
    if (owned.length === 0 && writes.length > 0) throw new Error([heading, ...writes.map(lineOf)].join('\n'));
  }

  private async expectSettled(stack: Stack, subjects: Subject[]): Promise<void> {
    const findings = await stack.pending(subjects);
    for (const member of this.members.filter(({ key }) => findings.has(key)))
      this.blame(member, [`Another run would change it: ${findings.get(member.key)}`]);
  }

  /** The example has changed, so this is an update that today's package makes to the base's resource. */
  private async update(stack: Stack, server: Emulator): Promise<void> {
    const updates = this.members.flatMap((member) => {
      const { old, next = old } = member;
      const previous = restated(old.trial, next.trial);
      const deployment = new Deployment(
        { ...next.trial, values: previous, updated: next.trial.values },
        this.target,
        server,
      );
      deployment.subject = { ...subjectOf(next), previous, formerly: old.trial };
      const reason = stack.updateLimit?.(deployment.subject);
      if (reason) member.check.skipped.push({ step: this.step, reason });
      return reason ? [] : { member, deployment, isDeletion: deployment.deletion() };
    });
    const subjects = updates.map(({ deployment }) => deployment.subject);
    if (subjects.length === 0) return;
    await stack.apply(subjects);
    for (const { member, deployment, isDeletion } of updates) {
      if (!deployment.mustBeReplaced() && server.requests.some(isDeletion))
        this.blame(member, ['It was replaced, although the API can make this change in place.']);
      this.blame(member, deployment.problems());
    }
    await this.expectSettled(stack, subjects);
  }

  private async upgrade(step: UpgradeStep, stack: Stack, server: Emulator): Promise<void> {
    const configurationOf = ({ old, next = old }: Member) => (step === 'old example' ? old : next);
    const mayWrite = step === 'new example' && this.members.some((member) => member.mayWrite);
    // Without state, a run resends write-only values, and a dry run tells all that a real one would.
    const hasState = this.job.after.view.target.traits.includes('state');
    const [scene] = this.members.flatMap((member) => configurationOf(member).scene ?? []);
    if (scene) {
      const performance = stack.stage?.(scene);
      if (hasState || mayWrite) await performance?.apply();
      if (hasState && !mayWrite) this.expectNoWrites(server);
      const pending = (await performance?.pending()) ?? [];
      if (pending.length > 0) throw new Error(`Another run would change it: ${pending.join(', ')}`);
      return;
    }
    if (mayWrite) return this.update(stack, server);
    const subjects = this.members.map((member) => ({
      ...subjectOf(configurationOf(member)),
      formerly: member.old.trial,
    }));
    if (hasState) await stack.apply(subjects);
    this.expectNoWrites(server);
    await this.expectSettled(stack, subjects);
  }

  async run(): Promise<StackRun<Check>> {
    const outcomes = this.members.map(({ check }) => check);
    try {
      await this.inStep(this.job.before, (stack, server) => this.create(stack, server));
      for (const step of UPGRADE) {
        for (const { skips, check } of this.members)
          if (skips[step]) check.skipped.push({ step, reason: skips[step] });
        if (this.members.every(({ skips, check }) => skips[step] ?? check.failure)) continue;
        this.step = step;
        // The links in node_modules lead to the base's package.
        const filter = (path: string) => !['node_modules', 'requests.jsonl'].includes(basename(path));
        cpSync(this.folderOf('create'), this.folderOf(step), { recursive: true, filter });
        await this.inStep(this.job.after, (stack, server) => this.upgrade(step, stack, server));
      }
      return { outcomes };
    } catch (cause) {
      if (cause instanceof MissingToolError) throw cause;
      return {
        outcomes,
        broken: { step: this.step, message: messageOf(cause), folder: this.folderOf(this.step) },
      };
    }
  }
}
