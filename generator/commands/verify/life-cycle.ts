// Takes one stack from create to delete. After each step the server, not the tool, says what happened.
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../core/failures.js';
import type { Resource } from '../../compiler/model/types.js';
import type { Deployment, Server } from './deployment.js';
import type { Findings, Stack } from '../../targets/kit/driver.js';
import { LIFE_CYCLE, type Failure, type Step } from './results.js';
import { MissingToolError } from '../../targets/kit/tools/index.js';

export class LifeCycle {
  private step: Step = 'create';
  /** Those that the tool manages. Of the others it has only the IAM types. */
  private readonly members: Deployment[];

  constructor(
    private readonly stack: Stack,
    private readonly server: Server,
    private readonly all: Deployment[],
    private readonly folder: string,
    private readonly mustWait: (resource: Resource) => boolean,
    /** Throws if the IAM types of the members fail. */
    private readonly iam?: () => Promise<void>,
  ) {
    this.members = all.filter(({ trial }) => !trial.resource.policyOnly);
  }

  /** Failures of one member go into its outcome. Any other ends the run, and is returned. */
  async run(onStep: (step: Step) => void): Promise<Failure | undefined> {
    const steps = {
      create: () => this.create(),
      'second run': () =>
        this.expectQuiet('Another run would change it', () => this.stack.pending(this.subjects)),
      update: () => this.update(),
      repair: () => this.repair(),
      import: () => this.expectQuiet('What was read differs', () => this.stack.adopt(this.subjects)),
      iam: this.iam,
      delete: () => this.delete(),
    };
    try {
      for (const step of LIFE_CYCLE) {
        const [work, members] = [steps[step], step === 'iam' ? this.all : this.members];
        if (!work || members.every((member) => member.outcome.failure)) continue;
        onStep((this.step = step));
        await work();
      }
      return undefined;
    } catch (cause) {
      if (cause instanceof MissingToolError) throw cause;
      return { step: this.step, message: messageOf(cause), folder: this.folder };
    }
  }

  private get subjects() {
    return this.members.map((member) => member.subject);
  }

  private blame(member: Deployment, problems: string[]): void {
    if (problems.length > 0)
      member.fail({ step: this.step, message: problems.join('\n'), folder: this.folder });
  }

  private expectNoOrphans(): void {
    const ids = this.server.stored().map(({ id }) => id);
    const expected = this.all
      .flatMap((member) => [member, ...member.parents])
      .filter((one) => one.stored()).length;
    if (ids.length > expected)
      throw new Error(`The server holds ${ids.length} resources in place of ${expected}:\n${ids.join('\n')}`);
  }

  private async apply(heading: (member: Deployment) => string[] = () => []): Promise<void> {
    await this.stack.apply(this.subjects);
    for (const member of this.members) {
      const problems = member.problems();
      if (this.mustWait(member.trial.resource) && member.stored()?.pending)
        problems.unshift('The tool returned before the server had finished.');
      this.blame(member, problems.length > 0 ? [...heading(member), ...problems] : []);
    }
    this.expectNoOrphans();
  }

  /** Runs a step that must find nothing, and write nothing. */
  private async expectQuiet(complaint: string, look: () => Promise<Findings>): Promise<void> {
    const before = this.members.map((member) => member.stored()?.body);
    const start = this.server.requests.length;
    const findings = await look();
    // Reads alone can change what is stored, by letting a rollout finish.
    const hasWritten = this.server.requests
      .slice(start)
      .some(({ method }) => method !== 'GET' && method !== 'CONNECT');
    this.members.forEach((member, index) => {
      const finding = findings.get(member.subject.key);
      if (finding !== undefined) this.blame(member, [`${complaint}: ${finding}`]);
      if (hasWritten && !isDeepStrictEqual(member.stored()?.body, before[index]))
        this.blame(member, ['The tool wrote to it, in a step that should only read.']);
    });
    const stray = [...findings].filter(([key]) => !this.subjects.some((subject) => subject.key === key));
    if (stray.length > 0) throw new Error(`${complaint}: ${stray.map((pair) => pair.join(': ')).join('\n')}`);
    this.expectNoOrphans();
  }

  private async create(): Promise<void> {
    await this.apply();
    for (const member of this.members) member.takeSnapshot('create');
  }

  private async update(): Promise<void> {
    const changing = this.members.filter((member) => {
      const { updated, values, resource } = member.trial;
      const next = { ...member.subject, values: updated ?? values, previous: values };
      const limit = updated ? this.stack.updateLimit?.(next) : 'the example has no `update`.';
      const canUpdate = resource.update ?? resource.fields.some((field) => field.updateCall ?? field.toggle);
      if (limit === undefined) member.subject = next;
      else if (updated ?? canUpdate) member.skip('update', limit);
      return limit === undefined;
    });
    if (changing.length === 0) return;
    const start = this.server.requests.length;
    const deletions = changing.map((member) => [member, member.deletion()] as const);
    await this.apply();
    for (const [member, isDeletion] of deletions) {
      if (!member.mustBeReplaced() && this.server.requests.slice(start).some(isDeletion))
        this.blame(member, ['It was replaced, although the API can make this change in place.']);
      member.takeSnapshot('update');
    }
    await this.expectQuiet('Another run would change it again', () => this.stack.pending(this.subjects));
  }

  private async repair(): Promise<void> {
    const causes = new Map<Deployment, string | undefined>();
    for (const member of this.members.filter(({ outcome }) => !outcome.failure)) {
      const limit = this.stack.repairLimit?.(member.subject);
      if (limit === undefined) causes.set(member, await member.disturb());
      else member.skip('repair', limit);
    }
    if (causes.size > 0)
      await this.apply((member) => (causes.get(member) ? [`After ${causes.get(member)}:`] : []));
  }

  private async delete(): Promise<void> {
    await this.stack.destroy(this.subjects);
    for (const member of this.members) {
      const left = member.stored();
      if (left && member.trial.resource.delete) this.blame(member, [`The server still holds ${left.id}.`]);
    }
    this.expectNoOrphans();
  }
}
