import { camelCase } from '../../compiler/model/names.js';
import type { Target } from '../kit/target.js';
import { DIAGNOSTICS } from './diagnostics.js';
import { scaffoldHook } from './hooks/scaffold.js';
import { FIELD_KEYS, PACKAGE_KEYS, RESOURCE_KEYS } from './keys.js';

export const pulumi: Target = {
  name: 'pulumi',
  title: 'Pulumi',
  defaultApiVersion: 'beta',
  hookExtension: '.ts',
  scaffoldHook,
  packageKeys: PACKAGE_KEYS,
  namesFor: (word) => ({ name: `modsmith-${word}`, npm_name: `@modsmith/${word}` }),
  overrideKeys: { product: {}, resource: RESOURCE_KEYS, field: FIELD_KEYS },
  diagnostics: DIAGNOSTICS,
  spell: camelCase,
  traits: ['runtime', 'state'],
  tools: ['pulumi'],
  isSlowToLoad: true,
  loadRenderer: async () => (await import('./renderer.js')).renderer,
  loadSurface: async () => (await import('./surface.js')).surface,
  loadDriver: async () => (await import('./verify/index.js')).driver,
  loadPackager: async () => (await import('./packager.js')).packager,
};
