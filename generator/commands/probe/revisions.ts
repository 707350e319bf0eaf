// Where the definition's own requests fail, looks for the change that makes them work.
import { entry, errorMessageIn, isInBody, isZero, rewriteRequests, type Value } from '../../core/index.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Field } from '../../compiler/model/types.js';

import { namingFields } from '../../live/own-names.js';
import { candidatesFor, needsMadeUpId } from './candidates.js';

import { Revision } from './findings.js';
import type { Lab, Sighting } from './lab.js';
import type { Notebook } from './notebook.js';
import { isAllowed, placesIn, valueIn, withValue, type Place } from './places.js';

type Mend = Place & { value: Value };

const MOST_MENDS = 30;

const complaintOf = ({ exchanges }: Sighting) => exchanges.at(-1)?.reply.body ?? '';

/** Those that the server's complaint names come first, and of those the ones with a known value. */
function byBlame<T>(suspects: T[], fieldOf: (suspect: T) => Field, refused: Sighting): T[] {
  const words = `_${snakeCase(errorMessageIn(undefined, complaintOf(refused)))}_`;
  const isNamed = (one: T) => Number(words.includes(`_${snakeCase(fieldOf(one).name)}_`));
  const rank = (one: T) => 2 * isNamed(one) + Number(fieldOf(one).description.includes('For example:'));
  return suspects.toSorted((a, b) => rank(b) - rank(a));
}

/** Finds one change with which a refused example is created. */
export async function mendExample(lab: Lab, refused: Sighting, fixed: string[]): Promise<Mend | undefined> {
  const { values, spec, resource } = lab.trial;
  const free = placesIn(resource, values).filter(
    ({ field }) => !namingFields(resource).includes(field) && !fixed.includes(field.path),
  );
  const attempts = byBlame(free, ({ field }) => field, refused).flatMap((place, at) => {
    if (needsMadeUpId(lab.trial.product, place, values)) return [];
    const present = valueIn(values, place.path);
    const tried = candidatesFor(lab.trial.product, place.field, present, [
      valueIn(lab.trial.updated, place.path),
    ]).flat();
    return tried.slice(0, at === 0 ? undefined : 2).map((value) => ({ ...place, value }));
  });
  let dropped: Mend | undefined;
  for (const attempt of attempts.slice(0, MOST_MENDS)) {
    const config = withValue(values, attempt, attempt.value);
    const { held } = isAllowed(spec, config) ? await lab.tryCreate(config) : { held: undefined };
    const now = valueIn(held, attempt.path);
    if (held && (now === undefined ? attempt.field.kind === 'string' : !isZero(now))) return attempt;
    // The server took it without keeping it, which will do if nothing better does.
    if (held) dropped ??= attempt;
  }
  return dropped;
}

/** Whether the server takes an update that changes nothing. If it does with one field more or less, that is a revision. */
export async function takesUpdates(lab: Lab, notebook: Notebook): Promise<boolean> {
  const { values, spec, resource } = lab.trial;
  if (!spec.update || spec.update.mask) return true;
  const rewrite = () =>
    lab.update(values, (remote) =>
      rewriteRequests(spec, remote.trial.values, remote.live ?? {}, remote.identity),
    );
  const refused = await rewrite();
  if (refused.held) return true;
  const { held } = await lab.current();
  const suspects = resource.fields.filter(
    (field) => entry(held, field.name) !== undefined || entry(values, field.name) !== undefined,
  );
  for (const field of byBlame(suspects, (one) => one, refused).slice(0, MOST_MENDS)) {
    const isSent = isInBody(field) && !field.createOnly && !(field.immutable && spec.update.updateStyle);
    const [traits, keys, why] = isSent
      ? [{ createOnly: true }, { create_only: true }, 'An update that holds it is refused.']
      : [{ sendUnchanged: true }, { send_unchanged: true }, 'An update that lacks it is refused.'];
    const next = await lab.supposing(lab.specField(field.path), traits, rewrite);
    if (next.held)
      throw new Revision(notebook.finding(field, keys, why, [...refused.exchanges, ...next.exchanges]));
  }
  notebook.note(
    undefined,
    {},
    'Even an update that changes nothing is refused, so none was tried.',
    refused.exchanges,
  );
  return false;
}
