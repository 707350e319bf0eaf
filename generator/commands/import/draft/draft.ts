// What an importer hands over: a collection that can be drafted as a resource.
import type { Location } from '../../../compiler/diagnostics/diagnostic.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import type { Product, Resource } from '../../../compiler/model/types.js';
import type { ConversionOptions } from './fields.js';

export type ExampleDefinition = NonNullable<ResourceDefinition['examples']>[number];

export interface Draft {
  resource: ResourceDefinition;
  types: FieldDefinition[];
}

export interface DraftOptions extends Pick<ConversionOptions, 'maxDepth' | 'takenNames'> {
  name: string;
  baseUrl: string;
}

export interface Importable {
  /** As `--resource` takes it. */
  collection: string;
  /** The resource's name. */
  name: string;
  locate(): Location;
  /** The resource, still without an example. Throws `Unsupported`. */
  draft(options: DraftOptions): Draft;
  /** `others` are the product's other resources, as they are written. */
  example(resource: Resource, product: Product, others: ResourceDefinition[]): ExampleDefinition;
}

export interface CollectionSummary {
  /** As `--resource` takes it, such as `projects.locations.widgets` or `/shops/{shop}/widgets`. */
  name: string;
  methods: string[];
  /** The name that the resource would get. */
  resource: string;
  /** Why it cannot be imported, if it cannot. */
  problem?: string;
}
