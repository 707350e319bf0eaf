// A resource's fields, as entries of its page.
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { childrenOf } from '../../compiler/model/walk.js';
import type { Voice } from '../kit/pages/facts.js';
import { code, prose } from '../kit/pages/markdown.js';
import { entryOf, type Entry } from '../kit/pages/reference.js';
import { attributeName, holdsObjects, isBlock, keyName, sharedMapOf, visible } from './names.js';

export const voiceOf = (resource: Resource): Voice => ({
  code,
  prose,
  nameOf: (field) => attributeName(resource, field),
});

const SCALARS = {
  string: 'string',
  json: 'JSON string',
  integer: 'number',
  double: 'number',
  boolean: 'bool',
  object: 'object',
};

function shapeType(shape: ModelShape): string {
  if (shape.kind !== 'list' && shape.kind !== 'map') return SCALARS[shape.kind];
  const collection = shape.isSet || keyName(shape) ? 'set' : shape.kind;
  return `${collection} of ${shape.item ? shapeType(shape.item) : 'string'}`;
}

export function typeOf(field: Field): string {
  if (isBlock(field)) return holdsObjects(field) ? 'blocks' : 'block';
  return field.kind === 'object' ? 'list of object' : shapeType(field);
}

export const computed = (name: string, text: string, type = 'string'): Entry => ({
  name,
  type,
  text,
  output: true,
});

export function entriesOf(resource: Resource): Entry[] {
  const voice = voiceOf(resource);
  const shared = [sharedMapOf(resource.fields, 'labels'), sharedMapOf(resource.fields, 'annotations')];
  const companions = (field: Field): Entry[] => [
    ...(field === shared[0]
      ? [computed('terraform_labels', "These labels and the provider's `default_labels`.", 'map of string')]
      : []),
    ...(shared.includes(field)
      ? [
          computed(
            `effective_${field.role}`,
            `All the ${field.role} on the server, whoever set them.`,
            'map of string',
          ),
        ]
      : []),
  ];
  const entries = (fields: Field[]): Entry[] =>
    visible(fields).flatMap((field) => {
      const [name, children] = [keyName(field), entries(childrenOf(field))];
      if (name)
        children.push({
          name,
          type: 'string',
          text: 'The key of this entry.',
          required: true,
          output: field.output,
        });
      const entry = { ...entryOf(field, typeOf(field), voice, resource), children };
      if (field.writeOnly && field.required)
        return {
          ...entry,
          required: false,
          text: `${entry.text} Either this or ${code(`${entry.name}_wo`)} is required.`,
        };
      return [entry, ...companions(field)];
    });
  return entries(resource.fields);
}
