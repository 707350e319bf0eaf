// Reads what the generator needs to know of a Go file: its imports and its top-level functions.

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`/g;
const blank = (text: string) => text.replace(/[^\n]/g, ' ');

/** The same length as the source, with comments and the insides of literals as spaces. */
const codeOnly = (source: string): string =>
  source.replace(COMMENT_OR_LITERAL, (text) =>
    text.startsWith('/') ? blank(text) : `"${blank(text.slice(2))}"`,
  );

export interface GoImport {
  name: string;
  path: string;
  /** Where the path starts in the source. */
  offset: number;
}

export function importsOf(source: string): GoImport[] {
  return [...codeOnly(source).matchAll(/\bimport\s*(\([^)]*\)|[\w.]*\s*" *")/g)].flatMap((declaration) =>
    [...declaration[0].slice('import'.length).matchAll(/(?:([\w.]+)[ \t]*)?"( *)"/g)].map((spec) => {
      const end = declaration.index + 'import'.length + spec.index + spec[0].length - 1;
      const offset = end - (spec[2] ?? '').length;
      const path = source.slice(offset, end);
      return { name: spec[1] ?? path.split('/').at(-1) ?? '', path, offset };
    }),
  );
}

/** The comma-separated items of the parentheses that open at `start`, and where they close. */
function itemsAt(code: string, start: number): { items: string[]; end: number } {
  const items = [''];
  let [depth, end] = [0, start + 1];
  for (; end < code.length && (depth > 0 || code[end] !== ')'); end++) {
    const char = code.charAt(end);
    depth += '([{'.includes(char) ? 1 : ')]}'.includes(char) ? -1 : 0;
    if (char === ',' && depth === 0) items.push('');
    else items.push(`${items.pop() ?? ''}${char}`);
  }
  return { items: items.map((item) => item.trim()).filter(Boolean), end: end + 1 };
}

/** In a list with names, a name without a type shares the next one's. */
function typesOf(items: string[]): string[] {
  const types = items.map((item) => /^(?!chan\b|struct\b|interface\b|func\b)\w+\s+([^]+)$/.exec(item)?.[1]);
  return types.some(Boolean) ? types.map((_, index) => types.slice(index).find(Boolean) ?? '') : items;
}

export interface GoFunction {
  parameters: string[];
  results: string[];
}

export function functionsOf(source: string): Map<string, GoFunction> {
  const code = codeOnly(source);
  return new Map(
    [...code.matchAll(/^[ \t]*func\s+(\w+)\s*\(/gm)].map((match) => {
      const parameters = itemsAt(code, match.index + match[0].length - 1);
      const rest = code.slice(parameters.end).trimStart();
      const results = rest.startsWith('(') ? itemsAt(rest, 0).items : [];
      return [match[1] ?? '', { parameters: typesOf(parameters.items), results: typesOf(results) }];
    }),
  );
}

/** A hook may have one to keep Go's tools away from it, but the generated package always needs it. */
export function withoutBuildConstraints(source: string): string {
  const start = Math.max(codeOnly(source).search(/\S/), 0);
  return source.slice(0, start).replace(/^\/\/(go:build| \+build) .*\n/gm, '') + source.slice(start);
}

/** Moves a file of the runtime or a hook into the generated module, whose name is the provider's. */
export function relocate(source: string, module: string, packageName?: string): string {
  const own = importsOf(source).filter(({ path }) => path.startsWith('modsmith/'));
  const moved = own.reduceRight(
    (text, { offset }) => text.slice(0, offset) + module + text.slice(offset + 'modsmith'.length),
    source,
  );
  const clause = packageName === undefined ? null : /\bpackage\s+\w+/.exec(codeOnly(moved));
  return clause
    ? `${moved.slice(0, clause.index)}package ${packageName}${moved.slice(clause.index + clause[0].length)}`
    : moved;
}
