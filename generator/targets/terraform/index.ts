import { snakeCase } from '../../compiler/model/names.js';
import type { Target } from '../kit/target.js';
import { scaffoldHook } from './hook-scaffold.js';
import { DIAGNOSTICS } from './diagnostics.js';
import { FIELD_KEYS, PACKAGE_KEYS, RESOURCE_KEYS } from './keys.js';

export const terraform: Target = {
  name: 'terraform',
  title: 'Terraform',
  defaultApiVersion: 'ga',
  hookExtension: '.go',
  scaffoldHook,
  packageKeys: PACKAGE_KEYS,
  namesFor: (word) => ({ prefix: word }),
  overrideKeys: { product: {}, resource: RESOURCE_KEYS, field: FIELD_KEYS },
  diagnostics: DIAGNOSTICS,
  spell: snakeCase,
  traits: ['runtime', 'state', 'restricts-secrets'],
  tools: ['go', 'terraform'],
  loadRenderer: async () => (await import('./renderer.js')).renderer,
  loadSurface: async () => (await import('./surface.js')).surface,
  loadDriver: async () => (await import('./verify/index.js')).driver,
  loadPackager: async () => (await import('./packager.js')).packager,
};
