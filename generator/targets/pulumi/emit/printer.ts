// Prints files with ts-morph, already laid out: Prettier would take three times as long as the printing.
import type { OptionalKind, ParameterDeclarationStructure, Project, StatementStructures } from 'ts-morph';
import { WIDTH } from '../../kit/lines.js';
import { loadMorph, type Morph } from '../morph.js';
import { commentText } from './docs.js';

export class Printer {
  readonly kinds: Morph['StructureKind'];
  private readonly writers: Morph['Writers'];
  private readonly project: Project;

  constructor() {
    const { IndentationText, Project, StructureKind, Writers } = loadMorph();
    const manipulationSettings = { indentationText: IndentationText.TwoSpaces };
    this.kinds = StructureKind;
    this.writers = Writers;
    this.project = new Project({
      useInMemoryFileSystem: true,
      skipLoadingLibFiles: true,
      manipulationSettings,
    });
  }

  docs(description: string, deprecation?: string): string[] {
    const text = commentText(description, deprecation);
    return text ? [text] : [];
  }

  /**
   * ts-morph keeps separate parameters on one line, so it gets the list as one text.
   * `around` is the rest of the signature's line.
   */
  parameters(list: string[], around: string): OptionalKind<ParameterDeclarationStructure>[] {
    const line = list.join(', ');
    return [{ name: around.length + line.length <= WIDTH ? line : `\n${list.join(',\n')},\n` }];
  }

  print(statements: StatementStructures[]): string {
    return statements.map((statement) => this.textOf(statement)).join('\n');
  }

  private textOf(statement: StatementStructures): string {
    // Interfaces are most of the text. A source file would parse them, which takes longer than the writing.
    if (statement.kind === this.kinds.Interface) {
      const bases = Array.isArray(statement.extends) ? ` extends ${statement.extends.join(', ')}` : '';
      const writer = this.project.createWriter().write(`export interface ${statement.name}${bases} `);
      this.writers.objectType({ properties: statement.properties })(writer);
      return `${writer.toString()}\n`;
    }
    const file = this.project.createSourceFile('file.ts', { statements: [statement] });
    const text = file.getFullText();
    file.forget();
    return text;
  }
}
