// Hand-written guides: `guides/NAME.md` for every package, and `guides/TARGET/NAME.md` for one.
import { join, posix } from 'node:path';
import { diagnostic, startOf, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { byText } from '../compiler/diagnostics/report.js';
import { filesBelow, isLeftover } from '../compiler/load/layout.js';
import { readText } from '../compiler/load/text.js';
import type { Guide } from '../targets/kit/target.js';
import { TARGET_NAMES } from '../targets/names.js';

const filesOf = (root: string) =>
  filesBelow(join(root, 'guides'), root)
    .filter((name) => !isLeftover(name) || /[^.] \d+\.md$/.test(name))
    .map((name) => `guides/${name}`);

const isIn = (file: string, ...folders: string[]) =>
  /\.md$/i.test(file) && folders.some((folder) => posix.dirname(file) === posix.join('guides', folder));

export const checkGuides = (root: string): Diagnostic[] =>
  filesOf(root).flatMap((file) =>
    isIn(file, '', ...TARGET_NAMES)
      ? (readText(root, file).problem ?? [])
      : diagnostic('guide-left-out', startOf(file), { file }),
  );

/** A target's own guide takes the place of a common one with the same name. */
export function loadGuides(root: string, target: string): Guide[] {
  const files = filesOf(root);
  const guides = ['', target]
    .flatMap((folder) => files.filter((file) => isIn(file, folder)))
    .map((file) => ({ name: posix.parse(file).name, file, source: readText(root, file).text ?? '' }));
  const byName = new Map(guides.map((guide) => [guide.name.toLowerCase(), guide]));
  return [...byName.values()].sort((a, b) => byText(a.name, b.name));
}
