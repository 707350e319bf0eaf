import { fillName, type Identity, type Values } from '../../core/index.js';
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

/** One of a resource's IAM types. A member has one of `members`, and a policy has only this role. */
export interface Grant extends Pick<Subject, 'key' | 'product' | 'resource'> {
  identity: Identity;
  kind: 'member' | 'binding' | 'policy';
  role: string;
  members: string[];
}

/** What an import takes. */
export const grantId = ({ resource, identity, kind, role, members }: Grant): string =>
  [
    fillName(resource.iam?.idFormat ?? '', identity),
    kind !== 'policy' && role,
    kind === 'member' && members[0],
  ]
    .filter(Boolean)
    .join(' ');

/** Its own arguments, beside those that name the resource, in camelCase. */
export function grantValues({ kind, role, members }: Grant): Values {
  if (kind === 'policy') return { policyData: JSON.stringify({ bindings: [{ role, members }] }) };
  return kind === 'member' ? { role, member: members[0] ?? '' } : { role, members };
}

export interface Granting extends Performance {
  /** Imports each into empty state, or reads the policy, and gives the keys of those that do not match. */
  adopt(): Promise<string[]>;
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
  /** In place of subjects. Undefined if the target has no type for one of them. */
  grant?(grants: Grant[]): Granting | undefined;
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
