// Finds each resource's text in a product's files, without parsing them.
import { resourceFiles } from './layout.js';
import { readText } from './text.js';
import { hasTooManyLines } from './yaml-size.js';

/** Whole lines that look like one resource. Only loading them shows that they are. */
export interface Passage {
  file: string;
  /** Of its first line. */
  line: number;
  lines: string[];
}

export interface Passages {
  /** In the order in which they are loaded. */
  passages: Passage[];
  /** The rest of the `api.yaml`. */
  rest: string;
  /** Every file's text, with comments in place of some passages. A file that is nothing else has no text. */
  without(passages: Passage[]): Map<string, string | undefined>;
}

/** Through an alias, one resource's text may mean something else after an edit of another's. */
function mayHaveAliases(text: string): boolean {
  const marks = new Set(text.match(/[&*](?<![^\s[{,:].)[^\s,[\]{}]+/g));
  return [...marks].some((mark) => mark.startsWith('*') && marks.has(`&${mark.slice(1)}`));
}

/** The items of a block list under `resources`. */
function inlinePassages(file: string, lines: string[]): Passage[] {
  const passages: Passage[] = [];
  let dash: string | undefined;
  for (let at = lines.indexOf('resources:') + 1; at > 0 && at < lines.length; at++) {
    const line = lines[at] ?? '';
    // Types below the list would move with every edit, and with them the places of their fields.
    if (!/^([ #]|- |$)/.test(line))
      return lines.slice(at).some((later) => /^\W?types\b/.test(later)) ? [] : passages;
    dash ??= /^ *- /.exec(line)?.[0];
    if (dash && line.startsWith(dash)) passages.push({ file, line: at + 1, lines: [] });
    passages.at(-1)?.lines.push(line);
  }
  return passages;
}

/** Undefined if a file cannot be read, which loading reports. */
export function passagesOf(root: string, id: string, apiFile: string): Passages | undefined {
  const texts = new Map(
    [apiFile, ...resourceFiles(root, id)].map((file) => [file, readText(root, file).text]),
  );
  if ([...texts.values()].some((text) => text === undefined || hasTooManyLines(text))) return undefined;
  const linesOf = (file: string) => (texts.get(file) ?? '').split('\n');
  const lines = linesOf(apiFile);
  const inline = mayHaveAliases(texts.get(apiFile) ?? '') ? [] : inlinePassages(apiFile, lines);
  const [start, count] = [(inline[0]?.line ?? 1) - 1, inline.flatMap((passage) => passage.lines).length];
  return {
    passages: [
      ...inline,
      ...[...texts.keys()].slice(1).map((file) => ({ file, line: 1, lines: linesOf(file) })),
    ],
    rest: lines.toSpliced(start, count, '').join('\n'),
    without(passages) {
      const [left, kept] = [new Map(texts), [...lines]];
      for (const { file, line, lines: own } of passages) {
        if (file === apiFile) kept.fill('#', line - 1, line - 1 + own.length);
        else left.set(file, undefined);
      }
      return left.set(apiFile, kept.join('\n'));
    },
  };
}
