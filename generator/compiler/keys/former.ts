// What a released definition used to say.
import { Type, type TSchema } from '@sinclair/typebox';
import { identifier, optionalList, optionalText, record, text } from './builders.js';
import { harmless } from './effects.js';
import { optionalExpression, type ExpressionDefinition } from './expression.js';
import { key } from './row.js';

export interface FormerDefinition<Field> {
  name: string;
  type?: Field | string;
  convert?: ExpressionDefinition;
  deprecation_message?: string;
}

const PATH = '^\\.?[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)*$';
const KEPT = harmless('Another former name takes nothing away.', { when: 'extended' });

/** `typeOrField` is the schema of a type's name, or of a field without a name. */
export function formerFieldNames(typeOrField: (description: string) => TSchema) {
  const name = Type.String({
    description:
      "A sibling's name, or a dotted path from the resource. A top-level field's path starts with a dot.",
    pattern: PATH,
  });
  const entry = record('A former name, with more about it.', {
    name,
    type: typeOrField("The type that it had, if that was another: a type's name, or a field without a name."),
    convert: optionalExpression("Gives today's value from the former one, which is `self`. Null means none."),
    deprecation_message: optionalText('Advice to those who still write it. Defaults to naming this field.'),
  });
  return key(
    optionalList(
      'Where its value was in earlier releases. Stored values move here, and users may still write the former name.',
      Type.Unsafe({ if: { type: 'string' }, then: name, else: entry }),
    ),
    {
      example: 'former_names: [caption, { name: number, type: Integer, convert: string(self) }]',
      excludes: [
        {
          keys: ['flatten_object'],
          because: 'a flattened object is not shown, so each property must say where it was',
        },
      ],
      diff: KEPT,
    },
  );
}

export const formerResourceNames = key(
  optionalList(
    'What it was called in earlier releases. Those names go on working, and their state can move here.',
    identifier('A name in PascalCase.'),
  ),
  { example: 'former_names: [Gadget]', diff: KEPT },
);

export const removed = key(
  optionalList(
    'Resources that earlier releases had. Each tool says what to use instead, and state can forget them.',
    record('A resource that is gone.', {
      name: identifier('Its name in PascalCase.'),
      message: text('What to use instead.'),
    }),
  ),
  {
    example: 'removed: [{ name: Gadget, message: Use Widget instead. }]',
    ignoredBy: ['deploymentmanager'],
    diff: KEPT,
  },
);
