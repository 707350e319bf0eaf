// Rewrites `ignore_changes`, whose entries are paths into the resource itself, so that each protects what it did.
import { diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { childrenOf } from '../../../compiler/model/walk.js';
import { insideBrackets, withComments, type Comments } from '../../../formats/hcl/comments.js';
import {
  childBlocks,
  lineItems,
  newDraft,
  orphaned,
  type Draft,
  type DraftItem,
} from '../../../formats/hcl/draft.js';
import {
  allSteps,
  constantOf,
  literalKey,
  textAt,
  type Attribute,
  type Block,
  type Step,
} from '../../../formats/hcl/syntax.js';
import { Untranslatable } from '../findings.js';
import { isPassedOn, targetsFor, whyNeedless } from './keys.js';
import { existingBlocksAt } from './placement.js';
import {
  firstItemText,
  hasFields,
  hclNameOf,
  pathText,
  routeNamed,
  type Place,
  type Route,
  type Target,
} from './routes.js';
import { termOf, termText, type Term } from './scope.js';
import { verbatim, type Translation } from './translation.js';

/** Outputs that the provider puts beside labels and annotations. */
const COMPUTED_COMPANION = /^(effective|terraform)_(labels|annotations)$/;

interface Spelling {
  /** The text of the path that is being rewritten. */
  text: string;
  /** How it writes a block's only item. */
  first: string;
  context: Translation;
  /** Gains each block that is ignored as a whole, although the configuration sets other things in it. */
  widened: Set<string>;
}

/** A block stands for its fields where they are all meant, which also covers its coming and going. */
function outermost(to: Place[], all: Target[]): Place[] {
  const ends = all.map((target) => target.to.at(-1)?.field);
  const index = to.findIndex(
    ({ field }) =>
      field.kind === 'object' && childrenOf(field).every((child) => child.output ?? ends.includes(child)),
  );
  return index < 0 ? to : to.slice(0, index + 1);
}

/** Terraform passes over a path that leads through a block which the configuration lacks, so such a path ends there. */
function pathsOf(owners: Draft[], { rule, to: [place, ...rest] }: Target, spelling: Spelling): string[] {
  if (!place) return [];
  const { field, every, pick } = place;
  const name = hclNameOf(field);
  if (rest.length === 0) return [`.${name}`];
  const blocks = owners.flatMap((owner) => childBlocks(owner, name));
  const isDynamic = blocks.some(({ dynamic }) => dynamic);
  const below = (inner: Draft[], selector: string) =>
    pathsOf(inner, { rule, to: rest }, spelling).map((path) => `.${name}${selector}${path}`);
  if (every) {
    const count = isDynamic ? (field.maxItems ?? spelling.context.type.mapping.most_items) : blocks.length;
    if (count === undefined)
      throw new Untranslatable(
        `this has to name each "${name}" block, and they are dynamic`,
        'Make them static.',
      );
    return Array.from({ length: count }, (_item, index) =>
      below(isDynamic ? blocks : blocks.slice(index, index + 1), spelling.first.replace('0', String(index))),
    ).flat();
  }
  // What the server fills in is kept while the configuration says nothing of it.
  if (!pick && (field.whenOmitted === 'keep' || (blocks.length > 0 && !isDynamic)))
    return below(blocks, spelling.first);
  if (blocks.some((block) => !pick || !spelling.context.added.has(block.dynamic ?? block)))
    spelling.widened.add(name);
  return [`.${name}`];
}

/** The new fields that an old one stands for. Another tool's stamp needs no protection: it is never compared. */
function targetsOf(route: Route, context: Translation, key?: string): Target[] {
  const { field, target, entries, children } = route;
  if (field.output) return [];
  if (hasFields(field) && target?.to.length === 0)
    return children.flatMap((child) => targetsOf(child, context));
  const all = key === undefined ? [...(target ? [target] : []), ...entries] : targetsFor(route, key);
  return all.filter((entry): entry is Target => {
    const last = entry.to?.at(-1)?.field;
    return (
      last !== undefined &&
      (last.whenOmitted !== 'ignore' || context.configured.has(entry === target ? route : entry))
    );
  });
}

function translateSteps(routes: Route[], steps: Step[], owners: Draft[], spelling: Spelling): string[] {
  const [own, ...rest] = steps;
  const { text, first, context } = spelling;
  const name = literalKey(own) ?? '';
  const route = routeNamed(routes, name);
  if (COMPUTED_COMPANION.test(name) || route?.field.output) return [];
  if (!route) throw new Untranslatable(`${context.type.from} has no "${name}" here`, 'Correct the path.');
  const { field, target, children } = route;
  const [selector, ...deeper] = rest;
  if (hasFields(field) && target && selector && deeper.length > 0) {
    const prefix = target.to.length > 0 ? pathText(target.to, first) + textAt({ text }, selector) : '';
    const blocks = owners.flatMap((owner) => existingBlocksAt(owner, target.to));
    return translateSteps(children, deeper, blocks, spelling).map((path) => prefix + path);
  }
  const key = field.kind === 'map' ? literalKey(selector) : undefined;
  const restText = rest.map((step) => textAt({ text }, step)).join('');
  const keepsRest = key === undefined ? Boolean(target?.to.length) : isPassedOn(route, key, context.type);
  // The new resource already ignores the entries that the server adds.
  if (
    key !== undefined &&
    keepsRest &&
    whyNeedless(route, key, context.type) &&
    !context.configured.has(route)
  )
    return [];
  const targets = targetsOf(route, context, keepsRest ? undefined : key).filter(
    (other) => !(keepsRest && restText) || other === target,
  );
  return targets.flatMap(({ rule, to }) =>
    pathsOf(owners, { rule, to: outermost(to, targets) }, spelling).map((path) =>
      keepsRest ? path + restText : path,
    ),
  );
}

function translatePath(written: Term, draft: Draft, context: Translation): string[] {
  // Before Terraform 0.12, paths were quoted.
  const quoted = constantOf(written.expression);
  const term =
    typeof quoted === 'string' && /^[a-z]\w*(\.\w+|\[\d+\]|\["[\w./-]+"\])*$/.test(quoted)
      ? termOf(quoted, context.scope)
      : written;
  if (term.expression.kind !== 'traversal')
    throw new Untranslatable('this is not a plain path', 'Write it without quotes.');
  const { traversal } = term.expression;
  if (traversal.root === 'timeouts' || traversal.root === 'deletion_policy') return [termText(term)];
  const { text } = term.file;
  const spelling = { text, first: firstItemText(traversal.steps, text), context, widened: new Set<string>() };
  const paths = translateSteps(context.type.routes, allSteps(traversal), [draft], spelling);
  const { file, expression } = written;
  for (const block of spelling.widened)
    context.findings.note(file, expression, (at) => diagnostic('wider-ignore', at, { block }));
  if (paths.length === 0)
    context.findings.note(file, expression, (at) =>
      diagnostic('dropped-ignore', at, { type: context.type.to }),
    );
  return paths.map((path) => path.slice(1));
}

const LINE_WIDTH = 100;

function translateIgnored(
  attribute: Attribute,
  comments: Comments,
  draft: Draft,
  context: Translation,
): DraftItem[] {
  const { file, findings } = context;
  const list = attribute.value;
  if (list.kind !== 'tuple' || list.items.length === 0) return [verbatim(attribute, comments, context)];
  const { opening, members, closing } = withComments(file, insideBrackets(list), list.items);
  const seen = new Set<string>();
  const lines = members.flatMap(({ member, comments: { before, after } }) => {
    const paths =
      findings.attempt(file, member, () => translatePath({ file, expression: member }, draft, context)) ?? [];
    const fresh = paths.filter((path) => !seen.has(path) && seen.add(path)).map((path) => `${path},`);
    const last = [fresh.pop(), after].filter(Boolean).join(' ');
    return [...before, ...fresh, ...(last ? [last] : [])];
  });
  if (seen.size === 0) return [...orphaned(comments), ...lineItems([opening, ...lines, ...closing])];
  const short = `[${[...seen].join(', ')}]`;
  const isShort = !textAt(file, list).includes('\n') && short.length <= LINE_WIDTH;
  const text = isShort
    ? short
    : [['[', opening].filter(Boolean).join(' '), ...lines, ...closing, ']'].join('\n');
  return [{ kind: 'text', text: `${attribute.name} = ${text}`, comments, name: attribute.name }];
}

/** Gives no block, only its comments, if nothing is left in it. */
export function translateLifecycle(
  block: Block | undefined,
  comments: Comments,
  draft: Draft,
  context: Translation,
): DraftItem[] {
  const { opening, members, closing } = block
    ? withComments(context.file, block.inside, block.items)
    : { opening: undefined, members: [], closing: [] };
  const items = members.flatMap(({ member, comments: own }) =>
    member.kind === 'attribute' && member.name === 'ignore_changes'
      ? translateIgnored(member, own, draft, context)
      : verbatim(member, own, context),
  );
  const precondition = context.companions.precondition(context.type.to);
  if (precondition.length > 0)
    items.push(newDraft('precondition', { comments: { before: [''] }, items: lineItems(precondition) }));
  items.push(...lineItems(closing));
  if (items.some(({ name }) => name !== undefined))
    return [newDraft('lifecycle', { comments, opening, items })];
  return block ? [...orphaned(comments), ...lineItems([opening]), ...items] : [];
}
