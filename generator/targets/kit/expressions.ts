// Prints a checked expression as nested calls of a runtime's expression library, laid out as its formatter would.
import type { CheckedExpression, FunctionName, Pattern, Term } from '../../compiler/expressions/index.js';
import { LONGEST_LINE, piecesOf, WIDTH } from './lines.js';
import { unicodeEscape } from './shared.js';

/** What differs between the languages. */
export interface Dialect {
  language: keyof Pattern;
  indent: string;
  comment: string;
  functionName(name: FunctionName | 'compiled'): string;
  text: (text: string) => string;
  /** Stands between the pieces of a long text, before the line ends. */
  joinText(inList: boolean): string;
  constant(value: boolean | null): string;
  int(digits: string): string;
  /** What comes before the result of a function of one parameter. */
  lambda(parameter: string): string;
  /** If a function's result needs a line of its own: what starts that line, and what closes the function. */
  block?: [start: string, close: string];
}

const VARIABLES = 'v';
/** The prefix keeps the author's names clear of the language's words. */
const localName = (name: string) => `each_${name}`;
const columnsOf = (indent: string) => indent.replaceAll('\t', '    ').length;

class Printer {
  constructor(private readonly dialect: Dialect) {}

  /** `used` is how much of the first line is taken, beyond the indent. `inList`: a call around it has several arguments. */
  print(term: Term, indent: string, used: number, inList = false): string {
    const { dialect } = this;
    switch (term.kind) {
      case 'constant':
        return typeof term.value === 'string'
          ? this.text(term.value, indent, used, inList)
          : dialect.constant(term.value);
      case 'pattern':
        return this.text(term.pattern[dialect.language], indent, used, inList);
      case 'int':
        return dialect.int(term.digits);
      case 'double':
        return /[.e]/.test(term.digits) ? term.digits.replace('e+', 'e') : `${term.digits}.0`;
      case 'variables':
        return VARIABLES;
      case 'local':
        return localName(term.name);
      case 'step':
        return this.lambda(localName(term.name), term.body, indent, used);
      case 'call':
        return this.call(term.name, term.args, indent, used, inList);
    }
  }

  text(text: string, indent: string, used: number, inList: boolean): string {
    const whole = this.dialect.text(text);
    // Python's linter allows no long line, and its formatter joins pieces that would fit.
    const width = this.dialect.language === 'python' ? WIDTH : LONGEST_LINE;
    if (columnsOf(indent) + used + whole.length < width) return whole;
    const joinText = this.dialect.joinText(inList);
    return piecesOf(text, this.dialect.text).join(`${joinText}\n${indent}${joinText && this.dialect.indent}`);
  }

  lambda(parameter: string, body: Term, indent: string, used: number): string {
    const head = this.dialect.lambda(parameter);
    const { block, language } = this.dialect;
    const inner = indent + this.dialect.indent;
    const below = (start: string, close: string) =>
      `\n${inner}${start}${this.print(body, inner, start.length)}\n${indent}${close}`;
    if (block) return head + below(...block);
    const beside = this.print(body, indent, used + head.length);
    const isLongText = body.kind === 'constant' && beside.includes('\n');
    return head + (isLongText && language === 'python' ? `(${below('', ')')}` : beside);
  }

  private call(name: FunctionName, args: Term[], indent: string, used: number, inList: boolean): string {
    const open = `cel.${this.dialect.functionName(name)}(`;
    const inner = indent + this.dialect.indent;
    const items = args.map((arg) => this.print(arg, inner, 0, inList || args.length > 1));
    const line = `${open}${items.join(', ')})`;
    const fits = !line.includes('\n') && columnsOf(indent) + used + line.length < WIDTH;
    return fits || args.length === 0
      ? line
      : `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent})`;
  }
}

/** Nothing in the source may end the comment, or hide what a reviewer should see. */
function commentLines(source: string, { language }: Dialect): string[] {
  const unsafe = language === 'python' ? /[^ -~]/gu : /[\p{C}\p{Zl}\p{Zp}]/gu;
  return source
    .split(/\r?\n/)
    .flatMap((line) => piecesOf(line.replace(unsafe, unicodeEscape), (piece) => piece))
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

/** Always several lines. `indent` is that of the line on which it starts. */
export function printExpression({ source, tree }: CheckedExpression, dialect: Dialect, indent = ''): string {
  const [printer, inner] = [new Printer(dialect), indent + dialect.indent];
  const lines = [
    ...commentLines(source, dialect).map((line) => `${dialect.comment} ${line}`),
    `${printer.text(source, inner, 0, true)},`,
    `${printer.lambda(VARIABLES, tree, inner, 0)},`,
  ];
  return `cel.${dialect.functionName('compiled')}(\n${lines.map((line) => `${inner}${line}\n`).join('')}${indent})`;
}

/** Whether printed code needs the library's import. No string literal holds a line end, so none can look like this. */
export const usesExpressions = (code: string[]): boolean =>
  code.some((part) => /\bcel\.compiled\(\n/i.test(part));
