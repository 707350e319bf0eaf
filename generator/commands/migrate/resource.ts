// The text of one resource under its new type.
import { parseAliases, type Aliases } from '../../formats/mapping/index.js';
import { textOf } from '../../core/index.js';
import type { Field, Resource } from '../../compiler/model/types.js';
import { childrenOf } from '../../compiler/model/walk.js';
import { addDefaults, translateItem, verbatim, type Translation } from './body.js';
import type { IamType, MappedType } from './counterparts.js';
import type { Findings } from './findings.js';
import { commentsIn, withComments } from '../../formats/hcl/comments.js';
import {
  childBlocks,
  lineItems,
  literalText,
  newDraft,
  printDraft,
  type Draft,
} from '../../formats/hcl/draft.js';
import {
  applyEdits,
  attributeNamed,
  blocksNamed,
  constantOf,
  contains,
  textAt,
  type Block,
  type Edit,
  type Entry,
  type SourceFile,
} from '../../formats/hcl/syntax.js';
import { translateLifecycle } from './lifecycle.js';
import { hclNameOf } from './routes.js';
import type { OptionalVariables } from './values.js';

/** What Terraform, or the generated provider, gives every resource. */
const COMMON_ITEMS = [
  'count',
  'for_each',
  'provider',
  'depends_on',
  'provisioner',
  'connection',
  'timeouts',
  'deletion_policy',
];

function entriesIn(block: Block): Entry[] {
  return block.items.flatMap((item) => {
    if (item.kind === 'block') return entriesIn(item);
    return item.value.kind === 'object' ? item.value.entries : [];
  });
}

function aliasesOf(block: Block, { mapping }: MappedType): Aliases | undefined {
  const declared = mapping.aliases && entriesIn(block).find(({ name }) => name === mapping.aliases?.key);
  const value = declared ? constantOf(declared.value) : '';
  return value === undefined ? undefined : parseAliases(textOf(value));
}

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
function keepStrayComments(draft: Draft, file: SourceFile, block: Block): void {
  const printed = printDraft(draft);
  const texts = commentsIn(file, block).map((comment) => textAt(file, comment).trimEnd());
  draft.items.push(...lineItems(texts.filter((text) => !printed.includes(text))));
}

function typeLabel(block: Block, file: SourceFile, type: string): Edit {
  const [label = block] = block.labels;
  return { ...label, text: textAt(file, label).startsWith('"') ? literalText(type) : type };
}

/** Applies edits, whose offsets are the file's, to the text from `start` to `end`. */
function editedText(file: SourceFile, start: number, end: number, edits: Edit[]): string {
  return applyEdits(file.text.slice(0, end), edits).slice(start);
}

/** The text is not indented yet. It is worthless if `findings` has gained a refusal. */
export function translateResource(
  file: SourceFile,
  block: Block,
  type: MappedType,
  findings: Findings,
  optionalVariables: OptionalVariables,
): string {
  const aliases = aliasesOf(block, type);
  const context: Translation = {
    file,
    type,
    findings,
    aliases,
    optionalVariables,
    configured: new Set(),
    deferred: [],
  };
  const { opening, members, closing } = withComments(file, block.inside, block.items);
  const header = editedText(file, block.start, block.inside.start - 1, [typeLabel(block, file, type.to)]);
  const draft = newDraft(block.name, { header: header.trimEnd(), opening });
  const lastSteps: (() => void)[] = [];
  for (const { member, comments } of members) {
    if (member.kind === 'block' && member.name === 'lifecycle') {
      // It depends on what the rest sets, and that may come after it.
      const marker = newDraft(member.name);
      draft.items.push(marker);
      lastSteps.push(() =>
        draft.items.splice(
          draft.items.indexOf(marker),
          1,
          ...translateLifecycle(member, comments, draft, context),
        ),
      );
    } else if (COMMON_ITEMS.includes(member.name)) draft.items.push(verbatim(member, comments, context));
    else translateItem(draft, type.routes, member, comments, context);
  }
  for (const step of [...context.deferred, ...lastSteps]) step();
  addDefaults(draft, type.routes, context);
  draft.items.push(...lineItems(closing));
  keepStrayComments(draft, file, block);
  for (const path of findings.refusals.length > 0 ? [] : missingFields(draft, type.mapping.to.resource))
    findings.refuse(file, block, { message: `${type.to} requires "${path}"` });
  return printDraft(draft);
}

export function translateIam(file: SourceFile, block: Block, { to, parentArgument }: IamType): string {
  const ignored = blocksNamed(block, 'lifecycle').flatMap(
    (inner) => attributeNamed(inner, 'ignore_changes') ?? [],
  );
  const names = [
    ...block.items.filter(({ name }) => name === parentArgument.from),
    ...file.traversals.filter(
      (path) => path.root === parentArgument.from && ignored.some((list) => contains(list, path)),
    ),
  ];
  const edits = names.map(({ start }) => ({
    start,
    end: start + parentArgument.from.length,
    text: parentArgument.to,
  }));
  return editedText(file, block.start, block.end, [typeLabel(block, file, to), ...edits]);
}
