// The boundary between the protocol and the life cycles. Values on this side are plain, and keyed by field name.
import { messageOf } from '../../../../generator/core/failures.js';
import type { Api } from '../api/client.js';
import { RETRIES } from '../../../../generator/core/index.js';
import type {
  Change,
  Defaults,
  Identity,
  Problem,
  ResourceSpec,
  Values,
} from '../../../../generator/core/index.js';
import type { Settings } from '../settings.js';
import type { FieldTable } from '../tables.js';
import type { Claims } from './claims.js';

/** What the plugin keeps in state beside the outputs. */
export interface Memo {
  identity?: Identity;
  /** Tells one creation from another of the same id. */
  creation?: string;
  /** Our last write never became ready. After `create`, the resource never has been. */
  failed?: 'create' | 'update';
  /** Its `post_create` hook has yet to succeed. */
  owesHook?: boolean;
  /** It was read with `get`, so its inputs are no configuration. */
  external?: boolean;
}

export interface Prior {
  id: string;
  state: Values;
  /** The configuration last applied. An import has none. */
  previous?: Values;
  /** The URNs of the protected resources that it depended on when the program was last run. */
  protectedBy?: string[];
  memo: Memo;
}

export interface Outcome extends Omit<Prior, 'previous' | 'protectedBy'> {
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
  /** Where the resource is, and where its replacement goes unless the program says otherwise. */
  places: Defaults;
}

export interface Context {
  settings: Settings;
  /** Starts a step's time limit. The program's `customTimeouts` beat `minutes`. */
  connect(identity: Identity, minutes: number, retryOn?: ResourceSpec['retryOn']): Api;
  /** Copies into `config` what `source` has at the paths of `ignoreChanges`. */
  keepIgnored(config: Values, source: Values): Values;
  /** Logs the warnings, and throws if there are errors. */
  report(problems: Problem[]): Promise<void>;
  log(severity: 'info' | 'warning', message: string): Promise<void>;
  /** What the program holds in this run, and by which creation. */
  claims: Claims;
  urn: string;
}

export interface Handler {
  check(config: Values, isNew: boolean): Problem[];
  diff(prior: Prior, config: Values): Difference;
  /** Claims what the program keeps, so that deleting another entry for the same thing does not take it away. */
  keep(prior: Prior, config: Values): void;
  /** Throws if something else has the name that the replacement would take. */
  checkVacancy?(prior: Prior, config: Values): Promise<void>;
  /** Why a delete would be refused. */
  refusal?(prior: Prior): Promise<string | undefined>;
  /** Warns of what a replacement will lack. */
  warnOfLosses?(prior: Prior): Promise<void>;
  /** The outputs that a create or update would give, with UNKNOWN for what the server decides. */
  preview(config: Values, prior?: Prior): Promise<Values>;
  create(config: Values): Promise<Outcome>;
  /** Gives nothing if the resource is gone. */
  read(prior: Prior): Promise<Outcome | undefined>;
  update(prior: Prior, config: Values): Promise<Outcome>;
  delete(prior: Prior): Promise<void>;
}

export const READ_MINUTES = RETRIES.seconds.read / 60;
/** A preview must not hang on a read that it can do without. */
export const PREVIEW_MINUTES = 0.5;

export const claimKey = (resource: ResourceSpec, identity: Identity): string =>
  JSON.stringify([resource.name, ...resource.identity.map((name) => identity[name])]);

/** Claimed by each plugin that has been shown a resource of the program, which a destroy or a refresh does not do. */
export const PROGRAM_SEEN = 'program';

/** State that we did not create has no creation. */
export const holderOf = ({ memo }: Prior, { urn }: Context): string => memo.creation ?? urn;

export const isHeldByAnother = (key: string, prior: Prior, context: Context): boolean =>
  context.claims.get(key).some((holder) => holder !== holderOf(prior, context));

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
