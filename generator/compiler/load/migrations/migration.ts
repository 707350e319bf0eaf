import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Keys } from '../../keys/overrides.js';
import { Type, type TProperties } from '@sinclair/typebox';
import type { Field } from '../../model/types.js';

export type Mapping = Record<string, unknown>;

export interface Rewriting<OldKey extends string = string> {
  /** The mapping that held the old keys. Nothing else in it has been checked yet. */
  owner: Mapping;
  /** Writes a new key at a dotted path from the owner. Its problems are reported where the old key `from` stood. */
  put(path: string, value: unknown, from: OldKey): void;
  /** The top-level fields of the resource around the owner, with named types expanded. None within a named type. */
  fields(): Field[];
  diagnostics: Diagnostic[];
}

interface Steps<Old, OldKey extends string> {
  /** The name that the key table gives the record which held the keys, such as `FieldDefinition`. */
  of: string;
  /** Needed only where today's key has the name of the old one. */
  isOld?(owner: Mapping): boolean;
  rewrite(old: Old, rewriting: Rewriting<OldKey>): void;
}

export interface Migration extends Steps<Mapping, string> {
  was: { properties: object };
}

/** `keys` are the old keys as they were declared. They are checked, taken off their owner and given to `rewrite`. */
export const migration = <P extends TProperties>(
  keys: P,
  steps: Steps<Keys<P>, keyof P & string>,
): Migration => ({
  ...(steps as unknown as Steps<Mapping, string>),
  was: Type.Object(keys),
});
