// Sets one value in a user's YAML, and leaves every other character as it is.
import { isMap, isNode, isScalar, isSeq, visit, type ParsedNode, type YAMLMap } from 'yaml';
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import { intoMapping } from './append.js';
import { endOf, spliced, topMappingOf, type Splice } from './edit.js';
import { inFlow, toYaml } from './write.js';

type Steps = (string | number)[];

/** A new key goes above these, which are long. */
const LONG_KEYS = ['parameters', 'properties', 'item_type', 'value_type', 'types', 'resources'];

const nested = ([step, ...rest]: Steps, value: unknown): unknown =>
  step === undefined ? value : { [step]: nested(rest, value) };

function adding(text: string, map: YAMLMap.Parsed, key: string, value: unknown): Splice {
  const above = map.items
    .slice(1)
    .map((pair) => String(pair.key))
    .find((name) => LONG_KEYS.includes(name));
  const [from, to, added] = intoMapping(text, map, { owner: {}, key, value, above });
  return [from, to, added.replace(/\n\n$/, '\n')];
}

function replacing(text: string, key: ParsedNode, old: ParsedNode, value: unknown): Splice {
  const isBlock = isScalar(old) ? old.type?.startsWith('BLOCK') : (isMap(old) || isSeq(old)) && !old.flow;
  const [from, to] = old.range;
  // A key without a value may have no space after its colon, and has none left before its comment.
  const [before, after] = [text[from - 1] === ':' ? ' ' : '', text[to] === '#' ? ' ' : ''];
  if (!isBlock) return [from, to, before + inFlow(value) + after];
  const indent = key.range[0] - text.lastIndexOf('\n', key.range[0]) - 1;
  const end = endOf(text, old, indent);
  return [key.range[0], end, toYaml({ [String(key)]: value }, indent).trimStart()];
}

function spliceFor(text: string, node: unknown, [step, ...rest]: Steps, value: unknown): Splice | undefined {
  if (isSeq(node)) return spliceFor(text, node.items[Number(step)], rest, value);
  if (!isMap(node) || step === undefined) return undefined;
  const map = node as YAMLMap.Parsed;
  const pair = map.items.find(({ key }) => isScalar(key) && key.value === step);
  if (!pair) return adding(text, map, String(step), nested(rest, value));
  if (rest.length > 0) return spliceFor(text, pair.value, rest, value);
  return isNode(pair.value) ? replacing(text, pair.key, pair.value, value) : undefined;
}

/**
 * `path` leads from the mapping in which `owner` lies. `source` has LF line ends.
 * Gives nothing if the way there is not written out, as with an alias.
 */
export function setValue(source: string, owner: Location, path: Steps, value: unknown): string | undefined {
  const text = source.replace(/\n?$/, '\n');
  const offset = text
    .split('\n', owner.line - 1)
    .reduce((sum, line) => sum + line.length + 1, owner.column - 1);
  let innermost: unknown;
  visit(topMappingOf(text), {
    Map(_key, node) {
      const [start = 0, end = 0] = node.range ?? [];
      if (start <= offset && offset < end) innermost = node;
    },
  });
  const splice = spliceFor(text, innermost, path, value);
  return splice && spliced(text, [splice]);
}
