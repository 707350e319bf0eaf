// Reads what APIs answer in many ways: headers, errors, and writes that give no resource.
import { parseJson } from './json.js';
import { ruleFor, type ErrorReply } from './retries.js';
import type { Request } from './shaping.js';
import type { Replies, Value, Values } from './spec.js';
import { asList, asObject, entry, getPath, isObject, textOf, type Maybe } from './values.js';

/** What a reply says outside its body. */
export interface Head {
  status: number;
  /** Where the request went. */
  url: string;
  header: (name: string) => string;
}

const MESSAGE_PATHS = [
  ...['error.message', 'message', 'error_description', 'error_message', 'errorMessage', 'msg'],
  ...['exception_detail', 'exception_message', 'detail', 'errors', 'error', 'title'],
];
/** Secrets are cut out of a message later, whole or line by line, so a long text is cut only where a line ends. */
const FIRST_LINES = /^[^]{0,300}[^\n]*/;
/** The status in words, as many frameworks send it. */
const BARE_STATUS = /^((404|410)\W*)?(not found|gone)\.?$/i;
/** A web page, or what a proxy with no route to the API says. */
const NOT_THE_API = /^<|^404 page not found/;
/** Servers differ in whether such a path leaves the endpoint. */
const HIDDEN_DOTS = /^[^?]*(%2e|\\|\.\.%|%2f\.\.)/i;

/** The parts of an error often quote the request, so only their words and places are taken. */
function wordsOf(value: Maybe): string {
  if (Array.isArray(value)) return value.map(wordsOf).filter(Boolean).join('; ');
  if (!isObject(value)) return typeof value === 'string' ? value : '';
  const place = asList(value.loc).map(textOf).join('.') || wordsOf(entry(value, 'field'));
  const words = firstWords(value, MESSAGE_PATHS);
  if (words) return place ? `${place}: ${words}` : words;
  return Object.keys(value)
    .sort()
    .filter((key) => Array.isArray(value[key]) && wordsOf(value[key]))
    .map((key) => `${key}: ${wordsOf(value[key])}`)
    .join('; ');
}

const firstWords = (body: Maybe, paths: string[]): string =>
  paths.map((path) => wordsOf(getPath(body, path))).find(Boolean) ?? '';

/** Whether a web server in front of the API answered, so that a 404 says nothing of the resource. */
export const isFromElsewhere = (replies: Replies | undefined, text: string): boolean =>
  text !== '' && !isObject(parseJson(text)) && (!replies?.plain || NOT_THE_API.test(text));

export function errorMessageIn(replies: Replies | undefined, text: string): string {
  if (isFromElsewhere(replies, text)) return '';
  const body = parseJson(text);
  if (body === undefined) return FIRST_LINES.exec(text)?.[0] ?? '';
  return firstWords(body, replies?.messagePaths ?? []) || wordsOf(body);
}

/** Whether a 404 or a 410 has a text that a proxy may have written, so that only `missing_on` can vouch for it. */
export const isDoubtfullyMissing = (replies: Replies | undefined, status: number, text: string): boolean =>
  replies?.plain === true &&
  [404, 410].includes(status) &&
  text !== '' &&
  parseJson(text) === undefined &&
  !BARE_STATUS.test(text.trim());

/** Whether an error says that there is no such resource. */
export function meansMissing(replies: Replies | undefined, error: ErrorReply, text: string): boolean {
  const isUsual = error.status === 404 || (error.status === 410 && replies?.plain === true);
  const isInDoubt = isFromElsewhere(replies, text) || isDoubtfullyMissing(replies, error.status, text);
  return (isUsual && !isInDoubt) || !!ruleFor(replies?.missingOn ?? [], error).rule;
}

/** Whether a successful reply to a write is read by `plainReply`. */
export const isPlain = ({ replies }: Request, text: string): boolean =>
  replies?.plain === true &&
  !NOT_THE_API.test(text) &&
  Object.keys(asObject(parseJson(text))).join() !== 'error';

/** What a write's reply tells of the resource. Gives nothing if a read must confirm a delete. */
export function plainReply({ verb, reshape }: Request, status: number, text: string): Values | undefined {
  const body: Value = parseJson(text) ?? null;
  if (!isObject(body) && verb === 'DELETE' && status !== 202 && status !== 204) return undefined;
  try {
    return reshape ? reshape(body) : asObject(body);
  } catch {
    // An operation need not have the resource's envelope.
    return status === 202 ? asObject(body) : {};
  }
}

/** A request for a URL that the server wrote. `addressOf` sends it only if it is below the endpoint. */
export function following(request: Request, { url: base }: Head, link: string): Request {
  const url = URL.canParse(link, base) ? new URL(link, base) : undefined;
  if (!url?.protocol.startsWith('http') || HIDDEN_DOTS.test(link))
    throw new Error('the server gave a link that is not a plain URL, so nothing is sent to it');
  return { ...request, url: url.origin + url.pathname, query: url.search.slice(1) };
}
