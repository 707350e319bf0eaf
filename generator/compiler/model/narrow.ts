// Takes fields away from a resource, along with whatever mentions them.
import { rememberedFor } from '../collections.js';
import { pathsRead } from '../expressions/index.js';
import type { ApiVersion } from '../keys/builders.js';
import { fieldsByApiPath, isObject, mapValues, type Value, type Values } from '../../core/index.js';
import type { Field, Product, Resource } from './types.js';
import { allFields, compact, followPath, type Holder } from './walk.js';

/** Copies a tree of fields through `change`, which sees children that are already changed and may drop a field. */
export function mapFields<T extends Holder>(owner: T, change: (field: Field) => Field | undefined): T {
  if (owner.item) return { ...owner, item: mapFields(owner.item, change) };
  if (!owner.fields) return owner;
  const mapped = {
    ...owner,
    fields: owner.fields.flatMap((field) => change(mapFields(field, change)) ?? []),
  };
  const constraints = owner.constraints?.flatMap(({ kind, fields }) => {
    const left = fields.filter((path) => isOffered(mapped, path));
    const isPairwise = kind === 'conflicts' || kind === 'required_with';
    const stands = isPairwise ? left.length > 1 && left[0] === fields[0] : left.length > 0;
    return stands ? [{ kind, fields: left }] : [];
  });
  return compact({ ...mapped, constraints: constraints?.length ? constraints : undefined });
}

function isOffered(owner: Holder, path: string): boolean {
  const { trail, missing } = followPath(owner, path);
  return missing === undefined && !trail.some((field) => field.hidden);
}

export function offeredValues(shape: Holder, value: Value): Value {
  const { item, fields } = shape;
  if (item && Array.isArray(value)) return value.map((element) => offeredValues(item, element));
  if (!isObject(value)) return value;
  return mapValues(value, (child, key) => {
    const childShape = item ?? fields?.find((field) => field.name === key && !field.hidden);
    return childShape && offeredValues(childShape, child);
  });
}

/** Like `mapFields`, and also takes dropped and hidden fields out of examples and rules. */
export function mapResource(resource: Resource, change: (field: Field) => Field | undefined): Resource {
  const mapped = mapFields(resource, change);
  const offered = (values: Values) => offeredValues(mapped, values) as Values;
  const rules = resource.rules?.filter((rule) =>
    pathsRead(rule.assert).every((path) => !path || isOffered(mapped, path)),
  );
  const examples = resource.examples.map((example) =>
    compact({
      ...example,
      values: offered(example.values),
      updated: example.updated && offered(example.updated),
    }),
  );
  return compact({ ...mapped, rules: rules?.length ? rules : undefined, examples });
}

// Remembered, since the targets share most resources.
const generallyAvailable = rememberedFor((resource: Resource): Resource => {
  const examples = resource.examples.filter((example) => example.minVersion === 'ga');
  if (allFields(resource).every((field) => field.minVersion === 'ga')) return { ...resource, examples };
  // An update sends back what the definition lacks, but these must still stay out of it.
  const unsent = fieldsByApiPath(resource.fields)
    .filter(([, field]) => field.minVersion === 'beta' && (field.output ?? field.whenOmitted === 'ignore'))
    .map(([path]) => path);
  const neverSent = unsent.length > 0 ? [...(resource.neverSent ?? []), ...unsent] : resource.neverSent;
  return mapResource({ ...resource, examples, neverSent }, (field) =>
    field.minVersion === 'ga' ? field : undefined,
  );
});

/** The product as one API version has it, or undefined if that version has none of it. */
export function atVersion(product: Product, apiVersion: ApiVersion): Product | undefined {
  const baseUrl = product.baseUrls[apiVersion] ?? product.baseUrls.ga;
  if (baseUrl === undefined) return undefined;
  if (apiVersion === 'beta') return { ...product, apiVersion, baseUrl };
  const resources = product.resources
    .filter((resource) => resource.minVersion === 'ga')
    .map(generallyAvailable);
  return { ...product, apiVersion, baseUrl, resources };
}
