import { displayPath } from '../../../compiler/diagnostics/report.js';
import { contradicts, type Drift, type Finding } from './findings.js';

const SECTIONS: [title: string, includes: (finding: Finding) => boolean][] = [
  ['Contradictions. Correct each, or list it under `undocumented` if it is known to work:', contradicts],
  ['Missing. Add each, or list it under `omitted`:', ({ kind }) => kind === 'missing'],
  ['No longer needed:', ({ kind }) => kind === 'stale'],
];

function describe(findings: Finding[], root: string): string[] {
  const shown = new Set<string>();
  return findings.map(({ resource, path, message, location, yaml, obstacle }) => {
    const line = `${displayPath(root, location.file)}:${location.line}:${location.column}: ${resource}: ${path}: ${message}${obstacle ? ` Not added: ${obstacle}` : ''}`;
    // A field of a named type is missing wherever the type is used, but is pasted once.
    const isRepeat = shown.has(`${message}${yaml}`);
    shown.add(`${message}${yaml}`);
    if (!yaml) return line;
    return isRepeat ? `${line} The YAML is above.` : `${line}\n${yaml.replace(/^(?=.)/gm, '      ')}`;
  });
}

/** `root` makes the locations paths that open from the current folder. */
export function formatDrift(
  { product, api, importer, findings, otherCollections, written }: Drift,
  root: string,
): string {
  const sections = SECTIONS.flatMap(([title, includes]) => {
    const lines = describe(findings.filter(includes), root);
    return lines.length > 0 ? [[title, ...lines].join('\n').trimEnd()] : [];
  });
  const others = [`Collections that \`import ${importer}\` could add:`, ...otherCollections].join('\n  ');
  const missing = findings.filter(({ kind }) => kind === 'missing').length;
  const summary = `${product} against ${api}: ${findings.filter(contradicts).length} contradicting, ${missing} missing.`;
  const added = written?.added.map(({ resource, path }) => `${resource}: ${path}`) ?? [];
  const files = written?.files.map((file) => displayPath(root, file)).join(', ');
  const merged =
    added.length > 0
      ? [`Added to ${files ?? ''}. Read each comment that starts with "Guess:".`, ...added].join('\n  ')
      : 'Nothing was added.';
  return [
    ...(written ? [merged] : []),
    ...sections,
    ...(otherCollections.length > 0 ? [others] : []),
    summary,
  ].join('\n\n');
}
