import type { Identity, Value, Values } from '../core/index.js';
import type { ApiVersion } from '../compiler/keys/builders.js';
import type { Chaos, Fault } from './http/faults.js';

/** What a resource has become. `kind` is `product/Resource`, and `variables` has each URL variable's new name. */
export interface Successor {
  kind: string;
  variables: Map<string, string>;
}

export interface EmulatorOptions {
  /** The folder that holds `products/` and `overrides/`. Defaults to the current one. */
  root?: string;
  /** Product folders. Defaults to all. */
  products?: string[];
  /** The version that `environment` points at, for all products or by folder. Defaults to `ga`. Every version is served. */
  apiVersion?: ApiVersion | Record<string, ApiVersion>;
  /** Defaults to 127.0.0.1. */
  host?: string;
  /** Defaults to any that is free. */
  port?: number;
  /** A folder of Discovery documents. Requests that go beyond them are refused. */
  discovery?: string;
  /** A file that gets one JSON line for each request. */
  log?: string;
  /** A file that keeps the resources across restarts. */
  state?: string;
  /** For a state file that was written under earlier definitions, by the kinds in it. */
  successors?: Map<string, Successor>;
  /** The poll on which an operation or rollout finishes. Defaults to 2. */
  polls?: number;
  /** The most items on any page of a list. */
  pageSize?: number;
  /** Refuse requests without a bearer token. */
  requireToken?: boolean;
  /** How long tokens from the token route last. Defaults to an hour. */
  tokenSeconds?: number;
  chaos?: Chaos;
  /** Whether `requests` is filled. Defaults to true. */
  keepRequests?: boolean;
}

export interface LoggedRequest {
  method: string;
  /** The host and path that the real service would have seen. */
  host: string;
  path: string;
  query: Record<string, string>;
  body: Value;
  /** 0 if the connection was dropped. */
  status: number;
  /** The bearer token. It is never written to the log file. */
  token?: string;
  /** Those that a definition's `requests` names, in lower case. They are not written to the log file either. */
  headers?: Record<string, string>;
}

export interface StoredResource {
  product: string;
  resource: string;
  /** The resource's `id_format`, filled in. */
  id: string;
  identity: Identity;
  /** With the values that replies leave out. */
  body: Values;
  policy?: Values;
  /** Its last write has not finished. */
  pending?: true;
}

/** `product` is a folder's name, `resource` a resource's name, and `id` its filled `id_format`. */
export interface Controls {
  /** A resource that several products show is listed under the one that stores it, unless `product` names another. */
  stored(filter?: { product?: string; resource?: string }): StoredResource[];
  get(product: string, resource: string, id: string): Values | undefined;
  /** Changes the stored object directly. Only its etag follows. */
  edit(product: string, resource: string, id: string, change: (body: Values) => void): void;
  remove(product: string, resource: string, id: string): void;
  /** Calls a real URL as another client would. A write finishes at once, and is neither logged nor faulted. */
  request(method: string, url: string, body?: Values): { status: number; body: Values };
  inject(fault: Fault): void;
  /** The faults that have yet to strike. */
  faults(): Fault[];
  clearFaults(): void;
  setChaos(chaos: Chaos | undefined): void;
  /** Every token from the token route stops working. */
  expireTokens(): void;
  /** The text of a key file that gets its tokens from the emulator. */
  serviceAccountKey(): string;
  /** Forgets resources, faults and logged requests. */
  reset(): void;
}

export interface Emulator extends Controls {
  url: string;
  /** The variables that point clients at the emulator. */
  environment: Record<string, string>;
  requests: LoggedRequest[];
  /** Such as a product that no Discovery document describes. */
  warnings: string[];
  close(): Promise<void>;
}
