// Adds one nested key to a user's YAML file.
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { locateKey } from '../../compiler/diagnostics/positions.js';
import { parseYaml } from '../../compiler/load/yaml.js';
import { deepEqual, entry, isObject, type Value } from '../../core/index.js';
import { append } from '../../formats/yaml/append.js';
import { toYaml } from '../../formats/yaml/write.js';

const nested = (keys: string[], value: unknown) =>
  keys.reduceRight((inner, key) => ({ [key]: inner }), value);

const merged = (held: unknown, [key, ...rest]: string[], value: unknown): unknown =>
  key === undefined ? value : { ...(held as object), [key]: merged(entry(held as Value, key), rest, value) };

function added(file: string, text: string, data: unknown, keys: string[], value: object): string {
  const ended = text.replace(/[^\n]$/, '$&\n');
  if (!isObject(data)) return ended + toYaml(nested(keys, value) as object);
  let [owner, depth] = [data, 0];
  for (let inner; isObject((inner = owner[keys[depth] ?? ''])); depth++) owner = inner;
  const [key = '', rest] = [keys[depth], nested(keys.slice(depth + 1), value) as object];
  if (owner[key] !== null) return append(file, text, [{ owner, key, value: rest }]);
  const { line, column } = locateKey(owner, key);
  const lines = ended.split(/(?<=\n)/);
  return [...lines.slice(0, line), toYaml(rest, column + 1), ...lines.slice(line)].join('');
}

/** Gives nothing if the file has that key already. */
export function withEntry(file: string, text: string, keys: string[], value: object): string | undefined {
  const { data } = parseYaml(file, text);
  if (keys.reduce((held: Value | undefined, key) => entry(held, key), data as Value) !== undefined)
    return undefined;
  const result = added(file, text, data, keys, value);
  // An anchor would give the addition another meaning.
  if (deepEqual(parseYaml(file, result).data as Value, merged(data, keys, value) as Value)) return result;
  throw new UsageError(
    `Cannot add to ${file} without changing more, so nothing was written. Give ${keys.slice(0, -1).join('.')} a mapping of its own first, with no anchor.`,
  );
}
