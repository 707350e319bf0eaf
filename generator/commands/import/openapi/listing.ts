// Finds how a collection is listed, and how the list continues.
import type { PagingDefinition } from '../../../compiler/keys/conventions.js';
import { compact } from '../../../compiler/model/walk.js';
import type { Operation } from '../../../formats/openapi/index.js';
import { propertiesOf, type Schema, type SchemaSet } from '../../../formats/schema.js';
import type { Outline } from './outline.js';
import { keyOf, parentOf, Paths, singular, squashed, wordsOf } from './paths.js';

export interface Listing {
  operation: Operation;
  /** Absent if the reply is a bare array. */
  itemsPath?: string;
  items?: Schema;
}

const SEARCHES = ['filter', 'search', 'list', 'query'];
const USUAL_SIZE = 100;

/** What a reply holds, down to two objects deep, by dotted path. */
function placesIn(document: SchemaSet, schema: Schema | undefined, depth = 2): [string, Schema][] {
  const own = Object.entries(propertiesOf(document, schema)).filter(([key]) => !key.includes('.'));
  const inner = ([key, one]: [string, Schema]) =>
    placesIn(document, one, depth - 1).map(([path, held]): [string, Schema] => [`${key}.${path}`, held]);
  return depth === 0 || own.length > 50 ? own : [...own, ...own.flatMap(inner)];
}

/** `item` is the name of the resource's schema. */
export function itemsIn(
  document: SchemaSet,
  path: string,
  item: string | undefined,
  operation: Operation,
): Listing | undefined {
  if (operation.reply?.type === 'array') return { operation, items: operation.reply.items };
  const lists = placesIn(document, operation.reply, 1).filter(([, { type }]) => type === 'array');
  const noun = singular(wordsOf(path).at(-1));
  const last = (place: string) => place.split('.').at(-1) ?? '';
  const [itemsPath, list] =
    lists.find(([, { items }]) => items?.$ref !== undefined && items.$ref === item) ??
    lists.find(([place]) =>
      /^(items|data|results?|values?|keys|records|content|entries)$/i.test(last(place)),
    ) ??
    lists.find(([place]) => `_${singular(last(place))}`.endsWith(`_${noun}`)) ??
    (lists.length === 1 && !lists[0]?.[0].includes('.') ? lists[0] : undefined) ??
    [];
  return itemsPath === undefined ? undefined : { operation, itemsPath, items: list?.items };
}

export function listingOf(outline: Outline): Listing | undefined {
  const paths = new Paths(outline.document);
  const homes = [outline.path, parentOf(outline.read.path)].map(keyOf);
  const searches = homes.flatMap((home) => SEARCHES.map((word) => `${home}/${word}`));
  return [
    ...homes.flatMap((home) => paths.at(home, 'GET')),
    ...searches.flatMap((path) => paths.at(path, 'POST', 'GET')),
  ]
    .filter(({ path }) => outline.urlFields.template(path) !== undefined)
    .flatMap(
      (operation) =>
        itemsIn(outline.document, outline.path, outline.replies.read.schema?.$ref, operation) ?? [],
    )[0];
}

const CURSOR =
  /^(page)?(cursor|token|after)$|^(next(page)?|continuation|start)(token|cursor)$|^(continue|marker|iterator|startingafter|next|offset|page)$/;
const NEXT_CURSOR =
  /(^|\.)(next_?(page_?)?(cursor|token|marker|offset)|end_?cursor|continuation_?token|cursors?\.(next|after))$/i;
const NEXT_LINK = /(^|\.)next(_?page)?(_?(link|ur[il]))?(\.(href|ur[il]))?$/i;
const SIZE = /^(limit|perpage|pagesize|pagelimit|size|maxresults|maxitems|max|count|top|take|pagelen)$/;

/** Undefined if the document names no way. Text is the parameter of a way that cannot be followed. */
export function pagingOf(document: SchemaSet, operation: Operation): PagingDefinition | string | undefined {
  const inQuery = operation.parameters
    .filter((one) => one.in === 'query')
    .map(({ name, schema }) => [name, schema] as const);
  const inBody = Object.entries(propertiesOf(document, operation.body));
  const isInBody = inBody.some(([name]) => /^(offset|page|skip)$/.test(name) || CURSOR.test(squashed(name)));
  const named = (pattern: RegExp, test = (_schema: Schema) => true) =>
    (isInBody ? inBody : inQuery).find(([name, schema]) => pattern.test(squashed(name)) && test(schema));
  const texts = placesIn(document, operation.reply).flatMap(([path, { type }]) =>
    type === 'string' ? path : [],
  );
  const [sizeParameter, size] = named(SIZE, ({ type }) => type !== 'boolean') ?? [];
  const most = size?.facts?.maximum;
  const common = {
    size_parameter: sizeParameter,
    size: most !== undefined && most >= 1 && most < USUAL_SIZE ? Math.floor(most) : undefined,
    in_body: isInBody,
  };
  const [cursor] = named(CURSOR, ({ type }) => type === 'string') ?? [];
  const next =
    texts.find((path) => NEXT_CURSOR.test(path)) ??
    texts.find((path) => squashed(path.split('.').at(-1) ?? '') === squashed(cursor ?? ''));
  if (cursor && next)
    return compact({ style: 'cursor' as const, token_parameter: cursor, next_token: next, ...common });
  const isCount = ({ type }: Schema) => type === 'integer' || type === 'number';
  const [page, pageSchema] = named(/^page(number|num|no|index)?$/, isCount) ?? [];
  if (page) {
    const { default: first = pageSchema?.facts?.minimum } = pageSchema?.facts ?? {};
    const startsAtZero = first === 0 || /\b(zero|0)[- ](based|indexed)/i.test(pageSchema?.description ?? '');
    const paging = compact({
      style: 'page' as const,
      page_parameter: page === 'page' ? undefined : page,
      ...common,
    });
    return startsAtZero ? { ...paging, first_page: 0 } : paging;
  }
  const [offset] = named(/^(page)?offset$|^(skip|start|startat|startindex|first)$/, isCount) ?? [];
  if (offset)
    return compact({
      style: 'offset' as const,
      offset_parameter: offset === 'offset' ? undefined : offset,
      ...common,
    });
  const link = texts.find((path) => NEXT_LINK.test(path));
  if (link ?? operation.replyHeaders.includes('link'))
    return compact({ style: 'link' as const, next_link: link, ...common });
  // Some documents describe their paging only in replies.
  const tellsPage = placesIn(document, operation.reply).some(
    ([path, one]) => /next_?page$/i.test(path) && isCount(one),
  );
  return cursor ?? (tellsPage ? { style: 'page' } : undefined);
}
