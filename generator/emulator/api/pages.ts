// Which page a list asks for, and how the reply leads to the next.
import { writePath } from '../../formats/mapping/paths.js';
import { getPath, textOf, type Listing, type Value, type Values } from '../../core/index.js';
import { invalid } from './errors.js';
import { fill } from './naming.js';
import type { Call, Exchange, Served } from './types.js';

/** A link is the server's own, so it may carry the token as it likes. */
const LINK_PARAMETER = 'cursor';

export const parameterOf = (call: Call, { inBody }: Listing, name = ''): string | undefined =>
  (inBody && name ? textOf(getPath(call.body, name)) : call.query[name]) || undefined;

export const tokenOf = (call: Call, listing: Listing): string | undefined =>
  listing.style === 'link' ? call.query[LINK_PARAMETER] : parameterOf(call, listing, listing.tokenParameter);

/** How many items come before the page, where it is asked for by a number. */
export function skippedBy(call: Call, listing: Listing, size: number): number | undefined {
  const { style, firstPage = 0, tokenParameter } = listing;
  if (style !== 'page' && style !== 'offset') return undefined;
  const asked = tokenOf(call, listing) ?? String(firstPage);
  if (!/^\d+$/.test(asked) || Number(asked) < firstPage)
    throw invalid(`'${asked}' is not a valid ${tokenParameter ?? style}.`);
  return style === 'page' ? (Number(asked) - firstPage) * size : Number(asked);
}

export function leadOn(
  { served, call, variables }: Exchange,
  listing: Listing,
  page: Values,
  token: string,
): void {
  const { style, nextTokenPath } = listing;
  const address = fill(served.product.baseUrl, variables).replace(/^(\w+:\/\/[^/]+).*/, '$1') + call.path;
  const link = `${address}?${new URLSearchParams({ ...call.query, [LINK_PARAMETER]: token }).toString()}`;
  if (nextTokenPath) writePath(page, nextTokenPath, style === 'link' ? link : token);
  else if (style === 'link' && call.head) call.head.headers.link = `<${link}>; rel="next"`;
}

/** A page that has nothing to say beside its items, and no key of its own for them, is a bare array. */
export function barePage({ resource }: Served, listing: Listing, page: Values): Value | undefined {
  const { itemsPath, nextTokenPath, shaping, url } = listing;
  const isUsualKey = [url, resource.create.url].some((path) => path.split(/[/?]/).includes(itemsPath));
  const isBare = resource.replies?.plain && isUsualKey && !nextTokenPath && !shaping?.reply;
  return isBare ? (getPath(page, itemsPath) ?? []) : undefined;
}
