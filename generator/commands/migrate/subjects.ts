// The resources and data sources of a module that are to get another type.
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { blockAfter, indentUnit, linesInto } from '../../formats/hcl/edits.js';
import {
  attributeNamed,
  blocksNamed,
  itemsAround,
  labelsOf,
  literalKey,
  allSteps,
  textAt,
  type Block,
  type Edit,
  type Item,
  type SourceFile,
  type Span,
  type Step,
  type Traversal,
} from '../../formats/hcl/syntax.js';
import { Findings } from './findings.js';
import type { Module } from './workspace.js';

export interface Renaming {
  from: string;
  to: string;
}

export interface Subject<Type extends Renaming = Renaming> {
  type: Type;
  name: string;
  file: SourceFile;
  block: Block;
  findings: Findings;
}

/** What Terraform, or the generated provider, gives every resource. */
export const COMMON_ITEMS = [
  'count',
  'for_each',
  'provider',
  'depends_on',
  'lifecycle',
  'provisioner',
  'connection',
  'timeouts',
  'deletion_policy',
];

export const isData = ({ block }: Subject): boolean => block.name === 'data';

export const addressOf = (subject: Subject, type = subject.type.from): string =>
  `${isData(subject) ? 'data.' : ''}${type}.${subject.name}`;

/** A `check` block may have a data source of its own. */
const declarationsIn = (file: SourceFile, mode: string) =>
  [file, ...blocksNamed(file, 'check')].flatMap((owner) => blocksNamed(owner, mode));

export function findSubjects<Type extends Renaming>(
  { files }: Module,
  mode: 'resource' | 'data',
  types: ReadonlyMap<string, Type>,
): Subject<Type>[] {
  return files.flatMap((file) =>
    declarationsIn(file, mode).flatMap((block) => {
      const [type, name] = [types.get(block.labels[0]?.text ?? ''), block.labels[1]?.text];
      const findings = new Findings(`${mode === 'data' ? 'data.' : ''}${labelsOf(block)}`);
      return type && name !== undefined ? { type, name, file, block, findings } : [];
    }),
  );
}

/** Refuses for what lies outside the subject and its references. */
export function checkSurroundings(subject: Subject, { files, jsonFiles }: Module): void {
  const { type, name, findings } = subject;
  if (subject.block.labels.length > 2 || !/^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(name))
    findings.refuse(subject.file, subject.block, {
      message: 'that is not a valid name',
      advice: 'Rename it.',
    });
  for (const file of files) {
    for (const block of declarationsIn(file, subject.block.name).filter((other) => other !== subject.block)) {
      if (labelsOf(block) === `${type.from}.${name}`)
        findings.refuse(file, block, { message: 'it is declared here too', advice: 'Merge the two blocks.' });
      else if (labelsOf(block) === `${type.to}.${name}`)
        findings.refuse(file, block, {
          message: 'its new address is taken',
          advice: 'Rename one of the two.',
        });
    }
  }
  for (const file of type.from === type.to ? [] : jsonFiles) {
    const start = file.text.search(new RegExp(`${type.from}\\.${name.replace(/[^\w-]/g, '.')}(?![\\w-])`));
    const obstacle = { message: 'a JSON file refers to it', advice: 'Move this into a .tf file.' };
    if (start >= 0) findings.refuse(file, { start, end: start }, obstacle);
  }
}

export function declaredInJson({ jsonFiles }: Module, types: string[]): Diagnostic[] {
  return jsonFiles.flatMap((file) =>
    types.flatMap((type) => {
      const [findings, start] = [new Findings(type), file.text.indexOf(`"${type}"`)];
      const obstacle = {
        message: 'files in JSON syntax are not rewritten',
        advice: 'Move it into a .tf file.',
      };
      if (start >= 0) findings.refuse(file, { start, end: start }, obstacle);
      return findings.refusals;
    }),
  );
}

/** If the steps start with the subject's address: the one that names its type, and those after its name. */
export function matchAddress(steps: Step[], subject: Subject): { typeStep: Step; rest: Step[] } | undefined {
  if ((literalKey(steps[0]) === 'data') !== isData(subject)) return undefined;
  const [typeStep, name, ...rest] = steps.slice(Number(isData(subject)));
  const matches = literalKey(typeStep) === subject.type.from && literalKey(name) === subject.name;
  return typeStep && matches ? { typeStep, rest } : undefined;
}

/** `moved` and `removed` blocks record the past, and the new `moved` block continues from where they end. */
export function referencesTo(
  file: SourceFile,
  subject: Subject,
): { use: Traversal; typeStep: Step; rest: Step[] }[] {
  return file.traversals.flatMap((use) => {
    const match = matchAddress(allSteps(use), subject);
    const isPast = match && ['moved', 'removed'].includes(itemsAround(file.items, use)[0]?.name ?? '');
    return match && !isPast ? { use, ...match } : [];
  });
}

/** Where a reference names a resource without taking its value. */
const ADDRESS_ARGUMENTS = [
  'depends_on',
  'replace_triggered_by',
  'expect_failures',
  'import.to',
  'plan_options.target',
  'plan_options.replace',
  'override_resource.target',
  'override_data.target',
];

export function isAddress(around: Item[]): boolean {
  const names = around.slice(-2).map(({ name }) => name);
  return ADDRESS_ARGUMENTS.some((argument) => argument === names.at(-1) || argument === names.join('.'));
}

/** Gives a label or a step the new type, quoted or dotted as it is. */
export const retyped = (file: { text: string }, at: Span, { from, to }: Renaming): Edit => ({
  start: at.start,
  end: at.end,
  text: textAt(file, at).replace(from, to),
});

export interface FileEdit {
  file: SourceFile;
  edit: Edit;
}

export const editsIn = (file: SourceFile, edits: FileEdit[]): Edit[] =>
  edits.flatMap((other) => (other.file === file ? other.edit : []));

/** Terraform still takes the quoted addresses that `depends_on` once needed. */
const quotedReferences = (file: SourceFile, subject: Subject): Span[] =>
  file.expressions.filter(
    (quoted) =>
      quoted.kind === 'literal' &&
      quoted.value === addressOf(subject) &&
      itemsAround(file.items, quoted)[1]?.name === 'depends_on',
  );

export const retypedReferences = ({ files }: Module, subject: Subject): FileEdit[] =>
  files.flatMap((file) =>
    [...referencesTo(file, subject).map(({ typeStep }) => typeStep), ...quotedReferences(file, subject)].map(
      (at) => ({
        file,
        edit: retyped(file, at, subject.type),
      }),
    ),
  );

/** Makes the block name a provider. `spell` is given what it names now. */
export function providerEdits({ file, block }: Subject, spell: (current?: string) => string): Edit[] {
  const current = attributeNamed(block, 'provider')?.value;
  if (current) return [{ ...current, text: spell(textAt(file, current)) }];
  return linesInto(file, block, [`provider = ${spell()}`, ...(block.items.length > 0 ? [''] : [])]);
}

/** `block` is the subject's in `file`, which may have been edited since it was found. */
export function movedBlock(file: SourceFile, block: Block, { type, name }: Subject): Edit {
  const unit = indentUnit(file, block);
  return blockAfter(
    file,
    block,
    `moved {\n${unit}from = ${type.from}.${name}\n${unit}to   = ${type.to}.${name}\n}`,
  );
}
