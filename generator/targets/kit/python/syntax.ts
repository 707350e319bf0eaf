// Reads Python source without Python. The grammar forgives a few mistakes, which are looked for separately.
import { parser } from '@lezer/python';

export type PythonNode = ReturnType<typeof parser.parse>['topNode'];

export interface SyntaxProblem {
  offset: number;
  message: string;
}

export interface ParsedPython {
  root: PythonNode;
  problem?: SyntaxProblem;
}

// Valid forms that the grammar lacks, each swapped for one of the same length that it has.
const STAND_INS: [RegExp, (found: string) => string][] = [
  [/^\f$/gm, () => ' '],
  [/\byield(?=[ \t]*(\)|#|$))/gm, () => 'Yield'],
  [/(?<=(?<![\w.])\d+)\.(?![\d_.]|[A-Za-z_]{2})/g, () => '0'],
  [/(?<=\bin +|\[ *)\*(?=[\w([])/g, () => '-'],
  [/(?<=\blambda\b[^:\n]*, *)\//g, () => '_'],
  [/(?<=^[ \t]*case .*\w)\(\)/gm, () => '  '],
  [/(?<=^[ \t]*(async +)?with) *\([^]*?(?=:[ \t]*(#.*)?$)/gm, (found) => ' _'.padEnd(found.length)],
];

const QUOTED = /^[A-Za-z]*('''|"""|'|")/;

function isUnterminated(literal: string): boolean {
  const [opening = '', quote = ''] = QUOTED.exec(literal) ?? [];
  return !literal.slice(opening.length).replace(/\\[^]/g, '_').endsWith(quote);
}

function indentOf(source: string, node: PythonNode): string | undefined {
  const before = source.slice(source.lastIndexOf('\n', node.from - 1) + 1, node.from);
  return node.from === 0 ? '' : /^[ \t]*$/.test(before) ? before : undefined;
}

export function childNodes(node: PythonNode): PythonNode[] {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function misalignedStatement(source: string, block: PythonNode): PythonNode | undefined {
  const statements = childNodes(block).filter((child) => /(Statement|Definition|Group)$/.test(child.name));
  const expected = block.name === 'Script' ? '' : statements[0] && indentOf(source, statements[0]);
  return statements.find((statement) => (indentOf(source, statement) ?? expected) !== expected);
}

/** Text from a web page or a word processor brings these, and the grammar takes most of them for letters. */
function foreignCharacter(source: string, from: number, to: number): SyntaxProblem | undefined {
  const found = /[^\t\n\f -~\p{XID_Continue}]/u.exec(source.slice(from, to));
  if (!found) return undefined;
  const code = (found[0].codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  const kind = /\p{Zs}/u.test(found[0]) ? 'special space' : 'character';
  return { offset: from + found.index, message: `Python allows the ${kind} U+${code} only in strings` };
}

function problemAt(source: string, node: PythonNode): SyntaxProblem | undefined {
  if (node.type.isError) {
    const foreign = foreignCharacter(source, node.from, Math.max(node.to, node.from + 1));
    return foreign?.offset === node.from
      ? foreign
      : { offset: node.from, message: 'This is not valid Python' };
  }
  if (node.name === 'VariableName' || node.name === 'PropertyName')
    return foreignCharacter(source, node.from, node.to);
  if (node.name === 'PrintStatement') return { offset: node.from, message: 'print needs parentheses' };
  if (/^(Format)?String$/.test(node.name) && isUnterminated(source.slice(node.from, node.to)))
    return { offset: node.from, message: 'This string is never closed' };
  const stray = (node.name === 'Script' || node.name === 'Body') && misalignedStatement(source, node);
  return stray ? { offset: stray.from, message: 'This line is not indented like its block' } : undefined;
}

function parseAsWritten(source: string): ParsedPython {
  const tree = parser.parse(`${source}\n`);
  const problems: SyntaxProblem[] = [];
  tree.iterate({
    enter: ({ node }) => {
      const problem = problemAt(source, node);
      if (problem) problems.push({ ...problem, offset: Math.min(problem.offset, source.trimEnd().length) });
    },
  });
  return { root: tree.topNode, problem: problems.sort((a, b) => a.offset - b.offset)[0] };
}

/** `problem` is the first syntax error, if there is one. */
export function parsePython(source: string): ParsedPython {
  const parsed = parseAsWritten(source);
  if (!parsed.problem) return parsed;
  return parseAsWritten(STAND_INS.reduce((text, [form, standIn]) => text.replace(form, standIn), source));
}
