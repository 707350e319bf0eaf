// The engine's calls on one resource, in terms of plain objects that may hold secrets.
import { randomUUID } from 'node:crypto';
import { messageOf } from '../api/errors.js';
import {
  asObject,
  containsUnknown,
  deepEqual,
  entry,
  isZero,
  mapValues,
  parseJson,
  textOf,
  type Maybe,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import {
  PartialFailure,
  PROGRAM_SEEN,
  type Context,
  type Difference,
  type Handler,
  type Memo,
  type Outcome,
  type Prior,
} from '../lifecycle/handler.js';
import { IamHandler } from '../lifecycle/iam.js';
import { ResourceHandler } from '../lifecycle/resource.js';
import type { FieldTable, Mirror, ResourceEntry, ResourceTable } from '../tables.js';
import { describeChanges, newSecrets, type PropertyChange } from './diff.js';
import { failuresOf, spellerOf, type Failure } from './failures.js';
import { generateName, type Naming } from './naming.js';
import { copyPath, propertyAt } from './paths.js';
import { fromProperties, propertyOf, toProperties, toPropertyPath } from './properties.js';
import { DEFAULTS, fromState, withoutNotes } from './official.js';
import type { Run } from './run.js';
import { concealLike, concealSensitive, holdsSecret, reveal, secret } from './secrets.js';

const MEMO = '__modsmith';
const MEMO_VERSION = 1;
/** In inputs: they were read from the server, so they do not tell what a program once configured. */
const IMPORTED = '__imported';

export interface Stored {
  id: string;
  outputs: Values;
  inputs: Values;
}

export interface Result {
  id: string;
  outputs: Values;
  inputs?: Values;
}

/** The step failed, but the resource exists. */
export class Unfinished extends Error {
  constructor(
    cause: unknown,
    readonly result: Result,
  ) {
    super(messageOf(cause), { cause });
  }
}

function readMemo(outputs: Values): Memo {
  const { version = MEMO_VERSION, ...memo } = asObject(parseJson(textOf(outputs[MEMO])));
  if (version !== MEMO_VERSION)
    throw new Error('this state was written by a newer version of the provider; upgrade the package');
  return memo;
}

export class ResourceCalls {
  private readonly fields: FieldTable[];
  private readonly resource: ResourceTable | undefined;
  private readonly mirrors: Mirror[];
  private readonly handler: Handler;

  constructor(
    table: ResourceEntry,
    private readonly context: Context,
    private readonly run: Run,
  ) {
    this.fields = fieldsOf(table);
    this.resource = table.kind === 'resource' ? table.resource : undefined;
    this.mirrors = this.resource?.mirrors ?? [];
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
    const problems = this.handler.check(this.valuesOf(inputs), isZero(olds));
    await this.context.report(problems.filter((problem) => problem.warning));
    return { inputs, failures: failuresOf(this.fields, reveal(inputs), problems) };
  }

  private autoName(olds: Values, news: Values, naming: Naming): Values {
    const field = this.fields.find(({ name }) => name === this.resource?.autoName);
    if (!this.resource || !field) return {};
    const property = propertyOf(field);
    if (entry(news, property) !== undefined) return {};
    const name = entry(olds, property) ?? generateName(this.resource, field.name, naming);
    return name === undefined ? {} : { [property]: name, [DEFAULTS]: [property] };
  }

  async diff(stored: Stored, news: Values): Promise<{ changes: PropertyChange[]; deleteFirst: boolean }> {
    for (const inputs of [stored.inputs, news]) this.run.secrets.note(stored.id, inputs);
    const [prior, config] = [this.priorOf(stored), this.valuesOf(news)];
    const difference = this.handler.diff(prior, config);
    await this.review(prior, config, difference);
    const { changes, keepsIdentity } = difference;
    const sides = {
      fields: this.fields,
      mirrors: this.mirrors,
      olds: fromState(this.fields, reveal(stored.outputs)),
      news: reveal(news),
    };
    return {
      changes: [
        ...describeChanges(changes, sides),
        ...(changes.length > 0 ? [] : newSecrets(this.fields, stored.outputs, news)),
      ],
      // The engine asks for a new generated name when it replaces.
      deleteFirst: keepsIdentity && isZero(news[DEFAULTS]),
    };
  }

  /**
   * The engine asks for a diff in three cases: for a resource of the program, which it has checked first; with unknown
   * inputs, to learn whether it must delete this resource before another one; and in a refresh, which must not fail.
   */
  private async review(prior: Prior, config: Values, { changes, places }: Difference): Promise<void> {
    const { handler, context, run } = this;
    const isDeclared = run.declared.has(context.urn);
    const replacing = changes.filter(({ replace }) => replace);
    if (replacing.length === 0) return isDeclared ? handler.keep(prior, config) : undefined;
    if (!isDeclared && !containsUnknown(config)) return;
    const refusal = await handler.refusal?.(prior);
    const mayBeSpared =
      isDeclared && replacing.every(({ path }) => containsUnknown(propertyAt(config, path)));
    if (refusal && !mayBeSpared) throw new Error(`This change replaces the resource, but ${refusal}`);
    if (refusal) await context.log('warning', `This change may replace the resource, but ${refusal}`);
    if (!isDeclared) return;
    run.replaced.set(context.urn, places);
    await handler.warnOfLosses?.(prior);
  }

  async preview(news: Values, stored?: Stored): Promise<Result> {
    const state = await this.handler.preview(this.valuesOf(news), stored && this.priorOf(stored));
    return { id: '', outputs: this.conceal(toProperties(this.fields, state, 'resource'), [news]) };
  }

  create(news: Values): Promise<Result> {
    return this.write(this.handler.create(this.valuesOf(news)), news);
  }

  update(stored: Stored, news: Values): Promise<Result> {
    return this.write(this.handler.update(this.priorOf(stored), this.valuesOf(news)), news);
  }

  /** A refresh keeps the inputs, since they record what the program last asked for. */
  async read(stored: Stored): Promise<Result | undefined> {
    const prior = this.priorOf(stored);
    const outcome = await this.handler.read(prior);
    if (!outcome) return undefined;
    const { id, outputs } = this.resultOf(outcome, [stored.inputs, stored.outputs]);
    if (prior.previous) return { id, outputs, inputs: stored.inputs };
    const adopted = () => {
      const written = toProperties(this.fields, outcome.written ?? outcome.state, 'inputs');
      const inputs = concealSensitive(this.fields, { ...written, [IMPORTED]: true });
      return this.run.secrets.conceal(id, this.fields, concealLike(this.fields, inputs, stored.outputs));
    };
    return {
      id,
      outputs: this.run.secrets.conceal(id, this.fields, outputs),
      inputs: isZero(stored.inputs) ? adopted() : stored.inputs,
    };
  }

  /** With the program's inputs in state from the start, its secrets are hidden, and what it removes later is reset. */
  async import(id: string, program: Values): Promise<Result | undefined> {
    const { resource } = this;
    this.run.secrets.note(id, program);
    // A grant is the one that its id names, and a read may not answer with unknown values.
    if (!resource || containsUnknown(reveal(program))) {
      const found = await this.read({ id, inputs: {}, outputs: {} });
      return (
        found && {
          ...found,
          outputs: this.conceal(found.outputs, [program]),
          inputs: this.conceal(found.inputs ?? {}, [program]),
        }
      );
    }
    const outcome = await this.handler.read({
      id,
      memo: { creation: randomUUID() },
      state: {},
      previous: this.valuesOf(program),
    });
    if (!outcome) return undefined;
    const result = this.resultOf(outcome, [program]);
    const named = mapValues(outcome.state, (value, name) => (name === resource.autoName ? value : undefined));
    return {
      id: result.id,
      outputs: this.run.secrets.conceal(result.id, this.fields, result.outputs),
      inputs: concealSensitive(this.fields, { ...toProperties(this.fields, named, 'as given'), ...program }),
    };
  }

  async delete(stored: Stored): Promise<void> {
    const [prior, { urn }] = [this.priorOf(stored), this.context];
    // `--replace` asks for no diff.
    if (this.run.declared.has(urn) && !this.run.replaced.has(urn)) await this.handler.warnOfLosses?.(prior);
    await this.handler.delete(prior);
  }

  /** What no message may quote. The mirrors of labels are secret only in case a label is, and hold words like "true". */
  secretsOf(sources: Values[]): Values[] {
    const mirrors = this.mirrors.flatMap(({ effective, managed }) => (managed ? [effective, managed] : []));
    const places = mirrors.map((path) => toPropertyPath(this.fields, path.split('.')).path);
    return sources.map((source) =>
      asObject(
        places.reduce<Maybe>(
          (rest, place) => copyPath(rest, undefined, place),
          concealSensitive(this.fields, source),
        ),
      ),
    );
  }

  private async write(step: Promise<Outcome>, news: Values): Promise<Result> {
    try {
      const outcome = await step;
      this.run.secrets.note(outcome.id, news);
      return this.resultOf(outcome, [news]);
    } catch (cause) {
      if (!(cause instanceof PartialFailure)) throw cause;
      throw new Unfinished(cause, { ...this.resultOf(cause.outcome, [news]), inputs: news });
    }
  }

  private valuesOf(properties: Values): Values {
    return fromProperties(this.fields, reveal(properties));
  }

  private priorOf({ id, outputs, inputs }: Stored): Prior {
    const memo = readMemo(outputs);
    // Only `get` comes with state that merely repeats its inputs, such as inherited settings.
    if (!isZero(inputs) && deepEqual(inputs, outputs)) memo.external = true;
    const isManaged = !isZero(inputs) && !inputs[IMPORTED] && !memo.external;
    const valuesOf = (properties: Values) =>
      fromProperties(this.fields, fromState(this.fields, reveal(properties)));
    return {
      id,
      memo,
      state: valuesOf(outputs),
      previous: isManaged ? valuesOf(inputs) : undefined,
    };
  }

  private resultOf({ id, state, memo }: Outcome, models: Values[]): Result {
    const outputs = this.conceal(toProperties(this.fields, state, 'resource'), models);
    return { id, outputs: { ...outputs, [MEMO]: JSON.stringify({ version: MEMO_VERSION, ...memo }) } };
  }

  private conceal(outputs: Values, models: Values[]): Values {
    const concealed = concealLike(this.fields, concealSensitive(this.fields, outputs), ...models);
    const place = (path: string) => toPropertyPath(this.fields, path.split('.')).path;
    const secretMirrors = this.mirrors
      .filter(({ field }) => holdsSecret(propertyAt(concealed, place(field))))
      .map(({ effective }) =>
        place(effective).reduceRight<Value>((inner, key) => ({ [key]: inner }), secret(null)),
      );
    return concealLike(this.fields, concealed, ...secretMirrors.map(asObject));
  }
}

export const fieldsOf = (table: ResourceEntry): FieldTable[] =>
  table.kind === 'resource' ? table.resource.fields : table.fields;
