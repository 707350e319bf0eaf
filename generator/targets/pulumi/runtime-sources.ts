// The package's `runtime/` folder: this target's runtime, and in it a copy of the generator's core.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CORE_SOURCES } from '../../installation.js';
import type { Templates } from '../kit/target.js';

/** By path in the package. */
export function runtimeSources(templates: Templates): Map<string, { origin: string; text: string }> {
  const sources = new Map<string, { origin: string; text: string }>();
  for (const name of readdirSync(CORE_SOURCES).filter(isSource)) {
    const text = readFileSync(join(CORE_SOURCES, name), 'utf8');
    sources.set(`runtime/core/${name}`, { origin: `generator/core/${name}`, text });
  }
  for (const name of templates.list('runtime').filter(isSource)) {
    const up = '../'.repeat(name.split('/').length - 2) || './';
    const text = templates.read(name).replace(/(\.\.\/)+generator\/(?=core\/)/g, up);
    sources.set(name, { origin: `templates/pulumi/${name}`, text });
  }
  return sources;
}

const isSource = (name: string) => name.endsWith('.ts') && !name.endsWith('.test.ts');
