// What the generated tables tell the plugin: the shared spec, plus how Pulumi programs see it.
import type {
  Auth,
  FieldSpec,
  HookContext,
  LookupSpec,
  ResourceSpec,
  Shape,
  Value,
} from '../../../generator/core/index.js';

export interface ShapeTable extends Shape {
  fields?: FieldTable[];
  item?: ShapeTable;
}

export interface FieldTable extends FieldSpec {
  fields?: FieldTable[];
  item?: ShapeTable;
  /** What resources call the field. Defaults to `name`. */
  property?: string;
  /** What lookups call the field. Defaults to `property`. */
  lookupProperty?: string;
  /** Outputs have the field even if nothing else says so. */
  alwaysSet?: boolean;
  deprecation?: string;
}

export interface ProductTable {
  baseUrl: string;
  /** Absent if the product takes the package's shared credentials. */
  auth?: Auth;
  /** With those: the provider setting, and then the environment variable, that replace `baseUrl`. */
  endpointSetting?: string;
  endpointVariable?: string;
  /** Only an endpoint that the user sets gets the shared credentials. */
  foreignHost?: boolean;
  scopes: string[];
}

/** Dotted paths of a map of labels or annotations, and of the outputs that show more of it. */
export interface Mirror {
  field: string;
  /** Every key on the server. */
  effective: string;
  /** Labels only: the program's keys together with the provider's default labels. */
  managed?: string;
}

export interface ResourceTable extends ResourceSpec {
  fields: FieldTable[];
  /** The field that gets a generated value when a program leaves it out. */
  autoName?: string;
  mirrors?: Mirror[];
}

export type IamKind = 'policy' | 'binding' | 'member';

export interface IamEntry {
  kind: IamKind;
  resource: ResourceTable;
  fields: FieldTable[];
}

export type ResourceEntry = ({ kind: 'resource'; resource: ResourceTable } | IamEntry) & Deprecated;

interface Deprecated {
  deprecation?: string;
}

export const fieldsOf = (table: ResourceEntry | undefined): FieldTable[] =>
  (table?.kind === 'resource' ? table.resource.fields : table?.fields) ?? [];

/** `fields` are the arguments and results, except those of `resource` itself. */
export type FunctionEntry = Deprecated &
  (
    | { kind: 'get' | 'getPolicy'; resource: ResourceTable; fields: FieldTable[] }
    | { kind: 'list'; resource: ResourceTable; fields: FieldTable[]; result: string }
    | { kind: 'values'; lookup: LookupSpec; fields: FieldTable[] }
  );

/** One resource's classes and functions, by name. */
export interface Family {
  resources: Record<string, ResourceEntry>;
  functions: Record<string, FunctionEntry>;
}

export interface ModuleTable {
  product: ProductTable;
  families: { members: string[]; load: () => Promise<Family> }[];
  /** What to use instead of each class that is gone, and of its lookup. */
  removed?: Record<string, string>;
}

export interface PackageTable {
  name: string;
  version: string;
  schemaFile: string;
  /** The settings that its products add, each with whether it is secret. */
  settings: Record<string, boolean>;
  modules: Record<string, () => Promise<ModuleTable>>;
}

/** A hook may name a narrower type for its value, which the generator has checked against the field. */
export function hook<T, Context = HookContext>(implementation: (value: T, context: Context) => unknown) {
  return implementation as (value: Value, context: Context) => Value;
}
