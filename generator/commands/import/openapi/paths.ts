// A document's paths, compared without regard to their variables' names or a trailing slash.
import pluralize from 'pluralize';
import { groupBy } from '../../../compiler/collections.js';
import { snakeCase, words } from '../../../compiler/model/names.js';
import type { OpenApiDocument, Operation, Verb } from '../../../formats/openapi/index.js';
import { outline } from '../draft/urls.js';

/** Some APIs end every path in the name of a format. */
export const segmentsOf = (path: string): string[] =>
  path
    .replace(/\.(json|\{format\})$/, '')
    .split('/')
    .filter(Boolean);

export const keyOf = (path: string): string => outline(segmentsOf(path).join('/'));
export const parentOf = (path: string): string => `/${segmentsOf(path).slice(0, -1).join('/')}`;
export const isItem = (path: string): boolean => /^\{[^{}]+\}$/.test(segmentsOf(path).at(-1) ?? '');
export const wordsOf = (path: string): string[] =>
  segmentsOf(path).filter((segment) => !segment.includes('{'));

/** In snake_case. `data` and `sys` stay as they are. */
export const singular = (word = ''): string =>
  /(?<!^sy)s$/i.test(word) ? pluralize.singular(snakeCase(word)) : snakeCase(word);

/** The same for every spelling of a name. */
export const squashed = (name: string): string => words(name).join('');

export interface Variable {
  /** As the path writes it. */
  name: string;
  /** The key of the path up to here. Variables with one place are the same thing. */
  place: string;
}

export const variablesIn = (path: string): Variable[] =>
  [...path.replace(/\.\{format\}$/, '').matchAll(/\{([^{}]+)\}/g)].map(
    ({ 0: whole, 1: name = '', index }) => ({
      name,
      place: outline(path.slice(1, index + whole.length)),
    }),
  );

/** `/widgets/name/{name}` is one more way to a widget, and not a collection of names. */
export function isLookup(item: string): boolean {
  const [owner, word, variable] = segmentsOf(item).slice(-3);
  return variable === `{${word?.replace(/^by-?/, '') ?? ''}}` && !owner?.includes('{');
}

export class Paths {
  private readonly byKey: Map<string, Operation[]>;

  constructor(readonly document: OpenApiDocument) {
    this.byKey = groupBy(document.operations, ({ path }) => keyOf(path));
  }

  at(path: string, ...verbs: Verb[]): Operation[] {
    const all = this.byKey.get(keyOf(path)) ?? [];
    return verbs.flatMap((verb) => all.filter((operation) => operation.verb === verb));
  }
}

const pathIn = (url: string) =>
  url
    .replace(/^(\w+:)?\/\/[^/]*/, '')
    .replace(/\/*$/, '/')
    .replace(/^\/*/, '/');

/** The path from a product's base URL, which may hold more or less of it than the document's server does. */
export function fromBase(baseUrl: string, { server }: OpenApiDocument, path: string): string {
  const [base, whole] = [pathIn(baseUrl), pathIn(server) + path.slice(1)];
  return whole.startsWith(base) ? whole.slice(base.length) : path.slice(1);
}
