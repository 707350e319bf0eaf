import { PLAIN_SURFACE, type Surface } from '../../targets/kit/surface.js';
import { TARGETS } from '../../targets/registry.js';

const SURFACES = new Map(
  await Promise.all(TARGETS.map(async (target) => [target.name, await target.loadSurface()] as const)),
);

export const surfaceOf = (target: string): Surface => SURFACES.get(target) ?? PLAIN_SURFACE;
