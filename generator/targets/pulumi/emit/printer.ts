// Prints files with ts-morph, already laid out: Prettier would take three times as long as the printing.
import type { OptionalKind, ParameterDeclarationStructure, Project, StatementStructures } from 'ts-morph';
import { WIDTH } from '../../kit/lines.js';
import { loadMorph, type Morph } from '../morph.js';
import { commentText } from './docs.js';

export class Printer {
  readonly kinds: Morph['StructureKind'];
  private readonly project: Project;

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

  /** ts-morph would put the braces of an empty interface on two lines. */
  private closed(statement: StatementStructures): StatementStructures | string {
    if (statement.kind !== this.kinds.Interface || statement.properties?.length) return statement;
    const bases = Array.isArray(statement.extends) ? ` extends ${statement.extends.join(', ')}` : '';
    return `export interface ${statement.name}${bases} {}`;
  }

  print(statements: StatementStructures[]): string {
    const file = this.project.createSourceFile('file.ts', {
      statements: statements.map((statement) => this.closed(statement)),
    });
    const text = file.getFullText();
    file.forget();
    return text;
  }
}
