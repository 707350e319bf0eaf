// Takes an expression out of the `count`, `for_each` or `dynamic` block that repeats it.
import {
  applyEdits,
  attributeNamed,
  blocksNamed,
  editedText,
  literalKey,
  nameOf,
  textAt,
  type Block,
  type Edit,
  type SourceFile,
  type Span,
} from '../../../formats/hcl/syntax.js';
import { Untranslatable } from '../findings.js';
import { iteratorOf, usesOfName } from '../uses.js';
import { termOf, type Scope } from './scope.js';

export interface Repetition {
  /** `count`, `each` or a dynamic block's iterator. */
  name: string;
  /** What a `for` would go through. */
  collection: string;
  /** Whether there is one item at most. */
  isSingle?: boolean;
}

export function repetitionOf(file: SourceFile, block: Block): Repetition | undefined {
  const [count, each] = ['count', 'for_each'].map((name) => attributeNamed(block, name)?.value);
  if (each) return { name: iteratorOf(file, block), collection: textAt(file, each) };
  return count && { name: 'count', collection: `range(${textAt(file, count)})` };
}

/** Respells each `name.key`, `name.value` or `name.index` within a span. */
function iteratorEdits(file: SourceFile, span: Span, name: string, spell: (part: string) => string): Edit[] {
  return usesOfName(file, name, span).map(({ start, steps: [step] }) => {
    const part = literalKey(step);
    if (!step || part === undefined)
      throw new Untranslatable(`this uses "${name}" as a whole`, `Write ${name}.key or ${name}.value.`);
    return { start, end: step.end, text: spell(part) };
  });
}

/** A `for` that gives the text's value for each item: in a list, or by the item's key. */
export function forEachItem(
  { name, collection }: Repetition,
  text: string,
  scope: Scope,
  byKey = false,
): string {
  const { file, expression } = termOf(text, scope);
  const edits = iteratorEdits(file, expression, name, (part) => `${name}_${part}`);
  const [key, value] = [`${name}_key`, name === 'count' ? 'count_index' : `${name}_value`];
  const names = byKey || edits.some((edit) => edit.text === key) ? `${key}, ${value}` : value;
  const [head, result] = [`for ${names} in ${collection} :`, editedText(file, expression, edits)];
  return byKey ? `{ ${head} ${key} => ${result} }` : `[${head} ${result}]`;
}

export function contentOf(block: Block): Block {
  const [content, ...others] = blocksNamed(block, 'content');
  if (content && others.length === 0 && attributeNamed(block, 'for_each')) return content;
  throw new Untranslatable('a dynamic block needs "for_each" and one "content" block', 'Correct the block.');
}

/**
 * A dynamic block that has one item at most, as a static one whose arguments are null where there is none.
 * The text before the block stays, so that lines keep their numbers.
 */
export function asStatic(file: SourceFile, block: Block, scope: Scope): { file: SourceFile; block: Block } {
  const content = contentOf(block);
  const repetition = repetitionOf(file, block) as Repetition;
  const only = (text: string) => `one(${forEachItem(repetition, text, scope)})`;
  const edits = content.items.flatMap((item): Edit[] => {
    if (item.kind === 'block')
      return iteratorEdits(file, item, repetition.name, (part) => only(`${repetition.name}.${part}`));
    const text = textAt(file, item.value);
    return [{ ...item.value, text: only(item.value.kind === 'heredoc' ? `(${text}\n)` : text) }];
  });
  const lines = '\n'.repeat(file.text.slice(0, content.start).split('\n').length - 1);
  const body = applyEdits(file.text.slice(0, content.end), edits).slice(content.inside.start);
  const rewritten = scope.parse(file.path, `${lines}${nameOf(block)} {${body}\n`);
  return { file: rewritten, block: rewritten.items[0] as Block };
}
