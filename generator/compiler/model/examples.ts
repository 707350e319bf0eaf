import { derivedFrom, locate } from '../diagnostics/positions.js';
import type { ResourceDefinition } from '../schema/resource.js';
import { asObject, entry, isObject, put, type Values } from '../../core/index.js';
import { sampleExample } from './sample.js';
import type { Example, Resource } from './types.js';
import { compact } from './walk.js';

/** Objects merge, lists replace, and null removes. */
export function applyPatch(values: Values, patch: Values): Values {
  const result = derivedFrom({ ...values }, values, patch);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) Reflect.deleteProperty(result, key);
    else put(result, key, isObject(value) ? applyPatch(asObject(entry(values, key)), value) : value);
  }
  return result;
}

export function buildExamples(
  resource: Resource,
  definitions: NonNullable<ResourceDefinition['examples']>,
): Example[] {
  const examples = definitions.map((definition) => {
    const values = definition.values as Values;
    return compact({
      name: definition.name,
      description: definition.description?.trim() ?? '',
      minVersion: definition.min_version ?? 'ga',
      values,
      updated: definition.update && applyPatch(values, definition.update as Values),
      location: locate(definition),
    });
  });
  return examples.some((example) => example.minVersion === 'ga')
    ? examples
    : [sampleExample(resource), ...examples];
}
