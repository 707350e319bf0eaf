import type { Location } from '../diagnostics/diagnostic.js';
import type { CheckedExpression } from '../expressions/index.js';
import type { ApiVersion } from '../keys/builders.js';
import type { BuiltInType } from '../keys/field.js';
import type { HookCase } from '../keys/hooks.js';
import type { Auth, FieldSpec, LookupSpec, ResourceSpec, Rule, Shape, Values } from '../../core/index.js';
import type { ResourceDefinition } from '../keys/resource.js';

// The model is the runtimes' spec plus what only the generator needs: docs, names and source positions.

/** What an override file says about a field, resource or product. Empty until overrides are applied. */
export interface Overridden {
  /** The name that the override gives it. */
  rename?: string;
  /** The whole override entry, for the keys that only its target knows. See `settingsOf`. */
  override?: Readonly<Record<string, unknown>>;
  overrideLocation?: Location;
}

export interface HookReference {
  /** Relative to the root, with forward slashes. */
  file: string;
  function: string;
  /** The file's text, with LF line ends. */
  source: string;
  cases: HookCase[];
  location: Location;
}

export interface ModelShape extends Omit<Shape, 'fields' | 'item'> {
  type: BuiltInType;
  toApi?: CheckedExpression;
  fromApi?: CheckedExpression;
  fields?: Field[];
  item?: ModelShape;
  /** The named type that it was declared with. */
  typeName?: string;
  /** For a Map: what to call the key where entries are written as blocks. */
  keyName?: string;
  /** For a ResourceRef: the resource of this product that it names. */
  references?: string;
  /** Declared with `is_set`, whereas `unordered` also follows from `list_key`. */
  isSet?: boolean;
}

/** One entry of a field's `former_names`, as it is written. `formerPlaces` resolves them. */
export interface FormerName {
  name: string;
  /** The type that the value had. It is there exactly if `convert` is. */
  shape?: ModelShape;
  convert?: CheckedExpression;
  message?: string;
  location: Location;
}

export interface RemovedResource {
  name: string;
  message: string;
  location: Location;
}

export interface Field extends ModelShape, Omit<FieldSpec, keyof Shape | 'expand' | 'flatten'>, Overridden {
  /** Dotted field names from the resource, passing through lists and maps. */
  path: string;
  description: string;
  deprecation?: string;
  minVersion: ApiVersion;
  /** Where it is written, if that is inside a named type: `Container.env.name`. */
  declaredAt?: string;
  formerNames?: FormerName[];
  writeOnly?: boolean;
  /** On a stand-in, which only renderers add: today's field. */
  standsFor?: Field;
  location: Location;
  expandHook?: HookReference;
  flattenHook?: HookReference;
  defaultFrom?: CheckedExpression;
  serverDefaultFrom?: CheckedExpression;
  sameWhen?: CheckedExpression;
  replaceWhen?: CheckedExpression;
  /** An optional virtual field from which the query of a delete is computed. */
  steersDelete?: boolean;
}

export interface ModelRule extends Rule {
  assert: CheckedExpression;
}

export interface Example {
  name: string;
  title?: string;
  description: string;
  values: Values;
  minVersion: ApiVersion;
  /** The whole configuration after the update step. */
  updated?: Values;
  /** Made up from the required fields, because the definition has no example. */
  synthetic?: boolean;
  location: Location;
}

/** Another resource that an example needs. */
export interface Use {
  name: string;
  /** `Resource`, or `product.Resource`. */
  type: string;
  values: Values;
  grants: { role: string; member: string }[];
}

export interface Companion extends Use {
  product: Product;
  resource: Resource;
}

/** Its texts, and those of its companions, may hold references: `{{name.field}}`. */
export interface ConnectedExample extends Example {
  uses: Use[];
  /** The `uses` as one target sees them. Empty until overrides are applied. */
  companions: Companion[];
}

export interface Link {
  title: string;
  url: string;
}

export interface Resource
  extends Omit<ResourceSpec, 'fields' | 'encoder' | 'decoder' | 'postCreate' | 'preDelete'>, Overridden {
  /** PascalCase and unqualified; `toSpec` qualifies it. */
  name: string;
  description: string;
  deprecation?: string;
  minVersion: ApiVersion;
  /** `project` first, then parameters, properties and client-side fields. */
  fields: Field[];
  /** Those that need no other resource. Never empty. */
  examples: Example[];
  rules?: ModelRule[];
  connectedExamples?: ConnectedExample[];
  links?: Link[];
  omitted: string[];
  undocumented: string[];
  incomplete: NonNullable<ResourceDefinition['incomplete']>;
  formerNames?: string[];
  /** The same resource under its other names, where a renderer shows each. */
  namesakes?: Resource[];
  /** No target shows it. */
  excluded?: boolean;
  /** Only its IAM types are generated. */
  policyOnly?: boolean;
  location: Location;
  encoderHook?: HookReference;
  decoderHook?: HookReference;
  postCreateHook?: HookReference;
  preDeleteHook?: HookReference;
}

export interface Lookup extends LookupSpec {
  description: string;
  location: Location;
}

/** A product at one API version: what that version lacks is left out. */
export interface Product extends Overridden {
  /** The folder's name. */
  id: string;
  name: string;
  displayName: string;
  description: string;
  conventions: 'google' | 'rest';
  /** The definition's path from the root. */
  file: string;
  apiVersion: ApiVersion;
  /** May hold `{{location}}` or `{{region}}`. */
  baseUrl: string;
  /** The base URL of every declared version. */
  baseUrls: Partial<Record<ApiVersion, string>>;
  /** Such as `GOOGLE_CLOUD_TASKS_CUSTOM_ENDPOINT` or `FORGE_ENDPOINT`. */
  endpointVariable: string;
  /** `anyHost`: the definition asks for Google's credentials, wherever the API is. */
  auth: Auth | { type: 'google'; anyHost?: true };
  /** It has Google's conventions or credentials, so its packages need Google's libraries and settings. */
  isGoogle: boolean;
  /** This target's package is named after it, so its types and settings do not repeat the name. */
  isNamesake?: boolean;
  scopes: string[];
  /** Sorted by name. */
  resources: Resource[];
  lookups: Lookup[];
  /** Resources that this target cannot serve, each with the reason. */
  leftOut?: { name: string; reason: string }[];
  removed?: RemovedResource[];
  location: Location;
}
