// What the hooks in `overrides/<product>/hooks/` are written against.
import type { Identity, Values } from '../../core/index.js';

export type WriteAction = 'create' | 'update' | 'delete';

/** Why a write that was accepted did not succeed. `code` is a gRPC status code. */
export type Failure = { code?: number; message: string };

export interface EmulatorHookContext {
  action: WriteAction;
  /** The URL variables, by field name. */
  identity: Identity;
  project: string;
  projectNumber: string;
  /** The resource's `location`, `region` or `zone`; empty if it has none. */
  location: string;
  /** The resource's URL, relative to the base URL. */
  path: string;
  now: string;
  /** The account that makes every request. */
  caller: string;
  /** The id of the last write's operation, if it had one. */
  operationId?: string;
  /** For `admit`: the request's query. */
  query: Record<string, string>;
  /** For `admit` and `settle`: the resource before this write. */
  previous?: Values;
  /** Kept with the resource between writes, and never shown to clients. */
  memory: Values;
  /** For `settle` and `operation`: why the write fails. `settle` may set it. */
  failure?: Failure;
  /** Refuses the request with an HTTP status, and a name such as ABORTED if the usual one does not fit. */
  reject(status: number, message: string, reason?: string): never;
}

/** Takes an API object, which it may change, and returns the one to use. */
export type EmulatorHook<T = Values> = (value: T, context: EmulatorHookContext) => T;

export const HOOK_NAMES = ['admit', 'settle', 'present', 'operation'] as const;
export type Hooks = Partial<Record<(typeof HOOK_NAMES)[number], EmulatorHook>>;
