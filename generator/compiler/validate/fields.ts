import { diagnostic, hasErrors, type Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { apiPathOf, isInBody, textOf, validate, type ResourceSpec, type Value } from '../../core/index.js';
import { fieldSchema } from '../keys/field.js';
import { rowsOf, type Place } from '../keys/row.js';
import { definitionOf } from '../model/field.js';
import { snakeCase } from '../model/names.js';
import { toFieldSpec } from '../model/spec.js';
import type { Field, ModelShape, Resource } from '../model/types.js';
import { allFields, childrenOf } from '../model/walk.js';
import { checkPairs } from './exclusions.js';
import { checkRegex } from './regex.js';

const isTop = (field: Field) => field.path === field.name;

const FITS: Record<Place, (field: Field) => unknown> = {
  'a top-level field': isTop,
  'a top-level String': (field) => isTop(field) && field.kind === 'string',
  'a field in virtual_fields': (field) => isTop(field) && field.clientSide,
  'an optional location in a URL': (field) => field.fallback === 'region',
  'an output': (field) => field.output,
  'a trigger': (field) => field.trigger,
};

const PLACED = [...rowsOf(fieldSchema).values()].filter((row) => row.place);

const placement = (field: Field): Diagnostic[] =>
  PLACED.flatMap(({ name: key, member, place }) =>
    place && member in field && !FITS[place](field)
      ? diagnostic('misplaced-key/field', locate(field, key), { key, place })
      : [],
  );

const checkUpdateOnly = ({ update }: Resource, field: Field): Diagnostic[] =>
  field.updateOnly && !(update ?? field.updateCall ?? field.toggle)
    ? [
        diagnostic('misplaced-key/field', locate(field, 'update_only'), {
          key: 'update_only',
          place: 'a field that an update can send',
        }),
      ]
    : [];

function checkValidations(shape: ModelShape): Diagnostic[] {
  const all = shape.validations ?? [];
  const own = all.flatMap((validation, index) => {
    const { regex, min = -Infinity, max = Infinity, minLength = 0, maxLength = Infinity } = validation;
    // An override's bounds hold together with the definition's.
    const isEmpty = all
      .slice(0, index + 1)
      .some(
        (other) =>
          min > (other.max ?? max) ||
          max < (other.min ?? min) ||
          minLength > (other.maxLength ?? maxLength) ||
          maxLength < (other.minLength ?? minLength),
      );
    const forText = [regex, validation.format, validation.minLength, validation.maxLength].some(
      (rule) => rule !== undefined,
    );
    const forNumbers = validation.min !== undefined || validation.max !== undefined;
    const isNumeric = shape.kind === 'integer' || shape.kind === 'double' || shape.compare === 'duration';
    const misfits =
      (forText && shape.kind !== 'string' && shape.kind !== 'json') || (forNumbers && !isNumeric);
    return [
      ...checkRegex(regex, locate(validation, 'regex')),
      ...(isEmpty ? [diagnostic('contradiction/bounds', locate(validation))] : []),
      ...(misfits ? [diagnostic('misplaced-key/validation', locate(validation), { type: shape.type })] : []),
    ];
  });
  const sizes =
    (shape.minItems ?? 0) > (shape.maxItems ?? Infinity)
      ? [diagnostic('contradiction/bounds', locate(shape, 'min_size'))]
      : [];
  return [...own, ...sizes, ...(shape.item ? checkValidations(shape.item) : [])];
}

function checkDefault(field: Field, key: string, value: Value | undefined): Diagnostic[] {
  if (value === undefined) return [];
  const holder = {
    fields: [{ ...toFieldSpec(field), required: false }],
    identity: [],
    read: { url: '' },
  } as unknown as ResourceSpec;
  return validate(holder, { [field.name]: value }).map(({ code, message }) => {
    const suggestion = code === 'enum' ? didYouMean(textOf(value), field.enumValues ?? []) : undefined;
    return diagnostic('invalid-default', locate(field, key), {
      key,
      field: field.name,
      problem: message,
      suggestion,
    });
  });
}

/** Where a request holds the field's values, by path from its parent. */
function apiPlaces(field: Field, prefix = ''): [path: string, field: Field][] {
  if (!isInBody(field)) return [];
  const path = prefix + apiPathOf(field);
  if (field.variant) return [[`${path} with ${textOf(field.variant)}`, field]];
  return field.fields ? field.fields.flatMap((child) => apiPlaces(child, `${path}.`)) : [[path, field]];
}

/** Siblings that every target would spell alike, or that would write to one place. */
function collisions(siblings: Field[]): Diagnostic[] {
  const owners = new Map<string, { sibling: Field; field: Field }>();
  return siblings.flatMap((sibling) => {
    const claims = new Map([
      [`the name ${snakeCase(sibling.name)}`, sibling],
      ...apiPlaces(sibling).map(([path, field]) => [`the API field ${path}`, field] as const),
    ]);
    const [claim = '', later] = [...claims].find(([wanted]) => owners.has(wanted)) ?? [];
    const earlier = owners.get(claim);
    for (const [wanted, field] of claims) owners.set(wanted, { sibling, field });
    const isPlainDuplicate =
      earlier?.sibling.name === sibling.name && apiPathOf(earlier.sibling) === apiPathOf(sibling);
    if (!later || !earlier || isPlainDuplicate) return [];
    // The one that reaches into the other's object is the one to change.
    const [field, other] = later === sibling ? [later, earlier.field] : [earlier.field, later];
    const values = { name: field.path, other: other.path, line: other.location.line, claim };
    return [diagnostic('name-collision', locate(field, 'name'), values)];
  });
}

function checkName(field: Field): Diagnostic[] {
  return /^_*[A-Za-z]/.test(field.name) && field.name !== '__proto__'
    ? []
    : [diagnostic('invalid-name', locate(field, 'name'), { name: field.name })];
}

export function checkValues(fields: Field[]): Diagnostic[] {
  const validations = fields.flatMap(checkValidations);
  // Defaults are judged by the validations, so those must be sound first.
  const defaults = hasErrors(validations)
    ? []
    : fields.flatMap((field) => [
        ...checkDefault(field, 'default_value', field.defaultValue),
        ...(field.serverDefault === undefined || field.enumValues
          ? []
          : checkDefault(
              derivedFrom({ ...field, validations: undefined }, field),
              'server_default',
              field.serverDefault,
            )),
      ]);
  return [...validations, ...defaults];
}

export function checkFields(resource: Resource): Diagnostic[] {
  const fields = allFields(resource);
  return [
    ...fields.flatMap((field) => [
      ...checkName(field),
      ...checkPairs(definitionOf(field), fieldSchema),
      ...placement(field),
      ...checkUpdateOnly(resource, field),
    ]),
    ...[resource, ...fields].flatMap((owner) => collisions(childrenOf(owner))),
    ...checkValues(fields),
  ];
}
