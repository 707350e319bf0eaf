// Descriptions in Ansible's documentation markup.
import { rememberedFor } from '../../compiler/collections.js';
import { upperFirst, words } from '../../compiler/model/names.js';

const COMMAND = /\b(?:[BCEILMOPRUV]|RV)(?=\()|\bHORIZONTAL(?=LINE\b)/g;
// The markup has no escape for its own commands, but a character of no width keeps them from being read as such.
const WORD_JOINER = '\u2060';

export const plainText = (text: string): string => text.replace(COMMAND, `$&${WORD_JOINER}`);

export function code(text: string): string {
  const inert = plainText(text);
  return /[()]/.test(inert) ? `V(${inert.replace(/[\\)]/g, '\\$&')})` : `C(${inert})`;
}

/** One string for each paragraph, with code spans translated. */
export function paragraphs(text: string): string[] {
  return text
    .split(/\n\s*\n/)
    .map((paragraph) =>
      plainText(paragraph.replace(/\s{2,}|[^\S ]/g, ' ').trim()).replace(
        /(?<!\w)`([^`]+)`/g,
        (_span, inner: string) => code(inner),
      ),
    )
    .filter(Boolean);
}

interface Described {
  name: string;
  description: string;
}

// A field is described both as an option and as a result.
const paragraphsOf = rememberedFor(({ description }: Described) => paragraphs(description));

/** Ansible wants a description of everything, so a name stands in for a missing one. */
export function described(owner: Described): string[] {
  const written = paragraphsOf(owner);
  return written.length > 0 ? written : [`${upperFirst(words(owner.name).join(' '))}.`];
}
