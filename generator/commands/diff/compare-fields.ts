// Walks the fields of one resource on both sides, as one target shows them.
import { apiPathOf, isInBody } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { findField, innermost } from '../../compiler/model/walk.js';
import type { Judge, Place } from './findings.js';
import { pairUp } from './pairing.js';
import { CONSTRAINT_RULES } from './rules/constraints.js';
import { DOUBT_RULES } from './rules/doubts.js';
import { FIELD_RULES } from './rules/fields.js';
import { DEPRECATION_RULES, GONE_FIELD_RULES, NEW_FIELD_RULES } from './rules/presence.js';
import { differ, type OwnerPair, type Pair } from './rules/rule.js';
import { SHAPE_RULES, TYPE_RULES } from './rules/shapes.js';
import type { Surface } from '../../targets/kit/surface.js';

export interface Walk {
  surface: Surface;
  judge: Judge;
  product: string;
  resources: Pair<Resource>;
  nameOf: (field: Field) => string;
  /** The resource after the change, with the fields of every API version. */
  defined?: Resource;
}

interface FieldFacts {
  isInput: boolean;
  excused: string[];
}

function placeOf({ product, resources }: Walk, field: Field, location = field.location): Place {
  const resource = `${product}.${resources.after.name}`;
  return {
    path: `${resource}.${field.path}`,
    resource,
    declaredAt: field.declaredAt && `${product}.${field.declaredAt}`,
    location,
  };
}

/** What is said of a shape is said of its named type, if it has the same one on both sides. */
function shapePlace({ product }: Walk, { before, after }: Pair<ModelShape>, outer: Place): Place {
  return after.typeName && after.typeName === before.typeName
    ? { ...outer, declaredAt: `${product}.${after.typeName}` }
    : outer;
}

/** Returns the place of the innermost shape. */
function compareShapes(walk: Walk, shapes: Pair<ModelShape>, facts: FieldFacts, outer: Place): Place {
  const { before, after } = shapes;
  const place = shapePlace(walk, shapes, outer);
  walk.judge(SHAPE_RULES, { ...shapes, ...facts }, place);
  walk.judge(DOUBT_RULES, { ...shapes, ...facts }, place);
  return before.item && after.item
    ? compareShapes(walk, { before: before.item, after: after.item }, facts, place)
    : place;
}

/** A field that is renamed keeps its place in the API by an `api_name`, which is then no change. */
const withApiPath = (field: Field): Field => ({ ...field, apiPath: apiPathOf(field) });

function compareField(walk: Walk, pair: Pair<Field>, immutableAbove: Pair<boolean>): void {
  const { judge, surface, resources } = walk;
  const { before, after } = pair;
  const isOverrideChanged = differ(before.override, after.override);
  const place = placeOf(
    walk,
    after,
    (isOverrideChanged ? after.overrideLocation : undefined) ?? after.location,
  );
  const immutable = {
    before: immutableAbove.before || before.immutable === true,
    after: immutableAbove.after || after.immutable === true,
  };
  const isUpdatable = Boolean(resources.before.update && resources.after.update);
  const names = { before: walk.nameOf(before), after: walk.nameOf(after) };
  const isInput = !before.output && !after.output;
  const objects = { before: innermost(before), after: innermost(after) };
  const holdsObjects = objects.before.fields && objects.after.fields;
  judge(FIELD_RULES, { ...pair, surface, names, isUpdatable, wasImmutable: immutable.before }, place);
  // Another type has a rule of its own.
  const isRetyped = surface.typeOf(before) !== surface.typeOf(after);
  const facts = { isInput, excused: [...Object.keys(surface.harmlessKeys), ...(isRetyped ? ['kind'] : [])] };
  const innerPlace = compareShapes(
    walk,
    { before: withApiPath(before), after: withApiPath(after) },
    facts,
    place,
  );
  judge(TYPE_RULES, { ...pair, surface }, innerPlace);
  if (holdsObjects && isInput) judge(CONSTRAINT_RULES, objects, innerPlace);
  judge(DEPRECATION_RULES, pair, place);
  // What is below a field that can no longer be set would only repeat that.
  if (holdsObjects && before.output === after.output) compareFields(walk, objects, place, immutable);
}

export function compareFields(walk: Walk, owners: OwnerPair, parent: Place, immutable: Pair<boolean>): void {
  const { judge, surface, resources } = walk;
  const shown = ({ fields = [] }: OwnerPair['before']) =>
    fields.filter((field) => !field.hidden && surface.shows(field));
  const { pairs, gone, added } = pairUp(shown(owners.before), shown(owners.after), [
    walk.nameOf,
    (field) => field.name,
    (field) => (isInBody(field) || field.output ? apiPathOf(field) : undefined),
  ]);
  // What the server holds in a hidden field is still read and sent back.
  const hiddenIn = ({ fields = [] }: OwnerPair['before']) => fields.filter((field) => field.hidden);
  const unseen = pairUp(hiddenIn(owners.before), hiddenIn(owners.after), [(field) => field.name]);
  for (const pair of [...pairs, ...unseen.pairs]) compareField(walk, pair, immutable);
  for (const item of gone) {
    const hidden = hiddenIn(owners.after).find((field) => field.name === item.name);
    const defined = walk.defined && findField(walk.defined, item.path);
    const cause = hidden ? 'hidden' : defined?.minVersion === 'beta' ? 'beta' : 'removed';
    const location = hidden?.overrideLocation ?? defined?.location ?? parent.location;
    judge(GONE_FIELD_RULES, cause, placeOf(walk, item, location));
  }
  for (const item of added) {
    const top = resources.after.fields.find((field) => field.name === item.path.split('.')[0]);
    const lacksUpdate = !resources.after.update && !top?.updateCall && !top?.toggle;
    const replaces =
      !item.clientSide && !item.output && (immutable.after || item.immutable === true || lacksUpdate);
    judge(NEW_FIELD_RULES, { item, surface, replaces }, placeOf(walk, item));
  }
}
