import {
  isObject,
  lastSegment,
  mapValues,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import type { FieldTable } from '../tables.js';
import type { View } from '../views.js';
import { concealFreeText, isSecret, secret, secretsIn, textsIn } from './secrets.js';

/** What this run's program shows to be secret or plain, which the server cannot tell an import, a `get` or a lookup. */
export class KnownSecrets {
  // By short id, since a resource has a different whole id in each API that shows it.
  private readonly secret = new Map<string, Set<string>>();
  private readonly plain = new Set<string>();

  note(id: string, inputs: Values): void {
    const key = lastSegment(id);
    const texts = secretsIn(inputs).flatMap(({ value }) => textsIn(value));
    this.secret.set(key, new Set([...(this.secret.get(key) ?? []), ...texts]));
    for (const text of textsIn(inputs)) this.plain.add(text);
  }

  conceal(id: string, fields: FieldTable[], properties: Values, view?: View): Values {
    const texts = this.secret.get(lastSegment(id));
    const visit = (value: Value): Value => {
      if (Array.isArray(value)) return value.map(visit);
      if (isObject(value)) return isSecret(value) ? value : mapValues(value, visit);
      return typeof value === 'string' && value !== '' && texts?.has(value) ? secret(value) : value;
    };
    return concealFreeText(
      fields,
      mapValues(properties, visit),
      (text) => text === '' || this.plain.has(text),
      view,
    );
  }
}
