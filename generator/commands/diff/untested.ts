import { groupBy } from '../../compiler/collections.js';
import { asList, asObject, entry, type Maybe } from '../../core/index.js';
import type { Field, ModelShape, Product } from '../../compiler/model/types.js';
import { allFields, childrenOf } from '../../compiler/model/walk.js';

function objectsIn({ kind, item }: ModelShape, values: Maybe[]): Maybe[] {
  if (!item) return values;
  return objectsIn(
    item,
    values.flatMap((value) => (kind === 'list' ? asList(value) : Object.values(asObject(value)))),
  );
}

/** `objects` are what the examples hold where `fields` are. */
function newFields(fields: Field[], old: Field[], objects: Maybe[]): { field: Field; isSet: boolean }[] {
  return fields
    .filter((field) => !field.output && !field.fallback)
    .flatMap((field) => {
      const values = objects
        .map((object) => entry(object, field.name))
        .filter((value) => value !== undefined);
      const earlier = old.find(({ name }) => name === field.name);
      if (!earlier && [field, ...allFields(field)].some(({ formerNames }) => formerNames)) return [];
      const below = () =>
        newFields(childrenOf(field), earlier ? childrenOf(earlier) : [], objectsIn(field, values));
      if (earlier) return below();
      return values.length > 0 ? [{ field, isSet: true }, ...below()] : [{ field, isSet: false }];
    });
}

/** Paths of new fields that no example sets. A field of a named type is tested if any of its uses is. */
export function untestedFields(before: Product[], after: Product[]): string[] {
  return after.flatMap((product) => {
    const earlier = before.find(({ id }) => id === product.id)?.resources ?? [];
    const uses = product.resources.flatMap((resource) => {
      const examples = resource.examples.flatMap(({ values, updated }) => [values, updated]);
      const old =
        earlier.find(({ name }) => name === resource.name || resource.formerNames?.includes(name))?.fields ??
        [];
      const found = newFields(resource.fields, old, examples);
      return found.map((use) => ({ ...use, path: `${resource.name}.${use.field.path}` }));
    });
    return [...groupBy(uses, ({ field, path }) => field.declaredAt ?? path)].flatMap(([key, group]) =>
      group.some(({ isSet }) => isSet) ? [] : `${product.id}.${group.length > 1 ? key : group[0].path}`,
    );
  });
}
