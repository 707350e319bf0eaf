import { readFileSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { error, startOf, type Diagnostic } from '../diagnostics/diagnostic.js';
import { LIMITS } from './limits.js';

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? 'utf-16be' : 'utf-8';
}

// Node decodes windows-1252 as Latin-1, which loses the quotes and dashes that Windows keeps in this range.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Text as editors save it, with no byte-order mark and with LF line ends. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = Buffer.from(bytes)
      .toString('latin1')
      .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
  }
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export type TextResult = { text: string; problem?: undefined } | { text?: undefined; problem: Diagnostic };

/** Reads a file of the root. Links that lead out of the root are refused, since a pull request can add them. */
export function readText(root: string, file: string): TextResult {
  const refuse = (code: string, message: string) => ({ problem: error(code, startOf(file), message) });
  if (!isInside(root, resolve(root, file))) return refuse('outside-root', `${file} is outside the root`);
  try {
    const path = realpathSync.native(join(root, file));
    if (!isInside(realpathSync.native(root), path))
      return refuse('outside-root', `${file} is a link that leads out of the root`);
    const stats = statSync(path);
    if (!stats.isFile()) return refuse('unreadable-file', `${file} is not a file`);
    if (stats.size > LIMITS.fileBytes)
      return refuse('too-large', `${file} is larger than ${LIMITS.fileBytes / 2 ** 20} MiB`);
    return { text: decodeText(readFileSync(path)) };
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    return code === 'ENOENT'
      ? refuse('missing-file', `${file} does not exist`)
      : refuse('unreadable-file', `${file} cannot be read (${code ?? 'unknown cause'})`);
  }
}

export function withSourceLines(root: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = new Map<string, string[] | undefined>();
  return diagnostics.map((diagnostic) => {
    const { file, line } = diagnostic.location;
    if (!files.has(file)) files.set(file, readText(root, file).text?.split('\n'));
    const sourceLine = diagnostic.sourceLine ?? files.get(file)?.[line - 1];
    return sourceLine === undefined ? diagnostic : { ...diagnostic, sourceLine };
  });
}
