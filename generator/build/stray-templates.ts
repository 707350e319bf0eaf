// Files in a root's templates/ that replace nothing, or that may not.
import { realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { diagnostic, startOf, type Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { nearest } from '../compiler/diagnostics/suggest.js';
import { filesBelow, isLeftover } from '../compiler/load/layout.js';
import { filesMeantFor, type Layout } from '../compiler/load/strays.js';
import { readText } from '../compiler/load/text.js';
import { PACKAGE_ROOT } from '../installation.js';

const NOTES = /(^|\/)(readme|licen[cs]e|notice)(\.(md|txt|rst))?$|\.(md|txt)$/i;

const inner = (path: string) => path.replace(/^[^/]+\//, '');

export function strayTemplates({ root, targets }: Layout): Diagnostic[] {
  if (realpathSync(root) === realpathSync(PACKAGE_ROOT)) return [];
  const files = filesMeantFor(root, 'templates').filter((file) => !isLeftover(file));
  if (files.length === 0) return [];
  const packaged = filesBelow(join(PACKAGE_ROOT, 'templates')).map((name) => `templates/${name}`);
  const templates = packaged.filter((file) => file.endsWith('.hbs'));
  const isUsedPartial = (file: string) => {
    const [, folder = '', name] = /^(templates\/\w+\/)partials\/([\w-]+)[^/]*\.hbs$/.exec(file) ?? [];
    const use = new RegExp(`>\\s*["']?${name}(?![\\w-])`);
    return (
      name && files.some((other) => other.startsWith(folder) && use.test(readText(root, other).text ?? ''))
    );
  };
  return files.flatMap((file) => {
    if (templates.includes(file) || isUsedPartial(file)) return [];
    const location = startOf(file);
    const isOfTarget = targets.some((target) => file.startsWith(`templates/${target}/`));
    if (/\.hbs(\.txt)?$/i.test(file)) {
      const namesakes = templates.filter((other) => posix.basename(other) === posix.basename(file));
      const home =
        namesakes.length > 0
          ? closest(file, namesakes)
          : nearest(inner(file), templates.map(inner))?.replace(/^/, 'templates/');
      if (home) return [diagnostic('misplaced-file/template', location, { file, home })];
      return isOfTarget ? [diagnostic('misplaced-file/unknown', location, { file })] : [];
    }
    if (templates.includes(`${file}.hbs`) && !file.endsWith('/README.md'))
      return [diagnostic('fixed-file/suffix', location, { file })];
    const isNeighbour = !isOfTarget || (NOTES.test(file) && !packaged.includes(file));
    if (isNeighbour) return [];
    const { problem } = readText(root, file);
    return [problem?.code === 'outside-root' ? problem : diagnostic('fixed-file', location)];
  });
}
