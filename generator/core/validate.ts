// Checks of a configuration alone. Unknown values pass, and messages never repeat a value that could be secret.
import { durationSeconds } from './equivalence.js';
import { FORMATS } from './formats.js';
import { namePath } from './identity.js';
import { asNumberOf } from './json.js';
import { toRegExp } from './patterns.js';
import type {
  Constraint,
  FieldSpec,
  Path,
  Problem,
  ResourceSpec,
  Shape,
  Validation,
  Value,
  Values,
} from './spec.js';
import {
  asList,
  asObject,
  entry,
  fieldAt,
  isConfigured,
  isObject,
  itemOf,
  lastSegment,
  matchesGlob,
  textOf,
  UNKNOWN,
  valueAt,
} from './values.js';

/** Spells a dotted path of field names as the target's users write it. */
export type Speller = (path: string) => string;

type Finding = [code: string, message: string];

export function validate(resource: ResourceSpec, config: Values, spell: Speller = (path) => path): Problem[] {
  const shortened = { ...config };
  const idName = resource.identity.at(-1) ?? '';
  const id = entry(config, idName);
  // A whole path may stand for the id, and `resolveIdentity` judges the rest of it.
  if (typeof id === 'string' && namePath(resource).includes(`{{${idName}}}`))
    shortened[idName] = lastSegment(id);
  return checkValue(
    { kind: 'object', fields: resource.fields, constraints: resource.constraints },
    shortened,
    [],
    spell,
  );
}

const TYPE_TESTS: Record<Shape['kind'], [(value: Value) => boolean, string]> = {
  string: [(value) => typeof value === 'string', 'text'],
  json: [() => true, 'JSON'],
  integer: [(value) => typeof value === 'bigint' || Number.isInteger(value), 'a whole number'],
  double: [(value) => typeof value === 'number', 'a number'],
  boolean: [(value) => typeof value === 'boolean', 'true or false'],
  object: [isObject, 'an object'],
  map: [isObject, 'a map'],
  list: [Array.isArray, 'a list'],
};

function checkValue(
  shape: Shape & { expand?: unknown },
  written: Value,
  path: Path,
  spell: Speller,
): Problem[] {
  if (written === UNKNOWN) return [];
  const value = asNumberOf(shape, written);
  const here = (findings: Finding[]) => findings.map(([code, message]) => ({ path, code, message }));
  const [hasType, typeName] = TYPE_TESTS[shape.kind];
  // An expand hook may accept other forms than the field's own.
  if (!hasType(value)) return shape.expand ? [] : here([['type', `must be ${typeName}`]]);
  if (shape.kind === 'integer' && typeof value === 'number' && !Number.isSafeInteger(value))
    return here([['inexact', 'is so large that it may have been rounded; write its digits in quotes']]);
  const own = here([
    ...checkEnum(shape, value),
    ...(shape.validations ?? []).flatMap((validation) => checkBounds(validation, value)),
  ]);
  switch (shape.kind) {
    case 'object':
      return [
        ...(shape.fields ?? []).flatMap((field) =>
          checkField(field, asObject(value), [...path, field.name], spell),
        ),
        ...here(
          (shape.constraints ?? []).flatMap((constraint) => checkConstraint(shape, constraint, value, spell)),
        ),
      ];
    case 'list':
      return [
        ...here(checkList(shape, asList(value))),
        ...asList(value).flatMap((item, index) => checkValue(itemOf(shape), item, [...path, index], spell)),
      ];
    case 'map':
      return [
        ...own,
        ...Object.entries(asObject(value)).flatMap(([key, item]) =>
          item === null ? [] : checkValue(itemOf(shape), item, [...path, key], spell),
        ),
      ];
    default:
      return own;
  }
}

function checkField(field: FieldSpec, parent: Values, path: Path, spell: Speller): Problem[] {
  const value = entry(parent, field.name);
  if (field.output) return [];
  const isEmpty =
    value === undefined || (field.kind === 'list' && Array.isArray(value) && value.length === 0);
  if (isEmpty) return field.required ? [{ path, code: 'required', message: 'is required' }] : [];
  if ((value === '' && !field.required) || (value === 0 && field.whenEmpty === 'unset')) return [];
  return checkValue(field, value, path, spell);
}

function checkEnum({ enumValues }: Shape, value: Value): Finding[] {
  return !enumValues || enumValues.includes(textOf(value))
    ? []
    : [['enum', `must be one of ${enumValues.join(', ')}`]];
}

function checkBounds(validation: Validation, value: Value): Finding[] {
  const { regex, format, min, max, minLength, maxLength, forbiddenKeys = [], hint } = validation;
  const findings: Finding[] = [];
  if (typeof value === 'string') {
    const length = Array.from(value).length;
    if (format && !FORMATS[format].accepts(value))
      findings.push(['format', `must be ${FORMATS[format].expected}`]);
    if (regex !== undefined && !toRegExp(regex).test(value)) findings.push(['regex', `must match ${regex}`]);
    if (minLength !== undefined && length < minLength)
      findings.push(['length', `must have at least ${minLength} characters`]);
    if (maxLength !== undefined && length > maxLength)
      findings.push(['length', `must have at most ${maxLength} characters`]);
  }
  const [amount, unit] =
    typeof value === 'number' || typeof value === 'bigint'
      ? [value, '']
      : [durationSeconds(textOf(value)), 's'];
  if (amount !== undefined && min !== undefined && amount < min)
    findings.push(['range', `must be at least ${min}${unit}`]);
  if (amount !== undefined && max !== undefined && amount > max)
    findings.push(['range', `must be at most ${max}${unit}`]);
  for (const key of Object.keys(asObject(value)).sort()) {
    if (forbiddenKeys.some((glob) => matchesGlob(glob, key)))
      findings.push(['forbidden_key', `cannot have the key "${key}"`]);
  }
  return findings.map(([code, message]) => [code, hint ? `${message}. ${hint}` : message]);
}

function checkList({ minItems, maxItems, listKey }: Shape, items: Value[]): Finding[] {
  const findings: Finding[] = [];
  if (minItems !== undefined && items.length < minItems)
    findings.push(['size', `must have at least ${minItems} items`]);
  if (maxItems !== undefined && items.length > maxItems)
    findings.push(['size', `must have at most ${maxItems} items`]);
  const keys = listKey
    ? items.map((item) => textOf(entry(item, listKey))).filter((key) => key && key !== UNKNOWN)
    : [];
  for (const key of new Set(keys.filter((candidate, index) => keys.indexOf(candidate) !== index))) {
    findings.push(['duplicate', `has more than one item whose ${listKey ?? ''} is "${key}"`]);
  }
  return findings;
}

function checkConstraint(
  owner: Shape,
  { kind, fields }: Constraint,
  value: Value,
  spell: Speller,
): Finding[] {
  if (fields.some((path) => valueAt(value, path) === UNKNOWN)) return [];
  const set = fields.filter((path) => {
    const field = fieldAt(owner, path);
    const held = valueAt(value, path);
    // `false` switches a thing off, so it conflicts with nothing.
    return field !== undefined && isConfigured(field, held) && !(kind === 'conflicts' && held === false);
  });
  const [first = '', ...others] = fields;
  const names = (paths: string[]) => paths.map(spell).join(', ');
  const broken = {
    exactly_one_of: set.length !== 1 && `needs exactly one of ${names(fields)}`,
    at_least_one_of: set.length === 0 && `needs at least one of ${names(fields)}`,
    conflicts: set.length > 1 && `cannot have both of ${names(set)}`,
    required_with:
      set.includes(first) &&
      set.length < fields.length &&
      `needs ${names(others)} when ${spell(first)} is set`,
  }[kind];
  return broken ? [[kind, broken]] : [];
}
