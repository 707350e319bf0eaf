// What a runtime knows about a resource.

/** An integer is a `bigint` only where a `number` cannot hold it exactly. */
export type Value = null | boolean | number | bigint | string | Value[] | Values;
export interface Values {
  [key: string]: Value;
}

/** `json` is JSON text for users and any JSON value in the API. */
export type Kind = 'string' | 'integer' | 'double' | 'boolean' | 'json' | 'object' | 'list' | 'map';

export interface HookContext {
  project: string;
  /** The resource's `location`, `region` or `zone`; empty if it has none. */
  location: string;
  /** Every URL variable, by field name. */
  identity: Identity;
  /** The object that holds the field: user values when expanding, API values when flattening. */
  siblings: Values;
}

/** A hook reports an error by throwing. */
export type Hook = (value: Value, context: HookContext) => Value;

/** One request of a `post_create` or `pre_delete` hook. */
export interface Call {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below the product's endpoint. The resource's URL variables, such as `{{name}}`, are filled in and escaped. */
  path: string;
  body?: Values;
  /** The reply is an operation: waits for its end, and gives its result. */
  wait?: boolean;
  /** Sending this POST twice does no harm, so it is retried even if it may have arrived. */
  repeatable?: boolean;
}

/** What a failed call throws. `status` is 0 if the API did not refuse it. */
export interface CallError extends Error {
  status: number;
}

export interface HookClient {
  send<Reply = Values>(call: Call): Promise<Reply>;
}

export interface StepContext extends Omit<HookContext, 'siblings'> {
  /** The user's values, by field name. */
  values: Values;
  client: HookClient;
}

/** Runs after a create or before a delete, and gets the resource as the API returns it. */
export type StepHook = (resource: Values, context: StepContext) => unknown;

/** A definition's expression, compiled. `evaluate` runs it. */
export interface Expression {
  source: string;
  run(variables: unknown): unknown;
}

export type Identity = Record<string, string>;

/** Provider settings that URL variables fall back to. */
export interface Defaults {
  project?: string;
  region?: string;
  zone?: string;
}

/** Field names, list indexes and map keys, from the resource down. */
export type Path = (string | number)[];

export interface Problem {
  path: Path;
  /** Stable across runtimes: a validation's or constraint's name, or `rule:NAME`. */
  code: string;
  message: string;
  warning?: boolean;
}

// The rest of this file is written by `npm run docs` from generator/compiler/keys.

export type Format = 'base64' | 'cron' | 'duration' | 'json' | 'region' | 'time' | 'time_zone';

export type Comparison =
  | 'base64'
  | 'case'
  | 'duration'
  | 'ip_address'
  | 'ip_range'
  | 'json'
  | 'last_segment'
  | 'minimum_version'
  | 'name'
  | 'project'
  | 'quantity'
  | 'time'
  | 'trailing_slash';

/** A pattern. */
export interface ServerAdded {
  /** The key of a map entry. */
  key?: string;
  /** The value of that entry. */
  value?: string;
  /** Properties that a list item must have. */
  item?: Record<string, string>;
}

/** Checks that run before any request. */
export interface Validation {
  /** A pattern that must match somewhere in the text. */
  regex?: string;
  /** A well-known form of text. */
  format?: Format;
  /** The least number, or the shortest duration in seconds. */
  min?: number;
  /** The greatest number, or the longest duration in seconds. */
  max?: number;
  /** The fewest characters. */
  minLength?: number;
  /** The most characters. */
  maxLength?: number;
  /** Map keys that are refused. */
  forbiddenKeys?: string[];
  /** A sentence added to the error, saying what to write instead. */
  hint?: string;
}

/** Relates the fields of one object. */
export interface Constraint {
  /** The relation. */
  kind: 'exactly_one_of' | 'at_least_one_of' | 'conflicts' | 'required_with';
  /** Dotted paths from that object. */
  fields: string[];
}

/** The form of a value: of a field, or of the items of a list or map. */
export interface Shape {
  /** The type of the value. */
  kind: Kind;
  /** The values of an Enum. */
  enumValues?: string[];
  /** This URL variable may hold slashes, as in `nginx/requests`. */
  allowSlashes?: boolean;
  /** The API carries this Integer as a string. */
  int64?: boolean;
  /** Users write a short id or a whole path. */
  nameFormat?: 'full' | 'link' | 'short';
  /** With `name_format: full`, the path for a short id, which replaces the last variable. */
  namePattern?: string;
  /** Turns the user's value, `self`, into the API's. */
  toApi?: Expression;
  /** Turns the API's value, `self`, into the user's. */
  fromApi?: Expression;
  /** Which spellings count as the same value. */
  compare?: Comparison;
  /** For a value that users send, the other values that the server may report for it. */
  readsBackAs?: Record<string, string[]>;
  /** The property by which list items are matched, whatever their order. */
  listKey?: string;
  /** Other writers may add keys to this map; theirs are kept and ignored. */
  shared?: boolean;
  /** Map entries or list items that the server adds. */
  serverAdded?: ServerAdded[];
  /** The fewest items of an Array. */
  minItems?: number;
  /** The most items of an Array. */
  maxItems?: number;
  /** All must hold: one from the definition, and perhaps one from an override. */
  validations?: Validation[];
  /** Empty text, lists and objects are dropped, unless: `unset`, zero is dropped too; `keep`, an empty object differs from
   * none; `send`, they are sent, also for an omitted value; `value`, they are sent if configured, and zero differs from
   * absent. */
  whenEmpty?: 'unset' | 'keep' | 'send' | 'value';
  /** The order of the items does not matter. */
  unordered?: boolean;
  /** Which of its fields go together. */
  constraints?: Constraint[];
  /** The fields of an object. */
  fields?: FieldSpec[];
  /** The items of a list, or the values of a map. */
  item?: Shape;
}

/** Makes a top-level Boolean a pair of POST calls instead of a body field. */
export interface Toggle {
  /** The API field that tells the present value. */
  readPath: string;
  /** The values of that field that mean true. */
  trueWhen: string[];
  /** The call that makes it true. */
  trueUrl: string;
  /** The call that makes it false. */
  falseUrl: string;
}

/** Updates the field, in place of the general update. */
export interface UpdateCall {
  /** The HTTP method. */
  verb: string;
  /** Relative to the endpoint. */
  url: string;
  /** Where the body holds the value. */
  bodyPath: string;
  /** Fields with the same verb, URL and group share one request. */
  group?: string;
  /** Where replies hold a token that the body sends back. */
  tokenPath?: string;
}

/** A field of a resource, at any depth. */
export interface FieldSpec extends Shape {
  /** Its name in the definition. */
  name: string;
  /** Users must set it. */
  required?: boolean;
  /** Only the server sets it. */
  output?: boolean;
  /** No update changes this output, so Pulumi's previews keep it. */
  stable?: boolean;
  /** A change replaces the resource; Ansible refuses it. */
  immutable?: boolean;
  /** The value is a secret, and is kept out of plans and logs. */
  sensitive?: boolean;
  /** Where the body holds the value, if not at `name`. */
  apiPath?: string;
  /** Where replies hold the value, if not at `api_name`. */
  readPath?: string;
  /** The value goes into URLs and not into the body. */
  urlOnly?: boolean;
  /** No update holds the field, so it is `immutable` too. */
  createOnly?: boolean;
  /** The create cannot hold the field, so an update follows it. */
  updateOnly?: boolean;
  /** Every general update holds the field, even an immutable one or an output, because the server requires it or would
   * wipe it. */
  sendUnchanged?: boolean;
  /** Makes this object one alternative of a `oneOf`: the API properties that tell it from the siblings with the same
   * `api_name`. */
  variant?: Record<string, string>;
  /** When this `location` is omitted and the provider has a zone but no region, it is that zone and not the zone's region. */
  allowZone?: boolean;
  /** The API does not hold the value. */
  clientSide?: boolean;
  /** While this client-side Boolean is true, Terraform and Pulumi refuse to delete. */
  blocksDelete?: boolean;
  /** While this client-side Boolean has this value, Terraform and Pulumi only forget the resource, and Ansible refuses to
   * delete it. */
  abandonWhen?: boolean;
  /** Makes a top-level Boolean a pair of POST calls instead of a body field. */
  toggle?: Toggle;
  /** What to put in the update mask for this field. */
  maskPaths?: string[];
  /** The value that is sent when users omit the field. */
  defaultValue?: Value;
  /** Computes, from the resource `self`, the value that is sent when users omit the field. */
  defaultFrom?: Expression;
  /** The value that the server reports when the field is omitted. */
  serverDefault?: Value;
  /** Computes, from the resource `self`, the value that the server reports when the field is omitted. */
  serverDefaultFrom?: Expression;
  /** With `default_from_api` or `stable`: siblings whose change lets the server choose again. */
  recomputedWith?: string[];
  /** With `default_from_api`, in an item of a list: only one item can have it, so setting it on one takes it from the item
   * that the server gave it to. */
  movesBetweenItems?: boolean;
  /** Sending the value makes the server act, so it is sent only when it changes. */
  trigger?: boolean;
  /** Dotted path, from the resource, of an output that ends with the last value of this trigger. */
  triggerResult?: string;
  /** The API tells null from zero, and an update clears the field with null. */
  nullable?: boolean;
  /** When the wanted value `self` and the present one, `oldSelf`, count as the same, although they differ. */
  sameWhen?: Expression;
  /** When a change from `oldSelf` to `self` replaces the resource. */
  replaceWhen?: Expression;
  /** Omitting the field clears it, unless: `keep`, the server's value is shown and sent back; `ignore`, it is neither. */
  whenOmitted?: 'keep' | 'ignore';
  /** Replies hold the value always, or else as this says, and the last one that was sent then stands. */
  returned?: 'unless_empty' | 'never';
  /** Not offered to users of this target, but preserved on the server. */
  hidden?: boolean;
  /** The provider setting that a URL variable falls back to. */
  fallback?: 'project' | 'region' | 'zone';
  /** It is a stamp, but the tools declare it as a value that the server may choose. */
  computed?: boolean;
  /** Omitting this object means an empty one, because it holds labels or annotations that others share. */
  implied?: boolean;
  /** A map to which the provider adds its own entries. */
  role?: 'labels' | 'annotations';
  /** Updates the field, in place of the general update. */
  updateCall?: UpdateCall;
  /** It stands in for a former name or place. */
  former?: boolean;
  /** Where a stand-in's value goes: a dotted path from the resource, or from the item that holds it. */
  movedTo?: string;
  /** Gives today's value from a stand-in's. */
  convert?: Expression;
  /** A required field that users may give under a former name. */
  renamed?: boolean;
  /** Turns the user's value into the API's. */
  expand?: Hook;
  /** Turns the API's value into the user's. */
  flatten?: Hook;
}

/** A query parameter or a header. */
export interface Parameter {
  /** A header's is in lower case. */
  name: string;
  /** Empty text and null send none. */
  value: Expression;
  /** Dotted path of the field without which none is sent. */
  ifSet?: string;
  /** It is computed from a sensitive field. */
  secret?: boolean;
}

/** Absent if the request is the usual one. */
export interface Shaping {
  /** Unless it is empty, takes the place of the URL's path. */
  url?: Expression;
  /** Added to the URL. */
  query?: Parameter[];
  /** Added to the request. */
  headers?: Parameter[];
  /** The object to send. */
  body?: Expression;
  /** What to read in place of the reply. */
  reply?: Expression;
  /** The mask is sent by these, and not as `updateMask`. */
  placesMask?: boolean;
}

/** Creates the resource. */
export interface Method {
  /** The HTTP method. */
  verb: string;
  /** Relative to the endpoint. */
  url: string;
  /** The reply is an operation to wait for. */
  async?: boolean;
  /** The request names what changed in `updateMask`. */
  mask?: boolean;
  /** The server keeps what this update omits, so removed fields are cleared by a value. */
  updateStyle?: 'merge' | 'changes' | 'merge_patch';
  /** What it does to the parent's list, which it sends whole. */
  edit?: 'add' | 'replace' | 'remove';
  /** Absent if the request is the usual one. */
  shaping?: Shaping;
}

/** Absent if the API cannot list. */
export interface Listing {
  /** Relative to the endpoint. */
  url: string;
  /** Where a reply holds the items. */
  itemsPath: string;
  /** How it continues, if not by a token. */
  style?: 'page' | 'offset' | 'link';
  /** The parameter that asks for a page: its token, number or offset. */
  tokenParameter?: string;
  /** Where a reply holds the next page's token or URL. */
  nextTokenPath?: string;
  /** The number of the first page. */
  firstPage?: number;
  /** The parameter that asks for a page size. */
  sizeParameter?: string;
  /** The page size to ask for. */
  size?: number;
  /** Those parameters go into the body. */
  inBody?: boolean;
  /** With no items, it answers as a missing resource does. */
  missingIfEmpty?: boolean;
  /** Its `reply` gives the items. */
  shaping?: Shaping;
}

/** Absent unless the resource is an item of what `read` gives. */
export interface Nesting {
  /** The read, as a list of this resource and its siblings. */
  listing: Listing;
  /** The fields that tell it from those. */
  match: string[];
  /** An item is only the value of the first such field. */
  holdsIds?: boolean;
  /** Stands for the URL that it lacks. */
  namePath: string;
  /** The paths of the parent's own fields, if it has a definition. */
  parentPaths?: string[];
  /** What is sent beside the list, by dotted path. */
  constants?: Record<string, Value>;
}

/** For the methods that are `async`. */
export interface OperationSpec {
  /** It is finished when `done` is true, or when `status` is DONE. */
  style: 'done' | 'status' | 'accepted';
  /** `{{%op_id}}` is the operation's `name`. */
  url?: string;
  /** Where a 202 holds `op_id`. */
  idPath?: string;
  /** Where it holds its status. */
  statusPath?: string;
  /** Statuses that mean success. */
  readyValues?: string[];
  /** Statuses that mean failure. */
  failedValues?: string[];
  /** Where it holds the new resource, its id or its URL. */
  resultPath?: string;
  /** Fields beside `error` that explain a failure. */
  detailPaths?: string[];
}

/** A request around the usual ones. */
export interface FurtherCall {
  /** When it is made, such as `after create` or `before delete`. */
  moments: string[];
  /** Whether it is needed. */
  when?: Expression;
  /** The client-side fields that `when` reads. */
  options?: string[];
  /** The request. */
  method: Method;
}

/** After a write, poll the resource until it is ready. */
export interface ReadySpec {
  /** API path of the object that holds the status, `reason` and `message`. */
  condition?: string;
  /** The field of that object to test. */
  statusField: string;
  /** Values that mean ready. */
  readyValues: string[];
  /** Values that mean failure. */
  failedValues?: string[];
  /** Reasons that count as ready while the status is undecided. */
  readyReasons?: string[];
  /** API path of the number that each write raises. */
  generation?: string;
  /** API path of the generation that the status describes. */
  observedGeneration?: string;
  /** API path of a Boolean that is true while the server works. */
  reconciling?: string;
  /** API path of a value that stays set once the resource has been ready. */
  everReady?: string;
}

/** The API still returns deleted resources. */
export interface StateTest {
  /** The API field to test. */
  path: string;
  /** Its values that mean so. */
  values: string[];
}

/** The default time limits. */
export interface Timeouts {
  /** For creating. */
  create: number;
  /** For updating. */
  update: number;
  /** For deleting. */
  delete: number;
}

/** A kind of error that passes by itself. */
export interface RetryRule {
  /** The HTTP status. */
  status?: number;
  /** The status's name, or a `reason` in the error's `errors` or `details`. */
  reason?: string;
  /** Text that the message contains, ignoring case. */
  message?: string;
  /** What must be true of the error. */
  when?: Expression;
  /** Without it, the request is tried until the step's time limit. */
  attempts?: number;
}

/** Absent if the API answers as Google's do. */
export interface Replies {
  /** A write need not answer with a JSON object, and an error may be plain text. */
  plain?: boolean;
  /** Where an error's body holds its message, before the usual places. */
  messagePaths?: string[];
  /** Errors that mean that the resource does not exist. */
  missingOn?: RetryRule[];
}

/** A check that runs before any write. */
export interface Rule {
  /** Names the rule in errors. */
  name: string;
  /** What must be true. */
  assert: Expression;
  /** Dotted path of the field at which a problem is reported. */
  field?: string;
  /** What it asks about an update, if anything. */
  needs?: 'changes' | 'oldSelf';
  /** The cause and the remedy. */
  message: string;
  /** Breaking it does not stop the run. */
  warning?: boolean;
  /** A client-side Boolean that switches the rule off. */
  optOut?: string;
}

/** Absent if the resource has no policy. */
export interface IamSpec {
  /** Reads the policy. */
  get: Method;
  /** Writes the policy. */
  set: Method;
  /** The policy is the body, and not inside `policy`. */
  barePolicy?: boolean;
  /** Query parameter of a GET that asks for policy version 3. */
  versionParameter?: string;
  /** A POST asks as a GET does. */
  versionInQuery?: boolean;
  /** Every write has `updateMask` in its body. */
  namesMask?: boolean;
  /** The version that is asked for and written, if it is not 3. */
  policyVersion?: number;
  /** The name under which IAM resources take the last URL variable. */
  parentArgument: string;
  /** The parent's id. */
  idFormat: string;
  /** Ids of the parent that are accepted on import. */
  importFormats: string[];
}

/** All that a runtime knows about one kind of resource. */
export interface ResourceSpec {
  /** `Product.Resource`, for messages. */
  name: string;
  /** The top-level fields. */
  fields: FieldSpec[];
  /** Names of the fields that identify the resource, in URL order. */
  identity: string[];
  /** The resource's id. */
  idFormat: string;
  /** Ids that are accepted on import. */
  importFormats: string[];
  /** Creates the resource. */
  create: Method;
  /** Reads it. */
  read: Method;
  /** Absent if the API has no general update. */
  update?: Method;
  /** Absent if the API cannot delete: the resource is then only forgotten. */
  delete?: Method;
  /** Absent if the API cannot list. */
  list?: Listing;
  /** Absent unless the resource is an item of what `read` gives. */
  nesting?: Nesting;
  /** `region` and `zone`, if names of other resources need them and no URL has them. */
  places?: string[];
  /** For the methods that are `async`. */
  operation?: OperationSpec;
  /** The query and headers of every request. */
  everyRequest?: Shaping;
  /** Further requests, in order. */
  calls?: FurtherCall[];
  /** What deleting does when neither the resource's nor the provider's deletion policy is set. */
  deletionPolicyDefault?: 'DELETE' | 'PREVENT' | 'ABANDON';
  /** When the server assigns the id: the fields that find the resource in a list, for Ansible, for `look_before_create`,
   * and after a lost reply. */
  findBy?: string[];
  /** Terraform and Pulumi do not add their own label to the resource. */
  excludeAttributionLabel?: boolean;
  /** An update sends back what the server holds and the definition lacks, apart from these API paths. */
  neverSent?: string[];
  /** Values that every create and update body holds, by dotted path. */
  bodyConstants?: Record<string, Value>;
  /** As in Magic Modules, false and 0 are sent only for a field with `send_empty_value`, and a create holds no top-level
   * field that is omitted. */
  omitZeros?: boolean;
  /** Before a create, look for the resource by its id or its `identity`, and fail if it exists. */
  lookBeforeCreate?: boolean;
  /** After a write, poll the resource until it is ready. */
  ready?: ReadySpec;
  /** The API still returns deleted resources. */
  goneWhen?: StateTest;
  /** A failed update leaves the resource in a state that another update mends. */
  failedWhen?: StateTest;
  /** Time to wait after a write, for APIs that are slow to show it. */
  settleSeconds?: number;
  /** API path of the etag or resource version to send back with updates. */
  concurrencyToken?: string;
  /** Resources for which this name is the same are written one at a time. */
  mutex?: string;
  /** The default time limits. */
  timeoutMinutes: Timeouts;
  /** Errors that are transient for this API, beside the usual ones. */
  retryOn?: RetryRule[];
  /** Absent if the API answers as Google's do. */
  replies?: Replies;
  /** Which of its fields go together. */
  constraints?: Constraint[];
  /** Checks that involve several fields. */
  rules?: Rule[];
  /** Absent if the resource has no policy. */
  iam?: IamSpec;
  /** Rewrites each create and update body. */
  encoder?: Hook;
  /** Rewrites each resource that the API returns. */
  decoder?: Hook;
  /** Runs once a new resource is ready. */
  postCreate?: StepHook;
  /** Runs before the resource is deleted. */
  preDelete?: StepHook;
}

/** A read-only list of strings, such as the regions of a product. */
export interface LookupSpec {
  /** `Product.Lookup`, for messages. */
  name: string;
  /** The call that gives the items. */
  list: Listing;
  /** The field of each item that goes into the result. */
  valuePath: string;
  /** What the result is called. */
  resultName: string;
}

/** A setting that says where a product is, or who calls it. */
export interface AccessSetting {
  /** What it is for, such as `endpoint` or `token`. */
  role: string;
  /** What users of this tool call it. */
  name: string;
  /** The environment variable to fall back to. */
  variable: string;
  /** It is never shown. */
  secret?: boolean;
  /** For the documentation. */
  description?: string;
}

/** How a product with a credential of its own is reached. */
export interface Auth {
  /** The kind of credential. */
  type: 'api_key' | 'bearer' | 'basic' | 'oauth2' | 'none';
  /** For `api_key`: the header that carries the key. */
  header?: string;
  /** For `api_key`: text that goes before the key in the header, such as `'token '`. */
  prefix?: string;
  /** For `api_key`: the query parameter that carries the key, in place of a header. */
  query?: string;
  /** For `oauth2`: where tokens are issued, perhaps relative to the endpoint. */
  tokenUrl?: string;
  /** Its endpoint, the parts of its credential, and its authorities. */
  settings?: AccessSetting[];
}
