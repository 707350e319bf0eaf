// Makes up an example for a resource that has none, so that docs and `verify` always have one.
import {
  entry,
  fieldAt,
  isInBody,
  put,
  setPath,
  type Format,
  type Value,
  type Values,
} from '../../core/index.js';
import { kebabCase } from './names.js';
import type { Example, Field, ModelShape, Resource } from './types.js';
import type { Holder } from './walk.js';

const BY_FORMAT: Record<Format, string> = {
  base64: 'aGVsbG8=',
  cron: '0 9 * * 1',
  duration: '60s',
  json: '{}',
  region: 'us-central1',
  time: '2030-01-31T09:00:00Z',
  time_zone: 'Etc/UTC',
};
const BY_NAME = new Map([
  ['location', 'us-central1'],
  ['region', 'us-central1'],
  ['zone', 'us-central1-a'],
  ['project', 'my-project'],
]);
const CANDIDATE_TEXTS = [
  'example',
  'example-1',
  'example_1',
  'EXAMPLE',
  '1',
  '60s',
  'example.com',
  'user@example.com',
];

function matchesAll(shape: ModelShape, text: string): boolean {
  return (shape.validations ?? []).every(({ regex, minLength = 0, maxLength = Infinity }) => {
    try {
      return text.length >= minLength && text.length <= maxLength && new RegExp(regex ?? '').test(text);
    } catch {
      // A later stage reports the pattern.
      return true;
    }
  });
}

function sampleText(shape: ModelShape, name: string): string {
  const { format, min } = shape.validations?.[0] ?? {};
  if (shape.enumValues)
    return shape.enumValues.find((value) => !value.endsWith('UNSPECIFIED')) ?? shape.enumValues[0] ?? '';
  if (format === 'duration' && min !== undefined) return `${min}s`;
  if (format) return BY_FORMAT[format];
  const preferred = BY_NAME.get(name) ?? `my-${kebabCase(name)}`;
  return [preferred, ...CANDIDATE_TEXTS].find((text) => matchesAll(shape, text)) ?? preferred;
}

/** A plausible value with only what is required. */
export function sampleValue(shape: ModelShape, name: string): Value {
  const { min = -Infinity, max = Infinity } = shape.validations?.[0] ?? {};
  const item = () => (shape.item ? sampleValue(shape.item, name) : '');
  switch (shape.kind) {
    case 'object':
      return sampleObject(shape);
    case 'list':
      return Array.from({ length: Math.min(shape.minItems || 1, 10) }, item);
    case 'map':
      return { example: item() };
    case 'boolean':
      return true;
    case 'integer':
    case 'double':
      return Math.min(Math.max(1, min), max);
    default:
      return sampleText(shape, name);
  }
}

function sampleObject(owner: Holder): Values {
  const values: Values = {};
  for (const field of owner.fields ?? []) {
    if (field.required && !field.output) put(values, field.name, sampleValue(field, field.name));
  }
  for (const { kind, fields } of owner.constraints ?? []) {
    const [first = '', ...others] = fields;
    const isSet = (path: string) => entry(values, path.split('.')[0] ?? '') !== undefined;
    const needed =
      kind === 'required_with'
        ? isSet(first)
          ? others
          : []
        : kind === 'conflicts' || fields.some(isSet)
          ? []
          : [first];
    for (const path of needed) {
      const field = fieldAt(owner, path) as Field | undefined;
      if (field) setPath(values, path, sampleValue(field, field.name));
    }
  }
  return values;
}

/** The path to an optional field that can be set on its own, preferring shallow ones. */
function updatable(owner: Holder): Field | undefined {
  const free = (owner.fields ?? []).filter(
    (field) =>
      isInBody(field) &&
      !field.immutable &&
      !field.required &&
      field.returned !== 'never' &&
      field.minVersion === 'ga' &&
      !owner.constraints?.some((constraint) =>
        constraint.fields.some((path) => path.split('.')[0] === field.name),
      ),
  );
  const isSimple = (field: Field) =>
    (field.type === 'String' && !field.validations && !field.compare) || field.type === 'Integer';
  const isOpen = (field: Field) =>
    field.kind === 'object' && !field.constraints && !field.fields?.some((child) => child.required);
  return (
    free.find((field) => field.name === 'description' || field.role === 'labels') ??
    free.find((field) => isSimple(field) && field.defaultValue === undefined) ??
    free.filter(isOpen).map(updatable).find(Boolean)
  );
}

export function sampleExample(resource: Resource): Example {
  const values = sampleObject(resource);
  const id = resource.fields.find((field) => field.name === resource.identity.at(-1));
  if ((id?.required || id?.whenOmitted === 'keep') && !id.fallback && !id.output && id.type === 'String')
    put(values, id.name, sampleText(id, resource.name));
  const example: Example = {
    name: 'basic',
    description: '',
    minVersion: 'ga',
    values,
    synthetic: true,
    location: resource.location,
  };
  const field = resource.update && updatable(resource);
  if (!field) return example;
  const updated = structuredClone(values);
  setPath(updated, field.path, sampleValue(field, field.name));
  return { ...example, updated };
}
