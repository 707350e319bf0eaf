// A first example, with an update step, for a resource that has just been imported.
import {
  isInBody,
  isZero,
  put,
  setPath,
  valueAt,
  variablesOf,
  type Value,
  type Values,
} from '../../../core/index.js';
import { kebabCase, snakeCase } from '../../../compiler/model/names.js';
import { sampleValue } from '../../../compiler/model/sample.js';
import type { Field, ModelShape, Resource } from '../../../compiler/model/types.js';
import { comment } from '../../../formats/yaml/write.js';
import type { ExampleDefinition } from './draft.js';
import { WIDE_ID } from './shapes.js';

/** A value that the document gives for a field, or that suits it better than its type alone tells. */
type Suggest = (field: Field) => Value | undefined;

const isSettable = (field: Field) => isInBody(field) && !field.deprecation && !field.sensitive;
const isScalar = (shape: ModelShape) => !shape.fields && !shape.item && shape.kind !== 'json';
const isWideId = (shape: ModelShape) => shape.validations?.some(({ regex }) => regex === WIDE_ID);

const isTags = ({ name, item }: Field) => name === 'tags' && item?.type === 'String' && !item.validations;

/** A required object must hold something, since an empty one is not sent. */
function requiredValue(shape: ModelShape, name: string, suggest: Suggest): Value {
  const { item, fields } = shape;
  if (item)
    return shape.kind === 'list'
      ? [requiredValue(item, name, suggest)]
      : { example: requiredValue(item, name, suggest) };
  if (isWideId(shape)) return '1';
  if (!fields) return shape.kind === 'json' ? '{"example":"value"}' : sampleValue(shape, name);
  const values = requiredValues(fields, suggest);
  const open = fields.filter(isSettable).filter((field) => field.returned !== 'never');
  const filler = open.find(isScalar) ?? open.find((field) => field.whenEmpty === 'keep') ?? open[0];
  return isZero(values) && shape.whenEmpty !== 'keep' && filler
    ? { [filler.name]: valueOf(filler, suggest) }
    : values;
}

const valueOf = (field: Field, suggest: Suggest): Value =>
  suggest(field) ?? requiredValue(field, field.name, suggest);

function requiredValues(fields: Field[], suggest: Suggest): Values {
  const required = fields.filter((field) => field.required && !field.output);
  return Object.fromEntries(required.map((field) => [field.name, valueOf(field, suggest)]));
}

/** A value to start with and one to change to, for the kinds of field in which any value is likely to do. */
function twoValues(field: Field): [Value, Value] | undefined {
  if (field.name === 'description' && field.type === 'String')
    return ['A first example.', 'An updated example.'];
  if (field.name === 'displayName' && field.type === 'String') return ['Example', 'Updated example'];
  if (field.role === 'labels') return [{ env: 'test' }, { env: 'prod' }];
  const { min = 1, max = Infinity } = field.validations?.[0] ?? {};
  const least = Math.max(1, Math.ceil(min));
  if (field.kind === 'integer' || field.kind === 'double')
    return least < max ? [least, least + 1] : undefined;
  if (isWideId(field)) return ['1', '2'];
  if (isTags(field)) return [['one'], ['two']];
  if (field.compare === 'duration') return ['600s', '1200s'];
  const [first, second] = field.enumValues ?? [];
  if (first && second) return [first, second];
  if (field.kind === 'boolean') return [false, true];
  return field.type === 'String' && !field.compare && !field.validations
    ? [`my-${kebabCase(field.name)}`, `other-${kebabCase(field.name)}`]
    : undefined;
}

/** The fields that an update can change without anything else being set. */
function updatable(fields: Field[], values: Values): Field[] {
  return fields
    .filter((field) => isSettable(field) && !field.immutable && field.returned !== 'never')
    .flatMap((field) => {
      if (!field.fields) return twoValues(field) ? [field] : [];
      const isOpen =
        valueAt(values, field.path) !== undefined || !field.fields.some((child) => child.required);
      return isOpen ? updatable(field.fields, values) : [];
    });
}

function riskOf(field: Field): number {
  const depth = field.path.split('.').length - 1;
  if (depth === 0 && (field.role || ['description', 'displayName'].includes(field.name))) return 0;
  const isQuantity = field.kind === 'integer' || field.kind === 'double' || field.compare === 'duration';
  if (/^(description|comment|notes?|summary|title|body)$/.test(field.name)) return depth + 0.5;
  if (isTags(field)) return depth + 0.7;
  // These must name something, have a form of their own, or set the resource to work.
  if (/(^|_)(ids?|ur[il]|website|email|colou?r|active|enabled|api_version|kind)$/.test(snakeCase(field.name)))
    return depth + 10;
  // Free text mostly names something else, which would have to exist.
  return depth + (isQuantity ? 1 : field.type === 'String' ? 5 : 2);
}

export function firstExample(resource: Resource, suggest: Suggest = () => undefined): ExampleDefinition {
  const values: Values = {};
  for (const field of resource.fields.filter((candidate) => !candidate.output)) {
    const isId = field.name === variablesOf(resource.idFormat).at(-1);
    if (isId && field.type === 'String')
      put(values, field.name, suggest(field) ?? `my-${kebabCase(resource.name)}`);
    else if (resource.read.url.includes(`{{%${field.name}}}`)) put(values, field.name, 'projects/my-project');
    else if (
      field.required ||
      resource.findBy?.includes(field.name) ||
      (field.fallback && field.name !== 'project')
    )
      put(values, field.name, valueOf(field, suggest));
  }
  const example: ExampleDefinition = { name: 'basic', uses: undefined, values };
  const free = resource.fields.filter((field) => !resource.findBy?.includes(field.name));
  const [field] = resource.update ? updatable(free, values).sort((a, b) => riskOf(a) - riskOf(b)) : [];
  const [before, after] = (field && twoValues(field)) ?? [];
  if (field && before !== undefined && after !== undefined) {
    const update: Values = {};
    setPath(values, field.path, before);
    setPath(update, field.path, after);
    example.update = update;
  }
  return comment(example, 'Guess: these values fit the types. The real service may want more, or others.');
}
