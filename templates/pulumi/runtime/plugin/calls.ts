// The engine's calls on one resource, in terms of plain objects that may hold secrets.
import { randomUUID } from 'node:crypto';
import { messageOf } from '../../../../generator/core/failures.js';
import { containsUnknown, entry, isZero, mapValues, type Values } from '../../../../generator/core/index.js';
import {
  PartialFailure,
  PROGRAM_SEEN,
  type Context,
  type Difference,
  type Handler,
  type Outcome,
  type Prior,
} from '../lifecycle/handler.js';
import { IamHandler } from '../lifecycle/iam.js';
import { ResourceHandler } from '../lifecycle/resource.js';
import { DELETES_FIRST } from '../messages.js';
import { fieldsOf, type FieldTable, type Mirror, type ResourceEntry, type ResourceTable } from '../tables.js';
import { describeChanges, newSecrets, type PropertyChange } from './diff.js';
import { failuresOf, spellerOf, type Failure } from './failures.js';
import { currentValues, misnamings, refusalOf, underAllNames, withSecretsMoved } from './former.js';
import { generateName, type Naming } from './naming.js';
import { asDigits, asOutputs } from './numbers.js';
import { DEFAULTS, fromState, withoutNotes } from './official.js';
import { propertyAt } from './paths.js';
import { propertyOf, toProperties } from './properties.js';
import type { Run } from './run.js';
import { concealLike, concealSensitive, reveal } from './secrets.js';
import { IMPORTED, StateFormat, type Stored } from './state.js';

/** The step failed, but the resource exists. */
export class Unfinished extends Error {
  constructor(
    cause: unknown,
    readonly result: Stored,
  ) {
    super(messageOf(cause), { cause });
  }
}

export type Calls = Pick<ResourceCalls, keyof ResourceCalls>;

export class ResourceCalls {
  readonly state: StateFormat;
  private readonly fields: FieldTable[];
  private readonly resource: ResourceTable | undefined;
  private readonly mirrors: Mirror[];
  private readonly handler: Handler;

  constructor(
    private readonly table: ResourceEntry,
    private readonly context: Context,
    private readonly run: Run,
  ) {
    this.fields = fieldsOf(table);
    this.resource = table.kind === 'resource' ? table.resource : undefined;
    this.mirrors = this.resource?.mirrors ?? [];
    this.state = new StateFormat(this.fields, this.mirrors);
    const spell = spellerOf(this.fields);
    this.handler =
      table.kind === 'resource'
        ? new ResourceHandler(table.resource, context, spell)
        : new IamHandler(table, context, spell);
  }

  async check(olds: Values, news: Values, naming: Naming): Promise<{ inputs: Values; failures: Failure[] }> {
    this.run.declared.add(this.context.urn);
    this.run.claims.set(PROGRAM_SEEN, '');
    const given = mapValues(withoutNotes(news), (value, key) => (key === IMPORTED ? undefined : value));
    const inputs = concealSensitive(this.fields, { ...given, ...this.autoName(olds, given, naming) });
    const problems = [
      ...misnamings(this.fields, reveal(inputs)),
      ...this.handler.check(this.valuesOf(inputs), isZero(olds)),
    ];
    if (this.table.deprecation) await this.context.log('warning', this.table.deprecation);
    await this.context.report(problems.filter((problem) => problem.warning));
    return { inputs, failures: failuresOf(this.fields, reveal(inputs), problems) };
  }

  private autoName(olds: Values, news: Values, naming: Naming): Values {
    const field = this.fields.find(({ name }) => name === this.resource?.autoName);
    if (!this.resource || !field) return {};
    const property = propertyOf(field);
    if (entry(this.valuesOf(news), field.name) !== undefined) return {};
    const name =
      entry(olds, property) ??
      entry(this.valuesOf(olds), field.name) ??
      generateName(this.resource, field.name, naming);
    return name === undefined ? {} : { [property]: name, [DEFAULTS]: [property] };
  }

  async diff(kept: Stored, news: Values): Promise<{ changes: PropertyChange[]; deleteFirst: boolean }> {
    for (const inputs of [kept.inputs, news]) this.run.secrets.note(kept.id, inputs);
    const strays = this.state.straysOf(kept);
    // State that is not understood says nothing of the fields that its values went to, but the server may.
    const stored = (strays.length > 0 ? await this.read(kept).catch(() => undefined) : undefined) ?? kept;
    const [prior, config] = [this.state.priorOf(stored), this.valuesOf(news)];
    const difference = this.handler.diff(prior, config);
    await this.review(prior, config, difference, refusalOf(strays, 'replace'));
    const { changes, keepsIdentity } = difference;
    // The option beats whatever a diff says about the order, so only a failure can save the old resource.
    if (news[DELETES_FIRST] && !keepsIdentity && this.run.replaced.has(this.context.urn))
      await this.handler.checkVacancy?.(prior, config);
    const sides = {
      fields: this.fields,
      mirrors: this.mirrors,
      olds: underAllNames(this.fields, fromState(this.fields, reveal(stored.outputs)), 'as given'),
      news: underAllNames(this.fields, reveal(news), 'as given'),
    };
    return {
      changes: [
        ...describeChanges(changes, sides),
        ...(changes.length > 0
          ? []
          : newSecrets(this.fields, stored.outputs, withSecretsMoved(this.fields, [news]))),
      ],
      // The engine asks for a new generated name when it replaces.
      deleteFirst: keepsIdentity && isZero(news[DEFAULTS]),
    };
  }

  /**
   * The engine asks for a diff in three cases: for a resource of the program, which it has checked first; with unknown
   * inputs, to learn whether it must delete this resource before another one; and in a refresh, which must not fail.
   */
  private async review(
    prior: Prior,
    config: Values,
    { changes, places }: Difference,
    doubt?: string,
  ): Promise<void> {
    const { handler, context, run } = this;
    const isDeclared = run.declared.has(context.urn);
    const replacing = changes.filter(({ replace }) => replace);
    if (replacing.length === 0) return isDeclared ? handler.keep(prior, config) : undefined;
    if (!isDeclared && !containsUnknown(config)) return;
    const refusal = doubt ?? (await handler.refusal?.(prior));
    const mayBeSpared =
      isDeclared && replacing.every(({ path }) => containsUnknown(propertyAt(config, path)));
    if (refusal && !mayBeSpared) throw new Error(`This change replaces the resource, but ${refusal}`);
    if (refusal) await context.log('warning', `This change may replace the resource, but ${refusal}`);
    if (!isDeclared) return;
    run.replaced.set(context.urn, places);
    await handler.warnOfLosses?.(prior);
  }

  async preview(news: Values, stored?: Stored): Promise<Stored> {
    const state = await this.handler.preview(this.valuesOf(news), stored && this.state.priorOf(stored));
    return this.result('', this.state.outputsOf({ state }, news), news);
  }

  create(news: Values): Promise<Stored> {
    return this.write(this.handler.create(this.valuesOf(news)), news);
  }

  update(stored: Stored, news: Values): Promise<Stored> {
    return this.write(this.handler.update(this.state.priorOf(stored), this.valuesOf(news)), news);
  }

  /** A refresh keeps the inputs, since they record what the program last asked for. */
  async read(stored: Stored, program: Values = {}): Promise<Stored | undefined> {
    const prior = this.state.priorOf(stored);
    const outcome = await this.handler.read(prior);
    if (!outcome) return undefined;
    const { id, written = outcome.state } = outcome;
    const outputs = this.state.outputsOf(outcome, stored.inputs, stored.outputs, program);
    if (prior.previous) return this.result(id, outputs, stored.inputs);
    const conceal = (properties: Values) => this.run.secrets.conceal(id, this.fields, properties);
    const adopted = () => {
      const inputs = concealSensitive(this.fields, asDigits(toProperties(this.fields, written, 'inputs')));
      return { ...conceal(concealLike(this.fields, inputs, stored.outputs, program)), [IMPORTED]: true };
    };
    return this.result(id, conceal(outputs), isZero(stored.inputs) ? adopted() : stored.inputs);
  }

  /** With the program's inputs in state from the start, its secrets are hidden, and what it removes later is reset. */
  async import(id: string, program: Values): Promise<Stored | undefined> {
    const { resource, fields } = this;
    this.run.secrets.note(id, program);
    // A grant is the one that its id names, and a read may not answer with unknown values.
    if (!resource || containsUnknown(reveal(program)))
      return this.read({ id, inputs: {}, outputs: {} }, program);
    const memo = { creation: randomUUID() };
    const outcome = await this.handler.read({ id, memo, state: {}, previous: this.valuesOf(program) });
    if (!outcome) return undefined;
    const named = mapValues(outcome.state, (value, name) => (name === resource.autoName ? value : undefined));
    const inputs = concealSensitive(fields, { ...toProperties(fields, named, 'as given'), ...program });
    return this.result(
      outcome.id,
      this.run.secrets.conceal(id, fields, this.state.outputsOf(outcome, program)),
      inputs,
    );
  }

  async delete(stored: Stored): Promise<void> {
    const { handler, run, context } = this;
    const prior = this.state.priorOf(stored);
    const doubt = refusalOf(this.state.straysOf(stored), 'delete');
    if (doubt) throw new Error(`${stored.id} may be protected: ${doubt}`);
    // `--replace` asks for no diff.
    const isUnannounced = run.declared.has(context.urn) && !run.replaced.has(context.urn);
    if (isUnannounced && !(await handler.refusal?.(prior))) await handler.warnOfLosses?.(prior);
    await handler.delete(prior);
  }

  private async write(step: Promise<Outcome>, news: Values): Promise<Stored> {
    const resultOf = (outcome: Outcome) => this.result(outcome.id, this.state.outputsOf(outcome, news), news);
    try {
      const outcome = await step;
      this.run.secrets.note(outcome.id, news);
      return await resultOf(outcome);
    } catch (cause) {
      throw cause instanceof PartialFailure ? new Unfinished(cause, await resultOf(cause.outcome)) : cause;
    }
  }

  private async result(id: string, outputs: Values, inputs: Values): Promise<Stored> {
    return { id, outputs: await asOutputs(outputs, inputs, this.context), inputs };
  }

  private valuesOf(properties: Values): Values {
    return currentValues(this.fields, reveal(properties));
  }
}
