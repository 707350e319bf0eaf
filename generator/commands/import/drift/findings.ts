import type { Location } from '../../../compiler/diagnostics/diagnostic.js';
import type { Schema } from '../../../formats/schema.js';

export interface Finding {
  /**
   * `missing`: the API has it, and the definition does not. `undocumented`: the reverse. `mismatch`: they disagree.
   * `stale`: an entry of `omitted` or `undocumented` that is no longer needed.
   */
  kind: 'missing' | 'undocumented' | 'mismatch' | 'stale';
  resource: string;
  /** As `omitted` and `undocumented` list it: `a.b`, `a.b=VALUE` or `name()`. */
  path: string;
  message: string;
  location: Location;
  /** What to paste into the definition. */
  yaml?: string;
  /** Why `--write` did not add it. */
  obstacle?: string;
}

interface Held {
  /** The API's keys, from the resource to the object or the enum. */
  holder: string[];
  /** The holder is in the beta API only. */
  isBeta: boolean;
}

export interface FieldGap extends Held {
  key: string;
  /** All the properties of the holder's schema. */
  siblings: Record<string, Schema>;
}

/** What a definition could be given. */
export type Gap = FieldGap | (Held & { value: string });

export type Observation = Omit<Finding, 'resource'> & { gap?: Gap };

/** A named type, and the schema for which it stands at some API path. */
export interface TypeUse {
  typeName: string;
  schema: Schema;
  path: string;
}

export const contradicts = ({ kind }: Observation): boolean => kind === 'undocumented' || kind === 'mismatch';

export interface Drift {
  product: string;
  /** The document's name and version. */
  api: string;
  /** The `import` command that reads the document. */
  importer: 'discovery' | 'openapi';
  findings: Finding[];
  /** What `--write` merged, and the files that it changed, from the root. `findings` are then what is left. */
  written?: { added: Pick<Finding, 'resource' | 'path'>[]; files: string[] };
  /** Collections that it could add. */
  otherCollections: string[];
  /** Whether the definition says something that the document denies. */
  contradicts: boolean;
}
