// What an import tells its user: a page for each product, and a summary of the whole.
import { byText } from '../../../compiler/diagnostics/report.js';
import type { Finding } from '../../../formats/magic-modules/notes.js';

export interface ProductReport {
  /** The folder's name, here as there. */
  id: string;
  /** The names of the resources that were imported. Nothing is written for a product without any. */
  resources: string[];
  /** Those among them that have no gap. */
  complete: string[];
  findings: Finding[];
  /** How often each hook became a declarative feature. */
  recognised: Record<string, number>;
  /** How often each key without a bearing on behaviour was passed over. */
  unused: Record<string, number>;
}

export const REPORT_FILE = 'import-report.md';

const SECTIONS: [Finding['sort'], string, string][] = [
  ['gap', 'Incomplete', 'Behaviour that was not carried over. `api.yaml` lists each under `incomplete`.'],
  ['difference', 'Different', 'Where a resource does not do quite what the official provider does.'],
  ['repair', 'Repaired', 'What was changed, renamed or weakened to pass validation.'],
  ['omission', 'Left out', 'What was not imported.'],
];

const cell = (text: string) => text.replace(/\p{C}/gu, ' ').replace(/[\\|<[`*]/g, '\\$&');
const subjectOf = ({ resource, field }: Finding) => [resource, field].filter(Boolean).join('.');

function section(findings: Finding[], title: string, lead: string): string[] {
  const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const heads = [
    'Where',
    'Kind',
    'Detail',
    'Source',
    ...(findings[0]?.advice ? ['Missing', 'Next step'] : []),
  ];
  const rows = findings.map((finding) => {
    const { kind, detail, location, advice } = finding;
    const cells = [subjectOf(finding), kind, detail, `${location.file}:${location.line}`].map(cell);
    return row(advice ? [...cells, cell(advice.missing), advice.nextStep] : cells);
  });
  const table = [row(heads), `|${'---|'.repeat(heads.length)}`, ...rows];
  return rows.length > 0 ? [`## ${title}`, lead, table.join('\n')] : [];
}

function counts(tally: Record<string, number>, title: string, lead: string): string[] {
  const entries = Object.entries(tally).sort(([a], [b]) => byText(a, b));
  const list = entries.map(([name, count]) => `${cell(name)} (${count})`).join(', ');
  return list ? [`## ${title}`, `${lead}: ${list}.`] : [];
}

export function reportPage({ id, resources, complete, findings, recognised, unused }: ProductReport): string {
  const parts = [
    `# Import of ${cell(id)} from Magic Modules`,
    `Resources imported: ${resources.length}. Complete: ${complete.length}.`,
    ...SECTIONS.flatMap(([sort, title, lead]) =>
      section(
        findings.filter((finding) => finding.sort === sort),
        title,
        lead,
      ),
    ),
    ...counts(recognised, 'Recognised hooks', 'These became declarative features'),
    ...counts(unused, 'Unused keys', 'These have no bearing on how a resource behaves here'),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** For each kind of gap, how many resources have one; commonest first. */
export function gapCounts(products: ProductReport[]): [kind: string, resources: number][] {
  const owners = new Map<string, Set<string>>();
  for (const { id, findings } of products) {
    for (const { kind, resource } of findings.filter(({ sort }) => sort === 'gap')) {
      const set = owners.get(kind) ?? new Set();
      owners.set(kind, set.add(`${id} ${resource}`));
    }
  }
  return [...owners]
    .map(([kind, set]): [string, number] => [kind, set.size])
    .sort((a, b) => b[1] - a[1] || byText(a[0], b[0]));
}

const LABELS = { gap: 'incomplete', difference: 'different', repair: 'repaired', omission: 'left out' };

/** The findings of a single product are listed; those of several are counted. */
export function summary(products: ProductReport[]): string {
  const total = (pick: (product: ProductReport) => unknown[]) => products.flatMap(pick).length;
  const sorted = (sort: Finding['sort']) =>
    total(({ findings }) => findings.filter((one) => one.sort === sort));
  const [resources, complete] = [total((one) => one.resources), total((one) => one.complete)];
  const share = (count: number) => `${((100 * count) / (resources || 1)).toFixed(1)}%`;
  const [only] = products.length === 1 ? products : [];
  const empty = products.filter((product) => product.resources.length === 0).map(({ id }) => id);
  const lines = only
    ? only.findings.map(
        (one) => `${LABELS[one.sort]}: ${subjectOf(one) || only.id} [${one.kind}] ${one.detail}`,
      )
    : gapCounts(products).map(
        ([kind, count]) => `${String(count).padStart(5)} ${share(count).padStart(6)}  lack ${kind}`,
      );
  return [
    ...lines.map((line) => line.replace(/\p{C}/gu, ' ').trimEnd()),
    ...(empty.length > 0 ? [`Nothing to import, as every resource is excluded: ${empty.join(', ')}.`] : []),
    `Products: ${products.length - empty.length}. Resources: ${resources}. Complete: ${complete} (${share(complete)}). ` +
      `Repairs: ${sorted('repair')}. Left out: ${sorted('omission')}.`,
    ...(resources > 0 ? [`The details are in products/${only?.id ?? '<product>'}/${REPORT_FILE}.`] : []),
  ].join('\n');
}
