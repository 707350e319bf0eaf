// Rewrites the body of one resource by its routes.
import type { Value } from '../../../core/index.js';
import { NO_COMMENTS, withComments, type Comments } from '../../../formats/hcl/comments.js';
import { lineItems, literalText, newDraft, orphaned, type Draft } from '../../../formats/hcl/draft.js';
import {
  attributeNamed,
  constantOf,
  nameOf,
  type Attribute,
  type Block,
  type Item,
} from '../../../formats/hcl/syntax.js';
import { Untranslatable } from '../findings.js';
import { blocksAt, existingBlocksAt, makeDynamic, setField, unsetValueOf, write } from './placement.js';
import { asStatic, contentOf, repetitionOf, type Repetition } from './repetition.js';
import { hasFields, hclNameOf, routeNamed, type Route } from './routes.js';
import { splitMap } from './split.js';
import { drop, verbatim, type Translation } from './translation.js';
import { known } from './values.js';

const REMOVE_FIRST = 'Remove it and apply, then migrate.';

/** Why a setting needs no counterpart, if it needs none. */
function whyNeedless(
  { field, target, dropped }: Route,
  value: Value | undefined,
  typeName: string,
): string | undefined {
  if (field.output) return 'only the server sets it';
  if (target)
    return field.whenEmpty === 'unset' && value === 0 && target.rule.convert
      ? 'zero asks for the default'
      : undefined;
  if (field.clientSide) return `it never reached the server, and ${typeName} does not need it`;
  return field.compare === 'project' ? 'it only repeats the project' : dropped;
}

function translateAttribute(
  into: Draft,
  route: Route,
  item: Attribute,
  comments: Comments,
  context: Translation,
): void {
  const { file, type } = context;
  const constant = constantOf(item.value);
  const reason = whyNeedless(route, constant, type.to);
  if (reason) return drop(into, { file, at: item, comments }, item.name, reason, context);
  if (constant === null && (!route.target || route.entries.length > 0))
    return void into.items.push(...orphaned(comments));
  if (splitMap(into, route, item, comments, context)) return;
  if (!route.target) throw new Untranslatable(`${type.to} has no field for "${item.name}"`, REMOVE_FIRST);
  context.configured.add(route);
  write(into, route.target, { file, at: item, term: { file, expression: item.value }, comments }, context);
}

function translateDynamic(
  draft: Draft,
  { field, children }: Route,
  block: Block,
  context: Translation,
): void {
  const content = contentOf(block);
  const { opening, members, closing } = withComments(context.file, block.inside, block.items);
  const settings = members
    .filter(({ member }) => member !== content)
    .map(({ member, comments }) => verbatim(member, comments, context));
  // The iterator is named after the block unless it is given, and the content's expressions use that name.
  if (draft.name !== hclNameOf(field) && !attributeNamed(block, 'iterator'))
    settings.push(...lineItems([`iterator = ${hclNameOf(field)}`]));
  const inner = makeDynamic(draft, settings);
  draft.opening = opening;
  draft.items.push(...lineItems(closing));
  inner.comments = members.find(({ member }) => member === content)?.comments ?? NO_COMMENTS;
  const repetition = {
    ...(repetitionOf(context.file, block) as Repetition),
    isSingle: field.kind === 'object',
  };
  translateItems(inner, children, content, { ...context, repetitions: [...context.repetitions, repetition] });
}

function translateBlock(
  into: Draft,
  route: Route,
  block: Block,
  comments: Comments,
  context: Translation,
): void {
  const { field, target, children } = route;
  const isDynamic = block.name === 'dynamic';
  if (!target) {
    // A general module offers blocks that few of its callers use.
    const repetition = isDynamic && repetitionOf(context.file, block);
    if (!repetition)
      throw new Untranslatable(
        `${context.type.to} has no counterpart of "${hclNameOf(field)}"`,
        REMOVE_FIRST,
      );
    context.companions.refuse(
      `[for item in ${repetition.collection} : ${literalText(hclNameOf(field))}]`,
      context.repetitions,
    );
    const reason = `${context.type.to} has no such block, and the plan fails if there would be one`;
    return drop(into, { file: context.file, at: block, comments }, hclNameOf(field), reason, context);
  }
  context.configured.add(route);
  const last = target.to.at(-1);
  if (!last) {
    const merged = isDynamic ? asStatic(context.file, block, context.scope) : { file: context.file, block };
    into.items.push(...lineItems(comments.before));
    translateItems(into, children, merged.block, { ...context, file: merged.file }, true);
    return void into.items.push(...lineItems([comments.after]));
  }
  const [parent = into] = blocksAt(into, target.to.slice(0, -1), context);
  const draft = newDraft(hclNameOf(last.field), { comments });
  parent.items.push(draft);
  const inner = { ...context, path: [...context.path, draft.name] };
  if (isDynamic) translateDynamic(draft, route, block, inner);
  else translateItems(draft, children, block, inner);
}

export function translateItem(
  into: Draft,
  routes: Route[],
  item: Item,
  comments: Comments,
  context: Translation,
): void {
  context.findings.attempt(context.file, item, () => {
    const route = routeNamed(routes, nameOf(item));
    // An output may be given null, and nothing else.
    const isSettable =
      !route?.field.output || (item.kind === 'attribute' && (constantOf(item.value) ?? null) === null);
    if (!route || !isSettable || hasFields(route.field) !== (item.kind === 'block')) {
      const what = `${item.kind === 'block' ? 'block' : 'argument'} "${nameOf(item)}"`;
      throw new Untranslatable(`${context.type.from} has no ${what} here`, REMOVE_FIRST);
    }
    if (item.kind === 'block') translateBlock(into, route, item, comments, context);
    else translateAttribute(into, route, item, comments, context);
  });
}

function translateItems(
  into: Draft,
  routes: Route[],
  block: Block,
  context: Translation,
  merges = false,
): void {
  const { opening, members, closing } = withComments(context.file, block.inside, block.items);
  if (merges) into.items.push(...lineItems([opening]));
  else into.opening = opening;
  for (const { member, comments } of members) translateItem(into, routes, member, comments, context);
  into.items.push(...lineItems(closing));
}

/** Spells out what the old resource implied, in blocks where the new one would assume something else. */
export function addDefaults(block: Draft, routes: Route[], context: Translation): void {
  for (const { field, target, entries, children } of routes.filter((route) => !route.field.output)) {
    if (target && hasFields(field))
      for (const inner of existingBlocksAt(block, target.to)) addDefaults(inner, children, context);
    for (const { rule, to = [] } of [...entries, ...(target ? [target] : [])]) {
      const [value, last] = [unsetValueOf({ rule, to }), to.at(-1)?.field];
      if (rule.default === undefined || value === undefined || !last) continue;
      for (const owner of existingBlocksAt(block, to.slice(0, -1))) {
        if (!owner.items.some(({ name }) => name === hclNameOf(last)))
          setField(owner, last, { value: known(value), comments: NO_COMMENTS, context });
      }
    }
  }
}
