import { Type, type Static } from '@sinclair/typebox';
import {
  anyValue,
  count,
  flag,
  identifier,
  mapOf,
  optionalChoice,
  optionalList,
  optionalMap,
  optionalRecord,
  optionalText,
  optionalTexts,
  record,
  text,
  verb,
} from '../../compiler/keys/builders.js';

const object = (description: string) => optionalMap(description, Type.Unknown());

const hookCase = record('A test of the hook.', {
  name: optionalText('What the case shows.'),
  input: mapOf('The API object that the hook gets.', Type.Unknown()),
  context: optionalRecord('The context that the hook gets.', {
    action: optionalChoice(['create', 'update', 'delete'], 'The kind of write. Defaults to create.'),
    identity: optionalMap('The URL variables, by field name.', Type.String()),
    previous: object('The resource before the write.'),
    memory: object('What earlier hooks kept.'),
  }),
  expected: anyValue('Values that the result must hold. It may hold more; null means absent.'),
  error: optionalText('Text that the refusal or failure must contain.'),
});

const hook = (description: string) =>
  optionalRecord(description, {
    file: text('The TypeScript file, relative to this one, such as `hooks/emulator.ts`.'),
    function: identifier('The function that it exports.'),
    cases: optionalList('Tests of the hook.', hookCase),
  });

const resource = record(
  'What the server does beyond the definition. Text may hold URL variables, `{{projectNumber}}` and `{{path}}`.',
  {
    defaults: object(
      'Values for fields that a write omits, by API path, where `list[]` means every item. Each applies only where its parent exists.',
    ),
    no_default: optionalTexts(
      'Fields, by dotted name, whose `server_default` applies without showing in replies.',
    ),
    keep_zero: optionalTexts('API paths in which zero differs from absent, so that replies show it.'),
    server_owned: optionalTexts('API paths that the definition lacks and only the server writes.'),
    quoted_etag: flag('The etag holds quote marks.'),
    id_pattern: optionalText("A regular expression that a new resource's id must match."),
    not_found: optionalText('The message of a 404.'),
    already_exists: optionalText('The message when the id is taken.'),
    delete_reply: object('The reply to a delete that has no operation. Defaults to an empty object.'),
    type_name: optionalText(
      "The resource's protobuf name. With it, operations carry the resource as their metadata.",
    ),
    wait_url: optionalText(
      'For writes that return the resource: a POST that waits for their operation, whose id is `{{op_id}}`.',
    ),
    url_aliases: optionalMap(
      "Other URLs for the same methods: a start of the definition's URLs, and what may stand in its place.",
      Type.String(),
    ),
    children: optionalMap(
      "Read-only collections below the resource: each one's name, and the key of the hooks' `memory` that holds its items by id.",
      Type.String(),
    ),
    list: optionalRecord('How the resource is listed.', {
      newest_first: flag('Lists start with the newest resource.'),
      max_page_size: count('The most items on a page.'),
      any_parent: flag('Whether `-` stands for every location. Defaults to true.'),
      reply: object('Values that every page holds.'),
    }),
    admit: hook('Checks and completes the resource on every write, before it is stored.'),
    settle: hook("Sets the resource's status when a write finishes, in place of the definition's `ready`."),
    present: hook('Rewrites the resource in every reply.'),
    operation: hook('Rewrites each operation.'),
  },
);

const route = record('A method with a fixed reply.', {
  verb: verb('Defaults to GET.'),
  url: Type.String({
    description: 'The whole URL. `{{x}}` matches one segment.',
    pattern: '^https?://\\S+$',
  }),
  reply: mapOf("The body. Its text may hold the URL's variables.", Type.Unknown()),
});

export const emulatorSchema = record('How the real service behaves: `overrides/<product>/emulator.yaml`.', {
  resources: optionalMap('Resources by name.', resource),
  enum_numbers: optionalMap(
    "For clients that write enums as numbers: each enum's values, by its field's name or by `parent.name`.",
    mapOf('The number of each value.', Type.Integer()),
  ),
  routes: optionalList('Methods that clients call and no definition describes.', route),
});

export type EmulatorQuirks = Static<typeof emulatorSchema>;
export type ResourceQuirks = Static<typeof resource>;
export type EnumNumbers = NonNullable<EmulatorQuirks['enum_numbers']>;
export type ExtraRoute = Static<typeof route>;
export type HookDeclaration = NonNullable<ResourceQuirks['admit']>;
