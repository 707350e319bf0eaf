// What a root's packages are called, unless `provider.yaml` says.
import { createRequire } from 'node:module';
import { foldersIn, findYaml } from '../compiler/load/layout.js';
import { readText } from '../compiler/load/text.js';
import { words } from '../compiler/model/names.js';

interface Heading {
  name?: unknown;
  conventions?: unknown;
  auth?: { type?: unknown };
}

function headingOf(root: string, file: string): Heading | undefined {
  const { text = '' } = readText(root, file);
  // A warm run loads no parser, and the first of Google's products ends the search here.
  if (!/\bconventions["']? *:/.test(text)) return undefined;
  try {
    const { load } = createRequire(import.meta.url)('js-yaml') as { load: (text: string) => Heading };
    return load(text);
  } catch {
    // The loader reports it.
    return undefined;
  }
}

/** One lower-case word: the name of the only product, or else `modsmith`. A root with a Google product has none. */
export function rootName(root: string): string | undefined {
  const names: string[] = [];
  for (const id of foldersIn(`${root}/products`)) {
    const file = findYaml(root, `products/${id}/api`, []);
    if (!file) continue;
    const heading = headingOf(root, file);
    if (heading?.conventions !== 'rest' || heading.auth?.type === 'google') return undefined;
    names.push(words(String(heading.name)).join(''));
  }
  return names.length > 1 || /^(\d|$)/.test(names[0] ?? 'none') ? 'modsmith' : names[0];
}
