// The checks that a draft-04 schema cannot express, as Jinja.
import { snakeCase } from '../../compiler/model/names.js';
import type { ModelShape, Resource } from '../../compiler/model/types.js';
import { needsConversion } from './body.js';
import { offeredFields, propertyName } from './names.js';
import { indented, jinjaString } from './text.js';

export const refusal = (test: string, message: string): string =>
  `{%- if ${test} %}{{ refuse(${message}) }}{% endif %}`;

function durationChecks(shape: ModelShape, value: string, path: string): string[] {
  if (shape.kind !== 'string') return [];
  return (shape.validations ?? []).flatMap(({ min, max, hint }) => {
    const bounds = [
      [min, '<', 'least'],
      [max, '>', 'most'],
    ] as const;
    return bounds.flatMap(([limit, operator, word]) => {
      if (limit === undefined) return [];
      const message = `${path} must be at ${word} ${limit}s.${hint ? ` ${hint}` : ''}`;
      // Text that is no duration, such as a reference, takes the limit's value and passes.
      return refusal(`(${value}|string)[:-1]|float(${limit}) ${operator} ${limit}`, jinjaString(message));
    });
  });
}

/** The schema lets a reference stand for anything, but the template has to look inside what it converts. */
function referenceChecks(shape: ModelShape, value: string, path: string): string[] {
  if (!(shape.fields ?? shape.item) || !needsConversion(shape)) return [];
  return [
    refusal(
      `${value} is string`,
      jinjaString(`${path} must be written out: only its values may be references`),
    ),
  ];
}

function duplicateChecks({ listKey, item }: ModelShape, value: string, path: string): string[] {
  const key = item && offeredFields(item).find((field) => field.name === listKey);
  return key
    ? [`{{- refuse_duplicates(${value}, ${jinjaString(propertyName(key))}, ${jinjaString(path)}) }}`]
    : [];
}

function itemChecks({ kind, item }: ModelShape, value: string, path: string): string[] {
  if (!item) return [];
  const variable = `${snakeCase(path.split('.').at(-1) ?? '')}_item`;
  const inner = checksOf(item, variable, path);
  const items = kind === 'map' ? `${value}.values()` : value;
  return inner.length > 0 ? [`{%- for ${variable} in ${items} %}`, ...indented(inner), '{%- endfor %}'] : [];
}

function fieldChecks(owner: Pick<ModelShape, 'fields'>, value: string, path: string): string[] {
  return offeredFields(owner).flatMap((field) => {
    const name = propertyName(field);
    const inner = checksOf(field, `${value}[${jinjaString(name)}]`, path ? `${path}.${name}` : name);
    if (inner.length === 0) return [];
    const isPresent = `${path && `${value} is mapping and `}${jinjaString(name)} in ${value}`;
    return [`{%- if ${isPresent} %}`, ...indented(inner), '{%- endif %}'];
  });
}

const checksOf = (shape: ModelShape, value: string, path: string): string[] => [
  ...referenceChecks(shape, value, path),
  ...durationChecks(shape, value, path),
  ...duplicateChecks(shape, value, path),
  ...itemChecks(shape, value, path),
  ...fieldChecks(shape, value, path),
];

export const checkLines = (resource: Resource): string[] => fieldChecks(resource, 'properties', '');
