// Between what the engine stores of a resource, and the life cycles' plain values.
import {
  asList,
  asObject,
  deepEqual,
  isZero,
  parseJson,
  textOf,
  withFormerNames,
  type Maybe,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import type { Memo, Outcome, Prior } from '../lifecycle/handler.js';
import { PROTECTED_BY } from '../messages.js';
import type { FieldTable, Mirror } from '../tables.js';
import { derivedSecrets, withSecretDefault } from './derived-secrets.js';
import { currentValues, straysIn, withSecretsMoved } from './former.js';
import { fromState } from './official.js';
import { copyPath, propertyAt } from './paths.js';
import { fromProperties, toProperties, toPropertyPath } from './properties.js';
import { concealLike, concealSensitive, holdsSecret, reveal, secret } from './secrets.js';

const MEMO = '__modsmith';
const MEMO_VERSION = 1;
/** In inputs: they were read from the server, so they do not tell what a program once configured. */
export const IMPORTED = '__imported';

export interface Stored {
  id: string;
  outputs: Values;
  inputs: Values;
}

function readMemo(outputs: Values): Memo {
  const { version = MEMO_VERSION, ...memo } = asObject(parseJson(textOf(outputs[MEMO])));
  if (version !== MEMO_VERSION)
    throw new Error('this state was written by a newer version of the provider; upgrade the package');
  return memo;
}

export class StateFormat {
  constructor(
    private readonly fields: FieldTable[],
    private readonly mirrors: Mirror[],
  ) {}

  priorOf({ id, outputs, inputs }: Stored): Prior {
    const memo = readMemo(outputs);
    // Only `get` comes with state that merely repeats its inputs, such as inherited settings.
    if (!isZero(inputs) && deepEqual(inputs, outputs)) memo.external = true;
    const isManaged = !isZero(inputs) && !inputs[IMPORTED] && !memo.external;
    const valuesOf = (properties: Values) =>
      currentValues(this.fields, fromState(this.fields, reveal(properties)));
    return {
      id,
      memo,
      protectedBy: asList(inputs[PROTECTED_BY]).map(textOf),
      state: valuesOf(outputs),
      previous: isManaged ? valuesOf(inputs) : undefined,
    };
  }

  /** What our own earlier release stored and this one does not know. `@pulumi/gcp` has properties that we never had. */
  straysOf({ outputs, inputs }: Stored): [string, Value][] {
    if (!outputs[MEMO]) return [];
    return [inputs, outputs].flatMap((stored) =>
      straysIn(this.fields, fromState(this.fields, reveal(stored))),
    );
  }

  /** What is secret in `models` is secret in the outputs. A preview has no memo. */
  outputsOf({ state, memo }: Pick<Outcome, 'state'> & { memo?: Memo }, ...models: Values[]): Values {
    const earlier = models.map((model) => fromProperties(this.fields, reveal(model)));
    const derived = models.flatMap((model) => withSecretDefault(this.fields, model));
    const outputs = concealSensitive(
      this.fields,
      toProperties(this.fields, withFormerNames(this.fields, state, ...earlier), 'resource'),
      'resource',
      derived,
    );
    const concealed = concealLike(this.fields, outputs, ...withSecretsMoved(this.fields, models));
    const secretMirrors = this.mirrors
      .filter(({ field }) => holdsSecret(propertyAt(concealed, this.placeOf(field))))
      .map(({ effective }) =>
        this.placeOf(effective).reduceRight<Value>((inner, key) => ({ [key]: inner }), secret(null)),
      );
    return {
      ...concealLike(this.fields, concealed, ...secretMirrors.map(asObject)),
      ...(memo && { [MEMO]: JSON.stringify({ version: MEMO_VERSION, ...memo }) }),
    };
  }

  /** Marks what no message may quote. The mirrors of labels are secret only in case a label is, and hold words like "true". */
  forRedaction(properties: Values): Values {
    const mirrors = this.mirrors.flatMap(({ effective, managed }) => (managed ? [effective, managed] : []));
    const remove = (rest: Maybe, path: string) => copyPath(rest, undefined, this.placeOf(path));
    const marked = asObject(mirrors.reduce(remove, concealSensitive(this.fields, properties)));
    return { marked, derived: secret(derivedSecrets(this.fields, marked)) };
  }

  private placeOf(path: string) {
    return toPropertyPath(this.fields, path.split('.')).path;
  }
}
