import { ansible } from '../../targets/ansible/surface.js';
import { deploymentmanager } from '../../targets/deploymentmanager/surface.js';
import { pulumi } from '../../targets/pulumi/surface.js';
import type { Surface } from '../../targets/kit/surface.js';
import { terraform } from '../../targets/terraform/surface.js';

export type { Surface } from '../../targets/kit/surface.js';

const SURFACES: Record<string, Surface> = { terraform, pulumi, ansible, deploymentmanager };

export function surfaceOf(target: string): Surface {
  const surface = SURFACES[target];
  if (!surface) throw new Error(`The target ${target} has no entry in generator/diff/surfaces`);
  return surface;
}
