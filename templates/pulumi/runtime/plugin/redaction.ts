// Servers quote the values that they refuse.
import {
  escapeText,
  isObject,
  parseJson,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';
import { secretsIn } from './secrets.js';

/** A shorter text is cut out only between quotes, or it would take parts of other words with it. */
const SHORTEST_ANYWHERE = 4;

/** A secret's texts and numbers, with those inside JSON text and the lines of a long text. */
function partsOf(value: Value): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(partsOf);
  if (typeof value !== 'string') return typeof value === 'boolean' || value === null ? [] : [String(value)];
  const inner = parseJson(value);
  const lines = value.split('\n').map((line) => line.trim());
  return [value, ...(isObject(inner) || Array.isArray(inner) ? partsOf(inner) : lines)];
}

function spellingsOf(text: string): string[] {
  const json = JSON.stringify(text).slice(1, -1);
  // Google's JSON escapes these too.
  const forHtml = json.replace(/[<>&=']/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
  const bytes = Buffer.from(text);
  const inUrls = [encodeURIComponent, escapeText].map((escape) => escape(bytes.toString()));
  return [text, json, forHtml, ...inUrls, bytes.toString('base64')];
}

export function redact(message: string, properties: Values[]): string {
  const texts = secretsIn(properties)
    .flatMap(({ value }) => partsOf(value))
    .filter(Boolean)
    .flatMap((text) => (text.length < SHORTEST_ANYWHERE ? [`"${text}"`, `'${text}'`] : spellingsOf(text)));
  return [...new Set(texts)]
    .sort((a, b) => b.length - a.length)
    .reduce((result, text) => result.replaceAll(text, '[secret]'), message);
}
