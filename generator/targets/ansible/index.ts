import type { Target } from '../kit/target.js';
import { packageKeys } from './settings.js';

export const ansible: Target = {
  name: 'ansible',
  defaultApiVersion: 'ga',
  hookExtension: '.py',
  packageKeys,
  overrideKeys: { product: {}, resource: {}, field: {} },
  loadRenderer: async () => (await import('./renderer.js')).renderer,
};
