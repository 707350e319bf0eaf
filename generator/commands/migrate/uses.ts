// Finds each attribute that is read from a resource, also through `self`, locals, loops and functions such as `try`.
import {
  attributeNamed,
  constantOf,
  contains,
  itemsAround,
  labelsOf,
  literalKey,
  sameSpan,
  textAt,
  type Block,
  type Expression,
  type SourceFile,
  type Span,
  type Step,
  type Traversal,
} from '../../formats/hcl/syntax.js';
import { isAddress, referencesTo, type Subject } from './subjects.js';
import type { Module } from './workspace.js';

/** An expression that gives an instance, or several, and the steps that read from that. */
export interface Use extends Span {
  file: SourceFile;
  /** They start with an attribute or a splat. Without any, the whole resource goes where it cannot be followed. */
  steps: Step[];
  isMany: boolean;
}

/** The traversals that start with a name, where it means what it does at the start of `scope`. */
export function usesOfName(file: SourceFile, name: string, scope: Span): Traversal[] {
  const shadows = file.loops.filter(
    (loop) =>
      [loop.keyName, loop.valueName].includes(name) && contains(scope, loop) && !sameSpan(scope, loop),
  );
  return file.traversals.filter(
    (use) => use.root === name && contains(scope, use) && !shadows.some((loop) => contains(loop, use)),
  );
}

export const usesOfLocal = (files: SourceFile[], name: string): { file: SourceFile; use: Traversal }[] =>
  files.flatMap((file) =>
    file.traversals
      .filter(({ root, steps }) => root === 'local' && literalKey(steps[0]) === name)
      .map((use) => ({ file, use })),
  );

/** The name under which a block with `for_each` is given each item. */
export function iteratorOf(file: SourceFile, block: Block): string {
  if (block.name !== 'dynamic') return 'each';
  const iterator = attributeNamed(block, 'iterator');
  return iterator ? textAt(file, iterator.value) : labelsOf(block);
}

/** What a function gives when it is given instances: what it got, one of them, or nothing of their shape. */
const FUNCTIONS = new Map([
  ...['try', 'coalesce', 'coalescelist', 'values', 'tolist', 'tomap', 'concat', 'merge', 'flatten'].map(
    (name) => [name, 'same'] as const,
  ),
  ...['one', 'element', 'lookup'].map((name) => [name, 'one'] as const),
  ...['length', 'keys', 'can'].map((name) => [name, 'none'] as const),
]);

const isEmpty = (expression: Expression) =>
  ['null', '[]', '{}'].includes(JSON.stringify(constantOf(expression)));

function operandsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'access':
      return [expression.base];
    case 'wrapped':
      return [expression.inner];
    case 'conditional':
      return [expression.whenTrue, expression.whenFalse];
    case 'call':
      return expression.args;
    case 'for':
      return expression.groups ? [] : [expression.result];
    default:
      return [];
  }
}

class Tracer {
  readonly uses: Use[] = [];
  private readonly seenLocals = new Set<string>();

  constructor(private readonly module: Module) {}

  trace(file: SourceFile, { start, end }: Span, steps: Step[], isMany: boolean): void {
    const [first, ...rest] = steps;
    if (first && isMany && first.kind !== 'splat') return this.trace(file, { start, end }, rest, false);
    if (first && (first.kind !== 'splat' || rest.length > 0))
      return void this.uses.push({ file, start, end, steps, isMany });
    if (!this.follows(file, { start, end }, isMany || first !== undefined))
      this.uses.push({ file, start, end, steps: [], isMany });
  }

  /** Goes on to whatever takes the value of the span. */
  private follows(file: SourceFile, span: Span, isMany: boolean): boolean {
    const around = itemsAround(file.items, span);
    if (isAddress(around) || /^\s*[=!]=\s*null\b/.test(file.text.slice(span.end))) return true;
    const parent = file.expressions.find((outer) => operandsOf(outer).some((inner) => sameSpan(inner, span)));
    if (parent) return this.followsOperand(file, span, parent, isMany);
    const loop = file.loops.find(({ collection }) => sameSpan(collection, span));
    if (loop && isMany) {
      for (const use of usesOfName(file, loop.valueName, loop)) this.trace(file, use, use.steps, false);
      return true;
    }
    const [block, attribute] = around.slice(-2);
    if (block?.kind !== 'block' || attribute?.kind !== 'attribute' || !sameSpan(attribute.value, span))
      return false;
    if (block.name === 'locals') return this.followsLocal(attribute.name, isMany);
    if (attribute.name !== 'for_each' || !isMany) return false;
    for (const use of usesOfName(file, iteratorOf(file, block), block))
      if (literalKey(use.steps[0]) !== 'key') this.trace(file, use, use.steps.slice(1), false);
    return true;
  }

  private followsOperand(file: SourceFile, span: Span, parent: Expression, isMany: boolean): boolean {
    const others = operandsOf(parent).filter((operand) => !sameSpan(operand, span));
    const result = parent.kind === 'call' ? FUNCTIONS.get(parent.name) : 'same';
    if (result === 'none') return isMany || (parent.kind === 'call' && parent.name === 'can');
    if (!result || (result === 'one' && !isMany) || (parent.kind === 'for' && isMany)) return false;
    // After the key or index, any other operand could be the result, and would keep its old shape.
    if (!others.slice(Number(result === 'one')).every(isEmpty)) return false;
    const givesMany = parent.kind === 'for' || (isMany && result === 'same');
    this.trace(file, parent, parent.kind === 'access' ? parent.steps : [], givesMany);
    return true;
  }

  private followsLocal(name: string, isMany: boolean): boolean {
    if (this.seenLocals.has(name)) return true;
    this.seenLocals.add(name);
    for (const { file, use } of usesOfLocal(this.module.files, name))
      this.trace(file, use, use.steps.slice(1), isMany);
    return !this.module.jsonFiles.some(({ text }) => text.includes(`local.${name}`));
  }
}

export function usesOf(module: Module, subject: Subject): Use[] {
  const tracer = new Tracer(module);
  const isRepeated = ['count', 'for_each'].some((name) => attributeNamed(subject.block, name));
  for (const file of module.files)
    for (const { use, rest } of referencesTo(file, subject)) tracer.trace(file, use, rest, isRepeated);
  for (const use of usesOfName(subject.file, 'self', subject.block))
    tracer.trace(subject.file, use, use.steps, false);
  return tracer.uses;
}
