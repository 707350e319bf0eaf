import { createHash } from 'node:crypto';
import type { Entry, Operation } from './types.js';

export const DEFAULT_PROJECT = 'my-project';
export const DEFAULT_REGION = 'us-central1';
export const DEFAULT_ZONE = `${DEFAULT_REGION}-a`;
export const CALLER = 'user@example.com';
const MAX_OPERATIONS = 10_000;

export function projectNumberOf(project: string): string {
  if (/^\d+$/.test(project)) return project;
  if (project === DEFAULT_PROJECT) return '123456789012';
  return String(1e11 + (createHash('sha256').update(project).digest().readUIntBE(0, 6) % 9e11));
}

export interface Snapshot {
  sequence: number;
  resources: Entry[];
  operations: Operation[];
}

/** Where the first entry with this sequence number or a later one is. */
export function positionOf(entries: readonly Entry[], sequence: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle]?.sequence ?? 0) < sequence) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Resources by key and by collection, and operations by id. */
export class Store {
  /** Rises with every change. */
  version = 0;
  private sequence = 0;
  private readonly entries = new Map<string, Entry>();
  private readonly collections = new Map<string, Map<string, Entry[]>>();
  private readonly operations = new Map<string, Operation>();
  private readonly projects = new Map([[projectNumberOf(DEFAULT_PROJECT), DEFAULT_PROJECT]]);

  get size(): number {
    return this.entries.size;
  }

  nextSequence(): number {
    return ++this.sequence;
  }

  /** Clients name a project by its id or its number. */
  projectId(project: string): string {
    return this.projects.get(project) ?? project;
  }

  get(key: string): Entry | undefined {
    return this.entries.get(key);
  }

  all(): Entry[] {
    return [...this.entries.values()];
  }

  /** Adds a new entry, or notes that one has changed. */
  save(entry: Entry): void {
    this.version++;
    const held = this.entries.get(entry.key);
    if (held === entry) return;
    if (held) this.remove(held);
    this.entries.set(entry.key, entry);
    this.collectionOf(entry).push(entry);
    const { project } = entry.identity;
    if (project) this.projects.set(projectNumberOf(project), project);
  }

  remove(entry: Entry): void {
    this.version++;
    this.entries.delete(entry.key);
    const collection = this.collectionOf(entry);
    collection.splice(positionOf(collection, entry.sequence), 1);
  }

  /** A collection, oldest first. An undefined part of `parent` matches any. */
  list(collection: string, parent: (string | undefined)[]): readonly Entry[] {
    const collections = this.collections.get(collection);
    if (!parent.includes(undefined)) return collections?.get(JSON.stringify(parent)) ?? [];
    const fits = ([first]: Entry[]) => parent.every((part, at) => !part || part === first?.parent[at]);
    return [...(collections?.values() ?? [])]
      .filter(fits)
      .flat()
      .sort((a, b) => a.sequence - b.sequence);
  }

  operation(id: string): Operation | undefined {
    return this.operations.get(id);
  }

  saveOperation(operation: Operation): void {
    this.version++;
    this.operations.set(operation.id, operation);
    if (this.operations.size <= 2 * MAX_OPERATIONS) return;
    for (const id of [...this.operations.keys()].slice(0, MAX_OPERATIONS)) this.operations.delete(id);
  }

  snapshot(): Snapshot {
    const resources = this.all();
    // Only unfinished operations are worth keeping: a client may still be waiting for them.
    const operations = resources.flatMap(({ rollout }) => this.operation(rollout?.operationId ?? '') ?? []);
    return { sequence: this.sequence, resources, operations };
  }

  /** Replaces everything. With no snapshot, the store is emptied. */
  restore(snapshot?: Snapshot): void {
    this.version++;
    for (const map of [this.entries, this.collections, this.operations]) map.clear();
    this.sequence = 0;
    for (const entry of snapshot?.resources.toSorted((a, b) => a.sequence - b.sequence) ?? []) {
      // Entries are found by their numbers, which repeat if someone copied one in the file.
      this.sequence = entry.sequence = Math.max(entry.sequence, this.sequence + 1);
      this.save(entry);
    }
    this.sequence = Math.max(this.sequence, snapshot?.sequence ?? 0);
    snapshot?.operations.forEach((operation) => this.saveOperation(operation));
  }

  private collectionOf({ collection: name, parent }: Entry): Entry[] {
    const collections = this.collections.get(name) ?? new Map<string, Entry[]>();
    const collection = collections.get(JSON.stringify(parent)) ?? [];
    this.collections.set(name, collections.set(JSON.stringify(parent), collection));
    return collection;
  }
}
