// A block that is being written. It prints without indentation, which `layout.ts` then adds.
import { isObject, type Value } from '../../core/index.js';
import { NO_COMMENTS, type Comments } from './comments.js';

export interface Draft {
  kind: 'block';
  name: string;
  /** What comes before the brace. Defaults to the name. */
  header?: string;
  /** For the content of a `dynamic` block: that block, which holds this one. */
  dynamic?: Draft;
  comments: Comments;
  opening?: string;
  items: DraftItem[];
}

export type DraftItem =
  Draft | { kind: 'text'; name?: string; text: string; comments: Comments; value?: Value };

export const newDraft = (name: string, rest: Partial<Draft> = {}): Draft => ({
  kind: 'block',
  name,
  comments: NO_COMMENTS,
  items: [],
  ...rest,
});

export const lineItems = (lines: (string | undefined)[]): DraftItem[] =>
  lines.flatMap((text) => (text === undefined ? [] : { kind: 'text', text, comments: NO_COMMENTS }));

/** The comments of something that is not written, as lines of their own. */
export const orphaned = ({ before, after }: Comments): DraftItem[] => lineItems([...before, after]);

/** The blocks of this type, or the content of those that are dynamic. */
export function childBlocks(owner: Draft, name: string): Draft[] {
  return owner.items.flatMap((item) => {
    if (item.kind !== 'block' || item.name !== name) return [];
    return (
      item.items.find((inner): inner is Draft => inner.kind === 'block' && inner.dynamic === item) ?? item
    );
  });
}

export const keyText = (key: string): string =>
  /^[A-Za-z_][\w-]*$/.test(key) && !/^(for|null|true|false)$/.test(key) ? key : literalText(key);

export function literalText(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(literalText).join(', ')}]`;
  if (isObject(value)) {
    const entries = Object.entries(value).map(([key, item]) => `${keyText(key)} = ${literalText(item)}`);
    return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
  }
  if (typeof value !== 'string') return String(value);
  // HCL has neither \b nor \f, and gives `${` and `%{` a meaning.
  return JSON.stringify(value)
    .replace(/\\./g, (escape) => ({ '\\b': '\\u0008', '\\f': '\\u000c' })[escape] ?? escape)
    .replace(/([$%])\{/g, '$1$1{');
}

const followedBy = (code: string, comment: string | undefined) => (comment ? `${code} ${comment}` : code);

function linesOf(item: DraftItem): string[] {
  const { before, after } = item.comments;
  if (item.kind === 'text') return [...before, followedBy(item.text, after)];
  const header = item.header ?? item.name;
  const lines = item.items.flatMap(linesOf);
  const last = lines.findLastIndex(Boolean);
  const body = lines.filter((line, index) => line !== '' || (index < last && Boolean(lines[index - 1])));
  if (body.length === 0 && !item.opening) return [...before, followedBy(`${header} {}`, after)];
  return [...before, followedBy(`${header} {`, item.opening), ...body, followedBy('}', after)];
}

export const printDraft = (draft: Draft): string => linesOf(draft).join('\n');
