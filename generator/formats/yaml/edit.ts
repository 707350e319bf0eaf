// Edits a user's YAML by the ranges of its nodes, so that every other line stays as it was written.
import { isMap, isScalar, isSeq, parseAllDocuments, type ParsedNode, type YAMLMap } from 'yaml';
import { diagnostic, InputError } from '../../compiler/diagnostics/diagnostic.js';
import { lineIndex } from '../../compiler/diagnostics/positions.js';
import { toYaml } from './write.js';

export interface ListEdit {
  /** The list's key, in the top mapping. */
  key: string;
  /** The key above which the list goes if it is new. Defaults to the first. */
  above?: string;
  /** Names of the items to take out. The new ones go in place of the first, or else at the end. */
  remove: string[];
  add: object[];
}

export type Splice = [from: number, to: number, text: string];

export const spliced = (text: string, splices: Splice[]) =>
  splices.reduceRight((result, [from, to, put]) => result.slice(0, from) + put + result.slice(to), text);

/** As the loader does, this passes over empty documents. */
export const topMappingOf = (text: string) =>
  parseAllDocuments(text, { keepSourceTokens: true })
    .map(({ contents }) => contents)
    .find(isMap) as YAMLMap.Parsed;

const lineStart = (text: string, offset: number) => text.slice(0, offset).lastIndexOf('\n') + 1;

/** The end of an item's last line. Its range may take in blank lines and comments that are about what follows. */
export function endOf(text: string, { range }: ParsedNode, dashIndent: number): number {
  const isOwn = (line: string) => !new RegExp(`^(\\s*$| {0,${dashIndent}}#)`).test(line);
  const lines = text.slice(0, range[2]).split('\n');
  return text.indexOf('\n', lines.slice(0, lines.findLastIndex(isOwn) + 1).join('\n').length) + 1;
}

/** `source` must be a valid YAML mapping with LF line ends. */
export function editList(file: string, source: string, { key, above, remove, add }: ListEdit): string {
  if (add.length + remove.length === 0) return source;
  const text = source.replace(/\n?$/, '\n');
  const top = topMappingOf(text);
  const pairAt = (name?: string) => top.items.find((pair) => isScalar(pair.key) && pair.key.value === name);
  const pair = pairAt(key);
  const list = pair?.value;
  const keyStart = (pair ?? pairAt(above))?.key.range[0] ?? top.range[0];
  const start = lineStart(text, keyStart);
  const written = (indent: number) => add.map((item) => toYaml([item], indent)).join('\n');
  const isEmpty = isSeq(list) ? list.items.length === 0 : isScalar(list) && list.source === '';
  if (top.flow || (list && !isEmpty && list.srcToken?.type !== 'block-seq')) {
    throw new InputError([diagnostic('flow-list', lineIndex(file, text)(keyStart))]);
  }
  if (!isSeq(list) || list.srcToken?.type !== 'block-seq') {
    if (add.length === 0) return source;
    const items = written(keyStart - start + 2);
    if (list) {
      const end = text.indexOf('\n', list.range[1]) + 1;
      const colon = text.slice(0, list.range[0]).trimEnd().length;
      return spliced(text, [
        [colon, isSeq(list) ? list.range[1] : colon, ''],
        [end, end, items],
      ]);
    }
    // The comment above a key is about that key.
    const at = text.slice(0, start).search(/(?<=^|\n)(#.*\n)*$/);
    return spliced(text, [[at, at, `${text.slice(start, keyStart)}${key}:\n${items}\n`]]);
  }
  const { indent } = list.srcToken;
  const dashes = list.srcToken.items.flatMap((item) =>
    item.start.filter(({ type }) => type === 'seq-item-ind'),
  );
  const items = list.items.map((item, index) => ({
    isRemoved: isMap(item) && remove.includes(String(item.get('name'))),
    from: lineStart(text, dashes[index]?.offset ?? 0),
    to: endOf(text, item, indent),
  }));
  const removed = items.filter(({ isRemoved }) => isRemoved);
  const [added, end] = [written(indent), items.at(-1)?.to ?? 0];
  if (removed.length === 0) return spliced(text, [[end, end, added && `\n${added}`]]);
  if (removed.length === items.length && added === '') return spliced(text, [[start, end, '']]);
  return spliced(
    text,
    removed.map(({ from, to }, index) => [from, to, index === 0 ? added : '']),
  );
}

/** `text` with the line ends and the byte order mark that `original` was saved with. */
export function inStyleOf(original: Buffer, text: string): string {
  const mark = original.toString('utf8', 0, 3) === '\ufeff' ? '\ufeff' : '';
  return mark + (original.includes('\r') ? text.replaceAll('\n', '\r\n') : text);
}
