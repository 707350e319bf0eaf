/** Each is a folder here whose `index.ts` exports a `Target` of that name. */
export const TARGET_NAMES = ['terraform', 'pulumi', 'ansible', 'deploymentmanager'] as const;
export type TargetName = (typeof TARGET_NAMES)[number];

/** Targets whose libraries take long enough to load that they get a thread of their own. */
export const SLOW_TO_LOAD = ['pulumi'];
