// Users' text in Markdown. Code spans, links to the web and a bold word or two are markup; all else is text.
import { remembered } from '../../../compiler/collections.js';
import type { Link } from '../../../compiler/model/types.js';

const SIGN = /[\\`*[\]<~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)|!(?=\[)|\{(?=\{)|\$(?=.*\$)/u;
const MARKUP =
  /(?<!`)`[^`]+`(?!`)|\[[\w .,:'/()-]+\]\(https?:\/\/[\w./:#?=&%+~-]+\)|(?<!\S)\*\*\w+(?: \w+)?:?\*\*(?=:?(?: |$))/;
const [SIGNS, MARKUP_OR_SIGN] = [new RegExp(SIGN, 'gu'), new RegExp(`${MARKUP.source}|${SIGN.source}`, 'gu')];
/** What would make a heading, a list, a quotation, a rule or one of the Terraform Registry's callouts of a line. */
const BLOCK_START = /^(\d+(?=[.)](?: |$))|(?=[#>+=!-]))(?=[^\\])/;

const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
// Not every renderer takes a backslash before these.
const escaped = (sign: string) => ({ '<': '&lt;', '&': '&amp;' })[sign] ?? `\\${sign}`;

/** For a heading or a link, in which nothing is markup. */
export const plain = (text: string): string => oneLine(text).replace(SIGNS, escaped).replace(/#$/, '\\#');

/** Within a line. Large products repeat their descriptions many times over. */
export const prose = remembered((text: string) =>
  oneLine(text).replace(MARKUP_OR_SIGN, (found) => (found.length === 1 ? escaped(found) : found)),
);

/** Text that starts a line. */
export const paragraphs = (text: string): string =>
  text
    .split(/\n\s*\n/)
    .map((paragraph) => prose(paragraph).replace(BLOCK_START, '$1\\'))
    .filter(Boolean)
    .join('\n\n');

export function code(text: string): string {
  const line = text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1));
  const fence = '`'.repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  const padding = /^[` ]|[` ]$/.test(line) && line.trim() ? ' ' : '';
  return `${fence}${padding}${line}${padding}${fence}`;
}

/** Without the characters that would end it in Markdown or in YAML. */
export const safeUrl = (url: string): string =>
  url
    .replace(/[()'*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)
    .replace(/[^!-~]+|["<>\\`[\]]/g, (signs) => encodeURI(signs.replace(/\p{Cs}/gu, '\uFFFD')));

export const link = ({ title, url }: Link): string => `[${plain(title) || plain(url)}](${safeUrl(url)})`;
