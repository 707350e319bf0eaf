// The changes that the key table lets pass. Any other change to the model needs an acknowledgement.
import { apiSchema } from '../../compiler/keys/api.js';
import type { Change, Effect } from '../../compiler/keys/effects.js';
import { fieldSchema } from '../../compiler/keys/field.js';
import { packageKeys } from '../../compiler/keys/provider.js';
import { resourceSchema } from '../../compiler/keys/resource.js';
import { rowsOf } from '../../compiler/keys/row.js';
import { differ, type Pair } from './rules/rule.js';

const itemsOf = (list: unknown) => (list ?? []) as object[];
const keepsAll = ({ before, after }: Pair<unknown>) =>
  itemsOf(before).every((old) => itemsOf(after).some((now) => !differ(old, now)));

const IS: Record<Change, (change: Pair<unknown>) => boolean> = {
  any: () => true,
  added: ({ before }) => before === undefined,
  removed: ({ after }) => after === undefined,
  presence: ({ before, after }) => before === undefined || after === undefined,
  raised: ({ before = 0, after = 0 }) => Number(after) > Number(before),
  extended: keepsAll,
  reordered: ({ before, after }) => keepsAll({ before, after }) && keepsAll({ before: after, after: before }),
};

function covers({ when, ofItems }: Effect, change: Pair<unknown>): boolean {
  const others = (list: unknown) =>
    itemsOf(list).flatMap((item) => Object.entries(item).filter(([key]) => !ofItems?.includes(key)));
  return IS[when](change) && !(ofItems && differ(others(change.before), others(change.after)));
}

/** By member of the model, or by `member=value` for a flag that sets an enum. */
const EFFECTS = new Map<string, Effect[]>();
for (const record of [apiSchema, resourceSchema, fieldSchema, { properties: packageKeys }])
  for (const { member, sets, diff = [] } of rowsOf(record).values())
    for (const effect of [diff].flat())
      for (const place of effect.on ?? (sets ? Object.entries(sets).map((set) => set.join('=')) : [member]))
        EFFECTS.set(place, [...(EFFECTS.get(place) ?? []), effect]);

const passes = (place: string, change: Pair<unknown>) =>
  EFFECTS.get(place)?.some((effect) => covers(effect, change)) ?? false;

/** `member` is dotted inside objects. An enum changes as one flag goes and another comes. */
export function needsNoReview(member: string, { before, after }: Pair<unknown>): boolean {
  const passesAsFlag = (value: unknown, change: Pair<unknown>) =>
    value === undefined || (typeof value === 'string' && passes(`${member}=${value}`, change));
  return (
    passes(member, { before, after }) ||
    (passesAsFlag(before, { before, after: undefined }) && passesAsFlag(after, { before: undefined, after }))
  );
}
