// Prints files with ts-morph, laid out as Prettier would: that takes three times as long as the printing.
import type { Project, StatementStructures, WriterFunction } from 'ts-morph';
import { loadMorph, type Morph } from '../morph.js';
import { commentText } from './docs.js';
import { WIDTH } from './literal.js';

const SIGNATURE = /^( *)((?:export function|static) \w+|constructor)\((.+)\)(.* \{)$/gm;
const WRITTEN = new Error('The text is complete');

function comment(text: string, indent: string): string {
  if (!text.includes('\n')) return `${indent}/** ${text} */`;
  return ['/**', ...text.split('\n').map((line) => ` * ${line}`.trimEnd()), ' */']
    .map((line) => indent + line)
    .join('\n');
}

function wrapSignature(line: string, indent: string, start: string, parameters: string, end: string): string {
  if (line.length <= WIDTH) return line;
  return `${indent}${start}(\n${parameters
    .split(', ')
    .map((parameter) => `${indent}  ${parameter},\n`)
    .join('')}${indent})${end}`;
}

export class Printer {
  readonly kinds: Morph['StructureKind'];
  private readonly project: Project;
  private readonly comments: string[] = [];

  constructor() {
    const { IndentationText, Project, StructureKind } = loadMorph();
    const manipulationSettings = { indentationText: IndentationText.TwoSpaces };
    this.kinds = StructureKind;
    this.project = new Project({
      useInMemoryFileSystem: true,
      skipLoadingLibFiles: true,
      manipulationSettings,
    });
  }

  /** Comments are most of the text, so ts-morph gets only a number for each. */
  docs(description: string, deprecation?: string): string[] {
    const text = commentText(description, deprecation);
    return text ? [String(this.comments.push(text) - 1)] : [];
  }

  print(statements: StatementStructures[]): string {
    return this.write(statements)
      .replace(SIGNATURE, wrapSignature)
      .replaceAll(' {\n}', ' {}')
      .replace(/^( *)\/\*\* (\d+) \*\/$/gm, (_line, indent: string, index: string) =>
        comment(this.comments[Number(index)] ?? '', indent),
      );
  }

  /** ts-morph would go on to parse what it wrote, which takes longer than the writing. A last statement stops it. */
  private write(statements: StatementStructures[]): string {
    let text = '';
    const stop: WriterFunction = (writer) => {
      text = `${writer.toString().trimEnd()}\n`;
      throw WRITTEN;
    };
    try {
      this.project.createSourceFile('file.ts', { statements: [...statements, stop] });
    } catch (cause) {
      if (cause !== WRITTEN) throw cause;
    }
    return text;
  }
}
