// `verify` needs an example whose values the server keeps, and an update that it takes in place.
import { deepEqual, isZero, textOf, type Value } from '../../core/index.js';
import type { Exchange } from '../../live/client.js';
import type { Trial } from '../../live/trials.js';
import type { Changes, Settable } from './changes.js';
import type { Keys } from './findings.js';
import type { Notebook } from './notebook.js';
import { placesIn, valueIn } from './places.js';

/** `trial` has its references resolved. `fixed` are the fields whose values are not the example's own. */
export function mendAfterProbing(
  trial: Trial,
  notebook: Notebook,
  { settable, refused }: Changes,
  fixed: string[],
): void {
  const { resource, values, updated, suffix = '\0' } = trial;
  const isMadeUp = resource.examples.some(({ name, synthetic }) => synthetic && name === trial.example);
  if (isMadeUp && trial.parents.length === 0) return;
  const note = (keys: Keys, why: string, exchanges: Exchange[]) =>
    notebook.add({ ...notebook.finding(undefined, keys, why, exchanges), example: trial.example });
  const isOwn = (value: Value) =>
    !textOf(value)
      .toLowerCase()
      .includes(suffix.slice(0, -4) || suffix);
  const places = placesIn(resource, values).filter(
    ({ field, path }) => path.length === 1 && !fixed.includes(field.path),
  );
  for (const { field, path } of places) {
    const pair = notebook.unexplained(field).find(({ sent }) => deepEqual(sent, valueIn(values, path)));
    if (pair?.held && !isZero(pair.held) && isOwn(pair.held) && !notebook.isSecret(field))
      note(
        { [`values.${field.name}`]: pair.held },
        "The server makes this of the example's value.",
        pair.exchanges,
      );
  }

  const changed = places.filter(
    ({ path }) => updated && !deepEqual(valueIn(updated, path), valueIn(values, path)),
  );
  const failures = changed.flatMap(({ field, path }) => {
    const isWanted = (value: Value) => deepEqual(value, valueIn(updated, path));
    const failure =
      refused.find((one) => one.field === field && isWanted(one.value)) ??
      notebook.unexplained(field).find(({ sent }) => isWanted(sent)) ??
      notebook.page(field).fixed;
    return failure ? [{ field, exchanges: failure.exchanges }] : [];
  });
  const isExact = ({ field, path, value }: Settable) =>
    path.length === 1 &&
    isOwn(value) &&
    notebook.page(field).mismatches.length === 0 &&
    !field.returned &&
    !field.sensitive;
  const usable = settable.filter(isExact);
  const choice = usable.find(({ field }) => field.kind === 'string') ?? usable[0];
  if (!choice) return;
  const update = { [choice.field.name]: choice.value };
  if (!updated)
    return note({ update }, 'The example has no update, and the server takes this one.', choice.exchanges);
  // An update that does more than fail is its author's to mend.
  const names = [...new Set([...Object.keys(values), ...Object.keys(updated)])];
  if (
    failures.length > 0 &&
    failures.length === names.filter((name) => !deepEqual(values[name], updated[name])).length
  )
    note({ update }, "The server does not take the example's update, but takes this one.", [
      ...failures.flatMap(({ exchanges }) => exchanges),
      ...choice.exchanges,
    ]);
}
