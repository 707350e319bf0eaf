// Rewrites `ignore_changes`, whose entries are paths into the resource itself.
import { isReserved } from '../../formats/mapping/index.js';
import { isAddedByServer, verbatim, type Translation } from './body.js';
import { Untranslatable } from './findings.js';
import { insideBrackets, withComments, type Comments } from '../../formats/hcl/comments.js';
import { lineItems, newDraft, orphaned, type Draft, type DraftItem } from '../../formats/hcl/draft.js';
import {
  applyEdits,
  textAt,
  type Attribute,
  type Block,
  type Expression,
  type Step,
} from '../../formats/hcl/syntax.js';
import { firstItemText, follow, literalKey, pathText } from './paths.js';
import { existingBlocksAt } from './placement.js';
import { hasFields, type Place, type Route } from './routes.js';

/** Outputs that the provider puts beside labels and annotations. */
const COMPUTED_COMPANION = /^(effective|terraform)_(labels|annotations)$/;

interface Spelling {
  /** The new resource, and the blocks in it from which places count. */
  draft: Draft;
  base: Place[];
  first: string;
  context: Translation;
}

/** A setting that went to every item of a list is named in each, and one that went to a picked item by its list. */
function pathsOf(to: Place[], spelling: Spelling): string[] {
  const { draft, base, first } = spelling;
  const end = to.findIndex(({ every, pick }) => every ?? pick) + 1;
  if (end === 0) return [pathText(to, first)];
  const list = pathText(to.slice(0, end), first);
  if (to[end - 1]?.pick) return [list];
  return existingBlocksAt(draft, [...base, ...to.slice(0, end)]).map(
    (_block, index) => list + first.replace('0', String(index)) + pathText(to.slice(end), first),
  );
}

/** The paths that stand for a whole field. Of a map that is split up, they are what the configuration sets. */
function wholeField(route: Route, spelling: Spelling): string[] {
  const { field, target, entries, children } = route;
  const { configured } = spelling.context;
  if (field.output) return [];
  if (hasFields(field) && target?.to.length === 0)
    return children.flatMap((child) => wholeField(child, spelling));
  const isIdle = (entries.length > 0 || field.stamp) && !configured.has(route);
  return [
    ...(target && !isIdle ? [target] : []),
    ...entries.filter((entry) => configured.has(entry)),
  ].flatMap(({ to }) => (to ? pathsOf(to, spelling) : []));
}

function oneEntry(route: Route, key: string, keyText: string, spelling: Spelling): string[] {
  const { configured, type } = spelling.context;
  const entries = route.entries.filter(({ rule }) => rule.key === key);
  if (entries.length === 0)
    return route.target && !isReserved(type.mapping, key) && !isAddedByServer(route, key)
      ? [pathText(route.target.to, spelling.first) + keyText]
      : [];
  return entries.flatMap((entry) => {
    const field = entry.to?.at(-1)?.field;
    const isKeptAnyway = (field?.stamp ?? field?.defaultFromApi) && !configured.has(entry);
    return entry.to && !isKeptAnyway ? pathsOf(entry.to, spelling) : [];
  });
}

function translatePath(entry: Expression, draft: Draft, context: Translation): string[] {
  if (entry.kind !== 'traversal')
    throw new Untranslatable('this is not a plain path', 'Write it without quotes.');
  const { root, steps: later, start } = entry.traversal;
  if (root === 'timeouts' || root === 'deletion_policy') return [textAt(context.file, entry)];
  if (later.some((step) => step.kind === 'attribute' && COMPUTED_COMPANION.test(step.name))) return [];
  const steps: Step[] = [{ kind: 'attribute', name: root, start, end: start + root.length }, ...later];
  const first = firstItemText(later, context.file.text);
  const { route, own, rest, edits, places } = follow(context.type.routes, steps, first);
  const prefix = applyEdits(context.file.text.slice(0, own.start), edits).slice(start);
  const restText = context.file.text.slice(own.end, entry.end);
  const [key, spelling] = [literalKey(rest[0]), { draft, base: places, first, context }];
  const isWhole = rest.length === 0 || route.target?.to.length === 0;
  const suffixes =
    route.field.kind === 'map' && key !== undefined
      ? oneEntry(route, key, restText, spelling)
      : wholeField(route, spelling).map((path) => (isWhole ? path : path + restText));
  return suffixes.map((suffix) => (prefix + suffix).replace(/^\./, ''));
}

function translateIgnored(
  attribute: Attribute,
  comments: Comments,
  draft: Draft,
  context: Translation,
): DraftItem[] {
  const { file, findings, type } = context;
  const list = attribute.value;
  if (list.kind !== 'tuple' || list.items.length === 0) return [verbatim(attribute, comments, context)];
  const { opening, members, closing } = withComments(file, insideBrackets(list), list.items);
  const seen = new Set<string>();
  const lines = members.flatMap(({ member, comments: { before, after } }) => {
    const paths = findings.attempt(file, member, () => translatePath(member, draft, context)) ?? [];
    if (paths.length === 0) {
      const reason = `it covers nothing that this configuration sets, and ${type.to} ignores what the server adds`;
      findings.note(file, member, 'dropped-ignore', `This entry of ignore_changes is dropped: ${reason}.`);
    }
    const fresh = paths.filter((path) => !seen.has(path) && seen.add(path)).map((path) => `${path},`);
    const last = [fresh.pop(), after].filter(Boolean).join(' ');
    return [...before, ...fresh, ...(last ? [last] : [])];
  });
  if (seen.size === 0) return [...orphaned(comments), ...lineItems([opening, ...lines, ...closing])];
  const text = textAt(file, list).includes('\n')
    ? [['[', opening].filter(Boolean).join(' '), ...lines, ...closing, ']'].join('\n')
    : `[${[...seen].join(', ')}]`;
  return [{ kind: 'text', text: `${attribute.name} = ${text}`, comments, name: attribute.name }];
}

/** Gives no block, only its comments, if nothing is left in it. */
export function translateLifecycle(
  block: Block,
  comments: Comments,
  draft: Draft,
  context: Translation,
): DraftItem[] {
  const { opening, members, closing } = withComments(context.file, block.inside, block.items);
  const items = members.flatMap(({ member, comments: own }) =>
    member.kind === 'attribute' && member.name === 'ignore_changes'
      ? translateIgnored(member, own, draft, context)
      : verbatim(member, own, context),
  );
  items.push(...lineItems(closing));
  if (items.some(({ name }) => name !== undefined))
    return [newDraft(block.name, { comments, opening, items })];
  return [...orphaned(comments), ...lineItems([opening]), ...items];
}
