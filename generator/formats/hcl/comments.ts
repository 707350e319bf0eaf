// Gives each comment and blank line to the item that it belongs with, so that they move together.
import { contains, textAt, type SourceFile, type Span } from './syntax.js';

export interface Comments {
  /** The lines above the item. An empty one is a blank line. */
  before: string[];
  /** What follows the item on its last line. */
  after?: string;
}

export interface Commented<T> {
  /** What follows the opening brace. */
  opening?: string;
  members: { member: T; comments: Comments }[];
  /** The lines above the closing brace. */
  closing: string[];
}

export const NO_COMMENTS: Comments = { before: [] };

/** Every block asks, so going through all of a long file's tokens would take most of a migration's time. */
export function commentsIn({ tokens }: SourceFile, span: Span): Span[] {
  const countBefore = (offset: number) => {
    let [low, high] = [0, tokens.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((tokens[middle]?.start ?? offset) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return tokens
    .slice(countBefore(span.start), countBefore(span.end))
    .filter((token) => token.kind === 'comment' && contains(span, token));
}

function readGap(file: SourceFile, gap: Span, all: Span[]): { sameLine?: string; lines: string[] } {
  const sameLine: string[] = [];
  const lines: string[] = [];
  let position = gap.start;
  for (const comment of [...all.filter((span) => contains(gap, span)), undefined]) {
    const breaks = file.text.slice(position, comment?.start ?? gap.end).split('\n').length - 1;
    if (breaks > 1) lines.push('');
    if (!comment) break;
    (breaks === 0 && lines.length === 0 ? sameLine : lines).push(textAt(file, comment).trimEnd());
    position = comment.end;
  }
  return { sameLine: sameLine.join(' ') || undefined, lines };
}

/** `inside` is what lies between the brackets that hold the members. */
export function withComments<T extends Span>(file: SourceFile, inside: Span, members: T[]): Commented<T> {
  const all = commentsIn(file, inside);
  const gaps = [inside.start, ...members.map(({ end }) => end)].map((start, index) =>
    readGap(file, { start, end: members[index]?.start ?? inside.end }, all),
  );
  return {
    opening: gaps[0]?.sameLine,
    members: members.map((member, index) => ({
      member,
      comments: { before: gaps[index]?.lines ?? [], after: gaps[index + 1]?.sameLine },
    })),
    closing: gaps.at(-1)?.lines ?? [],
  };
}

export const insideBrackets = ({ start, end }: Span): Span => ({ start: start + 1, end: end - 1 });
