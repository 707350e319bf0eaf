import type { Target } from '../kit/target.js';
import { FIELD_KEYS, PACKAGE_KEYS, RESOURCE_KEYS } from './keys.js';

export const terraform: Target = {
  name: 'terraform',
  defaultApiVersion: 'ga',
  hookExtension: '.go',
  packageKeys: PACKAGE_KEYS,
  overrideKeys: { product: {}, resource: RESOURCE_KEYS, field: FIELD_KEYS },
  loadRenderer: async () => (await import('./renderer.js')).renderer,
};
