// Writes the Jinja that turns a template's properties into an API body. What needs no conversion passes through whole.
import type { Holder } from '../../compiler/model/walk.js';
import { apiPathOf, isInBody, sendsEmpty, variablesOf, type Value } from '../../core/index.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { defaultTemplate, rivalsOf, sentDefault } from './defaults.js';
import { isOffered, isRequired, offeredFields, propertyName } from './names.js';
import { indented, jinjaPath, jinjaString, jinjaValue, printed, yamlKey } from './text.js';
import { bodyKeyOf } from './shaping.js';

/** Jinja tests that must all hold, in this order. */
type Tests = string[];

/** One source of what the body holds at some place. Without a shape it is printed as it is. */
interface Source {
  expression: string;
  when: Tests;
  shape?: ModelShape & Partial<Field>;
  /** Its tests already rule out an empty value. */
  filled?: boolean;
}

/** A place in the body. Dotted API names let several fields meet in one. */
interface Place {
  sources: Source[];
  /** Objects whose fields have been spread over the children. */
  spread: Source[];
  children: Map<string, Place>;
}

const newPlace = (): Place => ({ sources: [], spread: [], children: new Map() });

function add(root: Place, path: string, source: Source): void {
  let place = root;
  for (const key of path.split('.')) {
    const child = place.children.get(key) ?? newPlace();
    place.children.set(key, child);
    place = child;
  }
  place.sources.push(source);
}

/** Users must write this object but may leave it empty, and then the runtimes do not send it. */
function mayVanish(shape: Source['shape']): boolean {
  if (shape?.kind !== 'object' || !shape.required || sendsEmpty(shape) || shape.expandHook) return false;
  return offeredFields(shape).every(
    (child) =>
      (child.defaultFrom ?? sentDefault(child)) === undefined && (!child.required || mayVanish(child)),
  );
}

/** Its own presence says nothing, so only its fields decide whether it is sent. */
const followsFields = ({ shape, when }: Source): boolean =>
  (shape?.implied === true && when.length === 0) ||
  (mayVanish(shape) && offeredFields(shape ?? {}).some(mayVanish));

const isConverted = (field: Field): boolean =>
  mayVanish(field) ||
  !isInBody(field) ||
  apiPathOf(field) !== propertyName(field) ||
  sentDefault(field) !== undefined ||
  field.defaultFrom !== undefined ||
  needsConversion(field);

export function needsConversion(shape: NonNullable<Source['shape']>): boolean {
  // A hook takes the place of the built-in conversion.
  if (shape.expandHook) return false;
  if (shape.item) return needsConversion(shape.item);
  return Boolean(shape.int64 ?? shape.nameFormat) || offeredFields(shape).some(isConverted);
}

function rivalTest(owner: string, trail: Field[]): string {
  const keys = trail.map((field) => jinjaString(propertyName(field)));
  const parent =
    owner +
    keys
      .slice(0, -1)
      .map((key) => `.get(${key}, {})`)
      .join('');
  return `${parent}.get(${keys.at(-1) ?? ''}, false) is sameas false`;
}

function sourceOf(owner: Holder & Pick<Resource, 'omitZeros'>, field: Field, parent: string): Source {
  const key = jinjaString(propertyName(field));
  const present = `${key} in ${parent}`;
  const value = owner.omitZeros && field.defaultValue === undefined ? undefined : sentDefault(field);
  const template = defaultTemplate(field);
  const fallback = template ? jinjaPath(template) : value === undefined ? undefined : jinjaValue(value);
  if (fallback !== undefined) {
    const unrivalled = rivalsOf(owner, field).map((trail) => rivalTest(parent, trail));
    const when = unrivalled.length > 0 ? [`(${present} or ${unrivalled.join(' and ')})`] : [];
    return { shape: field, expression: `${parent}.get(${key}, ${fallback})`, when };
  }
  if (field.implied && needsConversion(field))
    return { shape: field, expression: `${parent}.get(${key}, {})`, when: [] };
  const expression = `${parent}[${key}]`;
  if (mayVanish(field) && !offeredFields(field).some(mayVanish))
    return { shape: field, expression, when: [expression], filled: true };
  if (isRequired(field)) return { shape: field, expression, when: [] };
  const keepsEmpty = sendsEmpty(field) || !/^(string|list|map|object)$/.test(field.kind);
  return parent === 'properties' && !keepsEmpty
    ? { shape: field, expression, when: [`properties.get(${key})`], filled: true }
    : { shape: field, expression, when: [present] };
}

function spreadObjects(place: Place): void {
  const isShared = place.children.size > 0 || place.sources.length > 1;
  place.spread = place.sources.filter(
    ({ shape }) => shape?.kind === 'object' && !shape.expandHook && (isShared || needsConversion(shape)),
  );
  place.sources = place.sources.filter((source) => !place.spread.includes(source));
  for (const { shape = {}, expression, when } of place.spread) {
    for (const field of offeredFields(shape).filter(isInBody)) {
      const source = sourceOf(shape, field, expression);
      add(place, apiPathOf(field), { ...source, when: [...when, ...source.when] });
    }
  }
  place.children.forEach(spreadObjects);
}

/** The ways in which a place comes to hold something, given the tests that are known to hold. */
function waysTo(place: Place, known: Tests): Tests[] {
  const own = [...place.sources, ...place.spread.filter((source) => !followsFields(source))];
  const ways = [
    ...own.map(({ when }) => when.filter((test) => !known.includes(test))),
    ...[...place.children.values()].flatMap((child) => waysTo(child, known)),
  ].sort((a, b) => a.length - b.length);
  const kept: Tests[] = [];
  for (const way of ways)
    if (!kept.some((shorter) => shorter.every((test) => way.includes(test)))) kept.push(way);
  return kept;
}

const anyOf = (ways: Tests[]) => ways.map((tests) => tests.join(' and ')).join(' or ');

function onlyWhen(ways: Tests[], lines: string[]): string[] {
  return ways.some((tests) => tests.length === 0)
    ? lines
    : [`{%- if ${anyOf(ways)} %}`, ...lines, '{%- endif %}'];
}

function scalarExpression({ shape, expression }: Source): string {
  if (!shape || shape.expandHook) return expression;
  if (shape.int64) return `${expression}|string`;
  if (shape.nameFormat === 'short') return `short_name(${expression})`;
  if (!shape.namePattern) return expression;
  const [, before = '', after = ''] = /^(.*)\{\{%?\w+\}\}(.*)$/.exec(shape.namePattern) ?? [];
  return `full_name(${expression}, ${jinjaPath(before)}${after && `, ${jinjaString(after)}`})`;
}

/** `label` is a key with its colon, or a list item's dash. */
function sourceLines(label: string, source: Source, name: string): string[] {
  const { shape, expression, filled } = source;
  if (!shape?.item || !needsConversion(shape)) return [`${label} ${printed(scalarExpression(source))}`];
  const item = `${snakeCase(shape.name ?? name)}_item`;
  const [loop, itemLabel, empty] =
    shape.kind === 'list'
      ? [`${item} in ${expression}`, '-', '[]']
      : [`key, ${item} in ${expression}.items()`, `${printed('key')}:`, '{}'];
  const place = newPlace();
  place.sources.push({ shape: shape.item, expression: item, when: [] });
  spreadObjects(place);
  return [
    filled ? label : `${label}{% if not ${expression} %} ${empty}{% endif %}`,
    ...indented([`{%- for ${loop} %}`, ...placeLines(itemLabel, place, [], item), '{%- endfor %}']),
  ];
}

/** Without this, YAML would read an object that got no fields as null. */
function emptyMark(place: Place, known: Tests): string {
  const [object] = place.spread;
  if (
    !object ||
    place.sources.length > 0 ||
    place.spread.every((source) => source.filled ?? followsFields(source))
  )
    return '';
  const ways = waysTo({ ...place, spread: [] }, known);
  if (ways.some((tests) => tests.length === 0)) return '';
  if (ways.length === 0) return ' {}';
  const isOnlySource =
    offeredFields(object.shape ?? {}).every(isInBody) &&
    ways.every(([test]) => test?.endsWith(` in ${object.expression}`));
  return `{% if not ${isOnlySource ? object.expression : `(${anyOf(ways)})`} %} {}{% endif %}`;
}

function placeLines(label: string, place: Place, known: Tests, name: string): string[] {
  const remaining = (source: Source, holding: Tests) => [
    source.when.filter((test) => !holding.includes(test)),
  ];
  if (place.children.size === 0 && place.spread.length === 0)
    return place.sources.flatMap((source) =>
      onlyWhen(remaining(source, known), sourceLines(label, source, name)),
    );
  const ways = waysTo(place, known);
  if (ways.length === 0) return [];
  const holding = [...known, ...(ways[0] ?? []).filter((test) => ways.every((way) => way.includes(test)))];
  const merged = place.sources
    .filter(({ shape }) => shape?.kind === 'map' || shape?.kind === 'object')
    .flatMap((source) => onlyWhen(remaining(source, holding), sourceLines('<<:', source, name)));
  return onlyWhen(ways, [
    label + emptyMark(place, holding),
    ...indented([...merged, ...childLines(place, holding, name)]),
  ]);
}

const childLines = (place: Place, known: Tests, name: string): string[] =>
  [...place.children].flatMap(([key, child]) => placeLines(`${yamlKey(key)}:`, child, known, name));

function identitySource(field: Field, takesShortId: boolean): Source {
  const expression = jinjaPath(`{{${field.name}}}`);
  const isOwnPath = field.namePattern && variablesOf(field.namePattern).at(-1) === field.name;
  // The server assigns such an id if it is omitted.
  const mayLack =
    !isRequired(field) && (field.fallback ?? field.defaultValue ?? field.defaultFrom) === undefined;
  const when = mayLack ? [`${expression} is not none`] : [];
  if (takesShortId || field.expandHook) return { expression, when };
  return isOwnPath
    ? { expression: jinjaPath(field.namePattern ?? ''), when }
    : { shape: field, expression, when };
}

/** The lines of a create request's body. With `takesShortId`, the type builds the resource's path itself. */
export function bodyLines(resource: Resource, takesShortId: boolean): string[] {
  const root = newPlace();
  const bodyKey = bodyKeyOf(resource.create);
  const addToBody = (path: string, source: Source) =>
    add(root, bodyKey ? `${bodyKey}.${path}` : path, source);
  for (const [path, value] of Object.entries<Value>(resource.bodyConstants ?? {}))
    addToBody(path, { expression: jinjaValue(value), when: [] });
  for (const field of resource.fields.filter((candidate) => isOffered(candidate) && isInBody(candidate))) {
    const source = resource.identity.includes(field.name)
      ? identitySource(field, takesShortId && field.name === resource.identity.at(-1))
      : sourceOf(resource, field, 'properties');
    addToBody(apiPathOf(field), source);
  }
  root.children.forEach(spreadObjects);
  return childLines(root, [], resource.name);
}
