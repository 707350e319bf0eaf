// Gives each entry of a map that has a field of its own to that field. The others stay in the map.
import { lastSegment, textOf } from '../../../core/index.js';
import { NO_COMMENTS, type Comments } from '../../../formats/hcl/comments.js';
import {
  lineItems,
  literalText,
  newDraft,
  orphaned,
  type Draft,
  type DraftItem,
} from '../../../formats/hcl/draft.js';
import { constantOf, sameSpan, textAt, type Attribute } from '../../../formats/hcl/syntax.js';
import { isReserved } from '../../../formats/mapping/index.js';
import { Untranslatable } from '../findings.js';
import { listText } from './companions.js';
import { isPassedOn, patternOfSettings, rulesFor, supportedKeys, targetsFor, whyNeedless } from './keys.js';
import {
  possibleKeys,
  writtenOut,
  type MapKey,
  type PossibleKeys,
  type WrittenEntry,
  type WrittenMap,
} from './maps.js';
import { blocksAt, write } from './placement.js';
import { possible } from './possible.js';
import { hclNameOf, type Route, type Target } from './routes.js';
import { asArgument, operandText, termOf, termText, type Term } from './scope.js';
import { withoutTry } from './values.js';
import { drop, type Translation } from './translation.js';

type Setting = MapKey & { value: Term; comments: Comments };

/** Where the field depends on the value, each rule gets the value if it is its own. The last takes what is left. */
function valuesByRule(targets: Target[], value: Term, { scope }: Translation): [Target, Term][] {
  const constant = constantOf(value.expression);
  if (constant !== undefined) {
    const fits = ({ rule }: Target) => !constant || new RegExp(rule.matches ?? '').test(textOf(constant));
    return targets
      .filter(fits)
      .slice(0, 1)
      .map((target) => [target, value]);
  }
  const test = ({ rule }: Target) =>
    `can(regex(${literalText(rule.matches ?? '')}, ${termText(withoutTry(value))}))`;
  return targets.map((target, index) => {
    const [only] =
      Object.keys(target.rule.values ?? {}).length === 1 ? Object.keys(target.rule.values ?? {}) : [];
    const earlier = targets.slice(0, index).map((other) => `${test(other)} ? null : `);
    const own =
      index < targets.length - 1
        ? `${test(target)} ? ${only ? literalText(only) : operandText(value)} : null`
        : termText(value);
    return [target, targets.length > 1 ? termOf(earlier.join('') + own, scope) : value];
  });
}

function placeSetting(into: Draft, route: Route, setting: Setting, context: Translation): void {
  const { key, value, comments } = setting;
  const { type } = context;
  if (route.declaresAliases && key === type.mapping.aliases?.key) {
    context.declareAliases(value);
    return void into.items.push(...orphaned(comments));
  }
  const targets = targetsFor(route, key);
  const chosen = valuesByRule(targets, value, context);
  chosen.forEach(([target, term], index) => {
    context.configured.add(target);
    write(into, target, { ...setting, term, comments: index === 0 ? comments : NO_COMMENTS }, context);
  });
  if (chosen.length > 0) return;
  const constant = constantOf(value.expression);
  if (constant === null) return void into.items.push(...orphaned(comments));
  const patterns = rulesFor(route, key).flatMap(({ rule }) => rule.matches ?? []);
  if (
    constant !== undefined &&
    patterns.length > 0 &&
    !patterns.some((pattern) => new RegExp(pattern).test(textOf(constant)))
  )
    throw new Untranslatable(
      `"${key}" has a counterpart only if it matches ${patterns.join(' or ')}`,
      'Correct the value.',
    );
  const reason = whyNeedless(route, key, type);
  if (!reason)
    throw new Untranslatable(`${type.to} has no field for "${key}"`, 'Remove it and apply, then migrate.');
  drop(into, setting, `"${key}"`, reason, context);
}

const placeEach = (into: Draft, route: Route, settings: Setting[], context: Translation) =>
  settings.forEach((setting) =>
    context.findings.attempt(setting.file, setting.at, () => placeSetting(into, route, setting, context)),
  );

function keepMap(into: Draft, route: Route, item: (name: string) => DraftItem, context: Translation): void {
  const to = route.target?.to ?? [];
  context.configured.add(route);
  blocksAt(into, to.slice(0, -1), context)[0]?.items.push(item(hclNameOf(to.at(-1)?.field ?? route.field)));
}

function entryText({ file, at, value }: WrittenEntry, { scope }: Translation): string {
  const isAsWritten = value.file === file && sameSpan(value.expression, at.value);
  return isAsWritten ? textAt(file, at) : `${textAt(file, at.key)} = ${asArgument(termText(value), scope)}`;
}

function splitWritten(
  into: Draft,
  route: Route,
  map: WrittenMap,
  comments: Comments,
  context: Translation,
): void {
  const { entries, opening, closing, locals } = map;
  const kept = entries.filter(({ key }) => isPassedOn(route, key, context.type));
  const items = kept.map((entry): DraftItem => ({
    kind: 'text',
    text: entryText(entry, context),
    comments: entry.comments,
  }));
  const rest = (name: string) =>
    newDraft(name, { header: `${name} =`, opening, comments, items: [...items, ...lineItems(closing)] });
  if (kept.length > 0) keepMap(into, route, rest, context);
  else into.items.push(...orphaned(comments), ...lineItems([opening]));
  placeEach(
    into,
    route,
    entries.filter((entry) => !kept.includes(entry)),
    context,
  );
  if (kept.length === 0) into.items.push(...lineItems(closing));
  context.absorbed.push(...locals);
}

/** A map that only loses keys which set nothing. The provider refuses any other reserved key by name. */
function needlessKeys(route: Route, { keys, isOpen }: PossibleKeys, { type }: Translation): string[] {
  const added = (isOpen ? (route.field.serverAdded ?? []) : []).flatMap(({ key }) =>
    key && !key.includes('*') ? key : [],
  );
  return [...new Set([...keys.map(({ key }) => key), ...added])].filter((key) =>
    isReserved(type.mapping, key),
  );
}

/** Picks each setting out of a map that is known only when Terraform plans. */
function splitComputed(
  into: Draft,
  route: Route,
  attribute: Attribute,
  found: PossibleKeys,
  comments: Comments,
  context: Translation,
): void {
  const { file, type, scope, companions, repetitions } = context;
  const written = { file, expression: attribute.value };
  const hasSettings = route.entries.length > 0;
  const suffix = [...context.path, attribute.name].join('_');
  const map = hasSettings ? companions.shorten(suffix, written, repetitions) : written;
  const whole = possible(written, context).null ? `merge({}, ${termText(map)})` : termText(map);
  const reserved = () => companions.local('reserved_keys', literalText(patternOfSettings(route, type)));
  if (route.target && (found.isOpen || found.keys.some(({ key }) => isPassedOn(route, key, type)))) {
    const isSetting = hasSettings
      ? `can(regex(${reserved()}, key))`
      : `contains(${literalText(needlessKeys(route, found, context))}, key)`;
    const text = `{\nfor key, value in ${whole} : key => value\nif !${isSetting}\n}`;
    keepMap(into, route, (name) => ({ kind: 'text', name, text: `${name} = ${text}`, comments }), context);
  } else into.items.push(...orphaned(comments));

  const named = route.entries.filter(({ to }) => to).map(({ rule }) => rule.key ?? '');
  const any = found.isOpen
    ? [...named, ...(route.declaresAliases ? [type.mapping.aliases?.key ?? ''] : [])]
    : [];
  const places = new Map(
    [...any.map((key) => ({ key, file, at: attribute })), ...found.keys].map((place) => [place.key, place]),
  );
  const settings = [...places.values()]
    .filter(({ key }) => !isPassedOn(route, key, type))
    .map((place) => ({
      ...place,
      comments: NO_COMMENTS,
      value: termOf(`try(${operandText(map)}[${literalText(place.key)}], null)`, scope),
    }));
  placeEach(into, route, settings, context);

  if (!found.isOpen || !hasSettings) return;
  const test = route.target
    ? `can(regex(${reserved()}, key)) && !contains(${listText([...new Set(supportedKeys(type).map(lastSegment))])}, basename(key))`
    : `!contains(${listText(named)}, key)`;
  companions.refuse(`keys(${whole})`, repetitions, test);
}

/** Says whether the map needed it. */
export function splitMap(
  into: Draft,
  route: Route,
  attribute: Attribute,
  comments: Comments,
  context: Translation,
): boolean {
  if (route.entries.length === 0 && !route.target?.rule.others) return false;
  const term = { file: context.file, expression: attribute.value };
  const found = possibleKeys(term, context.scope);
  const hasSettings = route.entries.length > 0;
  const isPlain = hasSettings
    ? route.target && !found.isOpen && found.keys.every(({ key }) => isPassedOn(route, key, context.type))
    : needlessKeys(route, found, context).length === 0;
  if (isPlain) return false;
  const map = writtenOut(term, context.scope);
  if (map) splitWritten(into, route, map, comments, context);
  else splitComputed(into, route, attribute, found, comments, context);
  return true;
}
