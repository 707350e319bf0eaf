// Migrates one module: decides which resources can move, then rewrites references and those resources.
import { blockAfter, indentUnit, keepingLayout, laidOut, withItsLines } from '../../../formats/hcl/edits.js';
import type { Parse } from '../../../formats/hcl/parse.js';
import {
  attributeNamed,
  contains,
  type Block,
  type Edit,
  type SourceFile,
} from '../../../formats/hcl/syntax.js';
import type { ModuleMigration } from '../migration.js';
import {
  checkSurroundings,
  declaredInJson,
  editsIn,
  findSubjects,
  type FileEdit,
  movedBlock,
  providerEdits,
  referencesTo,
  type Subject,
} from '../subjects.js';
import type { Module } from '../workspace.js';
import { localNamesIn } from './companions.js';
import type { Counterpart } from './counterparts.js';
import { referenceEdits } from './references.js';
import { iamEdits, translateResource } from './resource.js';
import type { Local, Scope } from './scope.js';

/** A reference that is rewritten as a whole cannot hold another that changes too. */
function refuseNested(edits: Map<Subject<Counterpart>, FileEdit[]>): void {
  const all = [...edits.values()].flat();
  for (const [{ findings }, own] of edits) {
    for (const { file, edit } of own) {
      const isInside = (other: Edit) => other !== edit && edit.start < other.start && other.start < edit.end;
      if (editsIn(file, all).some(isInside))
        findings.refuse(file, edit, {
          message: 'this reference holds another that changes too',
          advice: 'Give the inner one a local.',
        });
    }
  }
}

function check(subject: Subject<Counterpart>, module: Module, scope: Scope): void {
  const { file, block, type, findings } = subject;
  checkSurroundings(subject, module);
  if (type.kind === 'resource') return void translateResource({ ...subject, type }, scope, new Set());
  const { from, to } = type.parentArgument;
  if (from !== to && attributeNamed(block, from) && attributeNamed(block, to))
    findings.refuse(file, block, { message: `it already has "${to}"`, advice: 'Remove that argument.' });
}

/** A `locals` block goes with its last value. */
function removals(absorbed: Local[]): FileEdit[] {
  const blocks = new Map(absorbed.map(({ file, block }) => [block, file]));
  return [...blocks].flatMap(([block, file]) => {
    const gone = absorbed
      .filter((local) => local.block === block)
      .map(({ attribute }) => withItsLines(file, attribute));
    const left = gone.reduceRight(
      (text, { start, end }) => text.slice(0, start) + ' '.repeat(end - start) + text.slice(end),
      file.text,
    );
    if (left.slice(block.inside.start, block.inside.end).trim())
      return gone.map((span) => ({ file, edit: { ...span, text: '' } }));
    const [space = ''] = /^\s*/.exec(file.text.slice(block.end)) ?? [];
    return { file, edit: { start: block.start, end: block.end + space.length, text: '' } };
  });
}

/** The second pass, on files whose references are rewritten. Their top-level items are still the originals'. */
function resourceEdits(moved: Subject<Counterpart>[], originals: SourceFile[], scope: Scope): FileEdit[] {
  const taken = localNamesIn(scope);
  const absorbed: Local[] = [];
  const edits = moved.flatMap((original) => {
    const file = scope.files[originals.indexOf(original.file)] as SourceFile;
    const block = file.items[original.file.items.indexOf(original.block)] as Block;
    const { type, findings } = original;
    const subject = { ...original, file, block, findings: findings.scratch() };
    if (type.kind === 'iam')
      return [...iamEdits({ ...subject, type }), movedBlock(file, block, subject)].map((edit) => ({
        file,
        edit,
      }));
    const translated = translateResource({ ...subject, type }, scope, taken);
    absorbed.push(...translated.absorbed);
    const [text = '', ...others] = translated.blocks.map((draft) =>
      laidOut(draft, indentUnit(file, block), scope.parse, file.path),
    );
    const own = [
      { ...block, text },
      ...others.map((other) => blockAfter(file, block, other)),
      movedBlock(file, block, subject),
    ];
    return own.map((edit) => ({ file, edit }));
  });
  return [...edits, ...removals(absorbed)];
}

export function migrateModule(
  module: Module,
  counterparts: Map<string, Counterpart>,
  parse: Parse,
  provider?: string,
): ModuleMigration<Counterpart> {
  const subjects = findSubjects(module, 'resource', counterparts);
  const edits = new Map(
    subjects.map((subject) => {
      // The provider keeps any alias that it has.
      const own = provider
        ? providerEdits(subject, (current = provider) => current.replace(/[\w-]+/, provider))
        : [];
      return [
        subject,
        [...referenceEdits(module, subject), ...own.map((edit) => ({ file: subject.file, edit }))],
      ];
    }),
  );
  refuseNested(edits);
  for (const subject of subjects) check(subject, module, { ...module, parse });
  const refused = subjects.filter(({ findings }) => findings.refusals.length > 0);
  // A grant stays with its resource. The resource's own refusal is the one to report.
  const belongsToRefused = ({ type, file, block }: Subject<Counterpart>) =>
    type.kind === 'iam' &&
    refused.some((other) => referencesTo(file, other).some(({ use }) => contains(block, use)));
  const moved = subjects.filter((subject) => !refused.includes(subject) && !belongsToRefused(subject));
  const first = moved.flatMap((subject) => edits.get(subject) ?? []);
  const files = module.files.map((file) => {
    const own = editsIn(file, first);
    return own.length > 0 ? parse(file.path, keepingLayout(file, own, parse)) : file;
  });
  const second = resourceEdits(moved, module.files, { ...module, files, parse });
  return {
    texts: new Map(files.map((file) => [file.path, keepingLayout(file, editsIn(file, second), parse)])),
    moved,
    diagnostics: [
      ...refused.flatMap(({ findings }) => findings.refusals),
      ...moved.flatMap(({ findings }) => findings.notes),
      ...declaredInJson(module, [...counterparts.keys()]),
    ],
  };
}
