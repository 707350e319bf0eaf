// What an expression cannot tell of itself: whether it fits the keys around it.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import { typeName, typeOfShape, unify } from '../expressions/types.js';
import { trailsOf } from '../model/expressions.js';
import type { Field, ModelShape, Resource } from '../model/types.js';
import { allFields, findField } from '../model/walk.js';

const shapesOf = (shape: ModelShape): ModelShape[] => [shape, ...(shape.item ? shapesOf(shape.item) : [])];

function checkConversion(field: Field, shape: ModelShape): Diagnostic[] {
  const { toApi, fromApi } = shape;
  if (!toApi && !fromApi) return [];
  const below = [...shapesOf(shape).slice(1), ...allFields(shape).flatMap(shapesOf)];
  const unused = below.flatMap((inner) =>
    [toApi && inner.toApi && 'expand', fromApi && inner.fromApi && 'flatten'].flatMap((key) =>
      key ? diagnostic('invalid-conversion/below', locate(inner, key), { key, outer: field.name }) : [],
    ),
  );
  const own = typeOfShape<Field>(shape);
  if (!toApi || fromApi || field.returned === 'never' || unify(toApi.type, own)) return unused;
  const values = { field: field.name, sent: typeName(toApi.type), own: typeName(own) };
  return [...unused, diagnostic('invalid-conversion', locate(shape, 'expand'), values)];
}

function checkDefaultOrder(resource: Resource, fields: Field[], field: Field): Diagnostic[] {
  const read = field.defaultFrom ? trailsOf(resource, field.defaultFrom).flat() : [];
  const other = read.find((one) => one.defaultFrom && fields.indexOf(one) >= fields.indexOf(field));
  const values = { field: field.name, other: other?.name ?? '' };
  return other ? [diagnostic('invalid-conversion/order', locate(field, 'default_from'), values)] : [];
}

export function checkExpressionKeys(resource: Resource): Diagnostic[] {
  const fields = allFields(resource);
  const badOptOuts = (resource.rules ?? []).filter(({ optOut }) => {
    const field = optOut === undefined ? undefined : findField(resource, optOut);
    return field && !(field.clientSide && field.kind === 'boolean');
  });
  return [
    ...fields.flatMap((field) => [
      ...shapesOf(field).flatMap((shape) => checkConversion(field, shape)),
      ...checkDefaultOrder(resource, fields, field),
    ]),
    ...badOptOuts.map((rule) => diagnostic('invalid-rule', locate(rule, 'opt_out'))),
  ];
}
