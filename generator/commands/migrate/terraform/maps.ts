// What the text tells of a map: its entries if they are all written out, and otherwise the keys that it may have.
import { withItsLines } from '../../../formats/hcl/edits.js';
import { commentsIn, insideBrackets, withComments, type Comments } from '../../../formats/hcl/comments.js';
import {
  constantOf,
  contains,
  textAt,
  type Entry,
  type SourceFile,
  type Span,
} from '../../../formats/hcl/syntax.js';
import { usesOfLocal } from '../uses.js';
import {
  argumentsOf,
  localOf,
  operandText,
  termOf,
  termText,
  unwrapped,
  variableOf,
  within,
  type Local,
  type Scope,
  type Term,
} from './scope.js';
import { conditionalText } from './values.js';

/** Literal maps, merged and chosen between. */
type Layer =
  | { kind: 'entries'; file: SourceFile; inside: Span; entries: Entry[] }
  | { kind: 'merge'; layers: Layer[] }
  | { kind: 'choice'; condition: Term; layers: [Layer, Layer] };

/** A local that nothing else uses counts as written in place, and is added to `locals`. */
function layerOf(written: Term, scope: Scope, locals: Local[]): Layer | undefined {
  const term = unwrapped(written);
  const { file, expression } = term;
  if (expression.kind === 'object') {
    const { entries } = expression;
    const isWrittenOut = entries.every(({ name }) => name !== undefined);
    return isWrittenOut ? { kind: 'entries', file, inside: insideBrackets(expression), entries } : undefined;
  }
  if (constantOf(expression) === null) return { kind: 'merge', layers: [] };
  if (expression.kind === 'conditional') {
    const [yes, no] = [expression.whenTrue, expression.whenFalse].map((branch) =>
      layerOf(within(term, branch), scope, locals),
    );
    return yes && no && { kind: 'choice', condition: within(term, expression.condition), layers: [yes, no] };
  }
  if (expression.kind === 'traversal') {
    const local = expression.traversal.steps.length === 1 ? localOf(expression.traversal, scope) : undefined;
    if (!local || usesOfLocal(scope.files, local.attribute.name).length > 1) return undefined;
    if (scope.jsonFiles.some(({ text }) => text.includes(`local.${local.attribute.name}`))) return undefined;
    locals.push(local);
    return layerOf(local, scope, locals);
  }
  const layers = [...argumentsOf(term, 'merge'), ...argumentsOf(term, 'tomap')].map((part) =>
    layerOf(part, scope, locals),
  );
  return layers.length > 0 && layers.every((layer) => layer !== undefined)
    ? { kind: 'merge', layers }
    : undefined;
}

/** The key's value, given what it is without this layer. */
function valueIn(layer: Layer, key: string, earlier: Term, scope: Scope): Term {
  if (layer.kind === 'merge')
    return layer.layers.reduce((value, next) => valueIn(next, key, value, scope), earlier);
  if (layer.kind === 'entries') {
    const entry = layer.entries.findLast(({ name }) => name === key);
    return entry ? { file: layer.file, expression: entry.value } : earlier;
  }
  const [yes = earlier, no = earlier] = layer.layers.map((branch) => valueIn(branch, key, earlier, scope));
  const textOf = (term: Term) => (term.expression.kind === 'heredoc' ? operandText(term) : termText(term));
  return yes === no ? yes : termOf(conditionalText(layer.condition, textOf(yes), textOf(no)), scope);
}

const literalsIn = (layer: Layer): Extract<Layer, { kind: 'entries' }>[] =>
  layer.kind === 'entries' ? [layer] : layer.layers.flatMap(literalsIn);

/** A key, and the place to report it at. */
export interface MapKey {
  key: string;
  file: SourceFile;
  at: Span;
}

export interface WrittenEntry extends MapKey {
  at: Entry;
  value: Term;
  comments: Comments;
}

export interface WrittenMap {
  entries: WrittenEntry[];
  /** The comments that no entry has. */
  opening?: string;
  closing: string[];
  /** The locals that hold parts of it, and have no other use. */
  locals: Local[];
}

/** A comment between the literals, or above a local, goes with the first entry that follows it. */
export function writtenOut(term: Term, scope: Scope): WrittenMap | undefined {
  const locals: Local[] = [];
  const layer = layerOf(term, scope, locals);
  if (!layer) return undefined;
  const literals = literalsIn(layer);
  const holders = [
    { file: term.file, span: term.expression },
    ...locals.map(({ file, attribute }) => ({ file, span: withItsLines(file, attribute) })),
  ];
  const between = holders.flatMap(({ file, span }) =>
    commentsIn(file, span).map((comment) => ({ file, span, comment })),
  );
  const loose = new Set(
    between.filter(
      ({ file, comment }) =>
        !literals.some((literal) => literal.file === file && contains(literal.inside, comment)),
    ),
  );
  const map: WrittenMap = { entries: [], closing: [], locals };
  const absent = termOf('null', scope);
  for (const { file, inside, entries } of literals) {
    const { opening, members, closing } = withComments(file, inside, entries);
    const above = [...loose].filter(
      (other) =>
        other.file === file &&
        contains(other.span, inside) &&
        other.comment.start < inside.start &&
        loose.delete(other),
    );
    map.closing.push(...above.map(({ comment }) => textAt(file, comment).trimEnd()));
    if (layer.kind === 'entries') map.opening = opening;
    else if (opening) map.closing.push(opening);
    for (const { member, comments } of members) {
      const key = member.name ?? '';
      const before = [...map.closing.splice(0), ...comments.before];
      const earlier = map.entries.find((entry) => entry.key === key);
      if (earlier) earlier.comments.before.push(...before, ...(comments.after ? [comments.after] : []));
      else
        map.entries.push({
          key,
          file,
          at: member,
          comments: { ...comments, before },
          value: valueIn(layer, key, absent, scope),
        });
    }
    map.closing.push(...closing);
  }
  return map;
}

export interface PossibleKeys {
  keys: MapKey[];
  /** Whether there may be others. */
  isOpen: boolean;
}

const ANY_KEYS: PossibleKeys = { keys: [], isOpen: true };

/** The maps whose keys are those of the expression, if it only passes keys on. */
function partsOf(term: Term): Term[] {
  const { expression } = term;
  if (expression.kind === 'conditional')
    return [within(term, expression.whenTrue), within(term, expression.whenFalse)];
  if (expression.kind === 'for') {
    const keepsKeys = expression.key && termText(within(term, expression.key)) === expression.loop.keyName;
    return keepsKeys ? [within(term, expression.loop.collection)] : [];
  }
  const [list] = argumentsOf(term, 'one');
  if (list?.expression.kind === 'for') return [within(term, list.expression.result)];
  return ['merge', 'tomap', 'try', 'coalesce'].flatMap((name) => argumentsOf(term, name));
}

export function possibleKeys(written: Term, scope: Scope, seen = new Set<Span>()): PossibleKeys {
  const term = unwrapped(written);
  const { file, expression } = term;
  // A local may be reached in several ways, or in a circle.
  if (seen.has(expression) || constantOf(expression) === null) return { keys: [], isOpen: false };
  seen.add(expression);
  if (expression.kind === 'object') {
    const keys = expression.entries.flatMap((at) =>
      at.name === undefined ? [] : { key: at.name, file, at },
    );
    return { keys, isOpen: keys.length < expression.entries.length };
  }
  if (expression.kind === 'traversal' && expression.traversal.steps.length === 1) {
    const local = localOf(expression.traversal, scope);
    if (local) return possibleKeys(local, scope, seen);
    const fallback = variableOf(expression.traversal, scope).default;
    return fallback ? { ...possibleKeys(fallback, scope, seen), isOpen: true } : ANY_KEYS;
  }
  const parts = partsOf(term).map((part) => possibleKeys(part, scope, seen));
  return {
    keys: parts.flatMap(({ keys }) => keys),
    isOpen: parts.length === 0 || parts.some(({ isOpen }) => isOpen),
  };
}
