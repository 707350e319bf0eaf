/** A run that the cache answers needs only the names, so they stand apart from `registry.ts`. */
export const TARGET_NAMES = ['terraform', 'pulumi', 'ansible', 'deploymentmanager'] as const;
export type TargetName = (typeof TARGET_NAMES)[number];

export const isBuiltIn = (name: string): name is TargetName => TARGET_NAMES.some((known) => known === name);
