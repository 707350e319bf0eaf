// The text of one resource under its new type.
import type { Field, Resource } from '../../../compiler/model/types.js';
import { childrenOf } from '../../../compiler/model/walk.js';
import { commentsIn, withComments } from '../../../formats/hcl/comments.js';
import { childBlocks, lineItems, newDraft, printDraft, type Draft } from '../../../formats/hcl/draft.js';
import { withItsLines } from '../../../formats/hcl/edits.js';
import {
  attributeNamed,
  blocksNamed,
  contains,
  editedText,
  textAt,
  type Edit,
  type SourceFile,
  type Span,
} from '../../../formats/hcl/syntax.js';
import { COMMON_ITEMS, retyped, type Subject } from '../subjects.js';
import { addDefaults, translateItem } from './body.js';
import { Companions } from './companions.js';
import type { IamType, MappedType } from './counterparts.js';
import { translateLifecycle } from './lifecycle.js';
import { leaveOutEmptyBlocks } from './placement.js';
import { repetitionOf } from './repetition.js';
import { hclNameOf } from './routes.js';
import type { Local, Scope, Term } from './scope.js';
import { verbatim, type Translation } from './translation.js';

function missingFields(draft: Draft, owner: Resource | Field): string[] {
  return childrenOf(owner).flatMap((field) => {
    const name = hclNameOf(field);
    if (!draft.items.some((item) => item.name === name)) return field.required ? [name] : [];
    return childBlocks(draft, name).flatMap((block) =>
      missingFields(block, field).map((path) => `${name}.${path}`),
    );
  });
}

/** Comments in odd places, such as inside a value that was converted, go to the end. */
function keepStrayComments(draft: Draft, printed: string, sources: [SourceFile, Span][]): void {
  const texts = sources.flatMap(([file, span]) =>
    commentsIn(file, span).map((comment) => textAt(file, comment).trimEnd()),
  );
  draft.items.push(...lineItems(texts.filter((text) => !printed.includes(text))));
}

export interface Translated {
  /** The resource, and then any locals that it needs. They are not indented yet. */
  blocks: string[];
  /** The locals that are now written in place. */
  absorbed: Local[];
}

function draftOf({ file, block, type }: Subject<MappedType>, context: Translation): Draft {
  const { opening, members, closing } = withComments(file, block.inside, block.items);
  const header = editedText(file, { start: block.start, end: block.inside.start - 1 }, [
    retyped(file, block.labels[0] ?? block, type),
  ]);
  const draft = newDraft(block.name, { header: header.trimEnd(), opening });
  const lifecycle = members.find(({ member }) => member.kind === 'block' && member.name === 'lifecycle');
  // It depends on what the rest sets, and that may come after it.
  const marker = newDraft('lifecycle');
  for (const { member, comments } of members) {
    if (member === lifecycle?.member) draft.items.push(marker);
    else if (COMMON_ITEMS.includes(member.name)) draft.items.push(verbatim(member, comments, context));
    else translateItem(draft, type.routes, member, comments, context);
  }
  for (const step of context.deferred) step();
  addDefaults(draft, type.routes, context);
  leaveOutEmptyBlocks(context);
  const items = translateLifecycle(
    blocksNamed(block, 'lifecycle')[0],
    lifecycle?.comments ?? { before: [''] },
    draft,
    context,
  );
  draft.items.splice(lifecycle ? draft.items.indexOf(marker) : draft.items.length, 1, ...items);
  draft.items.push(...lineItems(closing));
  return draft;
}

/** The result is worthless if the subject has gained a refusal. `taken` has the names of the module's locals. */
export function translateResource(
  subject: Subject<MappedType>,
  scope: Scope,
  taken: Set<string>,
): Translated {
  const { file, block, type, name, findings } = subject;
  let aliases: Term | undefined;
  const contextWith = (names: Set<string>, found: typeof findings): Translation => ({
    ...{ file, type, scope, aliases, findings: found, resource: subject },
    ...{ repetitions: [], path: [], deferred: [], absorbed: [], configured: new Set(), added: new Map() },
    companions: new Companions(name, repetitionOf(file, block), scope, names),
    declareAliases: (declared) => void (aliases = declared),
  });
  // Aliases may be declared after their uses, so a first pass looks for them.
  if (type.mapping.aliases) draftOf(subject, contextWith(new Set(taken), findings.scratch()));
  const context = contextWith(taken, findings);
  const draft = draftOf(subject, context);
  const { absorbed, companions } = context;
  const locals = companions.localsBlock() ?? [];
  keepStrayComments(draft, [printDraft(draft), locals].join(), [
    [file, block],
    ...absorbed.map((local): [SourceFile, Span] => [local.file, withItsLines(local.file, local.attribute)]),
  ]);
  for (const path of findings.refusals.length > 0 ? [] : missingFields(draft, type.mapping.to.resource))
    findings.refuse(file, block, {
      message: `${type.to} requires "${path}"`,
      advice: 'Set it and apply, then migrate.',
    });
  return { blocks: [printDraft(draft), locals].flat(), absorbed };
}

export function iamEdits({ file, block, type }: Subject<IamType>): Edit[] {
  const { from, to } = type.parentArgument;
  const ignored = blocksNamed(block, 'lifecycle').flatMap(
    (inner) => attributeNamed(inner, 'ignore_changes') ?? [],
  );
  const names = [
    ...block.items.filter(({ name }) => name === from),
    ...file.traversals.filter((path) => path.root === from && ignored.some((list) => contains(list, path))),
  ];
  return [
    retyped(file, block.labels[0] ?? block, type),
    ...names.map(({ start }) => ({ start, end: start + from.length, text: to })),
  ];
}
