// `import` blocks and tests name a resource by its whole address, which may lead into a module that they call.
import { posix } from 'node:path';
import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import type { MappedType } from './counterparts.js';
import { Findings } from './findings.js';
import type { Parse } from '../../formats/hcl/parse.js';
import {
  applyEdits,
  attributeNamed,
  blocksNamed,
  constantOf,
  textAt,
  type SourceFile,
  type Step,
  type Traversal,
} from '../../formats/hcl/syntax.js';
import type { ModuleMigration } from './module.js';
import { literalKey } from './paths.js';
import { isAddress, itemsAround, type Subject } from './references.js';
import type { Module } from './workspace.js';

export type MigratedModule = Module & ModuleMigration;

/** A step that names a moved resource's old type. */
interface Mention {
  step: Step;
  subject: Subject;
}

function calledModule(
  caller: Module,
  name: string | undefined,
  all: MigratedModule[],
): MigratedModule | undefined {
  const call = caller.files
    .flatMap((file) => blocksNamed(file, 'module'))
    .find(({ labels }) => labels[0]?.text === name);
  const written = call && attributeNamed(call, 'source');
  const source = written && constantOf(written.value);
  if (typeof source !== 'string' || !/^\.\.?\//.test(source)) return undefined;
  return all.find(({ folder }) => folder === posix.join(caller.folder, source, '.'));
}

function mentionIn(
  { root, start, steps }: Traversal,
  from: MigratedModule,
  all: MigratedModule[],
): Mention | undefined {
  const first: Step = { kind: 'attribute', name: root, start, end: start + root.length };
  const names = [first, ...steps].filter(({ kind }) => kind === 'attribute');
  let module: MigratedModule | undefined = from;
  while (module && literalKey(names[0]) === 'module')
    module = calledModule(module, literalKey(names.splice(0, 2)[1]), all);
  const [step, name] = names;
  const subject = module?.moved.find(
    (moved) => moved.type.from === literalKey(step) && moved.name === literalKey(name),
  );
  return step && subject && { step, subject };
}

function mentionsInCalls(file: SourceFile, module: MigratedModule, all: MigratedModule[]): Mention[] {
  return file.traversals
    .filter((use) => use.root === 'module' && isAddress(itemsAround(file.items, use)))
    .flatMap((use) => mentionIn(use, module, all) ?? []);
}

/** The file's migrated text, with the new types also in the addresses of what moved in other modules. */
export function finalText(
  file: SourceFile,
  module: MigratedModule,
  all: MigratedModule[],
  parse: Parse,
): string {
  const text = module.texts.get(file.path) ?? file.text;
  if (mentionsInCalls(file, module, all).length === 0) return text;
  const edits = mentionsInCalls(parse(file.path, text), module, all).map(({ step, subject: { type } }) => ({
    ...step,
    text: textAt({ text }, step).replace(type.from, type.to),
  }));
  return applyEdits(text, edits);
}

/** Whether an id starts as one of the new type's long forms, which name each of their parts. */
function isSpeltOut(written: string, { mapping }: MappedType): boolean {
  const starts = mapping.to.resource.importFormats.map((format) => format.split('{{')[0]);
  return starts.some((start) => start && written.startsWith(`"${start}`));
}

/** An id is kept, since it may be any expression, but the new type may take its parts for others. */
export function importWarnings(module: MigratedModule, all: MigratedModule[]): Diagnostic[] {
  const findings = new Findings('');
  for (const file of module.files) {
    for (const block of blocksNamed(file, 'import')) {
      const [to, id] = [attributeNamed(block, 'to')?.value, attributeNamed(block, 'id')];
      const type = to?.kind === 'traversal' ? mentionIn(to.traversal, module, all)?.subject.type : undefined;
      if (type?.kind !== 'resource' || !id || isSpeltOut(textAt(file, id.value), type)) continue;
      const advice = 'Remove the block if it has been applied, and otherwise check the id';
      findings.note(
        file,
        id,
        'import-id',
        `This id is for ${type.from}, and ${type.to} may read it differently. ${advice}.`,
      );
    }
  }
  return findings.notes;
}
