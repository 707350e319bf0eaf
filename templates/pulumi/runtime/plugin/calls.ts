// The engine's calls on one resource, in terms of plain objects that may hold secrets.
import { messageOf } from '../api/errors.js';
import {
  asObject,
  entry,
  isZero,
  mapValues,
  parseJson,
  textOf,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import {
  PartialFailure,
  type Context,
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
import { propertyAt } from './paths.js';
import { fromProperties, propertyOf, toProperties, toPropertyPath } from './properties.js';
import { concealLike, concealSensitive, holdsSecret, reveal, secret, type KnownSecrets } from './secrets.js';

const MEMO = '__modsmith';
const MEMO_VERSION = 1;
/** In inputs: they were read from the server, so they do not tell what a program once configured. */
const IMPORTED = '__imported';
/** In inputs: the properties whose values the plugin made up. */
const GENERATED = '__defaults';

export interface Stored {
  id: string;
  outputs: Values;
  inputs: Values;
}

export interface Result {
  id: string;
  outputs: Values;
  inputs?: Values;
  /** Why the step failed, although the resource exists. */
  failure?: string;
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
    private readonly secrets: KnownSecrets,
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
    const given = mapValues(news, (value, key) =>
      key === IMPORTED || key === GENERATED ? undefined : value,
    );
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
    return name === undefined ? {} : { [property]: name, [GENERATED]: [property] };
  }

  diff(stored: Stored, news: Values): { changes: PropertyChange[]; deleteFirst: boolean } {
    for (const inputs of [stored.inputs, news]) this.secrets.note(stored.id, inputs);
    const { changes, keepsIdentity } = this.handler.diff(this.priorOf(stored), this.valuesOf(news));
    const sides = {
      fields: this.fields,
      mirrors: this.mirrors,
      olds: reveal(stored.outputs),
      news: reveal(news),
    };
    return {
      changes: [
        ...describeChanges(changes, sides),
        ...(changes.length > 0 ? [] : newSecrets(stored.outputs, news)),
      ],
      // The engine asks for a new generated name when it replaces.
      deleteFirst: keepsIdentity && isZero(news[GENERATED]),
    };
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
      return this.secrets.conceal(id, asObject(concealLike(inputs, stored.outputs)));
    };
    return {
      id,
      outputs: this.secrets.conceal(id, outputs),
      inputs: isZero(stored.inputs) ? adopted() : stored.inputs,
    };
  }

  delete(stored: Stored): Promise<void> {
    return this.handler.delete(this.priorOf(stored));
  }

  private async write(step: Promise<Outcome>, news: Values): Promise<Result> {
    try {
      const outcome = await step;
      this.secrets.note(outcome.id, news);
      return this.resultOf(outcome, [news]);
    } catch (cause) {
      if (!(cause instanceof PartialFailure)) throw cause;
      return { ...this.resultOf(cause.outcome, [news]), inputs: news, failure: messageOf(cause) };
    }
  }

  private valuesOf(properties: Values): Values {
    return fromProperties(this.fields, reveal(properties));
  }

  private priorOf({ id, outputs, inputs }: Stored): Prior {
    const memo = readMemo(outputs);
    // Only `get` comes with inputs, such as inherited settings, before we have written any state.
    if (outputs[MEMO] === undefined && !isZero(inputs)) memo.external = true;
    const isManaged = !isZero(inputs) && !inputs[IMPORTED] && !memo.external;
    return {
      id,
      memo,
      state: this.valuesOf(outputs),
      previous: isManaged ? this.valuesOf(inputs) : undefined,
    };
  }

  private resultOf({ id, state, memo }: Outcome, models: Values[]): Result {
    const outputs = this.conceal(toProperties(this.fields, state, 'resource'), models);
    return { id, outputs: { ...outputs, [MEMO]: JSON.stringify({ version: MEMO_VERSION, ...memo }) } };
  }

  private conceal(outputs: Values, models: Values[]): Values {
    const concealed = models.reduce<Value>(concealLike, concealSensitive(this.fields, outputs));
    const place = (path: string) => toPropertyPath(this.fields, path.split('.')).path;
    const secretMirrors = this.mirrors
      .filter(({ field }) => holdsSecret(propertyAt(concealed, place(field))))
      .map(({ effective }) =>
        place(effective).reduceRight<Value>((inner, key) => ({ [key]: inner }), secret(null)),
      );
    return asObject(secretMirrors.reduce(concealLike, concealed));
  }
}

export const fieldsOf = (table: ResourceEntry): FieldTable[] =>
  table.kind === 'resource' ? table.resource.fields : table.fields;
