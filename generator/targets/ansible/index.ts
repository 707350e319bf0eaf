import { snakeCase } from '../../compiler/model/names.js';
import type { Target } from '../kit/target.js';
import { scaffoldHook } from '../kit/python/hook-scaffold.js';
import { namesFor, packageKeys } from './settings.js';

export const ansible: Target = {
  name: 'ansible',
  title: 'Ansible',
  defaultApiVersion: 'ga',
  hookExtension: '.py',
  scaffoldHook,
  packageKeys,
  namesFor,
  overrideKeys: { product: {}, resource: {}, field: {} },
  spell: snakeCase,
  traits: ['runtime', 'restricts-secrets'],
  tools: ['python', 'ansible-playbook'],
  loadRenderer: async () => (await import('./renderer.js')).renderer,
  loadSurface: async () => (await import('./surface.js')).surface,
  loadDriver: async () => (await import('./verify/index.js')).driver,
  loadPackager: async () => (await import('./packager.js')).packager,
};
