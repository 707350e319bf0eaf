// What is known, and gathered, while one resource is rewritten.
import { diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import type { Comments } from '../../../formats/hcl/comments.js';
import { orphaned, type Draft, type DraftItem } from '../../../formats/hcl/draft.js';
import { textAt, type Item, type SourceFile, type Span } from '../../../formats/hcl/syntax.js';
import type { Field } from '../../../compiler/model/types.js';
import type { Findings } from '../findings.js';
import type { Companions } from './companions.js';
import type { MappedType } from './counterparts.js';
import type { Repetition } from './repetition.js';
import type { Route, Target } from './routes.js';
import type { Local, Term } from './scope.js';
import type { ValueContext } from './values.js';

/** A block that the old resource did not have, with the old values that it holds. */
export interface AddedBlock {
  field: Field;
  /** For each value: its text if it may be null or empty. */
  sources: (string | undefined)[];
}

export interface Translation extends ValueContext {
  file: SourceFile;
  type: MappedType;
  findings: Findings;
  /** The dynamic blocks around what is being rewritten, from the outside in. */
  repetitions: Repetition[];
  /** The names of the new blocks around it. */
  path: string[];
  companions: Companions;
  /** The routes that the configuration uses, and the targets of the map entries that it has. */
  configured: Set<Route | Partial<Target>>;
  added: Map<Draft, AddedBlock>;
  /** Writes into blocks that may come later in the source. */
  deferred: (() => void)[];
  /** The locals that are now written in place. */
  absorbed: Local[];
  declareAliases: (aliases: Term) => void;
}

export const verbatim = (item: Item, comments: Comments, { file }: Translation): DraftItem => ({
  kind: 'text',
  name: item.name,
  text: textAt(file, item),
  comments,
});

/** Leaves a setting out, keeping its comments. */
export function drop(
  into: Draft,
  { file, at, comments }: { file: SourceFile; at: Span; comments: Comments },
  setting: string,
  reason: string,
  { findings }: Translation,
): void {
  findings.note(file, at, (location) => diagnostic('dropped-setting', location, { setting, reason }));
  into.items.push(...orphaned(comments));
}
