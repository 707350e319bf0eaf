import { camelCase } from '../../compiler/model/names.js';
import type { Target } from '../kit/target.js';
import { scaffoldHook } from '../kit/python/hook-scaffold.js';
import { DIAGNOSTICS } from './diagnostics.js';
import { PACKAGE_KEYS, PRODUCT_KEYS, RESOURCE_KEYS } from './keys.js';
import { whyLeftOut } from './limits.js';

export const deploymentmanager: Target = {
  name: 'deploymentmanager',
  title: 'Deployment Manager',
  defaultApiVersion: 'ga',
  hookExtension: '.py',
  scaffoldHook,
  packageKeys: PACKAGE_KEYS,
  overrideKeys: { product: PRODUCT_KEYS, resource: RESOURCE_KEYS, field: {} },
  diagnostics: DIAGNOSTICS,
  spell: camelCase,
  traits: [],
  whyLeftOut,
  tools: ['python'],
  loadRenderer: async () => (await import('./renderer.js')).renderer,
  loadSurface: async () => (await import('./surface.js')).surface,
  loadDriver: async () => (await import('./verify/index.js')).driver,
  loadPackager: async () => (await import('./packager.js')).packager,
};
