// Hooks in override files, and their cases.
import { Type, type Static, type TSchema } from '@sinclair/typebox';
import {
  anyValue,
  choice,
  flag,
  identifier,
  optionalList,
  optionalMap,
  optionalRecord,
  optionalText,
  record,
  text,
} from './builders.js';
import { part } from './row.js';

const name = optionalText('What the case shows.');
const error = optionalText('Text that its error must contain, if it must fail.');
const place = {
  project: optionalText('The project.'),
  location: optionalText('The location, region or zone.'),
  identity: optionalMap('The URL variables, by field name.', Type.String()),
};

const valueCase = record("A test of the hook, which `verify` runs in the hook's own language.", {
  name,
  input: Type.Unknown({ description: 'The value that the hook gets.' }),
  context: optionalRecord('The context that the hook gets.', {
    ...place,
    siblings: optionalMap('The object that holds the field.', Type.Unknown()),
  }),
  expected: part(anyValue('The value that it must return.'), {
    excludes: [{ keys: ['error'], because: 'a hook either returns or fails' }],
  }),
  error,
});

const call = record('One call, and its answer.', {
  method: choice(['GET', 'POST', 'PUT', 'PATCH', 'DELETE'], 'The HTTP method.'),
  path: text('The path as the hook gives it, with any variables still in it.'),
  body: optionalMap('The body.', Type.Unknown()),
  wait: flag('The hook asks to wait for the operation.'),
  repeatable: flag('The hook says that the call may be sent twice.'),
  reply: part(optionalMap('What the call returns. Defaults to an empty object.', Type.Unknown()), {
    excludes: [{ keys: ['status'], because: 'a call either returns or fails' }],
  }),
  status: Type.Optional(
    Type.Integer({ description: 'The call fails with this status.', minimum: 300, maximum: 599 }),
  ),
});

const stepCase = record('A test of the hook, which `verify` runs with a client that sends nothing.', {
  name,
  input: optionalMap('The resource, as the API returns it.', Type.Unknown()),
  context: optionalRecord('The context that the hook gets.', {
    ...place,
    values: optionalMap("The user's values, by field name.", Type.Unknown()),
  }),
  calls: optionalList('Every call that it must make, in order.', call),
  error,
});

const attachment = <Case extends TSchema>(description: string, oneCase: Case) =>
  optionalRecord(description, {
    file: text('The source file, relative to the override file, such as `hooks/name.go`.'),
    function: identifier('The function in that file.'),
    cases: optionalList("Tests for this target alone, written as in the product's `cases.yaml`.", oneCase),
  });

export const hookSchema = (description: string) => attachment(description, valueCase);
export const stepHookSchema = (description: string) => attachment(description, stepCase);

const valueCases = optionalList('Tests of this hook, in every target that has it.', valueCase);
const stepCases = optionalList('Tests of this hook, in every target that has it.', stepCase);

export const casesSchema = record("Tests of a product's hooks: `overrides/<product>/cases.yaml`.", {
  resources: optionalMap(
    'Resources by name.',
    record("The cases of one resource's hooks.", {
      encoder: valueCases,
      decoder: valueCases,
      post_create: stepCases,
      pre_delete: stepCases,
      properties: optionalMap(
        'Fields by dotted path.',
        record("The cases of one field's hooks.", { custom_expand: valueCases, custom_flatten: valueCases }),
      ),
    }),
  ),
});

export type HookCase = Partial<Static<typeof valueCase>> &
  Pick<Static<typeof stepCase>, 'calls'> & {
    context?: Static<typeof stepCase>['context'];
  };
export interface HookDefinition {
  file: string;
  function: string;
  cases?: HookCase[];
}
export type CasesDefinition = Static<typeof casesSchema>;
