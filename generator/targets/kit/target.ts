import type { TProperties } from '@sinclair/typebox';
import type { Diagnostic, Location } from '../../compiler/diagnostics/diagnostic.js';
import type { Catalogue } from '../../compiler/diagnostics/entry.js';
import type { Kind } from '../../core/index.js';
import type { HookKind } from '../../compiler/model/hooks.js';
import type { Lookup, Overridden, Product, Resource } from '../../compiler/model/types.js';
import type { ApiVersion } from '../../compiler/keys/builders.js';
import type { Keys, OverrideKeys } from '../../compiler/keys/overrides.js';
import type { Driver } from './driver.js';
import type { Packager } from './packager.js';
import type { Surface } from './surface.js';
import type { ToolName } from './tools/index.js';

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

/** One target's folder under `templates/`. A `.hbs` file of the same name in the root wins. */
export interface Templates {
  /** Renders a Handlebars file, unescaped and strict. Files under `partials/` are partials. */
  render(name: string, view: object): string;
  read(name: string): string;
  /** Every file below a folder, sorted, as names that `read` takes. */
  list(folder: string): string[];
}

export interface RenderContext {
  /** The target's section of `provider.yaml`, with the common keys defaulted. */
  settings: { version: string; license: string; repository?: string; api_version: ApiVersion } & Readonly<
    Record<string, unknown>
  >;
  templates: Templates;
}

/** A hand-written page, in Markdown. */
export interface Guide {
  /** Its file's name, without the extension. */
  name: string;
  /** Its path from the root. */
  file: string;
  source: string;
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
  /** Gives the files that it has not added through `shares`. */
  renderProduct(
    product: Product,
    context: RenderContext,
    shares: Shares,
  ): Rendered<Summary> | Promise<Rendered<Summary>>;
  /** The files that belong to no one product. Summaries are in the order of the products' folders. */
  renderPackage(summaries: Summary[], context: RenderContext, guides: Guide[]): Files | Promise<Files>;
}

/** What one resource or lookup gives to its product's output. */
export interface Share<Data> {
  files: Files;
  /** What the product's own files need of it, as plain data. */
  data?: Data;
}

export interface Shares {
  /**
   * Adds a share's files to the product's, and gives its data. After an edit elsewhere, both come from the cache. So
   * `render` may read other resources' fields, examples and descriptions only through `also`, which must survive JSON.
   */
  add<Data>(product: Product, source: Resource | Lookup, render: () => Share<Data>, also?: unknown): Data;
}

export interface Rendered<Summary> {
  files: Files;
  summary: Summary;
  /** Text for the gaps in the package's files, by name. Unlike a summary, it can change without their being rendered again. */
  fragments?: Record<string, string>;
}

/** A package as its target sees it. */
export interface PackageView {
  settings: RenderContext['settings'];
  /** With this target's overrides and API version applied. */
  products: Product[];
}

export interface HookDraft {
  kind: HookKind;
  /** In snake_case. */
  name: string;
  /** A sentence without its subject. */
  purpose: string;
  /** Of the value that the hook takes. */
  valueKind: Kind;
  /** What a step hook starts out sending. */
  call: { method: string; path: string };
}

export interface HookSource {
  function: string;
  source: string;
}

/** All that the rest of the generator knows of a target. It is cheap to import: its four parts load when needed. */
export interface Target {
  /** That of its folders in `generator/targets/`, `templates/` and `out/`, and of its override files. */
  name: string;
  title: string;
  defaultApiVersion: ApiVersion;
  /** The extension of this target's hook files. */
  hookExtension: string;
  /** A first version of a hook, which passes its first case. */
  scaffoldHook(draft: HookDraft): HookSource;
  packageKeys: TProperties;
  /** The defaults of those keys in a root without a Google product, given one word. The first names the package. */
  namesFor?(word: string): Record<string, string>;
  overrideKeys: OverrideKeys;
  /** The diagnostics that only it raises. */
  diagnostics?: Catalogue;
  /** Puts a name in the case that its users write. */
  spell: (name: string) => string;
  /** From these, `diff` tells which changes break its users, and `verify` which trials apply. */
  traits: Trait[];
  /** Why it cannot serve a resource, if it cannot. Its package then leaves the resource out, and says so. */
  whyLeftOut?(resource: Resource, product: Product): string | undefined;
  /** What its driver runs. */
  tools: ToolName[];
  /** Its renderer's libraries take so long to load that it gets a thread of its own. */
  isSlowToLoad?: boolean;
  /** For `generate`, `validate` and `check`. */
  loadRenderer(): Promise<Renderer>;
  /** For `diff`. */
  loadSurface(): Promise<Surface>;
  /** For `verify`. */
  loadDriver(): Promise<Driver>;
  /** For `package` and `emulate`. */
  loadPackager(): Promise<Packager>;
}

export type Trait =
  /** Our own code calls the API, and compares its replies with what the user wrote. */
  | 'runtime'
  /** It records resources under ids, imports them, and owns the fields that a user omits. */
  | 'state'
  /** A sensitive value cannot be used everywhere that a plain one can. */
  | 'restricts-secrets';

/** A target's own keys in an override entry, which the loader has checked against `_keys`. */
export function settingsOf<P extends TProperties>(_keys: P, owner: Overridden): Partial<Keys<P>> {
  return (owner.override ?? {}) as Partial<Keys<P>>;
}
