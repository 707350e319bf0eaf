// Reads what the generator needs to know of a Go file: its imports and its top-level functions.
import { parser } from '@lezer/go';
import { rememberedLately } from '../../compiler/collections.js';

type Node = ReturnType<typeof parser.parse>['topNode'];

const parse = rememberedLately((source): Node => parser.parse(source).topNode);
const textOf = (source: string, node: Node | null): string => (node ? source.slice(node.from, node.to) : '');

export interface GoImport {
  name: string;
  path: string;
  /** Where the path starts in the source. */
  offset: number;
}

export function importsOf(source: string): GoImport[] {
  return parse(source)
    .getChildren('ImportDecl')
    .flatMap((declaration) => (declaration.getChild('SpecList') ?? declaration).getChildren('ImportSpec'))
    .map((spec) => {
      const literal = spec.getChild('String') ?? spec;
      const path = textOf(source, literal).slice(1, -1);
      const name = textOf(source, spec.getChild('DefName') ?? spec.getChild('.'));
      return { name: name || (path.split('/').at(-1) ?? ''), path, offset: literal.from + 1 };
    });
}

/** One for each name, where several share a type. */
function typesOf(source: string, list: Node | undefined): string[] {
  return (list?.getChildren('Parameter') ?? []).flatMap((parameter) =>
    Array<string>(parameter.getChildren('DefName').length || 1).fill(textOf(source, parameter.lastChild)),
  );
}

export interface GoFunction {
  parameters: string[];
  results: string[];
}

export function functionsOf(source: string): Map<string, GoFunction> {
  return new Map(
    parse(source)
      .getChildren('FunctionDecl')
      .map((declaration) => {
        const [parameters, results] = declaration.getChildren('Parameters');
        const name = textOf(source, declaration.getChild('DefName'));
        // A lone result needs no parentheses.
        const next = parameters?.nextSibling;
        const lone = next && next.name !== 'Block' ? [textOf(source, next)] : [];
        return [
          name,
          { parameters: typesOf(source, parameters), results: results ? typesOf(source, results) : lone },
        ];
      }),
  );
}

/** Moves a file into the generated module, whose name is the provider's. */
function relocate(source: string, module: string, imports: GoImport[]): string {
  return imports
    .filter(({ path }) => path.startsWith('modsmith/'))
    .reduceRight(
      (text, { offset }) => text.slice(0, offset) + module + text.slice(offset + 'modsmith'.length),
      source,
    );
}

/** Imports come before every declaration, and parsing all of the runtime would take half a second. */
export const relocateRuntime = (source: string, module: string): string =>
  relocate(source, module, importsOf(source.split(/^(?:func|type|var|const)\b/m, 1).join('')));

/** A build constraint may keep Go's tools away from a hook, but the generated package always needs it. */
export function relocateHook(source: string, module: string, packageName: string): string {
  const { from = 0, to = 0 } = parse(source).getChild('PackageClause') ?? {};
  const opening = source.slice(0, from).replace(/^\/\/(go:build| \+build) .*\n/gm, '');
  return `${opening}package ${packageName}${relocate(source, module, importsOf(source)).slice(to)}`;
}
