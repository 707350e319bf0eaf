import type { TProperties } from '../../compiler/libraries/typebox.js';
import type { Diagnostic, Location } from '../../compiler/diagnostics/diagnostic.js';
import type { Overridden, Product } from '../../compiler/model/types.js';
import type { ApiVersion } from '../../compiler/schema/builders.js';
import type { Keys, OverrideKeys } from '../../compiler/schema/overrides.js';

/** A place in a package's file that takes one fragment from each product that has it. */
export interface Gap {
  /** In bytes. */
  offset: number;
  fragment: string;
  separator: string;
}

export interface OutputFile {
  text: string;
  /** In ascending order. A file with gaps cannot have a `format`. */
  gaps?: Gap[];
  /** The formatter to pass the text through. Leave it out for text that is already clean. */
  format?: 'go' | 'typescript';
  executable?: boolean;
}

/** Keyed by path within the target's folder, with forward slashes. */
export type Files = Map<string, OutputFile>;

/** One target's folder under `templates/`. A file of the same name in the root wins. */
export interface Templates {
  /** Renders a Handlebars file, unescaped and strict. Files under `partials/` are partials. */
  render(name: string, view: object): string;
  read(name: string): string;
  /** Every file below a folder, sorted, as names that `read` takes. */
  list(folder: string): string[];
}

export interface RenderContext {
  /** The target's section of `provider.yaml`, with the common keys defaulted. */
  settings: { version: string; license: string; api_version: ApiVersion } & Readonly<Record<string, unknown>>;
  templates: Templates;
}

/** A name that must be unique in the whole package, within its scope. */
export interface NameClaim {
  scope: string;
  name: string;
  /** Who wants it, for the error: `CloudTasks.Queue`. */
  owner: string;
  location: Location;
}

/**
 * Products are checked and rendered one at a time, so that each can be cached or sent to another thread.
 * Every method must be a pure function of its arguments, and a summary must survive JSON.
 */
export interface Renderer<Summary = unknown> {
  /** Problems that only this target has: reserved names, collisions, hooks with the wrong signature. */
  check(product: Product, context: RenderContext): Diagnostic[] | Promise<Diagnostic[]>;
  claims(product: Product, context: RenderContext): NameClaim[];
  renderProduct(product: Product, context: RenderContext): Rendered<Summary> | Promise<Rendered<Summary>>;
  /** The files that belong to no one product. Summaries are in the order of the products' folders. */
  renderPackage(summaries: Summary[], context: RenderContext): Files | Promise<Files>;
}

export interface Rendered<Summary> {
  files: Files;
  summary: Summary;
  /** Text for the gaps in the package's files, by name. Unlike a summary, it can change without their being rendered again. */
  fragments?: Record<string, string>;
}

/** Cheap to import: the renderer and its libraries load only when needed. */
export interface Target {
  name: string;
  defaultApiVersion: ApiVersion;
  /** The extension of this target's hook files. */
  hookExtension: string;
  packageKeys: TProperties;
  overrideKeys: OverrideKeys;
  loadRenderer(): Promise<Renderer>;
}

/** A target's own keys in an override entry, which the loader has checked against `_keys`. */
export function settingsOf<P extends TProperties>(_keys: P, owner: Overridden): Partial<Keys<P>> {
  return (owner.override ?? {}) as Partial<Keys<P>>;
}
