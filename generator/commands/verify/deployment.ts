import type { Emulator, LoggedRequest, StoredResource } from '../../emulator/index.js';
import { checkRules, decode, fillName, reconcile, type Values } from '../../core/index.js';
import { pathOf } from '../../compiler/model/urls.js';
import type { Snapshot } from './compare.js';
import type { Subject } from '../../targets/kit/driver.js';
import { unmetValues } from './expectation.js';
import { withReferents } from '../../live/references.js';
import type { Check, Failure, Step } from './results.js';
import { checkFor } from './subjects.js';
import { hasAssignedId, identityOf, type Trial } from '../../live/trials.js';
import { tamperings, tamperWith } from './tamper.js';

export interface Outcome extends Check {
  key: string;
  snapshots: Partial<Record<Step, Snapshot>>;
}

/** What the steps ask of the emulator, or of a real server. */
export interface Server extends Pick<Emulator, 'stored' | 'environment'> {
  requests: Pick<LoggedRequest, 'method' | 'path'>[];
  edit(...change: Parameters<Emulator['edit']>): void | Promise<void>;
  remove(...which: Parameters<Emulator['remove']>): void | Promise<void>;
}

/** One trial in one stack: what the tool is told, and what the server really holds of it. */
export class Deployment {
  readonly outcome: Outcome;
  subject: Subject;
  readonly parents: Deployment[] = [];

  constructor(
    public trial: Trial,
    target: string,
    private readonly server: Server,
    /** For a parent, those that are created before it. */
    private readonly elders: Deployment[] = [],
  ) {
    const { key, product, resource, values } = trial;
    this.subject = { key, product, resource, values };
    this.outcome = { ...checkFor(trial, target), key, snapshots: {} };
    for (const parent of trial.parents)
      this.parents.push(new Deployment(parent, target, server, [...this.parents]));
  }

  /** Puts what the server holds of `family`'s parents in the place of each reference. */
  resolve(family: Deployment): void {
    if (family.parents.length === 0) return;
    const { resource, values, updated } = this.trial;
    const made = family.trial.parents.flatMap(({ companion }, index) => {
      const parent = family.parents[index];
      const stored = parent?.subject.id === undefined ? undefined : parent.stored();
      return parent && stored
        ? [{ companion, id: stored.id, config: parent.trial.values, held: parent.held(stored) }]
        : [];
    });
    const resolved = (written: Values) => withReferents(resource, written, made);
    this.trial = { ...this.trial, values: resolved(values), updated: updated && resolved(updated) };
    this.subject = { ...this.subject, values: this.trial.values };
  }

  /** Only the first failure is kept, since the later ones follow from it. */
  fail(failure: Failure): void {
    this.outcome.failure ??= failure;
  }

  skip(step: Step, reason: string): void {
    this.outcome.skipped.push({ step, reason });
  }

  private expectedId(): string | undefined {
    const { trial, subject } = this;
    return hasAssignedId(trial)
      ? undefined
      : fillName(trial.spec.idFormat, identityOf(trial, subject.values));
  }

  /** A stack holds at most one trial of a resource whose ids are assigned, so any but a parent is that one. */
  stored(): StoredResource | undefined {
    const id = this.expectedId();
    const all = this.server.stored({ product: this.trial.product.id, resource: this.trial.resource.name });
    const taken = [...this.elders, ...this.parents]
      .filter(({ trial }) => trial.spec.name === this.trial.spec.name)
      .map(({ subject }) => subject.id);
    return all.find((candidate) => (id === undefined ? !taken.includes(candidate.id) : candidate.id === id));
  }

  private held({ body, identity }: StoredResource): Values {
    return decode(this.trial.spec, body, identity);
  }

  /** How the server falls short of the configuration. */
  problems(): string[] {
    const stored = this.stored();
    if (!stored) {
      const others = this.server.stored().map(({ id }) => id);
      return [
        `The server does not hold ${this.expectedId() ?? 'it'}. It holds: ${others.join(', ') || 'nothing'}.`,
      ];
    }
    this.subject = { ...this.subject, id: stored.id };
    return unmetValues(this.trial.resource, this.subject.values, this.subject.previous, this.held(stored));
  }

  takeSnapshot(step: Step): void {
    const stored = this.stored();
    const { target, snapshots } = this.outcome;
    const { resource, values: config } = this.subject;
    if (stored) snapshots[step] = { target, resource, config, held: this.held(stored), body: stored.body };
  }

  /** Whether the update step changes something that the API cannot change. */
  mustBeReplaced(): boolean {
    const { spec, values, updated = values } = this.trial;
    const versions = { config: updated, previous: values, current: values, omitted: 'reset' } as const;
    const identity = identityOf(this.trial, updated);
    const current = { ...values, ...identityOf(this.trial, values) };
    return reconcile(spec, { ...versions, current }, identity).changes.some((change) => change.replace);
  }

  /** Tells the request that would delete what is stored now. */
  deletion(): (request: Server['requests'][number]) => boolean {
    const [method, stored] = [this.trial.spec.delete, this.stored()];
    if (!method || !stored) return () => false;
    const variables = { ...identityOf(this.trial, this.trial.values), ...stored.identity };
    const tail = fillName(pathOf(method.url), variables);
    return (request) =>
      request.method === method.verb && decodeURIComponent(request.path).endsWith(`/${tail}`);
  }

  /** Changes a configured field behind the tool's back, or failing that deletes the resource. Says which. */
  async disturb(): Promise<string | undefined> {
    const { product, resource, values, previous } = this.subject;
    const stored = this.stored();
    if (!stored) return undefined;
    for (const change of tamperings(resource, values, previous, stored.identity)) {
      await this.server.edit(product.id, resource.name, stored.id, (body) => tamperWith(body, change));
      // The server may have a default that equals what was taken away.
      if (this.problems().length > 0) return `an outside change to ${change.path.join('.')}`;
    }
    if (checkRules(this.trial.spec, values, undefined).some((problem) => !problem.warning)) {
      this.skip(
        'repair',
        'no field can be changed and put back, and a rule forbids creating it anew as it now is.',
      );
      return undefined;
    }
    await this.server.remove(product.id, resource.name, stored.id);
    return 'an outside delete';
  }
}
