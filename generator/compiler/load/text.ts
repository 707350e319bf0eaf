import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { groupBy, remembered } from '../collections.js';
import { diagnostic, InputError, startOf, type Diagnostic } from '../diagnostics/diagnostic.js';
import { lineIndex } from '../diagnostics/positions.js';
import { LIMITS } from './limits.js';

const ENCODINGS_BY_MARK: Record<string, string> = { fffe: 'UTF-16LE', feff: 'UTF-16BE' };

const withLineFeeds = (text: string) => text.replace(/\r\n?/g, '\n');

/** The one way from a file's bytes to text. It drops a byte order mark, keeps line ends, and throws `InputError`. */
export function decodeText(bytes: Buffer, file: string): string {
  const encoding = ENCODINGS_BY_MARK[bytes.toString('hex', 0, 2)] ?? 'UTF-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 without its mark can be valid UTF-8, with a NUL after each letter.
    if (!text.includes('\0')) return text;
  } catch {
    // Reported below, with the place.
  }
  const damaged = withLineFeeds(new TextDecoder(encoding).decode(bytes));
  const location = lineIndex(file, damaged)(damaged.search(/[\0\uFFFD]/));
  const sourceLine = damaged.split('\n', location.line).at(-1);
  throw new InputError([{ ...diagnostic('invalid-encoding', location, { encoding }), sourceLine }]);
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export type TextResult = { text: string; problem?: undefined } | { text?: undefined; problem: Diagnostic };

/** Reads a file of the root, with LF line ends. A link out of the root is refused: a pull request can add one. */
export function readText(root: string, file: string): TextResult {
  const at = startOf(file);
  if (!isInside(root, resolve(root, file))) return { problem: diagnostic('outside-root', at, { file }) };
  try {
    const path = realpathSync.native(join(root, file));
    if (!isInside(realpathSync.native(root), path))
      return { problem: diagnostic('outside-root/link', at, { file }) };
    const stats = statSync(path);
    if (!stats.isFile()) return { problem: diagnostic('unreadable-file/kind', at, { file }) };
    if (stats.size > LIMITS.fileBytes)
      return { problem: diagnostic('too-large', at, { file, mebibytes: LIMITS.fileBytes / 2 ** 20 }) };
    return { text: withLineFeeds(decodeText(readFileSync(path), file)) };
  } catch (cause) {
    if (cause instanceof InputError) return { problem: cause.diagnostics[0] as Diagnostic };
    const { code: reason = 'unknown cause' } = cause as NodeJS.ErrnoException;
    return {
      problem: diagnostic(reason === 'ENOENT' ? 'missing-file' : 'unreadable-file', at, { file, reason }),
    };
  }
}

export function withSourceLines(root: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const inFiles = groupBy(diagnostics, ({ location }) => location.file);
  const lastLineIn = (file: string) =>
    (inFiles.get(file) ?? []).reduce((last, { location }) => Math.max(last, location.line), 0);
  const linesOf = remembered((file: string) => readText(root, file).text?.split('\n', lastLineIn(file)));
  return diagnostics.map((found) => {
    const { file, line } = found.location;
    const sourceLine = found.sourceLine ?? linesOf(file)?.[line - 1];
    return sourceLine === undefined ? found : { ...found, sourceLine };
  });
}
