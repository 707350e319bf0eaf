// The boundary between the protocol and the life cycles. Values on this side are plain, and keyed by field name.
import type { Api } from '../api/client.js';
import { messageOf } from '../api/errors.js';
import { RETRIES } from '../../../../generator/core/index.js';
import type { Change, Identity, Problem, ResourceSpec, Values } from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import type { FieldTable } from '../tables.js';

/** What the plugin keeps in state beside the outputs. */
export interface Memo {
  identity?: Identity;
  /** Tells one creation from another of the same id. */
  creation?: string;
  /** Our last write never became ready. After `create`, the resource never has been. */
  failed?: 'create' | 'update';
  /** It was read with `get`, so its inputs are no configuration. */
  external?: boolean;
}

export interface Prior {
  id: string;
  state: Values;
  /** The configuration last applied. An import has none. */
  previous?: Values;
  memo: Memo;
}

export interface Outcome extends Omit<Prior, 'previous'> {
  /** After an import: the part of `state` that a program would write, if that is not all of it. */
  written?: Values;
}

/** The resource exists, and must be recorded, although the step failed. */
export class PartialFailure extends Error {
  constructor(
    cause: unknown,
    readonly outcome: Outcome,
  ) {
    super(messageOf(cause), { cause });
  }
}

export interface Difference {
  changes: Change[];
  /** The replacement would be the same resource, so the old one must go first. */
  keepsIdentity: boolean;
}

export interface Context {
  settings: Settings;
  /** Starts a step's time limit. The program's `customTimeouts` beat `minutes`. */
  connect(identity: Identity, minutes: number, retryOn?: ResourceSpec['retryOn']): Api;
  /** Copies into `config` what `source` has at the paths of `ignoreChanges`. */
  keepIgnored(config: Values, source: Values): Values;
  /** Logs the warnings, and throws if there are errors. */
  report(problems: Problem[]): Promise<void>;
  /** What this run has created or granted, and by which creation. */
  claims: Map<string, string | undefined>;
}

export interface Handler {
  check(config: Values, isNew: boolean): Problem[];
  diff(prior: Prior, config: Values): Difference;
  /** The outputs that a create or update would give, with UNKNOWN for what the server decides. */
  preview(config: Values, prior?: Prior): Promise<Values>;
  create(config: Values): Promise<Outcome>;
  /** Gives nothing if the resource is gone. */
  read(prior: Prior): Promise<Outcome | undefined>;
  update(prior: Prior, config: Values): Promise<Outcome>;
  delete(prior: Prior): Promise<void>;
}

export const READ_MINUTES = RETRIES.seconds.read / 60;

export const claimKey = (resource: ResourceSpec, identity: Identity): string =>
  JSON.stringify([resource.name, ...resource.identity.map((name) => identity[name])]);

/** Runs a check that reports by throwing. */
export function problemsOf(check: () => unknown): Problem[] {
  try {
    check();
    return [];
  } catch (cause) {
    return [{ path: [], code: 'invalid', message: messageOf(cause) }];
  }
}

/** `resource` with its URL variables as a lookup or an IAM resource takes them: each is an argument. */
export function addressedBy<T extends ResourceSpec>(resource: T, fields: FieldTable[]): T {
  const argumentsOnly = fields.filter((field) => field.urlOnly);
  return { ...resource, fields: argumentsOnly, identity: argumentsOnly.map((field) => field.name) };
}
