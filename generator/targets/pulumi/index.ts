import type { Target } from '../kit/target.js';
import { FIELD_KEYS, PACKAGE_KEYS, RESOURCE_KEYS } from './keys.js';

export const pulumi: Target = {
  name: 'pulumi',
  defaultApiVersion: 'beta',
  hookExtension: '.ts',
  packageKeys: PACKAGE_KEYS,
  overrideKeys: { product: {}, resource: RESOURCE_KEYS, field: FIELD_KEYS },
  loadRenderer: async () => (await import('./renderer.js')).renderer,
};
