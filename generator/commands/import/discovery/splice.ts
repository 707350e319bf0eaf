// Edits the top-level lists of an api.yaml as text, so that its comments and layout stay.
import { error, InputError } from '../../../compiler/diagnostics/diagnostic.js';
import { locateKey, wasWritten } from '../../../compiler/diagnostics/positions.js';
import { parseYaml } from '../../../compiler/load/yaml.js';
import { toYaml } from '../yaml-writer.js';

export interface ListEdit {
  key: 'types' | 'resources';
  /** Names of the items to take out. The new ones go in place of the first, or else at the end. */
  remove: string[];
  add: object[];
}

const indentOf = (line: string) => line.search(/\S|$/);
const isContent = (line: string) => !/^\s*(#|$)/.test(line);
const isItem = (line: string) => /^\s*-(\s|$)/.test(line);

/** Where the lines that belong to the key or dash at `start` end, leaving what is said of the next one. */
function endOf(lines: string[], start: number): number {
  const first = lines[start] ?? '';
  const isInside = (line: string) =>
    indentOf(line) > indentOf(first) ||
    (!isItem(first) && isItem(line) && indentOf(line) === indentOf(first));
  let end = start + 1;
  for (let at = end; at < lines.length; at++) {
    const line = lines[at] ?? '';
    if (line.trim() !== '' && isInside(line)) end = at + 1;
    else if (isContent(line)) break;
  }
  return end;
}

const itemLines = (items: object[], indent: number) =>
  items.flatMap((item) => ['', ...toYaml([item], indent).trimEnd().split('\n')]);

/** `text` must be a valid definition. */
export function editList(file: string, text: string, { key, remove, add }: ListEdit): string {
  if (add.length + remove.length === 0) return text;
  const data = parseYaml(file, text).data as Record<ListEdit['key'], { name: string }[] | undefined>;
  const lines = text.replace(/\n$/, '').split('\n');
  const isWritten = wasWritten(data, key);
  const location = locateKey(data, isWritten ? key : 'resources');
  let start = location.line - 1;
  const margin = location.column - 1;
  const items = data[key] ?? [];
  if (
    !/^ *['"]?\w+['"]? *: *(\[ *\])? *(#.*)?$/.test(lines[start] ?? '') ||
    !/^ *$/.test(lines[start]?.slice(0, margin) ?? '')
  ) {
    const advice = 'Write it with a dash before each item, and import again.';
    throw new InputError([
      error('flow-list', location, 'Nothing can be added to a list that is written this way', advice),
    ]);
  }
  if (!isWritten) {
    while (lines[start - 1]?.startsWith('#')) start--;
    lines.splice(start, 0, `${' '.repeat(margin)}${key}:`, '');
  } else {
    lines[start] = (lines[start] ?? '').replace(/: *\[ *\]/, ':');
  }
  const end = isWritten ? endOf(lines, start) : start + 1;
  const indent = indentOf(lines.slice(start + 1, end).find(isItem) ?? ' '.repeat(margin + 2));
  const dashes = [...lines.keys()].filter(
    (at) => at > start && at < end && isItem(lines[at] ?? '') && indentOf(lines[at] ?? '') === indent,
  );
  const removed = dashes.filter((_at, index) => remove.includes(items[index]?.name ?? ''));
  const added = itemLines(add, indent);
  if (removed.length === 0) lines.splice(end, 0, ...added.slice(items.length === 0 ? 1 : 0));
  for (const at of removed.toReversed())
    lines.splice(at, endOf(lines, at) - at, ...(at === removed[0] ? added.slice(1) : []));
  if (items.length === removed.length && add.length === 0) lines.splice(start, 1);
  return `${lines.join('\n')}\n`;
}
