// The three-way merge behind every plan and update: configuration, earlier configuration and live values.
import {
  agreesWithAbsence,
  compute,
  defaultOf,
  isConverted,
  isSameByRule,
  lastDefaultOf,
} from './computed.js';
import { canonical, sendsEmpty, variableValue } from './convert.js';
import { equivalent } from './equivalence.js';
import { partOf, PROJECT } from './names.js';
import { adopt } from './observe.js';
import {
  holdsUserValue,
  isEmptyReply,
  isServerDefault,
  isServerEntry,
  isServerItem,
  pairItems,
  tellsNull,
  zeroCounts,
  type Scope,
} from './ownership.js';
import type { Constraint, FieldSpec, Identity, Path, ResourceSpec, Shape, Value, Values } from './spec.js';
import {
  asList,
  asObject,
  deepEqual,
  entry,
  escapeRegex,
  fieldAt,
  isBlank,
  isConfigured,
  isZero,
  itemOf,
  lastSegment,
  mapValues,
  overlay,
  put,
  textOf,
  UNKNOWN,
  valueAt,
  type Maybe,
} from './values.js';

export interface Change {
  /** List indexes are the configuration's. A removed item changes the list itself. */
  path: Path;
  replace: boolean;
  /** Whether it replaces depends on a value that is not known yet. */
  undecided?: boolean;
}

export interface Reconciliation {
  /** What the server should hold, as user values: the configuration plus what is preserved. */
  desired: Values;
  changes: Change[];
}

export interface Versions {
  config: Values;
  /** The configuration last applied, if known. Only its paths, list keys and unread values matter. */
  previous?: Values;
  /** Decoded live values, or state. Absent when creating. */
  current?: Values;
  /** What happens to a field that the configuration omits. */
  omitted: 'reset' | 'keep';
}

/** One place in the three trees. */
interface Slot {
  wanted: Maybe;
  earlier: Maybe;
  held: Maybe;
}

interface Walk extends Scope {
  /** The resource as it is to be, for computed defaults. */
  subject: Values;
  path: Path;
  keeps: boolean;
  /** An empty value asks for a reset. Unlike `keeps`, this holds inside lists without a key too. */
  clears: boolean;
  knowsPrevious: boolean;
  immutable: boolean;
  /** The user has changed a list on the way here, so an item without an earlier value is theirs. */
  edited: boolean;
  /** Fields that only one item of a list may have, and that the configuration gives to one. */
  claimed: FieldSpec[];
  changes: Change[];
}

const START = {
  path: [],
  keeps: false,
  clears: false,
  knowsPrevious: false,
  immutable: false,
  edited: false,
  subject: {},
  claimed: [],
};

const into = (walk: Walk, step: string | number): Walk => ({ ...walk, path: [...walk.path, step] });
const scratch = (walk: Walk): Walk => ({ ...walk, changes: [] });
const note = (walk: Walk) => walk.changes.push({ path: walk.path, replace: walk.immutable });
const slotAt = (slot: Slot, key: string): Slot => ({
  wanted: entry(slot.wanted, key),
  earlier: entry(slot.earlier, key),
  held: entry(slot.held, key),
});

export function reconcile(resource: ResourceSpec, versions: Versions, identity: Identity): Reconciliation {
  const { config, previous, current } = versions;
  const variables = mapValues(identity, (text, name) => variableValue(resource, name, textOf(text)));
  const walk: Walk = {
    ...START,
    identity,
    subject: { ...overlay(versions.omitted === 'keep' ? current : {}, config), ...variables },
    current: current ?? {},
    keeps: versions.omitted === 'keep',
    clears: versions.omitted === 'keep',
    knowsPrevious: previous !== undefined || current === undefined,
    changes: [],
  };
  const others = {
    ...resource,
    fields: resource.fields
      .filter((field) => !resource.identity.includes(field.name))
      .map((field) =>
        (resource.update ?? field.updateCall ?? field.toggle) ? field : { ...field, immutable: true },
      ),
  };
  const desired = mergeFields(others, { wanted: config, earlier: previous, held: current }, walk);
  for (const name of resource.identity.filter((variable) => !fieldAt(resource, variable)?.output)) {
    if (current || entry(config, name) !== undefined || !isLeftToServer(resource, name))
      put(desired, name, variableValue(resource, name, identity[name]));
    const [wanted, held] = [identity[name] ?? '', textOf(entry(current, name))];
    const same = wanted === held || (!fieldAt(resource, name)?.allowSlashes && wanted === lastSegment(held));
    if (!same) walk.changes.push({ path: [name], replace: true });
  }
  return { desired, changes: walk.changes };
}

/** Under `omit_zeros`, a create's body lacks an omitted region or zone that the server reports. The URL tells it. */
function isLeftToServer(resource: ResourceSpec, name: string): boolean {
  const field = fieldAt(resource, name);
  return resource.omitZeros === true && field?.whenOmitted === 'keep' && !field.returned && !field.urlOnly;
}

interface Container {
  fields?: FieldSpec[];
  constraints?: Constraint[];
}

function mergeFields(owner: Container, slot: Slot, walk: Walk): Values {
  const desired: Values = {};
  const changed = new Set<string>();
  const fields = (owner.fields ?? []).filter((field) => !field.output);
  for (const field of fields) {
    const before = walk.changes.length;
    const fieldWalk = { ...into(walk, field.name), immutable: walk.immutable || field.immutable === true };
    const merged = mergeField(field, owner, slot, fieldWalk);
    put(desired, field.name, merged);
    if (slot.held !== undefined) judgeChanges(field, merged, slotAt(slot, field.name), walk.changes, before);
    if (walk.changes.length > before) changed.add(field.name);
  }
  const isStale = (field: FieldSpec) =>
    entry(slot.wanted, field.name) === undefined && field.recomputedWith?.some((name) => changed.has(name));
  for (const field of fields.filter(isStale)) Reflect.deleteProperty(desired, field.name);
  return desired;
}

/** Lets `same_when` take back the changes from `first` on, and `replace_when` make a replacement of them. */
function judgeChanges(field: FieldSpec, desired: Maybe, slot: Slot, changes: Change[], first: number): void {
  if (changes.length === first) return;
  const held = slot.held ?? (field.returned ? slot.earlier : undefined);
  if (isSameByRule(field, desired, held)) changes.length = first;
  else if (field.replaceWhen) {
    const replaces = compute(`comparing ${field.name}`, field.replaceWhen, desired, held);
    for (const change of changes.slice(first))
      Object.assign(
        change,
        replaces === true && { replace: true },
        replaces === UNKNOWN && { undecided: true },
      );
  }
}

function mergeField(field: FieldSpec, owner: Container, parent: Slot, walk: Walk): Maybe {
  const slot = slotAt(parent, field.name);
  if (field.clientSide) return slot.wanted ?? field.defaultValue;
  if (field.trigger && slot.wanted !== undefined && hasTriggered(field, slot, walk)) return undefined;
  if ((field.returned ?? field.urlOnly) && isEmptyReply(field, slot.held)) {
    slot.held = slot.earlier ?? (walk.knowsPrevious ? lastDefaultOf(field, walk.current) : undefined);
    // With no record of what was sent, a difference cannot be told from none.
    if (!walk.knowsPrevious && parent.held !== undefined) return slot.wanted;
  }
  const cleared = slot.wanted !== undefined && meansUnset(field, slot.wanted, walk);
  if (lacksZero(field, slot, walk)) note(walk);
  if (slot.wanted !== undefined && !cleared)
    return mergeConfigured(field, slot, asObject(parent.wanted), walk);
  const hasMoved = walk.claimed.includes(field);
  if (hasMoved || isDisplaced(field, owner, parent.wanted, walk)) {
    if (hasMoved ? !isBlank(slot.held) : holdsUserValue(field, slot.held, walk)) note(walk);
    return undefined;
  }
  const wasSet = slot.earlier !== undefined && !meansUnset(field, slot.earlier, walk);
  const removed = (walk.clears && cleared) || (!walk.keeps && wasSet);
  const keeps = field.hidden || (walk.keeps && !cleared && parent.held !== undefined);
  if (field.implied && (!keeps || slot.earlier !== undefined))
    return mergeValue(field, { ...slot, wanted: {} }, walk);
  if (field.shared && (field.role || !removed))
    return nonEmpty(mergeValue(field, { ...slot, wanted: {} }, walk));
  return keeps ? adopt(field, slot.held, walk) : mergeOmitted(field, slot, removed, walk);
}

/** Many servers leave zeros out of replies, so unless null tells, a zero that no reply shows is sent only once. */
function lacksZero(field: FieldSpec, { wanted, earlier, held }: Slot, walk: Walk): boolean {
  if (!zeroCounts(field) || wanted === undefined || !isZero(wanted) || held !== undefined || walk.immutable)
    return false;
  const isInList = walk.path.some((step) => typeof step === 'number');
  return tellsNull(field) || (walk.knowsPrevious && !walk.clears && !isInList && !deepEqual(earlier, wanted));
}

function hasTriggered(field: FieldSpec, { wanted, earlier, held }: Slot, walk: Walk): boolean {
  // Ansible's earlier values are made up from the task, and are no record of what was sent.
  const sent = [held, walk.clears ? undefined : earlier].filter((value) => value !== undefined);
  if (sent.length > 0 || !field.triggerResult) return sent.some((value) => equivalent(field, wanted, value));
  const result = textOf(valueAt(walk.current, field.triggerResult));
  return new RegExp(`(^|\\W)${escapeRegex(textOf(wanted))}$`).test(result);
}

const nonEmpty = (value: Maybe): Maybe => (isZero(value) ? undefined : value);

/** An empty value that asks for the default, where the API cannot tell it from an omitted one. */
function meansUnset(field: FieldSpec, value: Value, walk: Walk): boolean {
  if (!isZero(value)) return false;
  if (field.kind === 'object') return walk.clears && field.whenEmpty !== 'keep' && !field.implied;
  if (typeof value === 'number' || typeof value === 'boolean') return field.whenEmpty === 'unset';
  return field.whenEmpty !== 'send' && field.whenEmpty !== 'value' && !field.role;
}

/** A configured sibling rules this field out, so its old value must go. */
function isDisplaced(field: FieldSpec, owner: Container, wanted: Maybe, walk: Walk): boolean {
  const isChosen = (path: string) => {
    const [sibling = field, value = false] = [fieldAt(owner, path), valueAt(wanted, path)];
    const isCleared = sibling.kind === 'object' && meansUnset(sibling, value, walk);
    return value !== false && !isCleared && isConfigured(sibling, value);
  };
  return (owner.constraints ?? []).some(
    ({ kind, fields }) =>
      (kind === 'exactly_one_of' || kind === 'conflicts') &&
      fields.includes(field.name) &&
      fields.some((path) => path !== field.name && isChosen(path)),
  );
}

function mergeConfigured(field: FieldSpec, slot: Slot, siblings: Values, walk: Walk): Maybe {
  if (!isConverted(field)) return mergeValue(field, slot, walk);
  // State keeps the user's spelling, so a converted value is unchanged if either form of it matches.
  const asWritten = scratch(walk);
  const desired = mergeValue(field, slot, asWritten);
  const agrees = slot.held === undefined ? agreesWithAbsence(field, desired) : undefined;
  if (agrees === false) note(walk);
  if (agrees !== undefined) return desired;
  const wanted = canonical(field, slot.wanted ?? null, walk.identity, siblings);
  if (asWritten.changes.length > 0) mergeValue(field, { ...slot, wanted }, walk);
  return field.kind === 'object' || field.kind === 'map' || field.kind === 'list' ? desired : slot.wanted;
}

function mergeOmitted(field: FieldSpec, slot: Slot, removed: boolean, walk: Walk): Maybe {
  const { held } = slot;
  const fallback = defaultOf(field, walk.subject);
  if (fallback !== undefined) {
    if (field.toApi && !field.expand) return mergeConfigured(field, { ...slot, wanted: fallback }, {}, walk);
    const desired = mergeValue(field, { ...slot, wanted: fallback }, walk);
    return sendsEmpty(field) || field.toggle ? desired : nonEmpty(desired);
  }
  const emptyCounts =
    field.whenEmpty === 'keep' ||
    (zeroCounts(field) && (field.nullable === true || field.serverDefault !== undefined));
  const holdsSomething = (emptyCounts && held !== undefined) || !isEmptyReply(field, held);
  // A server that merges shows a cleared object as its zeros, and Ansible asks on every run.
  const showsZeros = walk.clears && field.fields?.some(({ whenEmpty }) => whenEmpty === 'value');
  const changes =
    removed && !showsZeros
      ? holdsSomething && !isServerDefault(field, held, walk)
      : holdsUserValue(field, held, walk);
  if (!changes) return removed ? undefined : adopt(field, held, walk);
  note(walk);
  return field.toggle ? false : undefined;
}

function mergeValue(shape: Shape, slot: Slot, walk: Walk): Maybe {
  if (slot.wanted === UNKNOWN) {
    note(walk);
    return UNKNOWN;
  }
  switch (shape.kind) {
    case 'object': {
      const appears = shape.whenEmpty === 'keep' && slot.held === undefined;
      if (appears) note(walk);
      return mergeFields(shape, slot, appears ? scratch(walk) : walk);
    }
    case 'list':
      return mergeList(shape, slot, walk);
    case 'map':
      return mergeMap(shape, slot, walk);
    default:
      if (!holdsWanted(shape, slot, walk)) note(walk);
      return slot.wanted;
  }
}

function holdsWanted(shape: Shape, { wanted, earlier, held }: Slot, walk: Walk): boolean {
  if (shape.compare !== 'name') return equivalent(shape, wanted, held);
  const edited = earlier === undefined ? walk.edited : earlier !== wanted;
  // An immutable name cannot drift, so the server's respelling of it is never worth a replacement.
  if (walk.immutable)
    return equivalent(shape, wanted, held, edited || walk.clears ? walk.identity : undefined);
  // Only the server can tell whether a number that the user has just added or removed is the same project.
  const projectOf = (name: Maybe) => partOf(PROJECT, textOf(name), shape, walk.identity);
  return equivalent(shape, wanted, held, walk.identity) && (!edited || projectOf(wanted) === projectOf(held));
}

function matches(shape: Shape, wanted: Value, held: Value, walk: Walk): boolean {
  const trial = scratch(walk);
  mergeValue(shape, { wanted, earlier: undefined, held }, trial);
  return trial.changes.length === 0;
}

/** Whether the server, holding one value, would need no update to hold the other. */
export function isUnchanged(shape: Shape, wanted: Value, held: Value, scope: Scope): boolean {
  return matches(shape, wanted, held, { ...START, ...scope, changes: [] });
}

/** An item or entry that the server lacks is one change, whatever it holds. */
function mergeNew(shape: Shape, wanted: Maybe, walk: Walk): Maybe {
  note(walk);
  return mergeValue(shape, { wanted, earlier: undefined, held: undefined }, scratch(walk));
}

function mergeMap(shape: Shape, slot: Slot, walk: Walk): Values {
  const desired: Values = {};
  for (const key of new Set([...Object.keys(asObject(slot.wanted)), ...Object.keys(asObject(slot.held))])) {
    const item = slotAt(slot, key);
    if (item.wanted !== undefined) {
      // The JSON text "null" asks for no entry.
      const merged =
        item.held === undefined && itemOf(shape).kind !== 'json'
          ? mergeNew(itemOf(shape), item.wanted, into(walk, key))
          : mergeValue(itemOf(shape), item, into(walk, key));
      put(desired, key, merged);
    } else if (item.held === undefined) {
      continue;
    } else if (item.earlier !== undefined) {
      note(into(walk, key));
    } else if (!isServerEntry(shape, key, item.held)) {
      if (shape.shared) put(desired, key, item.held);
      else note(into(walk, key));
    }
  }
  return desired;
}

function mergeList(shape: Shape, slot: Slot, walk: Walk): Value[] {
  const item = itemOf(shape);
  const [wanted, earlier, held] = [asList(slot.wanted), asList(slot.earlier), asList(slot.held)];
  // Without a key, position says little about which item is which, so a changed item is replaced whole.
  const keeps = walk.keeps && shape.listKey !== undefined;
  const isClaimed = (field: FieldSpec) =>
    field.movesBetweenItems && wanted.some((one) => isConfigured(field, entry(one, field.name)));
  const itemWalk = {
    ...walk,
    keeps,
    claimed: item.fields?.filter(isClaimed) ?? [],
    edited: slot.earlier === undefined ? walk.edited : !deepEqual(earlier, wanted),
  };
  const heldIndexes = pairItems(shape, wanted, held, (a, b) => matches(item, a, b, itemWalk));
  const earlierIndexes = pairItems(shape, wanted, earlier);
  const desired = wanted.map((wantedItem, position) => {
    const heldItem = held[heldIndexes[position] ?? -1];
    if (heldItem === undefined) return mergeNew(item, wantedItem, into(itemWalk, position)) ?? null;
    const before = walk.changes.length;
    const paired = { wanted: wantedItem, earlier: earlier[earlierIndexes[position] ?? -1], held: heldItem };
    const merged = mergeValue(item, paired, into(itemWalk, position));
    const replaced = !shape.listKey && walk.changes.length > before;
    return (replaced ? mergeNew(item, wantedItem, scratch(itemWalk)) : merged) ?? null;
  });
  if (held.some((heldItem, index) => !heldIndexes.includes(index) && !isServerItem(shape, heldItem)))
    note(walk);
  return desired;
}
