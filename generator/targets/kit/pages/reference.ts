// The reference part of a page in Markdown: arguments, with the required ones first, and then attributes.
import { byText } from '../../../compiler/diagnostics/report.js';
import type { Field, Resource } from '../../../compiler/model/types.js';
import { factsOf, sentences, type Voice } from './facts.js';
import { prose } from './markdown.js';

export interface Entry {
  name: string;
  type: string;
  /** One line of Markdown. */
  text: string;
  required?: boolean;
  output?: boolean;
  sensitive?: boolean;
  deprecated?: boolean;
  children?: Entry[];
}

export function entryOf(field: Field, type: string, voice: Voice, resource?: Resource): Entry {
  const { required, output, sensitive, deprecation } = field;
  const text = sentences(
    deprecation !== undefined && `**Deprecated.** ${prose(deprecation)}`,
    prose(field.description),
    ...factsOf(field, voice, resource),
  ).join(' ');
  return {
    name: voice.nameOf(field),
    type,
    text,
    required,
    output,
    sensitive,
    deprecated: deprecation !== undefined,
  };
}

type Side = 'arguments' | 'attributes';

const rankOf = ({ required, output, deprecated }: Entry) => (required && !output ? 0 : deprecated ? 2 : 1);
const anchorOf = (side: Side, path: string[]) => [side, ...path].join('--');

function lineOf(entry: Entry, side: Side, path: string[]): string {
  const { name, type, text, required, sensitive, children } = entry;
  const traits = sentences(
    side === 'arguments' && (required ? 'Required' : 'Optional'),
    type,
    sensitive && 'sensitive',
  );
  const below = children?.length ? ` See [below](#${anchorOf(side, [...path, name])}).` : '';
  return `- \`${name}\` (${traits.join(', ')})${text && ` ${text}`}${below}\n`;
}

/** One list for the object at `path`, and then one for each object in it. An argument may hold attributes. */
function sectionsOf(entries: Entry[], side: Side, path: string[] = []): string {
  const sorted = entries.toSorted((a, b) => rankOf(a) - rankOf(b) || byText(a.name, b.name));
  const own = sorted.filter(({ output = false }) => output === (side === 'attributes'));
  const heading =
    path.length > 0 ? `\n<a id="${anchorOf(side, path)}"></a>\n\n### \`${path.join('.')}\`\n\n` : '';
  const nested = (side === 'arguments' ? own : sorted).map(({ name, children }) =>
    children ? sectionsOf(children, side, [...path, name]) : '',
  );
  return (
    (own.length > 0 ? heading + own.map((entry) => lineOf(entry, side, path)).join('') : '') + nested.join('')
  );
}

export const referenceOf = (entries: Entry[]): Record<Side, string> => ({
  arguments: sectionsOf(entries, 'arguments').trim() || 'There are none.',
  attributes: sectionsOf(entries, 'attributes').trim(),
});
