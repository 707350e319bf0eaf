import type { Location } from '../../../compiler/diagnostics/diagnostic.js';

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
}

export type Observation = Omit<Finding, 'resource'>;

export const contradicts = ({ kind }: Observation): boolean => kind === 'undocumented' || kind === 'mismatch';

export interface Drift {
  product: string;
  /** The document's name and version. */
  api: string;
  findings: Finding[];
  /** Collections that `import discovery` could add. */
  otherCollections: string[];
  /** Whether the definition says something that the document denies. */
  contradicts: boolean;
}
