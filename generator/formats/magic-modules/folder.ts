// Reads the files of one Magic Modules product, and traces places in them back through includes.
import { defineMappingTag, defineScalarTag, mapTag } from 'js-yaml';
import {
  diagnostic,
  hasErrors,
  startOf,
  type Diagnostic,
  type Location,
} from '../../compiler/diagnostics/diagnostic.js';
import { isObject } from '../../core/index.js';
import { readText } from '../../compiler/load/text.js';
import { parseYaml, YAML_SCHEMA, type Parsed } from '../../compiler/load/yaml.js';
import type { Notes } from './notes.js';
import { expandErb, type Expansion } from './erb.js';
import { expandedSize, GROWTH_LIMIT, MOST_GROWTH } from './growth.js';

export type Mapping = Record<string, unknown>;

export const isMapping = (value: unknown): value is Mapping => isObject(value);

const rubyClasses = new WeakMap<object, string>();

/** The last part of the Ruby tag on a mapping: `String` for `!ruby/object:Api::Type::String`. */
export const rubyClassOf = (mapping: object): string | undefined => rubyClasses.get(mapping);

const RUBY_SCHEMA = YAML_SCHEMA.withTags(
  defineMappingTag('!ruby/', {
    ...mapTag,
    matchByTagPrefix: true,
    create: (tag) => {
      const mapping: Mapping = {};
      rubyClasses.set(mapping, tag.slice(tag.lastIndexOf(':') + 1));
      return mapping;
    },
  }),
  // A tag with nothing after it is an object without keys.
  defineScalarTag('!ruby/', {
    matchByTagPrefix: true,
    resolve: (text) => text || null,
    identify: () => false,
  }),
);

/** Ruby and Go let a list's closing bracket stand under its key, which the YAML standard does not. */
function parseLeniently(file: string, text: string): Parsed {
  const parsed = parseYaml(file, text, RUBY_SCHEMA);
  if (parsed.data !== undefined) return parsed;
  const lines = text.split('\n');
  let openIndent: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (line.trimEnd() === `${openIndent ?? '\n'}]`) lines[index] = ` ${line}`;
    if (line.includes('[') || line.includes(']')) openIndent = /^( *)\w+: *\[[^\]]*$/.exec(line)?.[1];
  }
  return parseYaml(file, lines.join('\n'), RUBY_SCHEMA);
}

export class ProductFolder {
  private readonly expansions = new Map<string, Expansion>();
  private charactersRead = 0;

  constructor(
    readonly path: string,
    private readonly notes: Notes,
  ) {}

  /** The file's mapping, or undefined after an error. Only an old file may hold ERB or repeat a key. */
  parse(file: string, isOld = false): Mapping | undefined {
    const { errors } = this.notes.ledger;
    const { text: written, problem } = readText(this.path, file);
    if (problem) return void errors.push(problem);
    const text = isOld ? this.withoutErb(file, written) : written;
    if (text === undefined) return undefined;
    this.charactersRead += text.length;
    const { data, diagnostics } = parseLeniently(file, text);
    for (const found of diagnostics) {
      if (isOld && found.code === 'duplicate-key')
        this.notes.at(found.location).repair('duplicate_key', `${found.message}; the last one counts.`);
      // The loader advises importing any file with Ruby tags, which here hides the real fault.
      else if (found.code === 'legacy-format') errors.push(...syntaxErrors(file, text, found));
      else errors.push(found);
    }
    if (data !== undefined && !isMapping(data))
      this.notes.at(startOf(file)).refuse('wrong-type', { subject: 'The file', type: 'a mapping' });
    return isMapping(data) ? data : undefined;
  }

  /** Whether the files' data is not much larger than their text, which is reported if it is. */
  isProportionate(files: { file: string; data: unknown }[]): boolean {
    let room = this.charactersRead + MOST_GROWTH;
    const { file } = files.find(({ data }) => (room -= expandedSize(data, room)) < 0) ?? {};
    const values = { what: 'Its aliases or overrides', limit: GROWTH_LIMIT };
    if (file !== undefined) this.notes.at(startOf(file)).refuse('too-large/growth', values);
    return file === undefined;
  }

  holesIn(file: string): Expansion['holes'] {
    return this.expansions.get(file)?.holes ?? [];
  }

  /** Where a place in parsed text was written. */
  origin(location: Location): Location {
    const origin = this.expansions.get(location.file)?.lines[location.line - 1]?.origin;
    if (!origin) return location;
    return { file: origin.file, line: origin.line, column: Math.max(1, location.column - origin.shift) };
  }

  private withoutErb(file: string, text: string): string | undefined {
    const diagnostics: Diagnostic[] = [];
    const expansion = expandErb(file, text, (name) => readText(this.path, name).text, diagnostics);
    for (const found of diagnostics) this.notes.ledger.errors.push(found);
    if (hasErrors(diagnostics)) return undefined;
    this.expansions.set(file, expansion);
    return expansion.lines.map((line) => line.text).join('\n');
  }
}

function syntaxErrors(file: string, text: string, fallback: Diagnostic): Diagnostic[] {
  const untagged = text.replace(/!ruby\/\S*/g, (tag) => ' '.repeat(tag.length));
  const found = parseYaml(file, untagged).diagnostics.filter(({ code }) => code !== 'duplicate-key');
  if (found.length > 0 && found[0]?.code !== fallback.code) return found;
  return [diagnostic('yaml-syntax', fallback.location, { reason: 'it cannot be parsed' })];
}
