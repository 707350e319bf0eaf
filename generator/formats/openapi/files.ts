// Reads a document, and the files in its folder that it refers to, as one value.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { bundle, MissingPointerError } from '@readme/openapi-parser';
import {
  diagnostic,
  InputError,
  startOf,
  UsageError,
  type Diagnostic,
  type Location,
} from '../../compiler/diagnostics/diagnostic.js';
import { lineIndex } from '../../compiler/diagnostics/positions.js';
import { decodeText, isInside } from '../../compiler/load/text.js';
import { offsetOfExcess } from '../../compiler/load/yaml-size.js';
import { parseYaml } from '../../compiler/load/yaml.js';
import type { Value, Values } from '../../core/index.js';
import { DOCUMENT_LIMITS as LIMITS } from './limits.js';
import { textAt } from './values.js';

const refuse = (problem: Diagnostic) => new InputError([problem]);
const tooLarge = (file: string, limit: string) =>
  refuse(diagnostic('too-large/document', startOf(file), { limit }));

/** The parser would escape other characters twice. */
const plain = (path: string) => path.replace(/[^\w/.-]/g, '_');

/** JSON is YAML too, but its own parser is many times as fast. YAML's tells where a mistake is. */
function parse(name: string, text: string): Value {
  if (offsetOfExcess(text) !== undefined) throw tooLarge(name, `${LIMITS.values} values`);
  try {
    return JSON.parse(text) as Value;
  } catch {
    // A repeated key, or a bound that a double cannot hold, harms nothing that is read here.
    const { data, diagnostics } = parseYaml(name, text);
    if (data === undefined) throw new InputError(diagnostics);
    return data as Value;
  }
}

const EXAMPLES = /^(example|x-.*([eE]xample|[sS]ample))s?$/;
/** The keys of these are names, so an `example` among them is none. */
const NAME_LISTS = [
  'properties',
  'schemas',
  'definitions',
  '$defs',
  'parameters',
  'responses',
  'requestBodies',
];

/** An example's `$ref` is often data, as SCIM's links are. The parser would follow it all the same. */
function dropFalseReferences(
  value: Value,
  isFile: (path: string) => boolean,
  within = '',
  isExample = false,
): void {
  if (typeof value !== 'object' || value === null) return;
  const [path] = (isExample && textAt(value, '$ref')?.split('#')) || [];
  if (path && !isFile(path)) Reflect.deleteProperty(value, '$ref');
  const holdsNames = NAME_LISTS.includes(within);
  for (const [key, child] of Object.entries(value))
    dropFalseReferences(
      child,
      isFile,
      holdsNames ? '' : key,
      isExample || (!holdsNames && EXAMPLES.test(key)),
    );
}

export class DocumentFiles {
  /** By name from the root, the document itself first. */
  private readonly texts = new Map<string, string>();
  private readonly path: string;
  private bytes = 0;
  private values = 0;

  /** Diagnostics name files from `root`, although a document may lie anywhere. */
  constructor(
    private readonly root: string,
    file: string,
  ) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory())
      throw new UsageError(`${file} ${stats ? 'is a folder, not an OpenAPI document' : 'does not exist'}.`);
    this.path = resolve(file);
  }

  /** Where one of the texts is first written, or else the start of the document. */
  locate(...wanted: string[]): Location {
    for (const part of wanted) {
      for (const [name, text] of this.texts)
        if (text.includes(part)) return lineIndex(name, text)(text.indexOf(part));
    }
    return startOf(relative(this.root, this.path));
  }

  matches = (pattern: RegExp): boolean => [...this.texts.values()].some((text) => pattern.test(text));

  private measure(value: Value, name: string, depth: number): void {
    if (++this.values > LIMITS.values) throw tooLarge(name, `${LIMITS.values} values`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.depth) throw refuse(diagnostic('too-deep/document', startOf(name)));
    for (const [key, child] of Object.entries(value)) {
      if (key.length > LIMITS.nameLength)
        throw refuse(diagnostic('too-large/name', this.locate(key), { limit: LIMITS.nameLength }));
      this.measure(child, name, depth + 1);
    }
  }

  private read(path: string): Value {
    const name = relative(this.root, path);
    this.bytes += statSync(path).size;
    if (this.bytes > LIMITS.bytes) throw tooLarge(name, `${LIMITS.bytes / 2 ** 20} MiB`);
    if (this.texts.size === LIMITS.files) throw tooLarge(name, `${LIMITS.files} files`);
    const text = decodeText(readFileSync(path), name);
    if (text.split('\n', LIMITS.lines + 1).length > LIMITS.lines)
      throw tooLarge(name, `${LIMITS.lines} lines`);
    this.texts.set(name, text);
    const value = parse(name, text);
    this.measure(value, name, 0);
    dropFalseReferences(value, (reference) => {
      const target = resolve(dirname(path), reference);
      return isInside(dirname(this.path), target) && existsSync(target);
    });
    return value;
  }

  private readReferred(url: string, reference: string): Value {
    const problem = (code: `unresolved-reference/${'url' | 'outside' | 'missing'}`) =>
      refuse(diagnostic(code, this.locate(reference), { reference }));
    if (!url.startsWith('file:///')) throw problem('unresolved-reference/url');
    const folder = dirname(this.path);
    const path = resolve(folder, relative(dirname(plain(this.path)), fileURLToPath(url)));
    if (!isInside(folder, path)) throw problem('unresolved-reference/outside');
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw problem('unresolved-reference/missing');
    if (!isInside(realpathSync(folder), realpathSync(path))) throw problem('unresolved-reference/outside');
    // Such a file can only be prose or a sample of code, which no definition needs.
    return /\.(md|txt|html?|xml|js|sh|py|go)$/i.test(path) ? '' : this.read(path);
  }

  /** The document, in which every `$ref` then points at a part of itself. `check` sees it before any is followed. */
  async bundle(check: (document: Value) => void): Promise<Values> {
    const document = this.read(this.path);
    check(document);
    let failure: unknown;
    const read = ({ url, reference }: { url: string; reference?: string }): Value => {
      if (reference === undefined) return document;
      try {
        const value = failure ? {} : this.readReferred(url, reference);
        // The parser takes text for a file's contents, and an empty value for a failure.
        return typeof value === 'object' && value !== null ? value : JSON.stringify(value);
      } catch (cause) {
        // The parser would take an error as its cue to try the network.
        failure = cause;
        return {};
      }
    };
    // Its types allow only a Boolean, but it passes a resolver on. This one is asked first, about every URL.
    const file = { order: 0, canRead: true, read } as unknown as boolean;
    const whole = await bundle(pathToFileURL(plain(this.path)).href, { resolve: { file } }).catch(
      (cause: unknown) => void (failure ??= this.explain(cause)),
    );
    if (failure) throw failure as Error;
    return whole as unknown as Values;
  }

  private explain(cause: unknown): InputError {
    if (cause instanceof RangeError) return refuse(diagnostic('too-deep/document', this.locate()));
    if (!(cause instanceof MissingPointerError))
      return refuse(diagnostic('unresolved-reference/other', this.locate(), { reason: String(cause) }));
    const reference = cause.targetRef;
    return refuse(diagnostic('unresolved-reference', this.locate(reference), { reference }));
  }
}
