import { error, hasErrors, type Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { apiPathOf, isInBody, textOf, validate, type ResourceSpec, type Value } from '../../core/index.js';
import { snakeCase } from '../model/names.js';
import { toFieldSpec } from '../model/spec.js';
import type { Field, ModelShape, Resource } from '../model/types.js';
import { allFields, childrenOf } from '../model/walk.js';
import { checkRegex } from './regex.js';

type Trait = [key: string, has: (field: Field) => unknown];

const REQUIRED: Trait = ['required', (field) => field.required];
const OUTPUT: Trait = ['output', (field) => field.output];
const DEFAULT: Trait = ['default_value', (field) => field.defaultValue !== undefined];
const FROM_API: Trait = ['default_from_api', (field) => field.defaultFromApi];
const CLIENT_SIDE: Trait = ['client_side', (field) => field.clientSide];

const CONTRADICTIONS: [Trait, Trait, string][] = [
  [OUTPUT, REQUIRED, 'users cannot set an output'],
  [OUTPUT, DEFAULT, 'an output is never sent'],
  [REQUIRED, DEFAULT, 'the default would never be used'],
  [REQUIRED, FROM_API, "the server's default would never be used"],
  [DEFAULT, FROM_API, 'only one of the two defaults can apply'],
  [CLIENT_SIDE, OUTPUT, 'the server never sees it'],
];

function contradictions(field: Field): Diagnostic[] {
  return CONTRADICTIONS.filter(([[, first], [, second]]) => first(field) && second(field)).map(
    ([[first], [second], reason]) => {
      const [a, b] = [locate(field, first), locate(field, second)];
      return error(
        'contradiction',
        a.line > b.line ? a : b,
        `"${field.name}" has both ${first} and ${second}, but ${reason}`,
        'Remove one of the two.',
      );
    },
  );
}

function placement(field: Field): Diagnostic[] {
  const isNested = field.path !== field.name;
  const topLevelOnly = {
    toggle: field.toggle,
    update_url: field.updateCall,
    url_param_only: field.urlOnly,
    blocks_delete: field.blocksDelete,
  };
  return [
    ...Object.entries(topLevelOnly)
      .filter(([, value]) => value && isNested)
      .map(([key]) => error('misplaced-key', locate(field, key), `"${key}" works only on a top-level field`)),
    ...(field.blocksDelete && !field.clientSide
      ? [
          error(
            'misplaced-key',
            locate(field, 'blocks_delete'),
            '"blocks_delete" needs a field in virtual_fields',
          ),
        ]
      : []),
  ];
}

export function checkValidations(shape: ModelShape): Diagnostic[] {
  const own = (shape.validations ?? []).flatMap((validation) => {
    const { regex, min = -Infinity, max = Infinity, minLength = 0, maxLength = Infinity } = validation;
    const isEmpty = min > max || minLength > maxLength;
    const forText = [regex, validation.format, validation.minLength, validation.maxLength].some(
      (rule) => rule !== undefined,
    );
    const forNumbers = validation.min !== undefined || validation.max !== undefined;
    const isNumeric = shape.kind === 'integer' || shape.kind === 'double' || shape.compare === 'duration';
    const misfits =
      (forText && shape.kind !== 'string' && shape.kind !== 'json') || (forNumbers && !isNumeric);
    return [
      ...checkRegex(regex, locate(validation, 'regex')),
      ...(isEmpty ? [error('contradiction', locate(validation), 'The minimum is above the maximum')] : []),
      ...(misfits
        ? [
            error(
              'misplaced-key',
              locate(validation),
              `This validation cannot apply to a ${shape.type}`,
              '`min` and `max` are for numbers and durations; the rest are for text.',
            ),
          ]
        : []),
    ];
  });
  const sizes =
    (shape.minItems ?? 0) > (shape.maxItems ?? Infinity)
      ? [error('contradiction', locate(shape, 'min_size'), 'min_size is above max_size')]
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
    return error(
      'invalid-default',
      locate(field, key),
      `The ${key} of "${field.name}" ${message}`,
      suggestion,
    );
  });
}

/** Siblings that every target would spell alike, or that would be written to one place. */
function collisions(siblings: Field[]): Diagnostic[] {
  const owners = new Map<string, Field>();
  return siblings.flatMap((field) => {
    const claims = [
      `the name ${snakeCase(field.name)}`,
      ...(isInBody(field) && field.kind !== 'object' ? [`the API field ${apiPathOf(field)}`] : []),
    ];
    const clash = claims.find((claim) => owners.has(claim));
    const other = owners.get(clash ?? '');
    for (const claim of claims) owners.set(claim, field);
    const isPlainDuplicate = other?.name === field.name && apiPathOf(other) === apiPathOf(field);
    if (!other || !clash || isPlainDuplicate) return [];
    return [
      error(
        'name-collision',
        locate(field, 'name'),
        `"${field.name}" and "${other.name}" (line ${other.location.line}) both have ${clash}`,
      ),
    ];
  });
}

function checkName(field: Field): Diagnostic[] {
  return /^_*[A-Za-z]/.test(field.name) && field.name !== '__proto__'
    ? []
    : [
        error(
          'invalid-name',
          locate(field, 'name'),
          `"${field.name}" cannot be a name in generated code`,
          'Choose another name, and give this one as `api_name`.',
        ),
      ];
}

export function checkFields(resource: Resource): Diagnostic[] {
  const fields = allFields(resource);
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
  return [
    ...fields.flatMap((field) => [...checkName(field), ...contradictions(field), ...placement(field)]),
    ...[resource, ...fields].flatMap((owner) => collisions(childrenOf(owner))),
    ...validations,
    ...defaults,
  ];
}
