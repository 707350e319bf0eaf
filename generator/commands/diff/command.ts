import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { formatAnnotation, formatDiagnostic, type Annotation } from '../../compiler/diagnostics/report.js';
import type { Change, DiffFormat } from './index.js';
import {
  addCommand,
  EXIT,
  selectionOf,
  withAnnotations,
  withSelection,
  type CommonFlags,
} from '../shared.js';

interface DiffFlags extends CommonFlags {
  base: string;
  format: DiffFormat;
  output?: string;
  cache?: boolean;
}

function toAnnotation({ rule, message, breaks, uncertain, acknowledged, location }: Change): Annotation {
  const severity = acknowledged === undefined ? 'error' : 'warning';
  const suggestion = acknowledged && `Acknowledged: ${acknowledged}`;
  return {
    code: rule,
    severity,
    message: `${message}. This ${uncertain ? 'may break' : 'breaks'} ${breaks.join(', ')}.`,
    suggestion,
    location,
  };
}

async function run(flags: DiffFlags): Promise<void> {
  const { diff, formatDiff } = await import('./index.js');
  const root = resolve(flags.root ?? '.');
  const report = await diff({ ...selectionOf(flags), base: flags.base, cache: flags.cache });
  if (flags.output) writeFileSync(flags.output, formatDiff(report, flags.format));
  const printed = flags.output ? 'text' : flags.format;
  process.stdout.write(formatDiff(report, printed));
  for (const warning of report.warnings) console.error(`\n${formatDiagnostic(warning, root)}`);
  // GitHub reads both streams, and Markdown or JSON must stay whole.
  const annotate = printed === 'text' ? console.log : console.error;
  const breaks = report.changes.filter((change) => change.breaks.length > 0).map(toAnnotation);
  for (const diagnostic of flags.github ? [...breaks, ...report.warnings] : [])
    annotate(formatAnnotation(diagnostic, root));
  if (report.breaking) process.exitCode = EXIT.findings;
}

export function register(program: Command): void {
  withAnnotations(
    withSelection(addCommand(program, 'diff', 'show what changed since a base, and whom it breaks')),
  )
    .requiredOption('--base <ref-or-dir>', 'a git ref, or the folder of another root')
    .addOption(
      new Option('--format <format>', 'the form of the report')
        .choices(['text', 'markdown', 'json', 'notes'])
        .default('text'),
    )
    .option('--output <file>', 'write the report to a file, and print it as text')
    .option('--no-cache', 'render everything afresh')
    .action(run);
}
