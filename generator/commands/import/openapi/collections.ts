// Finds the operations that make up each collection. A document does not group them, so their paths must tell.
import { groupBy } from '../../../compiler/collections.js';
import type { OpenApiDocument, Operation } from '../../../formats/openapi/index.js';
import { propertiesOf } from '../../../formats/schema.js';
import { unwrapReply, unwrapRequest } from './envelopes.js';
import {
  isItem,
  isLookup,
  keyOf,
  parentOf,
  Paths,
  segmentsOf,
  singular,
  variablesIn,
  wordsOf,
} from './paths.js';

export interface Collection {
  /** Where resources are created, without the id if the create holds it. */
  path: string;
  create?: Operation;
  read?: Operation;
  update?: Operation;
  delete?: Operation;
}

const size = (document: OpenApiDocument, { body }: Operation) =>
  Object.keys(propertiesOf(document, unwrapRequest(document, body).schema)).length;

class Finder {
  private readonly paths: Paths;
  /** Reads of one resource, by the singular of their path's last word. */
  private readonly reads: Map<string, Operation[]>;
  private readonly lookups: Map<string, Operation[]>;

  constructor(private readonly document: OpenApiDocument) {
    this.paths = new Paths(document);
    const reads = document.operations.filter(({ verb, path }) => verb === 'GET' && isItem(path));
    this.reads = groupBy(reads, ({ path }) => singular(wordsOf(path).at(-1)));
    this.lookups = groupBy(
      reads.filter(({ path }) => isLookup(path)),
      ({ path }) => keyOf(parentOf(parentOf(path))),
    );
  }

  private schemaName({ reply, path }: Operation): string | undefined {
    return unwrapReply(this.document, reply, path).schema?.$ref;
  }

  /** The read below the create's path, or else one elsewhere that gives what the create gives. */
  private readFor(create: Operation): Operation | undefined {
    const key = keyOf(create.path);
    const lookups = this.lookups.get(key) ?? [];
    const below =
      this.paths.at(`${key}/{id}`, 'GET')[0] ??
      lookups.find(({ path }) => path.endsWith('{id}')) ??
      lookups[0];
    const made = this.schemaName(create);
    if (below ?? !made) return below;
    const namesakes = this.reads.get(singular(wordsOf(create.path).at(-1))) ?? [];
    const distance = ({ path }: Operation) =>
      wordsOf(path).filter((word) => !wordsOf(create.path).includes(word)).length * 10 +
      variablesIn(path).length;
    return namesakes
      .filter((read) => distance(read) < 10 && this.schemaName(read) === made)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  /** Of the ways to write, the one that can set most. A POST beside another way is an action, or the create. */
  private updateAmong(writes: Operation[]): Operation | undefined {
    const proper = writes.filter(({ verb }) => verb !== 'POST');
    return (proper.length > 0 ? proper : writes)
      .filter(({ bodyTypes }) => bodyTypes.length > 0)
      .sort((a, b) => size(this.document, b) - size(this.document, a))[0];
  }

  private complete(path: string, create: Operation, read?: Operation): Collection {
    const items = [`${keyOf(path)}/{id}`, read?.path ?? []].flat();
    const writes = items.flatMap((item) => this.paths.at(item, 'PATCH', 'PUT', 'POST'));
    // A few APIs take the id of an update in its body.
    const onCollection = this.paths
      .at(path, 'PUT')
      .filter((put) => put !== create && put.body?.$ref !== undefined && put.body.$ref === read?.reply?.$ref);
    const update = this.updateAmong([...writes, ...onCollection]);
    const [remove] = items.flatMap((item) => this.paths.at(item, 'DELETE'));
    return { path, create, read, update, delete: remove };
  }

  /** A POST to a path that ends in a word may as well be an action or a search. */
  private byCollection(path: string): Collection | undefined {
    const [post, put] = [this.paths.at(path, 'POST')[0], this.paths.at(path, 'PUT')[0]];
    const hasItems = this.paths.at(`${keyOf(path)}/{id}`, 'GET', 'PUT', 'PATCH', 'DELETE').length > 0;
    const isReplaced = this.paths.at(`${keyOf(path)}/{id}`, 'PUT', 'POST').length > 0;
    const [item] = /\/(create|new|add)\/?$/.test(path)
      ? this.paths.at(`${keyOf(parentOf(path))}/{id}`, 'GET')
      : [];
    if (post && item && this.paths.at(parentOf(path), 'POST').length === 0)
      return this.complete(parentOf(path), post, item);
    const create = post ?? (hasItems && !isReplaced && put?.body?.$ref ? put : undefined);
    if (!create) return undefined;
    const read = this.readFor(create);
    const isListed = this.paths.at(path, 'GET').length > 0 && create.statuses.includes(201);
    return read || hasItems || isListed ? this.complete(create.path, create, read) : undefined;
  }

  private inPlace(item: string): Collection | undefined {
    const [read] = this.paths.at(item, 'GET');
    const [post, put] = [this.paths.at(item, 'POST')[0], this.paths.at(item, 'PUT')[0]];
    const create = post ?? put;
    if (create && (read ?? this.paths.at(item, 'DELETE')[0]))
      return this.complete(parentOf(item), create, read);
    return read && { path: parentOf(item), read };
  }

  all(): Collection[] {
    const paths = [...groupBy(this.document.operations, ({ path }) => keyOf(path)).values()].map(
      ([{ path }]) => path,
    );
    const posted = paths.filter((path) => !isItem(path)).flatMap((path) => this.byCollection(path) ?? []);
    const taken = new Set(posted.flatMap(({ path, read }) => [`${keyOf(path)}/*`, keyOf(read?.path ?? '')]));
    const others = paths.filter((path) => isItem(path) && !taken.has(keyOf(path)));
    return [...posted, ...others.flatMap((path) => this.inPlace(path) ?? [])];
  }
}

/** With those that only look like one, in the order of their paths. */
export function collectionsIn(document: OpenApiDocument): Collection[] {
  const sortKey = ({ path }: Collection) => segmentsOf(path).join(' ');
  return new Finder(document).all().sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}
