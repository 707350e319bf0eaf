// The committed list of breaks that are intended.
import { Type, type Static } from '@sinclair/typebox';
import { diagnostic, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { loadDocument } from '../../compiler/load/document.js';
import { findYaml } from '../../compiler/load/layout.js';
import { chooseTargets, throwIfErrors } from '../../build/project.js';
import { choice, flag, optionalList, record, text } from '../../compiler/keys/builders.js';
import { RULES } from './rules/index.js';
import { canonical } from './rules/rule.js';
import { isBlocking, type Change } from './types.js';

const STEM = 'products/breaking-changes';
export const ACKNOWLEDGEMENTS_FILE = `${STEM}.yaml`;

const acknowledgement = record('One intended break.', {
  rule: choice(
    RULES.filter(({ breaks }) => Object.values(breaks).includes(true)).map(({ id }) => id),
    'The rule that `diff` names.',
  ),
  path: text('The path that `diff` names.'),
  targets: optionalList('The targets that may break. Defaults to all.', text('A target.')),
  harmless: flag('For a change that only may break: you have read it, and it breaks nobody.'),
  reason: Type.String({
    description: 'Why the break is worth it, or why it is none. It goes into the changelog.',
    pattern: '\\S',
  }),
});

export const acknowledgementsSchema = record(
  `Breaking changes that are intended: \`${ACKNOWLEDGEMENTS_FILE}\`.`,
  {
    version: Type.Optional(
      Type.Integer({ description: "The file's format, which is 1.", minimum: 1, maximum: 1 }),
    ),
    acknowledged: optionalList('The breaks, oldest first.', acknowledgement),
  },
);

type Acknowledgement = Static<typeof acknowledgement>;

function read(root: string, diagnostics: Diagnostic[]): Acknowledgement[] {
  const file = findYaml(root, STEM, diagnostics);
  const document = file
    ? loadDocument<Static<typeof acknowledgementsSchema>>(root, file, acknowledgementsSchema, diagnostics)
    : undefined;
  return document?.acknowledged ?? [];
}

const covers = ({ rule, path, targets, harmless }: Acknowledgement, change: Change) =>
  rule === change.rule &&
  path === change.path &&
  change.breaks.length > 0 &&
  (!harmless || change.uncertain === true) &&
  change.breaks.every((target) => targets?.some((name) => name === target) ?? true);

/**
 * Marks the changes that are acknowledged. An entry that the base already has was for an earlier
 * break, and would otherwise excuse every later one in the same place.
 */
export function acknowledge(
  changes: Change[],
  root: string,
  baseFolder: string,
): { changes: Change[]; warnings: Diagnostic[] } {
  const problems: Diagnostic[] = [];
  const entries = read(root, problems);
  const known = chooseTargets(undefined, root);
  for (const { targets = [] } of entries) {
    for (const [index, name] of targets.entries()) {
      if (known.some((target) => target.name === name)) continue;
      const values = { name, suggestion: didYouMean(name, known) };
      problems.push(diagnostic('unknown-target', locate(targets, index), values));
    }
  }
  throwIfErrors(root, problems);
  const spent = read(baseFolder, []).map(canonical);
  const fresh = entries.filter((entry) => !spent.includes(canonical(entry)));
  const marked = changes.map((change) => {
    const entry = fresh.find((candidate) => covers(candidate, change));
    if (!entry) return change;
    const acknowledged = entry.reason.trim().replace(/\s+/g, ' ');
    if (!entry.harmless) return { ...change, acknowledged };
    const costs = Object.fromEntries(change.targets.map((target) => [target, 'nothing' as const]));
    const wordings = change.wordings.map(({ step, ...wording }) => wording);
    return { ...change, acknowledged, breaks: [], costs, wordings };
  });
  const open = marked.filter(isBlocking);
  const warnings = entries.flatMap((entry) => {
    if (!fresh.includes(entry)) {
      return open.some((change) => covers(entry, change))
        ? diagnostic('spent-acknowledgement', locate(entry))
        : [];
    }
    const suggestion = didYouMean(
      entry.path,
      open.filter(({ rule }) => rule === entry.rule).map(({ path }) => path),
    );

    return changes.some((change) => covers(entry, change))
      ? []
      : diagnostic('unused-acknowledgement', locate(entry), {
          rule: entry.rule,
          path: entry.path,
          suggestion,
        });
  });
  return { changes: marked, warnings };
}

/** Entries to paste. The empty reason is refused until someone writes one. */
export function entriesFor(changes: Change[]): string[] {
  const quote = (path: string) => (/^[A-Za-z][\w.-]*$/.test(path) ? path : JSON.stringify(path));
  const entries = changes
    .filter(isBlocking)
    .map(
      ({ rule, path, uncertain }) =>
        `  - { rule: ${rule}, path: ${quote(path)}, ${uncertain ? 'harmless: false, ' : ''}reason: '' }`,
    );
  return ['version: 1', 'acknowledged:', ...new Set(entries)];
}
