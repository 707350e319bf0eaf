// Reads what Discovery documents say only in words. Newer APIs open a description with fixed markers.
import type { Schema, Trait } from '../../../formats/schema.js';

const MARKER =
  /^\s*[[(]?(output[ -]only|input[ -]only|read[ -]?only|required|optional|immutable|identifier|unordered list|deprecated)(?:[\])][.:]?|[.:,]|$)\s*/i;

const MARKERS: Partial<Record<Trait, string[]>> = {
  output: ['output only', 'read only', 'readonly'],
  input: ['input only'],
  required: ['required'],
  immutable: ['immutable'],
};

const THIS_IS = String.raw`\bthis (?:field |value |property )?is (?:an? )?`;
const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

/** Older APIs say the same anywhere in the text. */
const PHRASES: Record<Trait, RegExp> = {
  output: anyOf(
    String.raw`[[(](?:output|read)[ -]only[\])]`,
    String.raw`(?<=\. )(?:output|read)[ -]only\.`,
    String.raw`${THIS_IS}(?:output|read)[ -]only(?= field| property|\.|$)`,
  ),
  input: anyOf(
    String.raw`[[(]input[ -]only[\])]`,
    String.raw`(?<=\. )input[ -]only\.`,
    `${THIS_IS}(?:input|write)[ -]only`,
  ),
  required: anyOf(String.raw`(?<=\. )required\.`, String.raw`(?<=^|\. )${THIS_IS}required\.`),
  immutable: anyOf(
    `${THIS_IS}immutable`,
    String.raw`(?<=\. )immutable\.`,
    'immutable (?:once|after)',
    String.raw`(?:cannot|can't|can not|may not) be (?:changed|modified|updated) (?:after|once)`,
    String.raw`(?<=\. )cannot be (?:changed|modified|updated)\.`,
    String.raw`once (?:set|created), (?:it|this field) cannot be (?:changed|modified|updated)`,
    String.raw`can (?:only be|be) (?:set|specified) (?:only (?:at|during)|at|during) (?:\w+ )?creation`,
  ),
  defaulted: anyOf(
    String.raw`\bdefaults? (?:to|is|value is)\b(?! (?:an? |the )?.?(?:false|empty|none|0\b(?!\.\d)))`,
    String.raw`\bif (?:unspecified|unset|omitted|not (?:specified|set|provided))[^.]{0,120}\b(?:default|generated|assigned|chosen?|picks?|will be used|is used)\b`,
    'always (?:provided|populated|set) on output',
  ),
};

function split(description = ''): { markers: string[]; text: string } {
  const markers: string[] = [];
  let text = description;
  for (let match = MARKER.exec(text); match; match = MARKER.exec(text)) {
    markers.push((match[1] ?? '').toLowerCase().replace('-', ' '));
    text = text.slice(match[0].length);
  }
  return { markers, text: text.replace(/\s+/g, ' ').trim() };
}

export const hasMarker = ({ description }: Schema, marker: string): boolean =>
  split(description).markers.includes(marker);

/** Whether the document states the trait outright, with a flag or a marker. */
export function states(schema: Schema, trait: Trait): boolean {
  const told = schema.facts?.traits?.[trait];
  if (told !== undefined) return told === true;
  if (trait === 'output' && schema.readOnly) return true;
  if (trait === 'required' && schema.required === true) return true;
  return (MARKERS[trait] ?? []).some((marker) => hasMarker(schema, marker));
}

/** The words that suggest the trait, if any do. */
export function suggests(schema: Schema, trait: Trait): string | undefined {
  if (schema.facts?.traits?.[trait] !== undefined) return undefined;
  if (trait === 'required' && hasMarker(schema, 'optional')) return undefined;
  return PHRASES[trait].exec(split(schema.description).text)?.[0];
}

export const isOutput = (schema: Schema): boolean =>
  Boolean(schema.facts?.traits?.output) ||
  states(schema, 'output') ||
  suggests(schema, 'output') !== undefined;

export const isDeprecated = (schema: Schema): boolean =>
  schema.deprecated === true || hasMarker(schema, 'deprecated');

const SUMMARY_LENGTH = 300;

/** The description without its markers, cut at the end of a sentence if it is long. */
export function summary(description: string | undefined): string | undefined {
  const [first = '', ...others] = split(description).text.split(/(?<=[a-z\d)`]{2}\.) (?=[A-Z*])/);
  let text = first;
  for (const sentence of others) {
    if (text.length + sentence.length > SUMMARY_LENGTH) break;
    text += ` ${sentence}`;
  }
  return text || undefined;
}

/** The summary, and the document's example if that is short. */
export function withExample({ description, facts }: Schema): string | undefined {
  const [text, example] = [summary(description), JSON.stringify(facts?.example ?? null)];
  if (example === 'null' || example.length > SUMMARY_LENGTH) return text;
  return `${text ? `${text.replace(/(?<![.!?:])$/, '.')} ` : ''}For example: ${example}`;
}
