import { CATALOGUE } from '../compiler/diagnostics/diagnostic.js';
import type { Entry } from '../compiler/diagnostics/entry.js';
import { TARGET_NAMES } from './names.js';
import type { Target } from './kit/target.js';

async function loadTarget(name: string): Promise<Target> {
  // A template written in the call would make the test runner look for `.js` files among the sources.
  const path = `./${name}/index.js`;
  const exported = (await import(path)) as Record<string, Target>;
  return exported[name] as Target;
}

export const TARGETS: readonly Target[] = await Promise.all(TARGET_NAMES.map(loadTarget));

/** By code. */
export const ALL_DIAGNOSTICS: ReadonlyMap<string, Entry> = new Map(
  [CATALOGUE, ...TARGETS.map((target) => target.diagnostics ?? {})].flatMap((entries) =>
    Object.entries<Entry>(entries),
  ),
);

export function targetNamed(name: string): Target {
  const target = TARGETS.find((candidate) => candidate.name === name);
  if (!target) throw new Error(`There is no target ${name}`);
  return target;
}
