import type { Field, Resource } from '../../compiler/model/types.js';
import { apiPathOf, type Value, type Values } from '../../core/index.js';
import type { Client, Exchange } from '../../live/client.js';

/** What the server showed that the definition does not say. */
export interface Finding {
  /** Absent for a fact about the whole product. */
  resource?: string;
  /** Dotted, from the resource. */
  field?: string;
  /** Set if the keys mend this example, and are then dotted paths within it. */
  example?: string;
  /** Empty if no key says it. */
  keys: Record<string, Value>;
  why: string;
  /** The requests and replies that show it, without secrets. */
  exchanges: string[];
  /** Why the keys cannot be written, if they cannot. */
  obstacle?: string;
}

export function findingOf(
  client: Client,
  resource: Resource,
  field: Field | undefined,
  keys: Keys,
  why: string,
  exchanges: Exchange[],
): Finding {
  const top = resource.fields.find(({ name }) => name === field?.path.split('.')[0]);
  const key = top && apiPathOf(top).split('.')[0];
  const lines = [...new Set(exchanges)].map((exchange) => client.describe(exchange, key));
  return { resource: resource.name, ...(field && { field: field.path }), keys, why, exchanges: lines };
}

/** The requests themselves must change, so the probe starts again from a definition that has the finding. */
export class Revision extends Error {
  constructor(readonly finding: Finding) {
    super(finding.why);
  }
}

/** No more requests may be sent, but for the clean-up. */
export class Limit extends Error {}

export type Keys = Values;

export interface Probing {
  endpoint: string;
  findings: Finding[];
  /** Each resource that could not be probed to the end, with the cause. */
  unfinished: { resource: string; cause: string }[];
  /** For each resource, the fields for which no value was found that the server takes. */
  untried: Record<string, string[]>;
  /** What could not be deleted. */
  left: string[];
  requests: number;
  /** The files that were written. */
  written?: string[];
}
