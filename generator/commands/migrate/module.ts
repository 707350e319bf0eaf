// Migrates one module: decides which resources can move, then rewrites references and those resources.
import { error, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import type { Counterpart } from './counterparts.js';
import { Findings } from './findings.js';
import { align, indent } from '../../formats/hcl/layout.js';
import type { Parse } from '../../formats/hcl/parse.js';
import {
  applyEdits,
  attributeNamed,
  blocksNamed,
  contains,
  indentAt,
  locationOf,
  textAt,
  type Block,
  type Edit,
  type SourceFile,
} from '../../formats/hcl/syntax.js';
import { editsFor, isReferenceTo, type Subject } from './references.js';
import { translateIam, translateResource } from './resource.js';
import type { OptionalVariables } from './values.js';
import type { Module } from './workspace.js';

export interface ModuleMigration {
  /** The new text of each file, by path. */
  texts: Map<string, string>;
  moved: Subject[];
  diagnostics: Diagnostic[];
}

const addressOf = (block: Block) => block.labels.map(({ text }) => text).join('.');

function findSubjects({ files }: Module, counterparts: Map<string, Counterpart>): Subject[] {
  return files.flatMap((file) =>
    blocksNamed(file, 'resource').flatMap((block) => {
      const [type, name] = [counterparts.get(block.labels[0]?.text ?? ''), block.labels[1]?.text];
      return type && name !== undefined
        ? { type, name, file, block, findings: new Findings(addressOf(block)) }
        : [];
    }),
  );
}

function optionalVariablesOf({ files }: Module): OptionalVariables {
  const variables = new Map<string, '' | null>();
  for (const block of files.flatMap((file) => blocksNamed(file, 'variable'))) {
    const fallback = attributeNamed(block, 'default')?.value;
    if (fallback?.kind === 'literal' && (fallback.value === null || fallback.value === ''))
      variables.set(addressOf(block), fallback.value);
  }
  return variables;
}

/** Obstacles that lie outside the resource and its references. */
function checkSurroundings(subject: Subject, { files, jsonFiles }: Module): void {
  const { type, name, findings } = subject;
  if (subject.block.labels.length > 2 || !/^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(name))
    findings.refuse(subject.file, subject.block, { message: 'that is not a valid name' });
  if (
    type.kind === 'iam' &&
    Object.values(type.parentArgument).every((argument) => attributeNamed(subject.block, argument)) &&
    type.parentArgument.from !== type.parentArgument.to
  )
    findings.refuse(subject.file, subject.block, { message: `it already has "${type.parentArgument.to}"` });
  for (const file of files) {
    for (const block of blocksNamed(file, 'resource').filter((other) => other !== subject.block)) {
      if (addressOf(block) === `${type.to}.${name}`)
        findings.refuse(file, block, {
          message: 'its new address is taken',
          advice: 'Rename one of the two.',
        });
      if (addressOf(block) === `${type.from}.${name}`)
        findings.refuse(file, block, { message: 'it is declared here too', advice: 'Merge the two blocks.' });
    }
  }
  for (const file of jsonFiles) {
    const start = file.text.search(new RegExp(`${type.from}\\.${name.replace(/[^\w-]/g, '.')}(?![\\w-])`));
    if (start >= 0) findings.refuse(file, { start, end: start }, { message: 'a JSON file refers to it' });
  }
}

function declaredInJson({ jsonFiles }: Module, counterparts: Map<string, Counterpart>): Diagnostic[] {
  return jsonFiles.flatMap((file) =>
    [...counterparts.keys()].flatMap((type) => {
      const start = file.text.indexOf(`"${type}"`);
      const message = `${type} is left as it was: files in JSON syntax are not rewritten`;
      return start < 0 ? [] : error('cannot-migrate', locationOf(file, start), message);
    }),
  );
}

/** Names the provider in the resource, keeping any alias that it has. */
function providerEdits({ file, block }: Subject, provider: string): Edit[] {
  const current = attributeNamed(block, 'provider')?.value;
  if (current) return [{ ...current, text: textAt(file, current).replace(/[\w-]+/, provider) }];
  const { start, end } = block.inside;
  const margin = indentAt(file.text, block.items[0]?.start ?? 0);
  const [opening] = /^[ \t]*((#|\/\/).*)?\n/.exec(textAt(file, block.inside)) ?? [];
  const argument = `${margin}provider = ${provider}\n\n`;
  const insert = (offset: number, text: string) => ({ start: offset, end: offset, text });
  return opening
    ? [insert(start + opening.length, argument)]
    : [insert(start, `\n${argument}`), insert(end, '\n')];
}

function movedBlock({ type, name }: Subject, unit: string): string {
  return `\n\nmoved {\n${unit}from = ${type.from}.${name}\n${unit}to   = ${type.to}.${name}\n}`;
}

/** The second pass, on a file whose references are rewritten. Its top-level items are still the original's. */
function rewriteFile(original: SourceFile, file: SourceFile, moved: Subject[], context: Context): string {
  const { parse, variables } = context;
  const aligned = (text: string) => align(text, parse, file.path);
  const edits = file.items.flatMap((item, index): Edit[] => {
    const before = original.items[index] ?? item;
    const subject = moved.find(({ block }) => block === before);
    const oldText = textAt(original, before);
    const keepingAlignment = (text: string) =>
      text !== oldText && aligned(oldText) === oldText ? aligned(text) : text;
    if (!subject || item.kind !== 'block') return [{ ...item, text: keepingAlignment(textAt(file, item)) }];
    const { type } = subject;
    const unit = indentAt(file.text, item.items[0]?.start ?? 0) || '  ';
    const text =
      type.kind === 'iam'
        ? keepingAlignment(translateIam(file, item, type))
        : aligned(
            indent(parse(file.path, translateResource(file, item, type, new Findings(''), variables)), unit),
          );
    // A comment that follows the closing brace stays on its line.
    const trailer = /^[ \t]*(#|\/\/).*/.exec(file.text.slice(item.end))?.[0] ?? '';
    return [
      { start: item.start, end: item.end + trailer.length, text: text + trailer + movedBlock(subject, unit) },
    ];
  });
  return applyEdits(file.text, edits);
}

interface Context {
  parse: Parse;
  variables: OptionalVariables;
}

export function migrateModule(
  module: Module,
  counterparts: Map<string, Counterpart>,
  parse: Parse,
  provider?: string,
): ModuleMigration {
  const subjects = findSubjects(module, counterparts);
  const variables = optionalVariablesOf(module);
  const editsIn = (file: SourceFile, subject: Subject) => [
    ...editsFor(file, subject),
    ...(provider && file === subject.file ? providerEdits(subject, provider) : []),
  ];
  const edits = new Map(
    subjects.map((subject) => [subject, module.files.map((file) => editsIn(file, subject))]),
  );
  for (const subject of subjects) {
    const { file, block, type, findings } = subject;
    checkSurroundings(subject, module);
    if (type.kind === 'resource') translateResource(file, block, type, findings, variables);
  }
  const refused = subjects.filter(({ findings }) => findings.refusals.length > 0);
  // A grant stays with its resource. The resource's own refusal is the one to report.
  const belongsToRefused = ({ type, file, block }: Subject) =>
    type.kind === 'iam' &&
    file.traversals.some((use) => contains(block, use) && refused.some((other) => isReferenceTo(use, other)));
  const moved = subjects.filter((subject) => !refused.includes(subject) && !belongsToRefused(subject));
  const texts = module.files.map((file, index) => {
    const own = moved.flatMap((subject) => edits.get(subject)?.[index] ?? []);
    if (own.length === 0 && !moved.some((subject) => subject.file === file))
      return [file.path, file.text] as const;
    return [
      file.path,
      rewriteFile(file, parse(file.path, applyEdits(file.text, own)), moved, { parse, variables }),
    ] as const;
  });
  const diagnostics = [
    ...refused.flatMap(({ findings }) => findings.refusals),
    ...moved.flatMap(({ findings }) => findings.notes),
    ...declaredInJson(module, counterparts),
  ];
  return { texts: new Map(texts), moved, diagnostics };
}
