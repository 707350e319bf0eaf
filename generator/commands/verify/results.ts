export const LIFE_CYCLE = ['create', 'second run', 'update', 'repair', 'import', 'iam', 'delete'] as const;

/** What `--base` runs after its create, each on the state that the create left. */
export const UPGRADE = ['old example', 'new example'] as const;

/** `build` precedes the life cycle, `compare` holds targets to each other, and `hook` is one of a hook's cases. */
export type Step = (typeof LIFE_CYCLE | typeof UPGRADE)[number] | 'build' | 'compare' | 'hook';

export interface Failure {
  step: Step;
  message: string;
  /** Holds the files that reproduce it. */
  folder?: string;
}

/** One example's life cycle in one target, or one case of a hook. */
export interface Check {
  kind: 'example' | 'hook';
  /** A target, or `emulator` for the cases of its hooks. */
  target: string;
  /** The product's folder and the resource's name, joined by a dot. */
  resource: string;
  name: string;
  failure?: Failure;
  /** Steps that the example or the target does not allow. */
  skipped: { step: Step; reason: string }[];
}

export interface Verification {
  passed: boolean;

  checks: Check[];
  /** How many requests each target made, and how many of those were made to fail. */
  traffic: Record<string, { requests: number; faults: number }>;
  /** Where the working files are, if they were kept. */
  folder?: string;
  /** The real server or the recording, if it was not the emulator. */
  against?: string;
  /** What could not be deleted from a real server. */
  left?: string[];
}

/** The target cannot create the example, so none of its steps ran. */
export const wasSkipped = ({ skipped }: Check): boolean => skipped.some(({ step }) => step === 'create');

/** Fails the step if there are problems. */
export function expectNone(problems: string[], ...heading: string[]): void {
  if (problems.length > 0) throw new Error([...heading, ...problems].join('\n'));
}
