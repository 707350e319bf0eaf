// The records that the runtimes read. Keys whose rows say `spec` are members already; the model works out those here.
import { Type, type TProperties, type TSchema } from '@sinclair/typebox';
import { authPlaces, OWN_CREDENTIALS } from './auth.js';
import {
  choice,
  count,
  flag,
  named,
  optionalChoice,
  optionalList,
  optionalMap,
  optionalText,
  optionalTexts,
  record,
  text,
  texts,
} from './builders.js';
import { fieldSchema, validationSchema } from './field.js';
import { resourceSchema } from './resource.js';
import { rowsOf, type Facts } from './row.js';

/** A type that is declared elsewhere: further down here, or by hand at the top of each runtime's spec file. */
const typeNamed = (title: string, description = '') => Type.Unsafe({ title, description });
const hook = (description: string) => Type.Optional(typeNamed('Hook', description));
const one = (schema: TSchema, description: string) => ({ ...schema, description });
const maybe = (schema: TSchema, description: string) => Type.Optional(one(schema, description));
const whole = (description: string) => Type.Integer({ description });
const spec = (title: string, description: string, members: TProperties) =>
  named(title, record(description, members));

const passed = (keys: object, level: Facts['spec']): TProperties =>
  Object.fromEntries(
    [...rowsOf(keys).values()]
      .filter((row) => row.spec === level)
      .map((row) => [row.member, row.schema as TSchema]),
  );

const constraints = optionalList(
  'Which of its fields go together.',
  spec('Constraint', 'Relates the fields of one object.', {
    kind: choice(['exactly_one_of', 'at_least_one_of', 'conflicts', 'required_with'], 'The relation.'),
    fields: texts('Dotted paths from that object. For `required_with`, the first needs all the others.'),
  }),
);

export const shapeSpec = spec('Shape', 'The form of a value: of a field, or of the items of a list or map.', {
  kind: typeNamed('Kind', 'The type of the value.'),
  ...passed(fieldSchema, 'shape'),
  validations: optionalList(
    'All must hold: one from the definition, and perhaps one from an override.',
    validationSchema,
  ),
  whenEmpty: optionalChoice(
    ['unset', 'keep', 'send', 'value'],
    'Empty text, lists and objects are dropped, unless: `unset`, zero is dropped too; `keep`, an empty object differs from none; `send`, they are sent, also for an omitted value; `value`, they are sent if configured, and zero differs from absent.',
  ),
  unordered: flag('The order of the items does not matter.'),
  constraints,
  fields: optionalList('The fields of an object.', typeNamed('Field')),
  item: Type.Optional(typeNamed('Shape', 'The items of a list, or the values of a map.')),
});

const updateCall = spec('UpdateCall', "A top-level field's own update request.", {
  verb: text('The HTTP method.'),
  url: text('Relative to the endpoint.'),
  bodyPath: text('Where the body holds the value.'),
  group: optionalText('Fields with the same verb, URL and group share one request.'),
  tokenPath: optionalText('Where replies hold a token that the body sends back.'),
});

/** A field has the members of a shape too. */
export const fieldSpec = spec('Field', 'A field of a resource, at any depth.', {
  name: text('Its name in the definition.'),
  ...passed(fieldSchema, true),
  whenOmitted: optionalChoice(
    ['keep', 'ignore'],
    "Omitting the field clears it, unless: `keep`, the server's value is shown and sent back; `ignore`, it is neither.",
  ),
  returned: optionalChoice(
    ['unless_empty', 'never'],
    'Replies hold the value always, or else as this says, and the last one that was sent then stands.',
  ),
  hidden: flag('Not offered to users of this target, but preserved on the server.'),
  fallback: optionalChoice(
    ['project', 'region', 'zone'],
    'The provider setting that a URL variable falls back to.',
  ),
  computed: flag('It is a stamp, but the tools declare it as a value that the server may choose.'),
  implied: flag(
    'Omitting this object means an empty one, because it holds labels or annotations that others share.',
  ),
  role: optionalChoice(['labels', 'annotations'], 'A map to which the provider adds its own entries.'),
  updateCall: maybe(updateCall, 'Updates the field, in place of the general update.'),
  former: flag('It stands in for a former name or place. Values never stay under it.'),
  movedTo: optionalText(
    "Where a stand-in's value goes: a dotted path from the resource, or from the item that holds it.",
  ),
  convert: Type.Optional(typeNamed('Expression', "Gives today's value from a stand-in's.")),
  renamed: flag('A required field that users may give under a former name.'),
  expand: hook("Turns the user's value into the API's."),
  flatten: hook("Turns the API's value into the user's."),
});

const rule = spec('Rule', 'A check that runs before any write.', {
  name: text('Names the rule in errors.'),
  assert: typeNamed('Expression', 'What must be true.'),
  field: optionalText('Dotted path of the field at which a problem is reported.'),
  needs: optionalChoice(['changes', 'oldSelf'], 'What it asks about an update, if anything.'),
  message: text('The cause and the remedy.'),
  warning: flag('Breaking it does not stop the run.'),
  optOut: optionalText('A client-side Boolean that switches the rule off.'),
});

const computed = (description: string) => Type.Optional(typeNamed('Expression', description));

const parameter = spec('Parameter', 'A query parameter or a header.', {
  name: text("A header's is in lower case."),
  value: typeNamed('Expression', 'Empty text and null send none.'),
  ifSet: optionalText('Dotted path of the field without which none is sent.'),
  secret: flag('It is computed from a sensitive field.'),
});

const shaping = spec('Shaping', 'What the definition computes for a request and its reply.', {
  url: computed("Unless it is empty, takes the place of the URL's path."),
  query: optionalList('Added to the URL.', parameter),
  headers: optionalList('Added to the request.', parameter),
  body: computed('The object to send.'),
  reply: computed('What to read in place of the reply.'),
  placesMask: flag('The mask is sent by these, and not as `updateMask`.'),
});

const method = spec('Method', 'One API call.', {
  verb: text('The HTTP method.'),
  url: text('Relative to the endpoint. `{{x}}` is one escaped segment; `{{%x}}` may hold slashes.'),
  async: flag('The reply is an operation to wait for.'),
  mask: flag('The request names what changed in `updateMask`.'),
  updateStyle: optionalChoice(
    ['merge', 'changes', 'merge_patch'],
    'The server keeps what this update omits, so removed fields are cleared by a value.',
  ),
  edit: optionalChoice(
    ['add', 'replace', 'remove'],
    "What it does to the parent's list, which it sends whole.",
  ),
  shaping: maybe(shaping, 'Absent if the request is the usual one.'),
});

const furtherCall = spec('FurtherCall', 'A request around the usual ones.', {
  moments: texts('When it is made, such as `after create` or `before delete`.'),
  when: computed('Whether it is needed.'),
  options: optionalTexts(
    'The client-side fields that `when` reads. An update makes it only if one of them has changed.',
  ),
  method: one(method, 'The request.'),
});

const listing = spec('Listing', 'A paged list call.', {
  url: text('Relative to the endpoint.'),
  itemsPath: text('Where a reply holds the items.'),
  style: optionalChoice(['page', 'offset', 'link'], 'How it continues, if not by a token.'),
  tokenParameter: optionalText('The parameter that asks for a page: its token, number or offset.'),
  nextTokenPath: optionalText("Where a reply holds the next page's token or URL."),
  firstPage: count('The number of the first page.'),
  sizeParameter: optionalText('The parameter that asks for a page size.'),
  size: count('The page size to ask for.'),
  inBody: flag('Those parameters go into the body.'),
  missingIfEmpty: flag('With no items, it answers as a missing resource does.'),
  shaping: maybe(shaping, 'Its `reply` gives the items.'),
});

const nesting = spec('Nesting', 'Where a resource is that has no URL of its own.', {
  listing: one(listing, 'The read, as a list of this resource and its siblings.'),
  match: texts('The fields that tell it from those.'),
  holdsIds: flag('An item is only the value of the first such field.'),
  namePath: text('Stands for the URL that it lacks.'),
  parentPaths: optionalTexts("The paths of the parent's own fields, if it has a definition."),
  constants: optionalMap('What is sent beside the list, by dotted path.', Type.Unknown()),
});

const operation = spec('Operation', 'How to poll a long-running operation.', {
  style: choice(
    ['done', 'status', 'accepted'],
    'It is finished when `done` is true, or when `status` is DONE. With `accepted`, only a 202 starts one.',
  ),
  url: optionalText("`{{%op_id}}` is the operation's `name`. Without it, a header gives the URL."),
  idPath: optionalText('Where a 202 holds `op_id`.'),
  statusPath: optionalText('Where it holds its status. Without one, it is pending while polls answer 202.'),
  readyValues: optionalTexts('Statuses that mean success.'),
  failedValues: optionalTexts('Statuses that mean failure.'),
  resultPath: optionalText('Where it holds the new resource, its id or its URL.'),
  detailPaths: optionalTexts('Fields beside `error` that explain a failure.'),
});

const timeouts = spec('Timeouts', 'Time limits, in minutes.', {
  create: whole('For creating.'),
  update: whole('For updating.'),
  delete: whole('For deleting.'),
});

const retryRule = spec('RetryRule', 'A kind of error that passes by itself.', {
  status: count('The HTTP status.'),
  reason: optionalText("The status's name, or a `reason` in the error's `errors` or `details`."),
  message: optionalText('Text that the message contains, ignoring case.'),
  when: Type.Optional(typeNamed('Expression', 'What must be true of the error.')),
  attempts: count("Without it, the request is tried until the step's time limit."),
});

const replies = spec('Replies', 'How the API answers.', {
  plain: flag('A write need not answer with a JSON object, and an error may be plain text.'),
  messagePaths: optionalTexts("Where an error's body holds its message, before the usual places."),
  missingOn: optionalList('Errors that mean that the resource does not exist.', retryRule),
});

const iam = spec('Iam', "Where a resource's policy is.", {
  get: one(method, 'Reads the policy.'),
  set: one(method, 'Writes the policy.'),
  barePolicy: flag('The policy is the body, and not inside `policy`.'),
  versionParameter: optionalText(
    'Query parameter of a GET that asks for policy version 3. A POST asks in `options`.',
  ),
  versionInQuery: flag('A POST asks as a GET does.'),
  namesMask: flag('Every write has `updateMask` in its body.'),
  policyVersion: count('The version that is asked for and written, if it is not 3.'),
  parentArgument: text('The name under which IAM resources take the last URL variable.'),
  idFormat: text("The parent's id."),
  importFormats: texts('Ids of the parent that are accepted on import.'),
});

export const resourceSpec = spec('Resource', 'All that a runtime knows about one kind of resource.', {
  name: text('`Product.Resource`, for messages.'),
  fields: Type.Array(fieldSpec, { description: 'The top-level fields.' }),
  identity: texts('Names of the fields that identify the resource, in URL order.'),
  idFormat: text("The resource's id."),
  importFormats: texts('Ids that are accepted on import.'),
  create: one(method, 'Creates the resource.'),
  read: one(method, 'Reads it.'),
  update: maybe(method, 'Absent if the API has no general update.'),
  delete: maybe(method, 'Absent if the API cannot delete: the resource is then only forgotten.'),
  list: maybe(listing, 'Absent if the API cannot list.'),
  nesting: maybe(nesting, 'Absent unless the resource is an item of what `read` gives.'),
  places: optionalTexts('`region` and `zone`, if names of other resources need them and no URL has them.'),
  operation: maybe(operation, 'For the methods that are `async`.'),
  everyRequest: maybe(shaping, 'The query and headers of every request.'),
  calls: optionalList('Further requests, in order.', furtherCall),
  ...passed(resourceSchema, true),
  timeoutMinutes: one(timeouts, 'The default time limits.'),
  retryOn: optionalList('Errors that are transient for this API, beside the usual ones.', retryRule),
  replies: maybe(replies, "Absent if the API answers as Google's do."),
  constraints,
  rules: optionalList('Checks that involve several fields.', rule),
  iam: maybe(iam, 'Absent if the resource has no policy.'),
  encoder: hook('Rewrites each create and update body.'),
  decoder: hook('Rewrites each resource that the API returns.'),
  postCreate: Type.Optional(typeNamed('StepHook', 'Runs once a new resource is ready.')),
  preDelete: Type.Optional(typeNamed('StepHook', 'Runs before the resource is deleted.')),
});

export const lookupSpec = spec('Lookup', 'A read-only list of strings, such as the regions of a product.', {
  name: text('`Product.Lookup`, for messages.'),
  list: one(listing, 'The call that gives the items.'),
  valuePath: text('The field of each item that goes into the result.'),
  resultName: text('What the result is called.'),
});

const accessSetting = spec('AccessSetting', 'A setting that says where a product is, or who calls it.', {
  role: text('What it is for, such as `endpoint` or `token`.'),
  name: text('What users of this tool call it.'),
  variable: text('The environment variable to fall back to.'),
  secret: flag('It is never shown.'),
  description: optionalText('For the documentation.'),
});

export const authSpec = spec('Auth', 'How a product with a credential of its own is reached.', {
  type: choice(OWN_CREDENTIALS, 'The kind of credential.'),
  ...authPlaces,
  tokenUrl: optionalText('For `oauth2`: where tokens are issued, perhaps relative to the endpoint.'),
  settings: optionalList('Its endpoint, the parts of its credential, and its authorities.', accessSetting),
});
