import type { Diagnostic, Location } from '../../compiler/diagnostics/diagnostic.js';

/** What a change asks of a package's version, where it breaks nobody. */
export type Kind = 'feature' | 'deprecation' | 'notice';

/** What a change costs one target's users. `state` is state that cannot be read, and `unknown` goes with `uncertain`. */
export type Cost = 'nothing' | 'edit' | 'state' | 'replace' | 'unknown';

/** A key that would spare users a break, or the worst of it. */
export interface Fix {
  location: Location;
  /** The name of the field, resource or product that it goes on. */
  owner: string;
  yaml: string;
}

/** A change in one tool's own names, as Markdown. */
export interface Wording {
  target: string;
  note: string;
  /** What users do about it. */
  step?: string;
}

export interface Change {
  rule: string;
  /** `product.Resource.field.field`, or `product.Type.field` for a named type that is used in several places. */
  path: string;
  message: string;
  /** The targets whose users it breaks. */
  breaks: string[];
  /** No rule can tell, so it counts as a break until it is acknowledged as harmless. */
  uncertain?: boolean;
  /** The targets in which it shows, broken or not. */
  targets: string[];
  /** By each of `targets`. */
  costs: Record<string, Cost>;
  fix?: Fix;
  wordings: Wording[];
  kind: Kind;
  /** For a named type: the resources that the change reaches. */
  reaches?: string[];
  /** The reason given for an intended break. */
  acknowledged?: string;
  location: Location;
}

export interface FileChange {
  target: string;
  /** Within the target's folder. */
  path: string;
  state: 'added' | 'removed' | 'changed';
  added: number;
  removed: number;
  /** Unified hunks. Absent if the two texts are too different to compare. */
  patch?: string[];
}

export interface Release {
  target: string;
  bump: 'major' | 'minor' | 'patch' | 'none';
  /** The version at the base. */
  current: string;
  next: string;
  changelog: string[];
  /** What the package's users must do, and then what they may. */
  upgrade: string[];
}

export interface DiffReport {
  /** The ref or folder, as it was given. */
  base: string;
  /** Some change breaks a target and has not been acknowledged. */
  breaking: boolean;
  changes: Change[];
  /** Paths of new fields that no example sets. */
  untested: string[];
  releases: Release[];
  files: FileChange[];
  /** What could not be compared, and why. */
  notes: string[];
  warnings: Diagnostic[];
}

export const isBlocking = (change: Change): boolean =>
  change.breaks.length > 0 && change.acknowledged === undefined;
