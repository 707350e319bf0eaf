// `import` blocks and tests name a resource by its whole address, which may lead into a module that they call.
import { keepingLayout } from '../../formats/hcl/edits.js';
import type { Parse } from '../../formats/hcl/parse.js';
import {
  allSteps,
  attributeNamed,
  blocksNamed,
  itemsAround,
  labelsOf,
  literalKey,
  type Block,
  type Edit,
  type SourceFile,
  type Step,
  type Traversal,
} from '../../formats/hcl/syntax.js';
import { isAddress, matchAddress, retyped, type Renaming, type Subject } from './subjects.js';
import { callsIn, type Module } from './workspace.js';

/** What has moved in each module. */
export type Moved<Type extends Renaming> = Map<Module, Subject<Type>[]>;

/** What else has to change in an `import` block whose resource has moved. */
export type ImportEdits<Type> = (file: SourceFile, block: Block, type: Type) => Edit[];

function mentionIn<Type extends Renaming>(
  use: Traversal,
  from: Module,
  moved: Moved<Type>,
): { typeStep: Step; type: Type } | undefined {
  const names = allSteps(use).filter(({ kind }) => kind === 'attribute');
  let module: Module | undefined = from;
  while (module && literalKey(names[0]) === 'module') {
    const name = literalKey(names.splice(0, 2)[1]);
    module = callsIn(module, [...moved.keys()]).find(({ block }) => labelsOf(block) === name)?.callee;
  }
  for (const subject of (module && moved.get(module)) ?? []) {
    const match = matchAddress(names, subject);
    if (match) return { typeStep: match.typeStep, type: subject.type };
  }
  return undefined;
}

/** `text` is what the module's own migration has made of the file. */
export function withAddresses<Type extends Renaming>(
  text: string,
  original: SourceFile,
  module: Module,
  { moved, parse, importEdits }: { moved: Moved<Type>; parse: Parse; importEdits: ImportEdits<Type> },
): string {
  const inCalls = (file: SourceFile) =>
    file.traversals
      .filter((use) => use.root === 'module' && isAddress(itemsAround(file.items, use)))
      .flatMap((use) => mentionIn(use, module, moved) ?? []);
  const imported = blocksNamed(original, 'import').map((block) => {
    const to = attributeNamed(block, 'to')?.value;
    return to?.kind === 'traversal' ? mentionIn(to.traversal, module, moved)?.type : undefined;
  });
  if (inCalls(original).length === 0 && !imported.some(Boolean)) return text;
  const file = parse(original.path, text);
  const edits = [
    ...inCalls(file).map(({ typeStep, type }) => retyped(file, typeStep, type)),
    ...blocksNamed(file, 'import').flatMap((block, index) =>
      imported[index] ? importEdits(file, block, imported[index]) : [],
    ),
  ];
  return keepingLayout(file, edits, parse);
}
