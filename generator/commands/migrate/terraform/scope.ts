// What the names in a module's expressions stand for.
import type { Parse } from '../../../formats/hcl/parse.js';
import {
  attributeNamed,
  blocksNamed,
  contains,
  labelsOf,
  literalKey,
  textAt,
  type Attribute,
  type Block,
  type Expression,
  type SourceFile,
  type Traversal,
} from '../../../formats/hcl/syntax.js';
import type { Module } from '../workspace.js';

/** An expression, with the file that its offsets are in. */
export interface Term {
  file: SourceFile;
  expression: Expression;
}

export interface Local extends Term {
  block: Block;
  attribute: Attribute;
}

export interface Scope extends Pick<Module, 'jsonFiles'> {
  files: SourceFile[];
  parse: Parse;
}

export const termText = ({ file, expression }: Term): string => textAt(file, expression);

export const within = ({ file }: Term, expression: Expression): Term => ({ file, expression });

export const unwrapped = (term: Term): Term =>
  term.expression.kind === 'wrapped' ? unwrapped(within(term, term.expression.inner)) : term;

/** The text in a form that an operator or a step can be put next to. */
export function operandText(term: Term): string {
  const { kind } = term.expression;
  if (kind === 'heredoc') return `(${termText(term)}\n)`;
  return kind === 'conditional' || kind === 'operation' ? `(${termText(term)})` : termText(term);
}

export const argumentsOf = (term: Term, name: string): Term[] =>
  term.expression.kind === 'call' && term.expression.name === name && !term.expression.expands
    ? term.expression.args.map((argument) => within(term, argument))
    : [];

/** Reads an expression that the migration has put together. */
export function termOf(text: string, { parse }: Scope): Term {
  const file = parse('', `x = (${text}\n)`);
  const { value } = file.items[0] as Attribute;
  return { file, expression: value.kind === 'wrapped' ? value.inner : value };
}

/** The text as an argument's value, where only brackets and heredocs may span lines. */
export function asArgument(text: string, scope: Scope): string {
  if (!text.includes('\n')) return text;
  const { file, expression } = termOf(text, scope);
  let [depth, outside, position] = [0, '', expression.start];
  for (const { kind, start, end } of file.tokens.filter((token) => contains(expression, token))) {
    if (depth === 0) outside += file.text.slice(position, start);
    depth += Number(kind === 'open') - Number(kind === 'close');
    position = end;
  }
  return (outside + file.text.slice(position, expression.end)).includes('\n') ? `(${text})` : text;
}

/** An override file, which may be in JSON, can declare a name again. */
function only<T>(declarations: T[], name: string, { jsonFiles }: Scope): T | undefined {
  const isInJson = jsonFiles.some(({ text }) => text.includes(`"${name}"`));
  return declarations.length === 1 && !isInJson ? declarations[0] : undefined;
}

export function localOf({ root, steps }: Traversal, scope: Scope): Local | undefined {
  const name = root === 'local' ? literalKey(steps[0]) : undefined;
  if (name === undefined) return undefined;
  const declarations = scope.files.flatMap((file) =>
    blocksNamed(file, 'locals').flatMap((block) => {
      const attribute = attributeNamed(block, name);
      return attribute ? { file, block, attribute, expression: attribute.value } : [];
    }),
  );
  return only(declarations, name, scope);
}

/** The arguments of the variable that a traversal starts with. */
export function variableOf({ root, steps }: Traversal, scope: Scope): Record<string, Term | undefined> {
  const name = root === 'var' ? literalKey(steps[0]) : undefined;
  if (name === undefined) return {};
  const declarations = scope.files.flatMap((file) =>
    blocksNamed(file, 'variable').flatMap((block) => (labelsOf(block) === name ? { file, block } : [])),
  );
  const { file, block } = only(declarations, name, scope) ?? {};
  const attributes = block?.items.filter((item) => item.kind === 'attribute') ?? [];
  return file
    ? Object.fromEntries(attributes.map((item) => [item.name, { file, expression: item.value }]))
    : {};
}
