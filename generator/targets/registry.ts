import { CATALOGUE } from '../compiler/diagnostics/diagnostic.js';
import type { Entry } from '../compiler/diagnostics/entry.js';
import { ansible } from './ansible/index.js';
import { deploymentmanager } from './deploymentmanager/index.js';
import type { Target } from './kit/target.js';
import { TARGET_NAMES, type TargetName } from './names.js';
import { pulumi } from './pulumi/index.js';
import { terraform } from './terraform/index.js';

const BY_NAME: Record<TargetName, Target> = { terraform, pulumi, ansible, deploymentmanager };

export const TARGETS: readonly Target[] = TARGET_NAMES.map((name) => BY_NAME[name]);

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
