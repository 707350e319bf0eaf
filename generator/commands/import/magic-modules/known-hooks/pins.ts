// Tells whether the hook files of a checkout are those that an entry describes. They are hashed, and never run.
import { createHash } from 'node:crypto';
import { remembered } from '../../../../compiler/collections.js';
import { readText } from '../../../../compiler/load/text.js';
import type { Finding } from '../../../../formats/magic-modules/notes.js';

const HASH_LENGTH = 12;

export const hashOf = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, HASH_LENGTH);

/** The file that a gap names, if its hook is not a Go expression. */
export const fileOf = ({ source = '' }: Pick<Finding, 'source'>): string | undefined =>
  /^(?:[\w.~-]*\/)+[\w.-]+\.(?:erb|tmpl|go)$/.exec(source.trim())?.[0].replace(/^\//, '');

/** How entries name a gap. A value that is not one word is hashed, so that another value is another gap. */
export function gapName({ kind, detail, source = detail }: Finding): string {
  if (!detail) return kind;
  return `${kind}:${/^[\w./-]+$/.test(detail) ? detail : `~${hashOf(source).slice(0, 6)}`}`;
}

export class HookFiles {
  /** Undefined if the tree does not hold the file. One that cannot be read matches no pin. */
  private readonly hash = remembered((file: string) => {
    const { text, problem } = readText(this.tree, file);
    return problem ? (problem.code === 'missing-file' ? undefined : '') : hashOf(text);
  });

  /** `tree` is the folder that holds `products/` and `templates/`. */
  constructor(private readonly tree: string) {}

  /** The first file, of those that are pinned or that the gaps name, which the tree holds with other content. */
  changed(pins: Record<string, string>, gaps: Finding[]): string | undefined {
    const files = [...gaps.flatMap((gap) => fileOf(gap) ?? []), ...Object.keys(pins)];
    return files.find((file) => (this.hash(file) ?? pins[file]) !== pins[file]);
  }
}
