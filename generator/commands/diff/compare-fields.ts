// Walks the fields of one resource on both sides, as one target shows them.
import { apiPathOf, isInBody, type Constraint } from '../../core/index.js';
import { ownFieldSpec, ownShapeSpec } from '../../compiler/model/spec.js';
import type { Field, ModelShape, Overridden, Resource } from '../../compiler/model/types.js';
import { findField, innermost } from '../../compiler/model/walk.js';
import type { TargetName } from '../../targets/names.js';
import type { Findings, Place } from './findings.js';
import { pairUp } from './pairing.js';
import { CONSTRAINT_RULES } from './rules/constraints.js';
import { FIELD_RULES } from './rules/fields.js';
import { NOTICE_RULES, OTHER_RULES } from './rules/notices.js';
import { GONE_FIELD_RULES, NEW_FIELD_RULES } from './rules/presence.js';
import { canonical, differ, type OwnerPair, type Pair } from './rules/rule.js';
import { SHAPE_RULES, TYPE_RULES } from './rules/shapes.js';
import type { Surface } from '../../targets/kit/surface.js';

export interface Walk {
  target: TargetName;
  surface: Surface;
  findings: Findings;
  product: string;
  resources: Pair<Resource>;
  nameOf: (field: Field) => string;
  /** The resource after the change, with the fields of every API version. */
  defined?: Resource;
}

const COMMON_OVERRIDE_KEYS =
  /^(name|exclude|description|validation|custom_\w+|encoder|decoder|properties|resources|api_version)$/;

/** The keys of an override that only its target knows. */
export const ownOverrideKeys = ({ override = {} }: Overridden): Record<string, unknown> =>
  Object.fromEntries(Object.entries(override).filter(([key]) => !COMMON_OVERRIDE_KEYS.test(key)));

/** The order in which constraints and their fields are written means nothing. */
export const unordered = (constraints: Constraint[] = []): string[] =>
  constraints
    .map(({ kind, fields }) => canonical([kind, kind === 'required_with' && fields[0], fields.toSorted()]))
    .sort();

function shapeBehaviour(shape: ModelShape): Record<string, unknown> {
  const spec = ownShapeSpec(shape);
  return {
    ...spec,
    enumValues: spec.enumValues?.toSorted(),
    constraints: unordered(spec.constraints),
    items: shape.item && shapeBehaviour(shape.item),
  };
}

function behaviourOf(field: Field): Record<string, unknown> {
  const { name, implied, ...spec } = ownFieldSpec(field);
  return { ...spec, ...shapeBehaviour(field), apiPath: apiPathOf(field), ...ownOverrideKeys(field) };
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
function compareShapes(walk: Walk, shapes: Pair<ModelShape>, isInput: boolean, outer: Place): Place {
  const { before, after } = shapes;
  const place = shapePlace(walk, shapes, outer);
  walk.findings.run(walk.target, SHAPE_RULES, { ...shapes, isInput }, place);
  return before.item && after.item
    ? compareShapes(walk, { before: before.item, after: after.item }, isInput, place)
    : place;
}

function compareField(walk: Walk, pair: Pair<Field>, immutableAbove: Pair<boolean>): void {
  const { findings, target, surface, resources } = walk;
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
  const earlier = findings.count;
  const isUpdatable = Boolean(resources.before.update && resources.after.update);
  const names = { before: walk.nameOf(before), after: walk.nameOf(after) };
  const isInput = !before.output && !after.output;
  const objects = { before: innermost(before), after: innermost(after) };
  const holdsObjects = objects.before.fields && objects.after.fields;
  findings.run(
    target,
    FIELD_RULES,
    { ...pair, surface, names, isUpdatable, wasImmutable: immutable.before },
    place,
  );
  const innerPlace = compareShapes(walk, pair, isInput, place);
  findings.run(target, TYPE_RULES, { ...pair, surface }, innerPlace);
  if (holdsObjects && isInput) findings.run(target, CONSTRAINT_RULES, objects, innerPlace);
  if (findings.count === earlier) {
    const isOfShape = differ(shapeBehaviour(before), shapeBehaviour(after));
    findings.run(
      target,
      OTHER_RULES,
      { before: behaviourOf(before), after: behaviourOf(after) },
      isOfShape ? innerPlace : place,
    );
  }
  findings.run(target, NOTICE_RULES, pair, place);
  // What is below a field that can no longer be set would only repeat that.
  if (holdsObjects && before.output === after.output) compareFields(walk, objects, place, immutable);
}

export function compareFields(walk: Walk, owners: OwnerPair, parent: Place, immutable: Pair<boolean>): void {
  const { findings, target, surface, resources } = walk;
  const shown = ({ fields = [] }: OwnerPair['before']) =>
    fields.filter((field) => !field.hidden && surface.shows(field));
  const { pairs, gone, added } = pairUp(shown(owners.before), shown(owners.after), [
    walk.nameOf,
    (field) => field.name,
    (field) => (isInBody(field) || field.output ? apiPathOf(field) : undefined),
  ]);
  for (const pair of pairs) compareField(walk, pair, immutable);
  for (const item of gone) {
    const hidden = owners.after.fields?.find((field) => field.name === item.name && field.hidden);
    const defined = walk.defined && findField(walk.defined, item.path);
    const cause = hidden ? 'hidden' : defined?.minVersion === 'beta' ? 'beta' : 'removed';
    const location = hidden?.overrideLocation ?? defined?.location ?? parent.location;
    findings.run(target, GONE_FIELD_RULES, { item, surface, cause }, placeOf(walk, item, location));
  }
  for (const item of added) {
    const top = resources.after.fields.find((field) => field.name === item.path.split('.')[0]);
    const lacksUpdate = !resources.after.update && !top?.updateCall && !top?.toggle;
    const replaces =
      !item.clientSide && !item.output && (immutable.after || item.immutable === true || lacksUpdate);
    findings.run(target, NEW_FIELD_RULES, { item, surface, replaces }, placeOf(walk, item));
  }
}
