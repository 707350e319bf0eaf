import type { Values } from '../../core/index.js';
import type { HookUse } from '../../compiler/model/hooks.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import type { Scene } from './pages/scenes.js';
import type { PackageView } from './target.js';

/** One example of one resource, as a target sees it. */
export interface Subject {
  /** Unique in its stack, in snake_case: usable as a name in any tool. */
  key: string;
  product: Product;
  resource: Resource;
  /** The configuration for this step, by field name. */
  values: Values;
  /** From the update step on, the values before it: a tool that keeps omitted fields must clear what went. */
  previous?: Values;
  /** In an upgrade, what an earlier package made it as. */
  formerly?: Pick<Subject, 'product' | 'resource'>;
  /** The resource's `id_format`, filled in. Set once it exists. */
  id?: string;
}

/** What is wrong, by subject key. Empty when all is well. */
export type Findings = Map<string, string>;

export function findingsOf(subjects: Subject[], judge: (subject: Subject) => string | undefined): Findings {
  return new Map(subjects.map((one) => [one.key, judge(one) ?? ''] as const).filter(([, text]) => text));
}

/** The program that a page shows for an example, in the real tool. */
export interface Performance {
  apply(): Promise<unknown>;
  /** What another run would change. */
  pending(): Promise<string[]>;
  destroy(): Promise<unknown>;
}

/**
 * Subjects deployed together in the real tool, since starting a tool costs more than one resource does.
 * A method throws, with the tool's output, if the tool fails.
 */
export interface Stack {
  /** Reads the server, and brings it to the subjects' values. */
  apply(subjects: Subject[]): Promise<void>;
  /** What another run would change. */
  pending(subjects: Subject[]): Promise<Findings>;
  /** Imports each into empty state, or looks it up, and reports those that do not match their values. */
  adopt(subjects: Subject[]): Promise<Findings>;
  destroy(subjects: Subject[]): Promise<void>;
  /** In place of subjects. A target has it if its pages show the examples that use other resources. */
  stage?(scene: Scene): Performance;
  /** Why this target cannot create the subject, if it cannot. It is then left out of the stack. */
  createLimit?(subject: Subject): string | undefined;
  /** Why this target cannot update the subject, if it cannot. */
  updateLimit?(subject: Subject): string | undefined;
  /** Why this target cannot undo a change that someone else made to the subject, if it cannot. */
  repairLimit?(subject: Subject): string | undefined;
}

export interface HookCaseResult {
  use: HookUse;
  /** Index in the hook's `cases`. */
  index: number;
  failure?: string;
}

/** A generated package, built and ready to run. */
export interface Installation {
  /** `environment` is the emulator's. Files that reproduce a failure go in `folder`. */
  openStack(folder: string, environment: Record<string, string>): Stack;
  runHookCases(): Promise<HookCaseResult[]>;
}

export interface Setup {
  view: PackageView;
  /** The freshly generated `<out>/<target>`. */
  packageFolder: string;
  /** An empty folder for builds. */
  workFolder: string;
  progress: (message: string) => void;
}

/** Runs one target's real tool for `verify`. */
export interface Driver {
  install(setup: Setup): Promise<Installation>;
}
