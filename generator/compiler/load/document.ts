import { startOf, type Diagnostic } from '../diagnostics/diagnostic.js';
import { startingAt } from '../diagnostics/positions.js';
import { conform } from './conform.js';
import { migrate } from './migrate.js';
import { readText } from './text.js';
import { parseYaml } from './yaml.js';

/**
 * Parses and checks YAML text. The result has the schema's type, with any faulty parts reported and left out.
 * `product` is the `api.yaml` of a resource that has a file of its own.
 */
export function parseDocument<T>(
  file: string,
  text: string,
  schema: object & { static?: T },
  diagnostics: Diagnostic[],
  product?: object,
): T | undefined {
  const parsed = parseYaml(file, text);
  diagnostics.push(...parsed.diagnostics);
  if (parsed.data === undefined) return undefined;
  migrate(parsed.data, schema, diagnostics, product);
  const empty = startingAt({}, () => startOf(file));
  return conform(file, parsed.data ?? empty, schema, diagnostics) as T | undefined;
}

export function loadDocument<T>(
  root: string,
  file: string,
  schema: object & { static?: T },
  diagnostics: Diagnostic[],
  product?: object,
): T | undefined {
  const { text, problem } = readText(root, file);
  if (problem) diagnostics.push(problem);
  return text === undefined ? undefined : parseDocument(file, text, schema, diagnostics, product);
}
