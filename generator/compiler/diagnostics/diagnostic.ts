import { COMMANDS } from './catalogue/commands.js';
import { DEFINITIONS } from './catalogue/definitions.js';
import { EXPRESSIONS } from './catalogue/expressions.js';
import { FILES } from './catalogue/files.js';
import { HOOKS } from './catalogue/hooks.js';
import { MIGRATIONS } from './catalogue/migrations.js';
import { RELEASES } from './catalogue/releases.js';
import { YAML } from './catalogue/yaml.js';
import type { Catalogue, Entry, NameIn, Values } from './entry.js';

export interface Location {
  /** Relative to the root, with forward slashes. */
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
}

declare const catalogued: unique symbol;

export interface Diagnostic {
  /** Stable, in kebab-case. The mark exists only for the compiler: it lets nothing but a `Raiser` make one. */
  code: string & { readonly [catalogued]: true };
  severity: 'error' | 'warning';
  message: string;
  location: Location;
  suggestion?: string;
  /** The text of that line, filled in before the diagnostic leaves the library. */
  sourceLine?: string;
}

/** Every entry but those that a target declares in its own folder. */
export const CATALOGUE = {
  ...FILES,
  ...YAML,
  ...DEFINITIONS,
  ...EXPRESSIONS,
  ...HOOKS,
  ...COMMANDS,
  ...MIGRATIONS,
  ...RELEASES,
};

/** Raises an entry of a catalogue, by its code or by `code/variant`. */
export type Raiser<C extends Catalogue> = <Name extends NameIn<C>>(
  name: Name,
  location: Location,
  ...values: Values<C, Name>
) => Diagnostic;

export function raiserOf<C extends Catalogue>(catalogue: C): Raiser<C> {
  return (name, location, ...[given]) => {
    const values = (given ?? {}) as Record<string, string | number | undefined> & { suggestion?: string };
    const [code = '', variant = ''] = name.split('/');
    const { severity = 'error', message, variants, remedy } = catalogue[code] as Entry;
    const [text = '', advice = remedy] = [variants?.[variant] ?? message]
      .flat()
      .map((template) => template.replace(/<(\w+)>/g, (_, key: string) => String(values[key])));
    return {
      code: code as Diagnostic['code'],
      severity,
      message: text,
      location,
      suggestion: values.suggestion ?? advice,
    };
  };
}

export const diagnostic = raiserOf(CATALOGUE);

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

export function startOf(file: string): Location {
  return { file, line: 1, column: 1 };
}

export const formatLocation = ({ file, line, column }: Location): string => `${file}:${line}:${column}`;

/** The command cannot do what was asked, for a reason that is not in a file. Exits with 2. */
export class UsageError extends Error {}

/** The input has problems. Exits with 1, after printing them. */
export class InputError extends Error {
  constructor(readonly diagnostics: Diagnostic[]) {
    super(
      diagnostics.map((one) => `${formatLocation(one.location)}: ${one.message} [${one.code}]`).join('\n'),
    );
  }
}
