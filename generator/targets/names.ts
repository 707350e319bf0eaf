/**
 * Naming a target here registers it: `<name>/index.ts` exports a `Target` of that name.
 * A run that the cache answers needs only the names, so this file imports nothing.
 */
export const TARGET_NAMES = ['terraform', 'pulumi', 'ansible', 'deploymentmanager'] as const;
export type TargetName = (typeof TARGET_NAMES)[number];

export const isBuiltIn = (name: string): name is TargetName => TARGET_NAMES.some((known) => known === name);
