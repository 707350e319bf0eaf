// Judges the fields of one resource on both sides, as one target shows them.
import { apiPathOf } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { allFields, findField, innermost, isFixed, isImmutable } from '../../compiler/model/walk.js';
import type { Judge, Place } from './findings.js';
import { wholeApiPath, type Match, type Matching } from './matching.js';
import type { Renames } from './renames.js';
import { CONSTRAINT_RULES } from './rules/constraints.js';
import { DOUBT_RULES } from './rules/doubts.js';
import { FIELD_RULES } from './rules/fields.js';
import { MOVE_RULES } from './rules/moves.js';
import { DEPRECATION_RULES, GONE_FIELD_RULES, NEW_FIELD_RULES } from './rules/presence.js';
import { differ, type FieldPair, type Pair } from './rules/rule.js';
import { SHAPE_RULES, TYPE_RULES } from './rules/shapes.js';
import type { Surface } from '../../targets/kit/surface.js';

export interface Walk {
  surface: Surface;
  /** The target still takes a field's former names. */
  keepsFormerNames: boolean;
  judge: Judge;
  product: string;
  resources: Pair<Resource>;
  /** The resource's. */
  place: Place;
  matching: Matching;
  renames: Renames;
  nameOf: (field: Field) => string;
  /** Its path from the resource, in the target's names. */
  shownPath: (field: Field) => string;
  /** The resource after the change, with the fields of every API version. */
  defined?: Resource;
}

interface FieldFacts {
  isInput: boolean;
  isFixed: boolean;
  excused: string[];
}

function placeOf({ product, place, shownPath }: Walk, field: Field, location = field.location): Place {
  return {
    ...place,
    path: `${place.path}.${field.path}`,
    shown: `${place.shown ?? ''}.${shownPath(field)}`,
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
function compareShapes(
  walk: Walk,
  { before, after }: Pair<ModelShape>,
  facts: FieldFacts,
  outer: Place,
): Place {
  const shapes = { before: walk.renames.align(before, after), after };
  const place = shapePlace(walk, shapes, outer);
  walk.judge(SHAPE_RULES, { ...shapes, ...facts }, place);
  walk.judge(DOUBT_RULES, { ...shapes, ...facts }, place);
  return before.item && after.item
    ? compareShapes(walk, { before: before.item, after: after.item }, facts, place)
    : place;
}

/** An old object or resource, whose own fields go by today's names. */
export function inTodaysNames<T extends Pick<ModelShape, 'fields'>>(walk: Walk, before: T, after: T): T {
  const successor = (field: Field) => walk.matching.matches.find((match) => match.before === field)?.after;
  const fields = before.fields?.map((field) => ({ ...field, name: successor(field)?.name ?? field.name }));
  return { ...walk.renames.align(before, after), fields };
}

function fieldPair(walk: Walk, match: Match): FieldPair {
  const { before, after, former } = match;
  const { resources, surface } = walk;
  return {
    ...match,
    before: walk.renames.align(before, after),
    surface,
    resources,
    names: { before: walk.nameOf(before), after: walk.nameOf(after) },
    paths: { before: walk.shownPath(before), after: walk.shownPath(after) },
    canDeclare: walk.keepsFormerNames && before.rename === undefined,
    former: walk.keepsFormerNames ? former : undefined,
    isUpdatable: Boolean(resources.before.update && resources.after.update),
    wasImmutable: isImmutable(resources.before, before),
    isFixed: [after, ...allFields(after)].some((field) => isFixed(resources.after, field)),
  };
}

function compareField(walk: Walk, match: Match): void {
  const { judge, surface, resources } = walk;
  const { before, after, isMoved } = match;
  const location =
    (differ(before.override, after.override) ? after.overrideLocation : undefined) ?? after.location;
  const place = placeOf(walk, after, location);
  const pair = fieldPair(walk, match);
  judge(MOVE_RULES, pair, isMoved ? placeOf(walk, before, location) : place);
  judge(FIELD_RULES, pair, place);
  // A converted value has no limits in common with the one before, and another type has a rule of its own.
  const isInput = !before.output && !after.output && !pair.former?.convert;
  const isRetyped = surface.typeOf(before) !== surface.typeOf(after);
  const excused = [...Object.keys(surface.harmlessKeys), ...(isRetyped ? ['kind'] : [])];
  // A field that is renamed or moved keeps its place in the API by an `api_name`, which is then no change.
  const placed = (field: Field, resource: Resource): Field => ({
    ...field,
    apiPath: isMoved
      ? wholeApiPath(resource, field)
      : field.urlOnly || field.clientSide
        ? undefined
        : apiPathOf(field),
  });
  const innerPlace = compareShapes(
    walk,
    { before: placed(before, resources.before), after: placed(after, resources.after) },
    { isInput, isFixed: pair.isFixed, excused },
    place,
  );
  judge(TYPE_RULES, pair, innerPlace);
  const [old, now] = [innermost(before), innermost(after)];
  if (old.fields && now.fields && isInput)
    judge(CONSTRAINT_RULES, { before: inTodaysNames(walk, old, now), after: now }, innerPlace);
  judge(DEPRECATION_RULES, match, place);
}

export function compareFields(walk: Walk): void {
  const { judge, surface, resources, matching } = walk;
  for (const match of matching.matches) compareField(walk, match);
  for (const { field, parent } of matching.gone) {
    const path = parent ? `${parent.path}.${field.name}` : field.path;
    const kept = findField(resources.after, path);
    const hidden = kept?.hidden ? kept : undefined;
    const defined = walk.defined && findField(walk.defined, path);
    const cause = hidden ? 'hidden' : defined?.minVersion === 'beta' ? 'beta' : 'removed';
    const location = hidden?.overrideLocation ?? defined?.location ?? (parent ?? walk.place).location;
    judge(GONE_FIELD_RULES, cause, placeOf(walk, field, location));
  }
  for (const item of matching.added)
    judge(NEW_FIELD_RULES, { item, surface, replaces: isFixed(resources.after, item) }, placeOf(walk, item));
}
