// A product as a Pulumi module. The SDK, the schema and the plugin's tables are all written from this.
import type { Diagnostic, Location } from '../../../compiler/diagnostics/diagnostic.js';
import type { Values } from '../../../core/index.js';
import type { Field, Link, Lookup, Product, Resource } from '../../../compiler/model/types.js';
import type { Scene } from '../../kit/pages/scenes.js';
import type { IamKind, Mirror, SdkDeclaration } from '../runtime.js';

/** A field with its names. */
export interface Property {
  field: Field;
  name: string;
  lookupName: string;
  /** Those of the object that the field holds, looking through lists and maps. */
  children?: Property[];
}

export type TypeReference =
  | { kind: 'string' | 'integer' | 'double' | 'boolean'; int64?: boolean }
  | { kind: 'list' | 'map'; item: TypeReference }
  | { kind: 'object'; name: string };

export interface Member {
  name: string;
  type: TypeReference;
  description: string;
  /** What the description says that only holds in Pulumi. */
  note?: string;
  deprecation?: string;
  /** As an input. */
  required?: boolean;
  /** As an output. */
  alwaysSet?: boolean;
  outputOnly?: boolean;
  secret?: boolean;
  replaces?: boolean;
}

export interface ObjectType {
  name: string;
  members: Member[];
  /** Only lookups use it, so it has no input form. */
  outputOnly: boolean;
}

/** One call that is made up, where a definition has no example. */
export interface Sample {
  /** Names the resource in the example. */
  label: string;
  args: Values;
}

interface Declaration {
  name: string;
  description: string;
  deprecation?: string;
  samples: (Sample | Scene)[];
  argsName: string;
}

export interface ClassModel extends Declaration {
  kind: 'resource' | IamKind;
  stateName: string;
  /** The classes of the same resource under its other names. */
  namesakes?: string[];
  properties: Property[];
  members: Member[];
  links?: Link[];
  /** The ids that an import accepts. */
  importForms: string[];
  /** One such id, of what the first sample creates. */
  sampleId: string;
  /** What the SDK needs to tell whether a replacement may start with a delete. */
  deletion?: Pick<SdkDeclaration, 'namedBy' | 'guards' | 'deletionPolicy' | 'isIam'>;
}

export interface FunctionModel extends Declaration {
  kind: 'get' | 'getPolicy' | 'list' | 'values';
  outputArgsName: string;
  resultName: string;
  /** The fields of its table: arguments, and results that are not the resource's. */
  properties: Property[];
  args: Member[];
  results: Member[];
  /** The result that holds a list's items. */
  itemsName?: string;
}

/** What one resource or lookup gives rise to, which shares a file. */
export interface Family {
  file: string;
  location: Location;
  source:
    { resource: Resource; properties: Property[]; mirrors: Mirror[]; autoName?: string } | { lookup: Lookup };
  classes: ClassModel[];
  functions: FunctionModel[];
  types: ObjectType[];
}

export interface Module {
  name: string;
  product: Product;
  families: Family[];
  diagnostics: Diagnostic[];
}
