// The view of a module's index, which loads each family's file on first use. Its lines break where Prettier's would.
import { LONGEST_LINE, WIDTH } from '../../kit/lines.js';
import type { Family, Module } from '../model/types.js';
import { bothForms, Namespace } from '../names.js';
import { literal, quote } from './literal.js';

/** A file's alias shares a line with a name that is given twice. */
const LONGEST_ALIAS = 16;

const firstThatFits = (...forms: string[]): string =>
  forms.find((form) => form.split('\n').every((line) => line.length <= WIDTH)) ?? forms.at(-1) ?? '';

const oneALine = (items: string[]) => `\n${items.map((item) => `  ${item},\n`).join('')}`;

function assignment(left: string, right: string): string {
  // Prettier never breaks after a name's colon, however long the line.
  if (`${left} =`.length > LONGEST_LINE)
    return `// prettier-ignore\n${left.replace(': ', ':\n  ')} = ${right};`;
  return firstThatFits(`${left} = ${right};`, `${left} =\n  ${right};`);
}

function loader(values: string[], path: string): string {
  const [start, load] = [`lazily(exports, [${values.map(quote).join(', ')}], () =>`, `require(${path})`];
  return firstThatFits(
    `${start} ${load});`,
    `${start}\n  ${load},\n);`,
    `lazily(${oneALine(['exports', literal(values, 0, '  '), `() => ${load}`])});`,
  );
}

function familyView(module: string, { file, classes, functions }: Family, aliases: Namespace) {
  const alias = aliases.take(`${file.slice(0, LONGEST_ALIAS)}File`);
  const path = quote(`./${module}/${file}.js`);
  const classNames = classes.map(({ name }) => name);
  const values = [...classNames, ...functions.flatMap(({ name }) => bothForms(name))];
  const types = [
    ...classes.flatMap(({ argsName, stateName }) => [argsName, stateName]),
    ...functions.flatMap(({ argsName, outputArgsName, resultName }) => [
      argsName,
      outputArgsName,
      resultName,
    ]),
  ];
  const statements = [
    firstThatFits(
      `export type { ${types.join(', ')} } from ${path};`,
      `export type {${oneALine(types)}} from ${path};`,
    ),
    ...classNames.map((name) => assignment(`export type ${name}`, `${alias}.${name}`)),
    ...values.map((name) => assignment(`export const ${name}: typeof ${alias}.${name}`, 'LAZY')),
    loader(values, path),
  ];
  return { file, alias, statements };
}

export function indexView({ name, families }: Module): object {
  const classes = families.flatMap((family) => family.classes.map((model) => quote(model.name)));
  const aliases = new Namespace();
  const start = `thisPackage.register(${quote(name)}, exports, [`;
  return {
    module: name,
    families: families.map((family) => familyView(name, family, aliases)),
    registration: firstThatFits(`${start}${classes.join(', ')}]);`, `${start}${oneALine(classes)}]);`),
  };
}
