import { Type, type Static } from '@sinclair/typebox';
import { named, optionalList, record } from './builders.js';
import { judged } from './effects.js';
import { formerFieldNames, type FormerDefinition } from './former.js';
import { key } from './row.js';
import { HOLDERS } from './field/groups.js';
import { basics } from './field/basics.js';
import { constraints } from './field/constraints.js';
import { conversion } from './field/conversion.js';
import { equivalence } from './field/equivalence.js';
import { omission } from './field/omission.js';
import { placement } from './field/placement.js';

export { validationSchema, type ValidationDefinition } from './field/constraints.js';
export { BUILT_IN_TYPES, type BuiltInType } from './field/groups.js';

const ownKeys = { ...basics, ...placement, ...conversion, ...omission, ...equivalence, ...constraints };

export interface FieldDefinition extends Static<ReturnType<typeof Type.Object<typeof ownKeys>>> {
  properties?: FieldDefinition[];
  item_type?: FieldDefinition | string;
  value_type?: FieldDefinition | string;
  former_names?: (string | FormerDefinition<FieldDefinition>)[];
}

/** The schema that uses this must hold `fieldSchema` at `definitions.field`. */
export const fieldReference = Type.Unsafe<FieldDefinition>({ $ref: '#/definitions/field' });

const typeOrField = (description: string) =>
  Type.Optional(Type.Unsafe({ description, if: { type: 'string' }, else: fieldReference }));

export const fieldSchema = named(
  'FieldDefinition',
  record('A field, or a named type.', {
    ...ownKeys,
    former_names: formerFieldNames(typeOrField),
    properties: key(
      optionalList(
        'The fields of a NestedObject. On a use of a named type they add fields, or adjust those of the same name.',
        fieldReference,
      ),
      {
        example: 'type: NestedObject, properties: [{ name: text, type: String }]',
        types: HOLDERS,
        diff: judged(['field-added', 'field-removed'], { on: ['fields'] }),
      },
    ),
    item_type: key(typeOrField("The items of an Array: a type's name, or a field without a name."), {
      example: 'type: Array, item_type: String',
      as: 'item',
      types: ['Array'],
      diff: judged(['field-type-changed']),
    }),
    value_type: key(typeOrField("The values of a Map: a type's name, or a field without a name."), {
      example: 'type: Map, value_type: Integer',
      as: 'item',
      types: ['Map'],
      diff: judged(['field-type-changed']),
    }),
  }),
);
