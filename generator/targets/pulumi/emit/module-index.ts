// The view of a module's index, which loads each family's file on first use.
import { LONGEST_LINE } from '../../kit/lines.js';
import type { Family, Module } from '../model/types.js';
import { bothForms, className, Namespace } from '../names.js';
import { quote } from './literal.js';

/** A file's alias shares a line with a name that is given twice. */
const LONGEST_ALIAS = 16;

function constant(name: string, alias: string): string {
  const start = `export const ${name}: typeof ${alias}.${name} =`;
  // Prettier never breaks after a name's colon, however long the line.
  return `${start.length <= LONGEST_LINE ? start : `// prettier-ignore\n${start.replace(': ', ':\n  ')}`} LAZY;`;
}

function familyView({ file, classes, functions }: Family, alias: string) {
  const classNames = classes.map(({ name }) => name);
  const values = [...classNames, ...functions.flatMap(({ name }) => bothForms(name))];
  const types = [
    ...classes.flatMap((model) => [model.argsName, model.stateName]),
    ...functions.flatMap((model) => [model.argsName, model.outputArgsName, model.resultName]),
  ].join(', ');
  const constants = values.map((name) => constant(name, alias));
  return { file, alias, types, classes: classNames, constants, valueList: values.map(quote).join(', ') };
}

export function indexView({ name, product, families }: Module): object {
  const aliases = new Namespace();
  const views = families.map((family) =>
    familyView(family, aliases.take(`${family.file.slice(0, LONGEST_ALIAS)}File`)),
  );
  return {
    module: name,
    families: views,
    removed: (product.removed ?? []).map((gone) => {
      const message = `${name}.${className(product, gone)} has been removed. ${gone.message}`;
      return {
        name: className(product, gone),
        message: quote(message),
        comment: message.replace(/\s+/g, ' ').replaceAll('*/', '* /'),
      };
    }),
    classList: views.flatMap(({ classes }) => classes.map(quote)).join(', '),
  };
}
