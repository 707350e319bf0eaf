// Random configurations that a definition allows.
import fc from 'fast-check';
import { checkRules, validate } from '../../../generator/core/index.js';
import { sampleValue } from '../../../generator/compiler/model/sample.js';

const BY_FORMAT = {
  base64: ['aGk=', 'Ynll'],
  cron: ['0 9 * * 1', '*/5 * * * *'],
  duration: ['600s', '900s', '600.0s'],
  time_zone: ['Etc/UTC', 'Europe/Paris'],
};
// The servers want these, although the definitions let them be omitted.
const NEEDED = /^(template|template\.spec|.*\.containers|pubsubTarget\.data)$/;
const WORDS = ['red', 'green', 'blue'];

function scalars(shape, name) {
  const { format, regex, min = 0, max = 4 } = shape.validations?.[0] ?? {};
  if (shape.enumValues) return shape.enumValues;
  if (shape.kind === 'boolean') return [true, false];
  if (shape.kind === 'integer' || shape.kind === 'double')
    return [min, Math.min(min + 1, max), Math.min(min + 3, max)];
  if (shape.compare === 'quantity') return ['1', '2', '1000m'];
  return BY_FORMAT[format] ?? (format || regex ? [sampleValue(shape, name)] : WORDS);
}

/** Keeps the first of the fields that exclude each other. */
function withoutConflicts({ constraints = [] }, values) {
  const dropped = constraints
    .filter(({ kind }) => kind === 'exactly_one_of' || kind === 'conflicts')
    .flatMap(({ fields }) => fields.filter((name) => name in values).slice(1));
  return Object.fromEntries(Object.entries(values).filter(([name]) => !dropped.includes(name)));
}

function objects(owner, special) {
  const fields = owner.fields.filter(
    (field) => !field.output && !field.clientSide && special(field) !== null,
  );
  const model = Object.fromEntries(
    fields.map((field) => [field.name, special(field) ?? values(field, field.name, special)]),
  );
  const required = fields
    .filter((field) => field.required || NEEDED.test(field.path))
    .map(({ name }) => name);
  const choices = (owner.constraints ?? [])
    .filter(({ kind }) => kind.endsWith('one_of'))
    .map((one) => fc.constantFrom(...one.fields));
  return fc
    .tuple(fc.record(model), fc.subarray(Object.keys(model)), ...choices)
    .map(([all, optional, ...chosen]) => {
      const names = [...required, ...optional, ...chosen];
      return withoutConflicts(
        owner,
        Object.fromEntries(Object.entries(all).filter(([name]) => names.includes(name))),
      );
    });
}

function values(shape, name, special) {
  if (shape.kind === 'object') return objects(shape, special);
  if (shape.kind === 'map')
    return fc.dictionary(fc.constantFrom(...WORDS), values(shape.item, name, special), {
      maxKeys: 2,
      noNullPrototype: true,
    });
  if (shape.kind !== 'list') return fc.constantFrom(...scalars(shape, name));
  const selector = (item) => (shape.listKey ? item[shape.listKey] : JSON.stringify(item));
  return fc.uniqueArray(values(shape.item, name, special), {
    minLength: 1,
    maxLength: Math.min(shape.maxItems ?? 2, 2),
    selector,
  });
}

/** `special` gives a field's own arbitrary, null to leave the field out, or undefined. */
export function configurations(resource, special, complete = (config) => config) {
  const isValid = (config) =>
    [...validate(resource, config), ...checkRules(resource, config, undefined)].every(
      ({ warning }) => warning,
    );
  return objects(resource, special).map(complete).filter(isValid);
}
