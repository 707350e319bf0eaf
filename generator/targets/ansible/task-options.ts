// A configuration as the options of a task.
import {
  asList,
  asObject,
  entry,
  isObject,
  mapValues,
  put,
  variablesOf,
  zeroOf,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import { fieldsReadBy } from '../../compiler/model/envelopes.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { rolesIn } from './extra-options.js';
import { isOffered, optionName, roleOf, topLevelOptions } from './names.js';

/** Where in the options a value stands, and the paths that the task must unset. */
interface Place {
  path: string[];
  unset: Set<string>;
}

const isShared = (shape: ModelShape | Field) =>
  shape.shared ?? ('path' in shape && roleOf(shape) !== undefined);

/** The option that takes a field back to how it would be without one. */
function clearing(field: Field, previous: Value, place: Place): Maybe {
  if (field.implied || isShared(field)) return convert(field, {}, previous, place);
  // Here an empty value is a value like any other.
  if (field.whenEmpty === 'value') {
    if (field.defaultValue !== undefined) return field.defaultValue;
    if (field.whenOmitted !== 'keep' || field.nullable) place.unset.add(place.path.join('.'));
    return undefined;
  }
  const zero = zeroOf(field);
  const isExplicit = zero === false || (zero === 0 && field.whenEmpty !== 'unset');
  const value = isExplicit ? (field.defaultValue ?? field.serverDefault ?? zero) : zero;
  const isTooSmall = value === 0 && isExplicit && field.validations?.some(({ min = 0 }) => min > 0);
  const isServersChoice = zero === false && field.whenOmitted === 'keep' && !field.toggle;
  const holdsLabels = field.kind === 'object' && rolesIn(field).length > 0;
  if (field.whenEmpty !== 'keep' && !isTooSmall && !isServersChoice && !holdsLabels) return value;
  place.unset.add(place.path.join('.'));
  return undefined;
}

function convertFields(fields: Field[], values: Value, previous: Maybe, outer: Place): Values {
  const options: Values = {};
  const byName = new Map(fields.map((field) => [field.name, field]));
  for (const name of Object.keys({ ...asObject(values), ...asObject(previous) })) {
    const [field, value, earlier] = [byName.get(name), entry(values, name), entry(previous, name)];
    if (!field) continue;
    const option = optionName(field);
    const place = { ...outer, path: [...outer.path, option] };
    if (value !== undefined) put(options, option, convert(field, value, earlier, place));
    else if (earlier !== undefined && !field.clientSide && !field.required)
      put(options, option, clearing(field, earlier, place));
  }
  return options;
}

function convert(shape: ModelShape, value: Value, previous: Maybe, place: Place): Value {
  const { fields, item } = shape;
  if (fields && isObject(value)) return convertFields(fields.filter(isOffered), value, previous, place);
  if (item && Array.isArray(value)) {
    const earlier = asList(previous);
    const keyOf = (each: Value) => entry(each, shape.listKey ?? '');
    const namesake = (each: Value) => earlier.find((other) => keyOf(other) === keyOf(each));
    return value.map((each, index) =>
      convert(item, each, keyOf(each) ? namesake(each) : earlier[index], place),
    );
  }
  if (!item || !isObject(value)) return value;
  const removed = isShared(shape) ? mapValues(previous, () => null) : {};
  return { ...removed, ...mapValues(value, (each, key) => convert(item, each, entry(previous, key), place)) };
}

/** An omitted option is left as it is, so what `previous` has and `values` lacks is cleared outright. */
export function taskOptions(resource: Resource, values: Values, previous?: Values): Values {
  const unset = new Set<string>();
  const options = convertFields(topLevelOptions(resource), values, previous, { path: [], unset });
  return unset.size > 0 ? { ...options, unset: [...unset] } : options;
}

/** The options that name a resource and no more. */
export function namingOptions(resource: Resource, values: Values, withFindBy = true): Values {
  const listed = variablesOf(resource.list?.url ?? '');
  const paths = [...resource.identity, ...listed, ...(withFindBy ? (resource.findBy ?? []) : [])];
  const names = paths.map((path) => path.split('.')[0]);
  return taskOptions(
    resource,
    mapValues(values, (value, name) => (names.includes(name) ? value : undefined)),
  );
}

/** The options that the requests of a delete name. There is no state to remember them. */
export function deleteRequestOptions(resource: Resource, values: Values): Values {
  const { everyRequest, read, list, delete: remove } = resource;
  const names = [everyRequest, read.shaping, list?.shaping, remove?.shaping].flatMap(fieldsReadBy);
  return taskOptions(
    resource,
    mapValues(values, (value, name) => (names.includes(name) ? value : undefined)),
  );
}
