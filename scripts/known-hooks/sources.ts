// Finds the Go behind a gap in a checkout of Magic Modules: the hook's file, and the functions that it leads to.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileOf } from '../../generator/commands/import/magic-modules/known-hooks/pins.js';
import { remembered } from '../../generator/compiler/collections.js';
import { namesIn } from '../../generator/compiler/load/layout.js';
import type { Finding } from '../../generator/formats/magic-modules/notes.js';

export interface Excerpt {
  file: string;
  /** Of a function or variable. Without one it is the whole file. */
  name?: string;
  text: string;
}

const SHARED = ['tpgresource', 'transport', 'verify'].map((name) => `third_party/terraform/${name}`);
const DECLARATION = /^(?:func|var|const) (\w+)(?:.*[{(]\s*(?:\/\/.*)?\n[^]*?^[})].*|.*)$/gm;
const LICENCE = /\{\{-? ?\/\*[^]*?Licensed under[^]*?\*\/ ?-?\}\}/;

export function hookSources(tree: string, product: string): (gap: Finding) => Excerpt[] {
  const read = remembered((file: string) =>
    existsSync(join(tree, file)) ? readFileSync(join(tree, file), 'utf8').replace(LICENCE, '') : '',
  );
  const filesIn = (folder: string) => namesIn(join(tree, folder)).map((name) => `${folder}/${name}`);
  const goIn = (folder: string) =>
    filesIn(folder).filter((file) => /(?<!_test|_sweeper)\.go(\.tmpl)?$/.test(file));
  const declaredIn = (files: string[]) =>
    files.flatMap((file) =>
      [...read(file).matchAll(DECLARATION)].map(([text, name]) => ({ file, name, text })),
    );
  const constants = filesIn(`products/${product}`).flatMap(
    (file) => /^ +constants: ['"]?\/?([\w./-]+)/m.exec(read(file))?.[1] ?? [],
  );
  const service =
    /^name: ['"]?(\w+)/m.exec(read(`products/${product}/product.yaml`))?.[1]?.toLowerCase() ?? product;
  const own = declaredIn([...new Set(constants), ...goIn(`third_party/terraform/services/${service}`)]);
  const shared = declaredIn(SHARED.flatMap(goIn));
  const usedBy = (text: string, among: Excerpt[]) => {
    const words = new Set(text.match(/\w+/g));
    return among.filter(({ name = '' }) => name.length > 5 && words.has(name));
  };
  return (gap) => {
    const file = fileOf(gap);
    const { source = '' } = gap;
    const found = new Set<Excerpt>(file ? [{ file, text: read(file) }] : []);
    // The provider's general helpers are followed only where a definition names one.
    if (!file && /^[\w.]+(\(|$)|^func|, /.test(source))
      for (const one of usedBy(source, /^(tpgresource|transport_tpg|verify)\./.test(source) ? shared : own))
        found.add(one);
    for (const { text } of found) for (const one of usedBy(text, own)) if (one.file !== file) found.add(one);
    return [...found];
  };
}
