import { InvalidArgumentError, Option, type Command } from 'commander';
import { rootOf, type Selection } from '../build/selection.js';
import type { Diagnostic } from '../compiler/diagnostics/diagnostic.js';
import { counted, formatAnnotation, formatDiagnostic } from '../compiler/diagnostics/report.js';

export const EXIT = { fine: 0, findings: 1, failure: 2 } as const;

export interface CommonFlags {
  root?: string;
  target?: string[];
  product?: string[];
  apiVersion?: 'ga' | 'beta';
  github?: boolean;
}

/** Adds a command that takes `--root`. Its action sets `process.exitCode`, or throws `InputError` or `UsageError`. */
export function addCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--root <dir>', 'the folder that holds products/ and overrides/ (default: the current one)');
}

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const apiVersionOption = (description: string): Option =>
  new Option('--api-version <version>', description).choices(['ga', 'beta']);

export function withSelection(command: Command): Command {
  return command
    .option('--target <name>', 'only this target; may be repeated', repeatable)
    .option('--product <folder>', 'only this product; may be repeated', repeatable)
    .addOption(apiVersionOption("the API version, in place of each package's own"));
}

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Write a whole number.');
}

export interface ServerFlags {
  endpoint?: string;
  tokenEnv?: string;
  set?: Record<string, string>;
}

function assignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (field) return { ...earlier, [field]: value };
  throw new InvalidArgumentError('Write FIELD=VALUE, with the name of a top-level field.');
}

export function withServerFlags(command: Command, isRequired = false): Command {
  const endpoint = new Option('--endpoint <url>', "a real server, by what stands for the product's base_url");
  return command
    .addOption(endpoint.makeOptionMandatory(isRequired))
    .option('--token-env <name>', "the variable that holds that server's credential")
    .option(
      '--set <field=value>',
      'a value for each example that has the field; may be repeated',
      assignment,
    );
}

export function timedProgress(): (message: string) => void {
  const start = Date.now();
  return (message) =>
    console.error(`[${String(Math.round((Date.now() - start) / 1000)).padStart(3)} s] ${message}`);
}

export interface OutputFlags extends CommonFlags {
  out?: string;
  cache?: boolean;
}

export function withOutputFlags(command: Command): Command {
  return withSelection(command)
    .option('--out <dir>', 'the output folder (default: <root>/out)')
    .option('--no-cache', 'render everything afresh');
}

export const withAnnotations = (command: Command): Command =>
  command.option('--github', 'also print GitHub annotations');

export function selectionOf(flags: CommonFlags): Selection {
  return {
    root: rootOf(flags),
    targets: flags.target,
    products: flags.product,
    apiVersion: flags.apiVersion,
  };
}

export function printDiagnostics(diagnostics: readonly Diagnostic[], flags: CommonFlags): void {
  const root = rootOf(flags);
  for (const diagnostic of diagnostics) {
    console.error(`${formatDiagnostic(diagnostic, root)}\n`);
    if (flags.github) console.log(formatAnnotation(diagnostic, root));
  }
  const errors = diagnostics.filter((diagnostic) => diagnostic.severity === 'error').length;
  const counts = `${counted(errors, 'error')}, ${counted(diagnostics.length - errors, 'warning')}.`;
  const first = diagnostics.find(({ severity }) => severity === 'error') ?? diagnostics[0];
  if (first) console.error(`${counts} For more on a code, run \`modsmith explain ${first.code}\`.`);
}
