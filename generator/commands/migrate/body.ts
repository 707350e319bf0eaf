// Rewrites the body of one resource by its routes.
import { isReserved } from '../../formats/mapping/index.js';
import { deepEqual, matchesGlob, type Value } from '../../core/index.js';
import type { MappedType } from './counterparts.js';
import { Untranslatable, type Findings } from './findings.js';
import { insideBrackets, NO_COMMENTS, withComments, type Comments } from '../../formats/hcl/comments.js';
import { lineItems, newDraft, orphaned, type Draft, type DraftItem } from '../../formats/hcl/draft.js';
import {
  attributeNamed,
  blocksNamed,
  constantOf,
  textAt,
  type Attribute,
  type Block,
  type Entry,
  type Expression,
  type Item,
  type Span,
} from '../../formats/hcl/syntax.js';
import { addDynamic, blocksAt, existingBlocksAt, place, setField } from './placement.js';
import { hclNameOf, hasFields, type Route, type Target } from './routes.js';
import { chooseRule, convert, isOptional, known, type ValueContext } from './values.js';

export interface Translation extends ValueContext {
  type: MappedType;
  findings: Findings;
  /** The routes that the configuration uses, and the targets of the map entries that it has. */
  configured: Set<Route | Partial<Target>>;
  /** Writes into blocks that may come later in the source. */
  deferred: (() => void)[];
}

export const routeNamed = (routes: Route[], name: string): Route | undefined =>
  routes.find(({ field }) => hclNameOf(field) === name);

export const verbatim = (item: Item, comments: Comments, { file }: ValueContext): DraftItem => ({
  kind: 'text',
  name: item.name,
  text: textAt(file, item),
  comments,
});

export const isAddedByServer = ({ field }: Route, key: string): boolean =>
  field.serverAdded?.some((added) => added.key !== undefined && matchesGlob(added.key, key)) ?? false;

function write(
  into: Draft,
  target: Target,
  source: Attribute | Entry,
  comments: Comments,
  context: Translation,
): void {
  const { rule, to } = target;
  if (rule.constant !== undefined) {
    if (constantOf(source.value) !== rule.constant)
      throw new Untranslatable(`only the literal ${JSON.stringify(rule.constant)} has a counterpart here`);
    into.items.push(...orphaned(comments));
    return;
  }
  const value = convert(rule, source.value, context);
  if (value.value === null && !value.expression) return void into.items.push(...orphaned(comments));
  const presence = isOptional(source.value, context)
    ? `compact([${textAt(context.file, source.value)}])`
    : undefined;
  const step = () => place(into, target, { value, comments, context, presence });
  if (!to.some(({ every, pick }) => every ?? pick)) step();
  else context.deferred.push(() => context.findings.attempt(context.file, source, step));
}

function drop(into: Draft, at: Span, comments: Comments, message: string, context: Translation): void {
  context.findings.note(context.file, at, 'dropped-setting', message);
  into.items.push(...orphaned(comments));
}

/** Gives each entry that has a field of its own to that field. The others stay in the map. */
function splitMap(
  into: Draft,
  route: Route,
  attribute: Attribute,
  comments: Comments,
  context: Translation,
): void {
  const { file, type, findings } = context;
  const map = attribute.value;
  if (map.kind !== 'object') {
    const advice = 'Write the map out with literal keys. Its values may be any expressions.';
    throw new Untranslatable(
      `some keys of "${attribute.name}" become fields, but this map is computed`,
      advice,
    );
  }
  const { opening, members, closing } = withComments(file, insideBrackets(map), map.entries);
  const name = hclNameOf(route.target?.to.at(-1)?.field ?? route.field);
  const rest = newDraft(name, { header: `${name} =`, opening, comments });
  const hasOwnField = (key = '') => route.entries.some(({ rule }) => rule.key === key);
  const stays = ({ name: key = '' }: Entry) =>
    route.target && !hasOwnField(key) && !isReserved(type.mapping, key);
  const keepsMap = map.entries.some(stays);
  if (keepsMap) {
    context.configured.add(route);
    blocksAt(into, route.target?.to.slice(0, -1) ?? [])[0]?.items.push(rest);
  } else into.items.push(...orphaned(comments), ...lineItems([opening]));
  for (const { member: entry, comments: own } of members) {
    findings.attempt(file, entry, () => {
      const key = entry.name;
      if (key === undefined) throw new Untranslatable('this key is computed, and some keys become fields');
      if (stays(entry))
        return void rest.items.push({ kind: 'text', text: textAt(file, entry), comments: own });
      if (map.entries.find((other) => other.name === key) !== entry)
        throw new Untranslatable(`"${key}" is set twice`);
      if (key === type.mapping.aliases?.key) return void into.items.push(...orphaned(own));
      const candidates = route.entries.filter(({ rule }) => rule.key === key);
      const chosen = candidates.length > 0 ? chooseRule(candidates, entry.value) : undefined;
      if (chosen?.to) {
        context.configured.add(chosen);
        return write(into, { ...chosen, to: chosen.to }, entry, own, context);
      }
      if (!isAddedByServer(route, key)) throw new Untranslatable(`${type.to} has no field for "${key}"`);
      drop(
        into,
        entry,
        own,
        `"${key}" is dropped: the server and other tools write it, and it sets nothing.`,
        context,
      );
    });
  }
  (keepsMap ? rest : into).items.push(...lineItems(closing));
}

function needsSplitting(route: Route, value: Expression, { type }: Translation): boolean {
  if (value.kind !== 'object') return route.entries.length > 0;
  if (!route.target?.rule.others) return route.entries.length > 0;
  return value.entries.some(({ name }) =>
    name === undefined
      ? route.entries.length > 0
      : isReserved(type.mapping, name) || route.entries.some(({ rule }) => rule.key === name),
  );
}

/** Why a setting needs no counterpart, if it needs none. */
function redundancy(
  { field, target }: Route,
  value: Value | undefined,
  typeName: string,
): string | undefined {
  if (target)
    return field.zeroIsUnset && value === 0 && target.rule.convert ? 'zero asks for the default' : undefined;
  if (field.clientSide) return `it never reached the server, and ${typeName} does not need it`;
  if (field.compare === 'project') return 'it only repeats the project';
  return value !== undefined && value === field.serverDefault ? 'that is the only value there is' : undefined;
}

function translateAttribute(
  into: Draft,
  route: Route,
  item: Attribute,
  comments: Comments,
  context: Translation,
): void {
  const constant = constantOf(item.value);
  const reason = redundancy(route, constant, context.type.to);
  if (reason) return drop(into, item, comments, `${item.name} is dropped: ${reason}.`, context);
  if (constant === null && (!route.target || route.entries.length > 0))
    return void into.items.push(...orphaned(comments));
  if (needsSplitting(route, item.value, context)) return splitMap(into, route, item, comments, context);
  if (!route.target) throw new Untranslatable(`${context.type.to} has no field for "${item.name}"`);
  context.configured.add(route);
  write(into, route.target, item, comments, context);
}

function translateBlock(
  into: Draft,
  route: Route,
  block: Block,
  comments: Comments,
  context: Translation,
): void {
  const { field, target, children } = route;
  if (!target) throw new Untranslatable(`${context.type.to} has no counterpart of "${hclNameOf(field)}"`);
  context.configured.add(route);
  const last = target.to.at(-1);
  const isDynamic = block.name === 'dynamic';
  if (!last) {
    if (isDynamic)
      throw new Untranslatable(`"${hclNameOf(field)}" merges into its parent, so it cannot be dynamic`);
    into.items.push(...lineItems(comments.before));
    translateItems(into, children, block, context, true);
    into.items.push(...lineItems([comments.after]));
    return;
  }
  const [parent = into] = blocksAt(into, target.to.slice(0, -1));
  const name = hclNameOf(last.field);
  if (!isDynamic) {
    const draft = newDraft(name, { comments });
    parent.items.push(draft);
    return translateItems(draft, children, block, context);
  }
  const [content, ...others] = blocksNamed(block, 'content');
  if (!content || others.length > 0) throw new Untranslatable('a dynamic block needs one "content" block');
  const { opening, members, closing } = withComments(context.file, block.inside, block.items);
  const settings = members
    .filter(({ member }) => member !== content)
    .map(({ member, comments: own }) => verbatim(member, own, context));
  // The iterator is named after the block unless it is given, and the content's expressions use that name.
  if (name !== hclNameOf(field) && !attributeNamed(block, 'iterator'))
    settings.push(...lineItems([`iterator = ${hclNameOf(field)}`]));
  const draft = addDynamic(parent, name, settings, { comments, opening });
  draft.comments = members.find(({ member }) => member === content)?.comments ?? NO_COMMENTS;
  draft.dynamic?.items.push(...lineItems(closing));
  translateItems(draft, children, content, context);
}

export function translateItem(
  into: Draft,
  routes: Route[],
  item: Item,
  comments: Comments,
  context: Translation,
): void {
  context.findings.attempt(context.file, item, () => {
    const name = item.kind === 'block' && item.name === 'dynamic' ? (item.labels[0]?.text ?? '') : item.name;
    const route = routeNamed(routes, name);
    if (!route || route.field.output || hasFields(route.field) !== (item.kind === 'block'))
      throw new Untranslatable(
        `${context.type.from} has no ${item.kind === 'block' ? 'block' : 'argument'} "${name}" here`,
      );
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
      const [value, last] = [rule.default as Value | undefined, to.at(-1)?.field];
      if (value === undefined || !last || deepEqual(value, last.serverDefault)) continue;
      for (const owner of existingBlocksAt(block, to.slice(0, -1))) {
        if (!owner.items.some(({ name }) => name === hclNameOf(last)))
          setField(owner, last, { value: known(value), comments: NO_COMMENTS, context });
      }
    }
  }
}
