// What a runtime knows about a resource. The Go and Python runtimes mirror these types.

/** An integer is a `bigint` only where a `number` cannot hold it exactly. */
export type Value = null | boolean | number | bigint | string | Value[] | Values;
export interface Values {
  [key: string]: Value;
}

/** `json` is JSON text for users and any JSON value in the API. */
export type Kind = 'string' | 'integer' | 'double' | 'boolean' | 'json' | 'object' | 'list' | 'map';

export type Comparison =
  | 'base64'
  | 'case'
  | 'duration'
  | 'json'
  | 'last_segment'
  | 'minimum_version'
  | 'name'
  | 'project'
  | 'quantity'
  | 'time'
  | 'trailing_slash';

export type Format = 'base64' | 'cron' | 'duration' | 'json' | 'region' | 'time' | 'time_zone';

export interface Validation {
  regex?: string;
  format?: Format;
  /** Bounds of a number, or of a duration in seconds. */
  min?: number;
  max?: number;
  minLength?: number;
  maxLength?: number;
  /** Map keys that are refused: `*` is a wildcard and case is ignored. */
  forbiddenKeys?: string[];
  /** Appended to the message of any failure. */
  hint?: string;
}

/** `fields` are dotted paths from the object that holds the constraint. */
export interface Constraint {
  kind: 'exactly_one_of' | 'at_least_one_of' | 'conflicts' | 'required_with';
  /** For `required_with`, the first field needs all the others. */
  fields: string[];
}

/** Map entries or list items that the server adds by itself. */
export interface ServerAdded {
  key?: string;
  value?: string;
  item?: Record<string, string>;
}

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

export interface Shape {
  kind: Kind;
  fields?: FieldSpec[];
  /** The items of a list, or the values of a map. */
  item?: Shape;
  enumValues?: string[];
  /** All must hold: one from the definition, and perhaps one from an override. */
  validations?: Validation[];
  constraints?: Constraint[];
  minItems?: number;
  maxItems?: number;
  compare?: Comparison;
  readsBackAs?: Record<string, string[]>;
  nameFormat?: 'full' | 'short';
  /** With `nameFormat: full`, the path that a short name stands for. It takes the last variable's place. */
  namePattern?: string;
  /** The slashes in this URL variable belong to it, and are escaped. */
  allowSlashes?: boolean;
  /** The API carries this integer as a string. */
  int64?: boolean;
  /** An empty object differs from none. */
  allowEmpty?: boolean;
  listKey?: string;
  unordered?: boolean;
  /** Other writers may add map keys, which are kept and not compared. */
  shared?: boolean;
  serverAdded?: ServerAdded[];
}

/** A Boolean that is read from another field and changed by a POST. */
export interface Toggle {
  readPath: string;
  trueWhen: string[];
  trueUrl: string;
  falseUrl: string;
}

/** A top-level field that has an update request of its own. */
export interface UpdateCall {
  verb: string;
  url: string;
  bodyPath: string;
  /** Fields with the same verb, URL and group share one request. */
  group?: string;
}

export interface FieldSpec extends Shape {
  name: string;
  /** Dotted place in the parent's API object. Defaults to `name`. */
  apiPath?: string;
  /** Where replies hold the value. Defaults to `apiPath`. */
  readPath?: string;
  urlOnly?: boolean;
  clientSide?: boolean;
  required?: boolean;
  output?: boolean;
  /** No update changes this output, nor anything in it. Any other output may change with each write. */
  stable?: boolean;
  immutable?: boolean;
  sensitive?: boolean;
  /** Not offered to users of this target, but preserved on the server. */
  hidden?: boolean;
  /** The provider setting that a URL variable falls back to. */
  fallback?: 'project' | 'region' | 'zone';
  /** Without a default region, the default zone stands in as it is. */
  allowZone?: boolean;
  defaultValue?: Value;
  /** The URL variable that is sent when the field is omitted. */
  defaultFrom?: string;
  defaultFromApi?: boolean;
  serverDefault?: Value;
  /** Dotted path, from the resource, of the field that the server copies when this one is omitted. */
  serverDefaultFrom?: string;
  /** Siblings whose change makes the server choose this value afresh. */
  recomputedWith?: string[];
  stamp?: boolean;
  /** Sending it makes the server act, so it is sent only when it changes. */
  trigger?: boolean;
  /** Dotted path, from the resource, of an output that ends with the trigger's last value. */
  triggerResult?: string;
  ignoreRead?: boolean;
  ignoreEmptyRead?: boolean;
  zeroIsUnset?: boolean;
  sendEmpty?: boolean;
  /** Omitting this object means an empty one, because it holds labels or annotations that others share. */
  implied?: boolean;
  role?: 'labels' | 'annotations';
  blocksDelete?: boolean;
  toggle?: Toggle;
  updateCall?: UpdateCall;
  maskPaths?: string[];
  expand?: Hook;
  flatten?: Hook;
}

export interface Condition {
  field: string;
  set?: boolean;
  oneOf?: Value[];
  matches?: string;
  hasKey?: string;
  versionAtMost?: string;
  changed?: boolean;
  not?: boolean;
}

export interface Rule {
  name: string;
  when: Condition[];
  require?: Condition[];
  message: string;
  warning?: boolean;
  /** A client-side Boolean that switches the rule off. */
  optOut?: string;
}

/** URLs are relative to the endpoint. `{{x}}` is one escaped segment; `{{%x}}` may hold slashes. */
export interface Method {
  verb: string;
  url: string;
  /** The body is wrapped in an object with this one key. */
  bodyKey?: string;
  /** The reply is an operation to wait for. */
  async?: boolean;
  /** The request names what changed in `updateMask`. */
  mask?: boolean;
}

export interface Listing {
  url: string;
  itemsPath: string;
  tokenParameter: string;
  nextTokenPath: string;
}

export interface OperationSpec {
  /** `done`: finished when `done` is true. `status`: finished when `status` is DONE. */
  style: 'done' | 'status';
  /** `{{%op_id}}` is the operation's `name`. */
  url: string;
  detailPaths?: string[];
}

export interface ReadySpec {
  /** API path of the object that holds the status; `list[type=Ready]` picks an item. Empty for the resource. */
  condition?: string;
  statusField: string;
  readyValues: string[];
  failedValues?: string[];
  readyReasons?: string[];
  generation?: string;
  observedGeneration?: string;
  /** API path of a Boolean that is true while the server works on a write. */
  reconciling?: string;
  /** API path of a value that stays set once the resource has been ready. */
  everReady?: string;
}

/** Holds when the value at an API path is one of `values`. */
export interface StateTest {
  path: string;
  values: string[];
}

/** A kind of error that passes by itself. */
export interface RetryRule {
  status: number;
  /** The status's name, or a `reason` in the error's `errors` or `details`. */
  reason?: string;
  /** Text that the message contains, ignoring case. */
  message?: string;
  /** Without it, the request is tried until the step's time limit. */
  attempts?: number;
}

export interface IamSpec {
  get: Method;
  set: Method;
  /** Query parameter of a GET that asks for policy version 3. A POST asks in `options`. */
  versionParameter?: string;
  /** The name under which IAM resources take the last URL variable. */
  parentArgument: string;
  idFormat: string;
  importFormats: string[];
}

export interface ResourceSpec {
  /** `Product.Resource`, for messages. */
  name: string;
  fields: FieldSpec[];
  /** Names of the fields that identify the resource, in URL order. */
  identity: string[];
  /** Fields that find a resource in the list when the server assigns its id. */
  findBy?: string[];
  idFormat: string;
  importFormats: string[];
  create: Method;
  read: Method;
  update?: Method;
  /** Absent if the API cannot delete: the resource is then only forgotten. */
  delete?: Method;
  /** Applies when neither the resource nor the provider sets a deletion policy. Absent means DELETE. */
  deletionPolicyDefault?: 'DELETE' | 'PREVENT' | 'ABANDON';
  list?: Listing;
  operation?: OperationSpec;
  ready?: ReadySpec;
  goneWhen?: StateTest;
  failedWhen?: StateTest;
  settleSeconds?: number;
  timeoutMinutes: { create: number; update: number; delete: number };
  /** API path of the etag or resource version. */
  concurrencyToken?: string;
  /** Errors that are transient for this API, beside the usual ones. */
  retryOn?: RetryRule[];
  bodyConstants?: Values;
  /** Globs of API paths that no field has, and that an update must not send back. */
  neverSent?: string[];
  constraints?: Constraint[];
  rules?: Rule[];
  iam?: IamSpec;
  encoder?: Hook;
  decoder?: Hook;
}

/** A read-only list of strings, such as the regions of a product. */
export interface LookupSpec {
  name: string;
  list: Listing;
  /** The field of each item that goes into the result. */
  valuePath: string;
  resultName: string;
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
