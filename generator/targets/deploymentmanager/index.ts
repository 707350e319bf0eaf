import type { Target } from '../kit/target.js';
import { PACKAGE_KEYS, PRODUCT_KEYS, RESOURCE_KEYS } from './keys.js';

export const deploymentmanager: Target = {
  name: 'deploymentmanager',
  defaultApiVersion: 'ga',
  hookExtension: '.py',
  packageKeys: PACKAGE_KEYS,
  overrideKeys: { product: PRODUCT_KEYS, resource: RESOURCE_KEYS, field: {} },
  loadRenderer: async () => (await import('./renderer.js')).renderer,
};
