import { nonEmpty } from '../collections.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import type { ResourceDefinition } from '../keys/resource.js';
import { asObject, entry, isObject, put, type Values } from '../../core/index.js';
import { sampleExample } from './sample.js';
import type { Example, Link, Resource, Use } from './types.js';
import { compact } from './walk.js';

type ExampleDefinition = NonNullable<ResourceDefinition['examples']>[number];

/** Objects merge, lists replace, and null removes. */
export function applyPatch(values: Values, patch: Values): Values {
  const result = derivedFrom({ ...values }, values, patch);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) Reflect.deleteProperty(result, key);
    else put(result, key, isObject(value) ? applyPatch(asObject(entry(values, key)), value) : value);
  }
  return result;
}

function buildExample(definition: ExampleDefinition): Example {
  const values = definition.values as Values;
  return compact({
    name: definition.name,
    title: definition.title?.trim(),
    description: definition.description?.trim() ?? '',
    minVersion: definition.min_version ?? 'ga',
    values,
    updated: definition.update && applyPatch(values, definition.update as Values),
    location: locate(definition),
  });
}

function buildUse(definition: NonNullable<ExampleDefinition['uses']>[number]): Use {
  const { name, resource, values, grants = [] } = definition;
  return derivedFrom({ name, type: resource, values: values as Values, grants }, definition);
}

function linksOf({ references = {} }: ResourceDefinition): Link[] {
  const guides = Object.entries(references.guides ?? {}).map(([title, url]) => ({ title, url }));
  return references.api ? [...guides, { title: 'API reference', url: references.api }] : guides;
}

/** What the pages show of a resource, beside its fields. */
export function buildPageParts(
  resource: Resource,
  definition: ResourceDefinition,
): Pick<Resource, 'examples' | 'connectedExamples' | 'links'> {
  const { examples: written = [] } = definition;
  const alone = written.filter(({ uses }) => !uses?.length).map(buildExample);
  const connected = written.flatMap((one) =>
    one.uses?.length ? [{ ...buildExample(one), uses: one.uses.map(buildUse), companions: [] }] : [],
  );
  return compact({
    examples: alone.some(({ minVersion }) => minVersion === 'ga')
      ? alone
      : [sampleExample(resource), ...alone],
    connectedExamples: nonEmpty(connected),
    links: nonEmpty(linksOf(definition)),
  });
}
