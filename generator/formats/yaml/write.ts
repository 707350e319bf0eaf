// Writes data as a person would lay it out, with comments.
import { Document, Pair, Scalar, visit, YAMLMap, YAMLSeq, type Node, type ToStringOptions } from 'yaml';

const WIDTH = 110;
/** Top-level lists whose items are set apart by blank lines. */
const SECTIONS = new Set(['types', 'resources', 'lookups']);
/** Text with these, or with space at either end, is safe only between double quotes. */
const AWKWARD = /[^\n\P{C}]|[\u2028\u2029]|^\s|[^\S\n]$|\s\n$/u;

const comments = new WeakMap<object, Map<string | undefined, string[]>>();

/** Puts a comment above `owner[key]`, or above the owner itself. A copy of the owner does not keep it. */
export function comment<T extends object>(owner: T, text: string, key?: keyof T & string): T {
  const byKey = comments.get(owner) ?? new Map<string | undefined, string[]>();
  comments.set(owner, byKey.set(key, [...(byKey.get(key) ?? []), text]));
  return owner;
}

function commentOn(owner: object, key: string | undefined, room: number): string | undefined {
  const line = new RegExp(`\\S.{0,${room - 3}}(?= |$)|\\S+`, 'g');
  const texts = comments.get(owner)?.get(key) ?? [];
  const lines = texts.flatMap((text) => text.replace(/[\s\p{C}]+/gu, ' ').match(line) ?? []);
  return lines.map((text) => ` ${text}`).join('\n') || undefined;
}

/** Written `{ a: 1 }`, whereas lists are written `[a]`. */
class PaddedMap extends YAMLMap {
  override toString(...[context, ...others]: Parameters<YAMLMap['toString']>): string {
    return super.toString(context && { ...context, flowCollectionPadding: this.flow ? ' ' : '' }, ...others);
  }
}

const isCollection = (value: unknown): value is object => typeof value === 'object' && value !== null;

function toScalar(value: unknown, room: number): Scalar {
  const node = new Scalar(value);
  if (typeof value !== 'string') return node;
  if (AWKWARD.test(value) || value === '<<') node.type = 'QUOTE_DOUBLE';
  else if (value.includes('\n')) node.type = 'BLOCK_LITERAL';
  else if (value.length > room && value.includes(' ')) node.type = 'BLOCK_FOLDED';
  return node;
}

/** `lead` is the length of the key before the value. */
function toNode(value: unknown, indent: number, lead = 0): Node {
  const room = Math.max(60, WIDTH - indent);
  if (!isCollection(value)) return toScalar(value, room - lead);
  const entries = Object.entries(value).filter(([, child]) => child !== undefined);
  const node = Array.isArray(value) ? new YAMLSeq() : new PaddedMap();
  node.commentBefore = commentOn(value, undefined, room);
  // Lists of scalars go on one line, and so do mappings of scalars that describe no field.
  node.flow =
    indent > 0 &&
    !entries.some(([key, child]) => isCollection(child) || key === 'name' || key === 'type') &&
    !comments.has(value) &&
    JSON.stringify(value).length + entries.length < room - lead;
  for (const [key, child] of entries) {
    if (node instanceof YAMLSeq) node.add(toNode(child, indent + 2));
    else node.items.push(new Pair(toScalar(key, Infinity), toNode(child, indent + 2, key.length)));
  }
  for (const [index, { key, value: child }] of (node instanceof YAMLMap ? node.items : []).entries()) {
    const name = entries[index]?.[0] ?? '';
    const isSection = indent === 0 && SECTIONS.has(name) && child instanceof YAMLSeq;
    Object.assign(key as Node, {
      commentBefore: commentOn(value, name, room),
      spaceBefore: isSection && index > 0,
    });
    for (const item of isSection ? (child.items as Node[]).slice(1) : []) item.spaceBefore = true;
  }
  return node;
}

const printed = (document: Document, options: ToStringOptions) =>
  document
    .toString({ ...options, doubleQuotedAsJSON: true })
    // JSON leaves these as they are, and YAML does not allow them.
    .replace(
      /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );

/**
 * A mapping or list as block YAML, with keys in their own order and undefined values left out.
 * `indent` is in spaces, for text that is spliced into an existing file.
 */
export function toYaml(value: object, indent = 0): string {
  // Other tools read YAML 1.1, in which `yes` and `1:30` are no text.
  const document = new Document(undefined, { compat: 'yaml-1.1' });
  document.contents = Object.assign(toNode(value, indent), { flow: false });
  const options = { lineWidth: WIDTH - indent, minContentWidth: 60, singleQuote: true };
  return printed(document, { ...options, flowCollectionPadding: false }).replace(
    /^(?=.)/gm,
    ' '.repeat(indent),
  );
}

/** Any value on one line, as it may stand between brackets. */
export function inFlow(value: unknown): string {
  const document = new Document([value], { compat: 'yaml-1.1', aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && (AWKWARD.test(node.value) || node.value.includes('\n')))
        node.type = 'QUOTE_DOUBLE';
    },
  });
  return printed(document, { collectionStyle: 'flow', lineWidth: 0 })
    .replace(/\n\s*/g, ' ')
    .trim()
    .slice(1, -1)
    .trim();
}
