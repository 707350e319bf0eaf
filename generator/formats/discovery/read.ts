import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { JSONPath, Node, ParseError } from 'jsonc-parser';
import {
  diagnostic,
  InputError,
  startOf,
  UsageError,
  type Diagnostic,
  type Location,
} from '../../compiler/diagnostics/diagnostic.js';
import { lineIndex } from '../../compiler/diagnostics/positions.js';
import { decodeText } from '../../compiler/load/text.js';
import { parseJson } from '../../core/index.js';
import { words } from '../../compiler/model/names.js';
import { checkShape } from './shape.js';
import type { DiscoveryDocument } from './types.js';

const MAX_BYTES = 64 * 2 ** 20;
const MAX_SHOWN_LINE = 300;

// Only a faulty document needs positions, so the parser that has them loads then.
const positionalParser = () =>
  createRequire(import.meta.url)('jsonc-parser') as typeof import('jsonc-parser');

/** Null if the text is nested too deeply for the parser, which recurses. */
function treeOf(text: string, syntax: ParseError[] = []): Node | undefined | null {
  try {
    return positionalParser().parseTree(text, syntax, { disallowComments: true });
  } catch {
    return null;
  }
}

/** Finds places in a document by their paths. What cannot be found is at the start. */
export function locatorFor(file: string, text: string): (path: JSONPath, part?: 'key') => Location {
  const at = lineIndex(file, text);
  let tree: Node | false | undefined;
  return (path, part) => {
    tree ??= treeOf(text) ?? false;
    const node = tree ? positionalParser().findNodeAtLocation(tree, path) : undefined;
    return at((part ? node?.parent : node)?.offset ?? 0);
  };
}

function syntaxError(file: string, text: string): Diagnostic {
  const syntax: ParseError[] = [];
  if (treeOf(text, syntax) === null) return diagnostic('too-deep/document', startOf(file));
  const [first] = syntax;
  const reason = first ? `: ${words(positionalParser().printParseErrorCode(first.error)).join(' ')}` : '';
  return diagnostic('invalid-json', lineIndex(file, text)(first?.offset ?? 0), { reason });
}

/** Throws `InputError`, with positions, unless the text is a Discovery document. `file` names it in errors. */
export function parseDiscovery(file: string, text: string): DiscoveryDocument {
  const data = parseJson(text, Infinity);
  const problems = data === undefined ? [syntaxError(file, text)] : checkShape(data, locatorFor(file, text));
  if (problems.length === 0) return data as unknown as DiscoveryDocument;
  const lines = text.split('\n');
  throw new InputError(
    problems.map((found) => {
      const sourceLine = lines[found.location.line - 1] ?? '';
      return sourceLine.length > MAX_SHOWN_LINE ? found : { ...found, sourceLine };
    }),
  );
}

export function readDiscoveryText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory())
    throw new UsageError(`${file} ${stats ? 'is a folder, not a Discovery document' : 'does not exist'}.`);
  if (stats.size > MAX_BYTES)
    throw new InputError([diagnostic('too-large', startOf(file), { file, mebibytes: MAX_BYTES / 2 ** 20 })]);
  return decodeText(readFileSync(file), file);
}

export const readDiscovery = (file: string): DiscoveryDocument =>
  parseDiscovery(file, readDiscoveryText(file));
