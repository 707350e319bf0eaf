// What the TypeScript SDK, the plugin and the generator tell each other beside the schema's properties.
import type { FieldTable } from './tables.js';

/** In inputs: the stack's settings for `@pulumi/gcp`. */
export const INHERITED = '__inherited';
/**
 * In an IAM resource's inputs: the URNs of the protected resources that it depends on. It comes from the program
 * alone, so it is the same in a saved plan as in the run, and a step that changes nothing stores it too.
 */
export const PROTECTED_BY = '__protectedBy';
/** In inputs: `deleteBeforeReplace` is on, although the program did not ask for it. */
export const DELETES_FIRST = '__deletesFirst';
/** In a lookup's result: where its secrets are. */
export const SECRET_PATHS = '__secrets';
/** A function that hands over the inputs of a resource which is about to be imported. */
export const EXPECT_IMPORT = 'index:expectImport';

/** What the generator tells the SDK of a class. */
export interface SdkDeclaration {
  type: string;
  /** The types of the same resource in `@pulumi/gcp`, and under its other names here. */
  aliases: string[];
  inputs: string[];
  outputs: string[];
  /** The argument that names the resource, if a program can name it and the API can delete it. */
  namedBy?: string;
  /** The arguments that can forbid a delete, each with its default. */
  guards?: Record<string, boolean>;
  deletionPolicy?: string;
  isIam?: boolean;
  /** The plugin's table, if any field has a former name. */
  fields?: FieldTable[];
}
