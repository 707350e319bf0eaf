// The parts of HCL that a migration looks at. Everything else is carried along as text.
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import type { Value } from '../../core/index.js';

export interface Span {
  start: number;
  end: number;
}

/** `.name`, `[key]` or `.0`, and `[*]` or `.*`. */
export type Step = Span &
  ({ kind: 'attribute'; name: string } | { kind: 'index'; key: Expression } | { kind: 'splat' });

/** A variable and what is looked up in it. */
export interface Traversal extends Span {
  root: string;
  steps: Step[];
}

export type Expression = Span &
  (
    | { kind: 'literal'; value: string | number | boolean | null }
    | { kind: 'object'; entries: Entry[] }
    | { kind: 'tuple'; items: Expression[] }
    | { kind: 'call'; name: string; args: Expression[]; /** It ends in `...`. */ expands: boolean }
    | { kind: 'traversal'; traversal: Traversal }
    | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
    /** Steps that follow anything but a variable. */
    | { kind: 'access'; base: Expression; steps: Step[] }
    /** `(x)`, or `"${x}"`, which also gives its operand as it is. */
    | { kind: 'wrapped'; inner: Expression }
    | { kind: 'operation'; operator: string }
    /** Without `key` it gives a list. `groups` is the `...` after the result. */
    | { kind: 'for'; loop: Loop; key?: Expression; result: Expression; groups: boolean }
    | { kind: 'template'; hasText: boolean }
    | { kind: 'heredoc' | 'other' }
  );

export interface Entry extends Span {
  /** Absent when the key is computed. */
  name?: string;
  key: Expression;
  value: Expression;
}

export interface Attribute extends Span {
  kind: 'attribute';
  name: string;
  value: Expression;
}

export interface Block extends Span {
  kind: 'block';
  name: string;
  labels: (Span & { text: string })[];
  /** Between the braces. */
  inside: Span;
  items: Item[];
}

export type Item = Attribute | Block;

/** `for key, value in collection`, whose names hold within the span. */
export interface Loop extends Span {
  keyName?: string;
  valueName: string;
  collection: Expression;
}

export interface Token extends Span {
  kind: 'open' | 'close' | 'equals' | 'comment' | 'heredoc';
}

export interface SourceFile {
  /** From the migrated folder, with forward slashes. */
  path: string;
  /** With LF line ends. */
  text: string;
  items: Item[];
  traversals: Traversal[];
  /** Every expression and operand, at any depth. */
  expressions: Expression[];
  loops: Loop[];
  /** What decides the layout, in order. A heredoc is one token. */
  tokens: Token[];
}

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export const sameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;

export const textAt = (file: { text: string }, { start, end }: Span): string => file.text.slice(start, end);

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
}

export function locationOf({ path, text }: { path: string; text: string }, offset: number): Location {
  const start = lineStart(text, offset);
  return { file: path, line: text.slice(0, start).split('\n').length, column: offset - start + 1 };
}

export const attributeNamed = (block: Block, name: string): Attribute | undefined =>
  block.items.find((item): item is Attribute => item.kind === 'attribute' && item.name === name);

export const blocksNamed = (owner: { items: Item[] }, name: string): Block[] =>
  owner.items.filter((item): item is Block => item.kind === 'block' && item.name === name);

export const labelsOf = (block: Block): string => block.labels.map(({ text }) => text).join('.');

/** The blocks around a place, and then the attribute that holds it. */
export function itemsAround(items: Item[], place: Span): Item[] {
  const item = items.find((candidate) => contains(candidate, place));
  return item ? [item, ...(item.kind === 'block' ? itemsAround(item.items, place) : [])] : [];
}

/** The type of the blocks that an item stands for, which a `dynamic` block has as its label. */
export const nameOf = (item: Item): string =>
  item.kind === 'block' && item.name === 'dynamic' ? labelsOf(item) : item.name;

export function literalKey(step: Step | undefined): string | undefined {
  const key =
    step?.kind === 'index' ? constantOf(step.key) : step?.kind === 'attribute' ? step.name : undefined;
  return typeof key === 'string' ? key : undefined;
}

/** A traversal's steps, with its root as the first. */
export const allSteps = ({ root, start, steps }: Traversal): Step[] => [
  { kind: 'attribute', name: root, start, end: start + root.length },
  ...steps,
];

/** The value of an expression that is made of literals, and of `jsonencode` of them. */
export function constantOf(expression: Expression, isEncoded = false): Value | undefined {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'wrapped':
      return constantOf(expression.inner, isEncoded);
    case 'tuple': {
      const items = expression.items.map((item) => constantOf(item, isEncoded));
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case 'object': {
      const entries = expression.entries.map(({ name, value }) => [name, constantOf(value, isEncoded)]);
      return entries.flat().includes(undefined) ? undefined : (Object.fromEntries(entries) as Value);
    }
    case 'call': {
      // One inside another is left to Terraform, since each level doubles the escapes.
      const [argument] = expression.name === 'jsonencode' && !isEncoded ? expression.args : [];
      const value = argument && constantOf(argument, true);
      return value === undefined ? undefined : JSON.stringify(value);
    }
    default:
      return undefined;
  }
}

export interface Edit extends Span {
  text: string;
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: Edit[]): string {
  let position = 0;
  const pieces = edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((edit) => {
      const piece = text.slice(position, edit.start) + edit.text;
      position = edit.end;
      return piece;
    });
  return pieces.join('') + text.slice(position);
}

export const insertion = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

/** The text of a span, after edits whose offsets are the file's. */
export const editedText = (file: { text: string }, { start, end }: Span, edits: Edit[]): string =>
  applyEdits(file.text.slice(0, end), edits).slice(start);
