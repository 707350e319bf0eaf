import type { ResourceMapping } from '../../formats/mapping/index.js';
import type { Identity, Maybe, Value, Values } from '../../core/index.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import type { Failure, Hooks, WriteAction } from '../quirks/hook-types.js';
import type { EnumNumbers, ResourceQuirks } from '../quirks/schema.js';
import type { Store } from './store.js';

/** One resource at one API version. */
export interface Served {
  /** `product/Resource`, the same in every version. */
  kind: string;
  product: Product;
  resource: Resource;
  /** The resource with the fields of every version. */
  whole: Resource;
  quirks: ResourceQuirks;
  enumNumbers?: EnumNumbers;
  hooks: Hooks;
  /** Set when the resource is another's under a different shape, and is stored as that one. */
  storedAs?: { served: Served; mapping: ResourceMapping };
}

/** What faults, or the emulator's own API, do to a write. */
export interface Effects {
  operationError?: Failure;
  polls?: number;
  concurrentWrite?: boolean;
}

/** A request as the real service would have seen it. */
export interface Call {
  method: string;
  host: string;
  path: string;
  query: Record<string, string>;
  /** Only those that a definition names, in lower case. */
  headers?: Record<string, string>;
  body: Maybe;
  effects: Effects;
  /** Where a handler puts what the reply says outside its body. */
  head?: { status: number; headers: Record<string, string> };
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body: Value;
}

/** A write that was accepted and has not finished. */
export type Rollout = {
  action: WriteAction;
  pollsLeft: number;
  /** When it finishes although nobody has asked, in milliseconds since 1970. */
  deadline?: number;
  startTime: string;
  baseUrl: string;
  operationId?: string;
  failure?: Failure;
  /** What a failed update goes back to. */
  previous?: Values;
};

export interface Entry {
  kind: string;
  key: string;
  collection: string;
  /** The values of its collection's variables. */
  parent: string[];
  /** Rises with each new resource. */
  sequence: number;
  identity: Identity;
  body: Values;
  /** What hooks keep between writes. Clients never see it. */
  memory: Values;
  /** For a write through a mapping: what was sent, and how it then read back. */
  spelling?: { sent: Values; read: Values };
  policy?: Values;
  /** Of the last write. */
  operationId?: string;
  rollout?: Rollout;
}

export interface Operation {
  id: string;
  entryKey: string;
  body: Values;
}

/** Everything that handlers work on. */
export interface World {
  store: Store;
  /** The newest version of each kind. */
  kinds: Map<string, Served>;
  polls: number;
  pageSize?: number;
}

/** A call, matched with a resource. */
export interface Exchange {
  world: World;
  served: Served;
  call: Call;
  variables: Identity;
}
