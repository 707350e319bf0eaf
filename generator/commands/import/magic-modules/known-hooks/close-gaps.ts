// Closes a converted product's gaps with the entries that describe them.
import type { ApiDefinition } from '../../../../compiler/keys/api.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import type { Mapping } from '../../../../formats/magic-modules/folder.js';
import type { Finding, Notes } from '../../../../formats/magic-modules/notes.js';
import { faultsByResource } from '../repair.js';
import { pinsOfConverted, type Entry } from './entries.js';
import { usualAdvice, type Advice } from './next-steps.js';
import { applyEntry, merge } from './patch.js';
import { fileOf, gapName, type HookFiles } from './pins.js';

/** An entry, and the gaps of one resource that it is about. */
export interface Match {
  entry: Entry;
  resource: string;
  gaps: Finding[];
}

export interface Closed {
  matches: Match[];
  /** For Terraform's override file, by resource. */
  terraform: Map<string, Mapping>;
}

/** `name@path` is the gap on that field alone. */
const isNamed = (gap: Finding, name: string) => [gapName(gap), `${gapName(gap)}@${gap.field}`].includes(name);

/** An older tree has other files under the same names, of which a product's entry says nothing. */
function isAbout({ pins, origin }: Entry, gap: Finding): boolean {
  const file = fileOf(gap);
  return !file || !pins || file in pins || origin.file.startsWith('common/');
}

function matchesOf(resource: string, gaps: Finding[], entries: Entry[]): Match[] {
  const open = new Set(gaps);
  return entries.flatMap((entry) => {
    if (entry.resources && !entry.resources.includes(resource)) return [];
    const named = (name: string) => [...open].filter((gap) => isNamed(gap, name) && isAbout(entry, gap));
    const [all, any] = [entry.closes?.map(named) ?? [], entry.closes_any?.flatMap(named)];
    if (all.some((found) => found.length === 0) || any?.length === 0) return [];
    const taken = [...all.flat(), ...(any ?? [])];
    for (const gap of taken) open.delete(gap);
    return [{ entry, resource, gaps: taken }];
  });
}

const changedFile = (file: string): Advice => ({
  missing: `${file} is not the file that the importer knows, so it may do something else.`,
  nextStep: 'Read the file, and state what it does in api.yaml.',
});

const misfit = (reason: string): Advice => ({
  missing: `What the importer knows of this hook does not fit the resource: ${reason}.`,
  nextStep: 'Read the hook, and state what it does in api.yaml.',
});

/** Leaves the match's gaps open. An entry that names none makes one, since it knows of something that is missing. */
function leaveOpen({ gaps }: Match, advice: Advice, notes: Notes): void {
  if (gaps.length === 0) notes.gap('behaviour', advice.missing);
  for (const gap of gaps.length > 0 ? gaps : notes.ledger.findings.slice(-1)) gap.advice = advice;
}

function close(match: Match, notes: Notes, { terraform }: Closed): void {
  const { entry, gaps, resource } = match;
  if (entry.terraform)
    terraform.set(resource, merge(terraform.get(resource) ?? {}, structuredClone(entry.terraform)));
  if (entry.lacks)
    return leaveOpen(match, { missing: entry.lacks.missing, nextStep: entry.lacks.next_step }, notes);
  for (const gap of gaps) {
    notes.ledger.findings.splice(notes.ledger.findings.indexOf(gap), 1);
    notes.recognise(gapName(gap).includes('~') ? gap.kind : gap.detail || gap.kind);
  }
  if (entry.differs) notes.differ(gaps[0]?.kind ?? 'behaviour', entry.differs);
}

/** Gives each resource its own copy of the gaps of the whole product, and a gap for each converted hook that has changed. */
function listGaps(resources: ResourceDefinition[], files: HookFiles, { ledger }: Notes): void {
  const all = ledger.findings.flatMap((one) =>
    one.sort === 'gap' && !one.resource ? resources.map(({ name }) => ({ ...one, resource: name })) : [one],
  );
  ledger.findings.splice(0, Infinity, ...all);
  for (const use of ledger.converted) {
    const changed = files.changed(pinsOfConverted(use.detail), [use]);
    if (changed) ledger.findings.push({ ...use, advice: changedFile(changed) });
  }
}

interface Known {
  entries: Entry[];
  files: HookFiles;
}

/** A resource that its entries would make invalid stays as it was converted. */
export function closeGaps(
  id: string,
  definition: ApiDefinition,
  { entries, files }: Known,
  notes: Notes,
): Closed {
  const { findings } = notes.ledger;
  const closed: Closed = { matches: [], terraform: new Map() };
  const converted = definition.resources;
  listGaps(converted, files, notes);
  const notesOn = ({ resource, gaps: [gap] }: Match) =>
    gap ? notes.at(gap.location, { resource }) : notes.on({}, { resource });
  const faults = new Map<string, string>();
  const applied: Match[] = [];
  definition.resources = converted.map((resource) => {
    const gaps = findings.filter(
      (one) => one.sort === 'gap' && one.resource === resource.name && !one.advice,
    );
    const matches = matchesOf(resource.name, gaps, entries);
    const patched = matches.length > 0 ? structuredClone(resource) : resource;
    for (const match of matches) {
      closed.matches.push(match);
      const changed = files.changed(match.entry.pins ?? {}, match.gaps);
      if (changed) leaveOpen(match, changedFile(changed), notesOn(match));
      else applied.push(match);
      const fault =
        !changed &&
        applyEntry(
          patched,
          match.entry,
          match.gaps.flatMap((gap) => gap.field ?? []),
        );
      if (fault) faults.set(resource.name, fault);
    }
    return patched;
  });
  // Putting one back may uncover a fault in another, since faults in the form of a file hide those in its meaning.
  for (let known = -1; applied.length > 0 && faults.size > known;) {
    known = faults.size;
    definition.resources = definition.resources.map(
      (one, index) => (faults.has(one.name) && converted[index]) || one,
    );
    for (const [name, fault] of faultsByResource(id, definition)) faults.set(name, fault);
  }
  for (const match of applied) {
    const fault = faults.get(match.resource);
    if (fault) leaveOpen(match, misfit(fault), notesOn(match));
    else close(match, notesOn(match), closed);
    if (!fault && match.entry.versions) definition.versions = structuredClone(match.entry.versions);
  }
  for (const gap of findings) if (gap.sort === 'gap') gap.advice ??= usualAdvice(gap);
  return closed;
}
