// Walks the pages of a list. Sending each request belongs to the caller.
import { following, type Head } from './answers.js';
import { objectNamed } from './convert.js';
import { idNameOf } from './identity.js';
import { jsonText } from './json.js';
import { holdsResource, unreachedBy } from './replies.js';
import { bodilessRequest, listRequest, withQuery, type Request, type Subject } from './shaping.js';
import type { Listing, Value, Values } from './spec.js';
import { asList, getPath, isObject, setPath, textOf } from './values.js';

/** Quoted text, such as a title, is passed over whole, since it may look like a link or a relation. */
const NEXT_LINK =
  /^(?:[^"<]|"(?:[^"\\]|\\.)*"|<[^>]*>)*?<([^>]*)>(?:[^"<]|"(?:[^"\\]|\\.)*")*?;\s*rel\s*=\s*(?:"(?:[^"]* )?next[ "]|next(?:[\s;,]|$))/i;

const isNew = (seen: Set<string>, key: string): boolean => seen.size < seen.add(key).size;

export class Pager {
  /** The next page. Absent once the list has ended. */
  request: Request | undefined;
  readonly items: Value[] = [];
  private readonly first: Request;
  private readonly seen = new Set<string>();
  private readonly tokens = new Set<string>();
  private total = 0;
  private pages = 0;
  private count = 0;

  constructor(
    subject: Subject,
    private readonly listing: Listing,
  ) {
    const { sizeParameter, size = 0 } = listing;
    const request = listRequest(subject, listing);
    this.first = sizeParameter ? this.asking(request, sizeParameter, size) : request;
    this.request = this.isCounted ? this.nextCounted() : this.first;
  }

  /** Whether "not found" is how this list ends. */
  get mayBeMissing(): boolean {
    return this.pages === 0 ? this.listing.missingIfEmpty === true : this.isCounted;
  }

  take(page: Values, head: Head): void {
    const unreached = unreachedBy(page).join(', ');
    if (unreached) throw this.failure(`is incomplete: the server cannot reach ${unreached}`);
    const items = asList(getPath(page, this.listing.itemsPath));
    this.pages++;
    this.count += items.length;
    // A server may cap the size, or repeat its last page, so only a page with nothing new is the end.
    const fresh = items.filter((item) => isNew(this.seen, jsonText(item)));
    for (const item of this.isCounted ? fresh : items) this.items.push(item);
    this.total = Number(head.header('x-total-count') || this.total);
    if (this.isCounted) this.request = fresh.length > 0 ? this.nextCounted() : undefined;
    else this.request = this.nextNamed(page, head);
    if (!this.request) this.end();
  }

  /** A server that ignores the paging parameter gives the same items again, so only distinct ones count. */
  end(): void {
    this.request = undefined;
    if (this.total > this.seen.size)
      throw this.failure('is incomplete: the server counts more items than it gave, so check `paging`');
  }

  private get isCounted(): boolean {
    return this.listing.style === 'page' || this.listing.style === 'offset';
  }

  private nextCounted(): Request {
    const { style, tokenParameter = '', firstPage = 0 } = this.listing;
    return this.asking(this.first, tokenParameter, style === 'page' ? firstPage + this.pages : this.count);
  }

  private nextNamed(page: Values, head: Head): Request | undefined {
    const { style, tokenParameter = '', nextTokenPath } = this.listing;
    const token = nextTokenPath
      ? textOf(getPath(page, nextTokenPath))
      : NEXT_LINK.exec(head.header('link'))?.[1];
    if (!token) return undefined;
    if (!isNew(this.tokens, token)) throw this.failure('repeats a page token, so it would never end');
    return style === 'link'
      ? following(this.first, head, token)
      : this.asking(this.first, tokenParameter, token);
  }

  private asking(request: Request, name: string, value: string | number): Request {
    if (!this.listing.inBody) return { ...request, url: withQuery(request.url, name, String(value)) };
    const body = { ...request.body };
    setPath(body, name, value);
    return { ...request, body };
  }

  private failure(fault: string): Error {
    return new Error(`the list at ${this.first.url} ${fault}`);
  }
}

/** For an item that is only a name: the request that reads its resource, and the id that the reply may lack. */
export function readOfItem(
  subject: Subject,
  item: Value,
): { request: Request; holds: (reply: Values) => boolean; named: Values } | undefined {
  const { resource } = subject;
  if (!resource || isObject(item) || item === null) return undefined;
  const identity = { ...subject.identity, [idNameOf(resource)]: textOf(item) };
  return {
    request: bodilessRequest({ ...subject, identity }, resource.read),
    holds: (reply) => holdsResource(resource, reply),
    named: objectNamed(resource, textOf(item)),
  };
}
