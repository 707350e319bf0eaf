// What creates show: the fields that are required in fact, those that only an update sets, and what a duplicate does.

import { deepEqual, isZero, rewriteRequests, updateRequests, type Values } from '../../core/index.js';
import { namingFields } from '../../live/own-names.js';
import { Remote } from '../../live/remote.js';
import { succeeded } from '../../live/transport.js';
import { hasAssignedId } from '../../live/trials.js';
import type { Settable } from './changes.js';
import type { Lab } from './lab.js';
import { agrees, type Notebook } from './notebook.js';
import { isAllowed, placesIn, valueIn, withValue, type Place } from './places.js';

/** Omits all that is optional, and failing that each field in turn. */
export async function omitFields(lab: Lab, notebook: Notebook): Promise<void> {
  const { values, spec, resource } = lab.trial;
  const without = (config: Values, place: Place) => {
    const less = withValue(config, place, undefined);
    return isAllowed(spec, less) ? less : config;
  };
  // Without its name, one that is left behind could not be told from others' resources.
  const optional = placesIn(resource, values).filter(
    (place) =>
      valueIn(values, place.path) !== undefined &&
      without(values, place) !== values &&
      !namingFields(resource).includes(place.field),
  );
  const isCreated = async (config: Values, place?: Place) => {
    const sighting = await lab.tryCreate(config);
    notebook.afterCreate(sighting);
    // In a list, it may be needed only in such an item as the example's.
    if (place && !sighting.held && place.path.every((step) => typeof step === 'string')) {
      notebook.required.add(place.field.path);
      const keys = { ...(place.field.whenOmitted === 'keep' && { default_from_api: false }), required: true };
      notebook.note(place.field, keys, 'A create without it is refused.', sighting.exchanges);
    }
    return sighting.held !== undefined;
  };
  let least = optional.reduce(without, values);
  if (!(await isCreated(least))) {
    least = values;
    const needed: Place[] = [];
    for (const place of optional) {
      if (await isCreated(without(least, place))) least = without(least, place);
      else needed.push(place);
    }
    // One may have been needed only beside a field that has gone since.
    for (const place of needed)
      if (await isCreated(without(least, place), place)) least = without(least, place);
  }
  // Only a second look, with one sibling fewer, tells a constant default from one that the server chooses.
  if (optional.length > 0) await lab.discard();
  if (optional.length > 0) await isCreated(least);
}

/** Creates with every value that an update has set. If that is refused, it tries each half. */
export async function setAtOnce(lab: Lab, notebook: Notebook, all: Settable[]): Promise<void> {
  const { values, spec } = lab.trial;
  if (all.length === 0) return;
  const config = all.reduce((sum, one) => withValue(sum, one, one.value), values);
  const sighting = isAllowed(spec, config) ? await lab.start(config) : undefined;
  const lacking = all.filter(({ field, path }) => {
    const [sent = null, held] = [valueIn(sighting?.config, path), valueIn(sighting?.held, path)];
    const isUsual = notebook.page(field).unasked.some((one) => deepEqual(one.held, held)) || isZero(held);
    return !sighting?.held || (!agrees(field, sent, held) && isUsual);
  });
  if (sighting?.held)
    await findWiped(
      lab,
      notebook,
      config,
      all.filter((one) => !lacking.includes(one)),
    );
  const [only] = all;
  if (all.length > 1) {
    // One value may undo another, so each is blamed only when it is alone.
    const half = Math.ceil(lacking.length / 2);
    for (const part of [lacking.slice(0, half), lacking.slice(half)]) await setAtOnce(lab, notebook, part);
  } else if (
    only &&
    sighting &&
    lacking.length > 0 &&
    only.path.length === 1 &&
    !only.field.item?.fields &&
    !only.field.updateOnly &&
    // A create that refuses this value may need the example's.
    (sighting.held !== undefined || valueIn(values, only.path) === undefined)
  ) {
    const page = notebook.page(only.field);
    page.mismatches = page.mismatches.filter(({ held }) => !isZero(held));
    const why = `An update sets a value that a create ${sighting.held ? 'ignores' : 'refuses'}.`;
    notebook.note(only.field, { update_only: true }, why, sighting.exchanges);
  }
}

/** Sends an update with one field alone, and sees which of the others lose their values. */
async function findWiped(lab: Lab, notebook: Notebook, config: Values, set: Settable[]): Promise<void> {
  const { update } = lab.trial.spec;
  const general = set.filter(({ trail: [top] }) => !top?.updateCall);
  if (!update || !(update.mask ?? update.updateStyle) || general.length < 2) return;
  const style = update.updateStyle === 'merge' ? { updateStyle: 'changes' } : {};
  for (const kept of [general[0], general.at(-1)]) {
    const before = (await lab.current()).held;
    const changes = [{ path: kept?.path ?? [], replace: false }];
    const { held, exchanges } = await lab.supposing(update, style, () =>
      lab.update(config, ({ spec, live = {}, identity, trial }) =>
        updateRequests(spec, { desired: trial.values, changes }, live, identity),
      ),
    );
    for (const { field, path, trail } of held ? general : []) {
      const [top = field] = trail;
      const [now, was] = [valueIn(held, path), valueIn(before, path)];
      const isUsual = isZero(now) || notebook.page(field).unasked.some((one) => deepEqual(one.held, now));
      if (path[0] !== kept?.path[0] && !top.sendUnchanged && isUsual && !agrees(field, was ?? null, now))
        notebook.note(top, { send_unchanged: true }, 'An update that omits it wipes it.', exchanges);
    }
    await lab.update(config, ({ spec, live = {}, identity, trial }) =>
      rewriteRequests(spec, trial.values, live, identity),
    );
  }
}

export async function createTwice(lab: Lab, notebook: Notebook, isListed: boolean): Promise<void> {
  const first = await lab.current();
  const { spec, resource } = lab.trial;
  const isAssigned = hasAssignedId(first.trial);
  const second = isAssigned ? new Remote(lab.client, first.trial) : first;
  const exchange = await lab.ledger.create(second, () => second.send(second.creation, false));
  const isRefused =
    !succeeded(exchange.reply) ||
    (await second.finishCreate().then(
      () => false,
      () => true,
    ));
  const isOther = isAssigned && second.isIdentified && second.id !== first.id;
  if (isAssigned && second.isIdentified && !isOther) lab.ledger.forget(second);
  else if (isAssigned && lab.ledger.entries.includes(second)) await lab.ledger.discard(second);
  const effect = isRefused ? 'is refused' : isOther ? 'makes a second resource' : 'takes over the first';
  const why = `A second create with the same values ${effect}.`;
  const names = namingFields(resource).map(({ name }) => name);
  const needsKey = isAssigned && !spec.findBy && spec.list && isListed && names.length > 0;
  const needsLook =
    !isRefused &&
    !isOther &&
    !spec.lookBeforeCreate &&
    spec.delete &&
    (!isAssigned || needsKey || spec.findBy);
  notebook.note(
    undefined,
    { ...(needsKey && { identity: names }), ...(needsLook && { look_before_create: true }) },
    why,
    [exchange],
  );
}
