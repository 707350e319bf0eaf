import { Type, type Static } from '@sinclair/typebox';
import { flag, named, optionalList, optionalTexts, record, text } from './builders.js';

const testCase = Type.Object(
  {
    result: Type.Optional(Type.Unknown({ description: 'The value that the expression must give.' })),
    changed: optionalTexts('The paths for which `changed()` is true.'),
    error: flag('The expression must fail.'),
  },
  { description: 'Every other key gives the variable of that name, such as `self`.' },
);

export const withCases = record('An expression with its tests.', {
  expression: text('The expression.'),
  cases: optionalList('Tests that `validate` runs.', testCase),
});

export type ExpressionDefinition = string | number | boolean | Static<typeof withCases>;

/** The model compiles such a key itself, as only it knows the types of the variables. */
export const expression = (description: string) =>
  named(
    'Expression',
    Type.Unsafe<ExpressionDefinition>({
      description,
      if: { anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }] },
      else: withCases,
    }),
  );
export const optionalExpression = (description: string) => Type.Optional(expression(description));
