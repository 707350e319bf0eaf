// Adds to lists and mappings at any depth of a user's YAML, and changes no character that is already there.
import { isMap, isScalar, isSeq, visit, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import { diagnostic, InputError } from '../../compiler/diagnostics/diagnostic.js';
import { lineIndex, locate } from '../../compiler/diagnostics/positions.js';
import { endOf, spliced, topMappingOf, type Splice } from './edit.js';
import { inFlow, toYaml } from './write.js';

export interface Appendix {
  /** A mapping as the loader gave it, which knows where it is written. */
  owner: object;
  key: string;
  /** Further items if the owner has that list, or else the new key's value. */
  value: unknown;
  /** The key above which a new one goes. It goes last by default. */
  above?: string;
}

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

const columnOf = (text: string, offset: number) => offset - text.lastIndexOf('\n', offset - 1) - 1;

/** Where the last thing in a collection ends. */
function lastOf(node: Collection): ParsedNode | undefined {
  return isSeq(node) ? node.items.at(-1) : (node.items.at(-1)?.value ?? node.items.at(-1)?.key);
}

function intoFlow(node: Collection, entries: string[]): Splice {
  const last = lastOf(node);
  const at = last?.range[1] ?? node.range[0] + 1;
  return [at, at, (last ? ', ' : '') + entries.join(', ')];
}

function intoList(text: string, list: YAMLSeq.Parsed, items: unknown[]): Splice {
  const last = lastOf(list);
  if (list.flow || !last) return intoFlow(list, items.map(inFlow));
  const indent = columnOf(text, list.range[0]);
  const isSpaced =
    list.items.slice(1).every((item) => item.spaceBefore) && (list.items.length > 1 || indent <= 2);
  const at = endOf(text, last, indent);
  return [
    at,
    at,
    items.map((item) => (isSpaced && typeof item === 'object' ? '\n' : '') + toYaml([item], indent)).join(''),
  ];
}

export function intoMapping(text: string, map: YAMLMap.Parsed, { key, value, above }: Appendix): Splice {
  if (map.flow) return intoFlow(map, [`${key}: ${inFlow(value)}`]);
  const indent = columnOf(text, map.range[0]);
  const next = map.items.find((pair) => isScalar(pair.key) && pair.key.value === above)?.key;
  if (!next) {
    const at = endOf(text, map, Math.max(0, indent - 1));
    return [at, at, toYaml({ [key]: value }, indent)];
  }
  // The comment above a key is about that key.
  const at = text.slice(0, next.range[0] - indent).search(/(?<=^|\n)( *#.*\n)*$/);
  return [at, at, `${toYaml({ [key]: value }, indent)}\n`];
}

/** `[]` as the value of a key in a block becomes a block too. */
function intoEmptyList(text: string, list: YAMLSeq.Parsed, map: YAMLMap.Parsed, items: unknown[]): Splice[] {
  const end = text.indexOf('\n', list.range[1]) + 1;
  return [
    [text.slice(0, list.range[0]).trimEnd().length, list.range[1], ''],
    [end, end, toYaml(items, columnOf(text, map.range[0]) + 2)],
  ];
}

/** `source` is the text that the owners were loaded from, with LF line ends. */
export function append(file: string, source: string, appendices: Appendix[]): string {
  const text = source.replace(/\n?$/, '\n');
  const at = lineIndex(file, text);
  const placeOf = ({ line, column }: ReturnType<typeof at>, isList: boolean) => [line, column, isList].join();
  const nodes = new Map<string, Collection>();
  visit(topMappingOf(text), {
    Collection: (_key, node) =>
      void nodes.set(placeOf(at((node as Collection).range[0]), isSeq(node)), node as Collection),
  });
  const splices = appendices.flatMap((appendix) => {
    const { owner, key, value } = appendix;
    const written: unknown = Reflect.get(owner, key);
    const map = nodes.get(placeOf(locate(owner), false));
    const node = Array.isArray(written) ? nodes.get(placeOf(locate(written), true)) : map;
    if (!node) throw new InputError([diagnostic('flow-list', locate(owner))]);
    const isEmptyInBlock =
      isMap(map) && !map.flow && node.items.length === 0 && map.get(key, true) === (node as unknown);
    const own = isMap(node)
      ? [intoMapping(text, node, appendix)]
      : isEmptyInBlock
        ? intoEmptyList(text, node, map, value as unknown[])
        : [intoList(text, node, value as unknown[])];
    return own.map((splice) => ({ splice, start: node.range[0] }));
  });
  // Where several collections end together, the innermost gets its addition first.
  splices.sort((a, b) => a.splice[0] - b.splice[0] || b.start - a.start);
  return spliced(
    text,
    splices.map(({ splice }) => splice),
  );
}
