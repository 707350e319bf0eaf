// The view of a module's index, which loads each family's file on first use.
import { LONGEST_LINE, WIDTH } from '../../kit/lines.js';
import { interfaceNames } from '../model/module.js';
import type { Family, Module } from '../model/types.js';
import { bothForms, className, Namespace } from '../names.js';
import { quote } from './literal.js';

/** A file's alias shares a line with a name that is given twice. */
const LONGEST_ALIAS = 16;

/** On one line, or with a line for each item. `padding` stands inside braces. */
function listing(start: string, items: string[], end: string, padding = ''): string {
  const line = start + padding + items.join(', ') + padding + end;
  return line.length <= WIDTH ? line : `${start}\n${items.map((item) => `  ${item},\n`).join('')}${end}`;
}

function assignment(start: string, value: string): string {
  const line = `${start} = ${value};`;
  if (line.length <= WIDTH) return line;
  return `${start} =`.length <= LONGEST_LINE ? `${start} =\n  ${value};` : line.replace(': ', ':\n  ');
}

function familyView(module: string, family: Family, alias: string) {
  const { file, classes, functions } = family;
  const classNames = classes.map(({ name }) => name);
  const values = [...classNames, ...functions.flatMap(({ name }) => bothForms(name))];
  const path = quote(`./${module}/${file}.js`);
  return {
    file,
    alias,
    typeExports: listing('export type {', interfaceNames(family), `} from ${path};`, ' '),
    declarations: [
      ...classNames.map((name) => assignment(`export type ${name}`, `${alias}.${name}`)),
      ...values.map((name) => assignment(`export const ${name}: typeof ${alias}.${name}`, 'LAZY')),
    ],
    loading: listing(`lazily(exports, () => require(${path}), [`, values.map(quote), ']);'),
  };
}

export function indexView({ name, product, families }: Module): object {
  const aliases = new Namespace();
  const classes = families.flatMap((family) => family.classes.map((model) => quote(model.name)));
  return {
    module: name,
    families: families.map((family) =>
      familyView(name, family, aliases.take(`${family.file.slice(0, LONGEST_ALIAS)}File`)),
    ),
    removed: (product.removed ?? []).map((gone) => {
      const message = `${name}.${className(product, gone)} has been removed. ${gone.message}`;
      return {
        declaration: listing(
          `export const ${className(product, gone)} = removedClass(`,
          [quote(message)],
          ');',
        ),
        comment: message.replace(/\s+/g, ' ').replaceAll('*/', '* /'),
      };
    }),
    registration: listing(`thisPackage.register(${quote(name)}, exports, [`, classes, ']);'),
  };
}
