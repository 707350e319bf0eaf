// Keeps a real run's exchanges, and answers from them later.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import { API_VERSIONS } from '../compiler/keys/builders.js';
import { escapeRegex, isObject, jsonText, mapValues, parseJson, textOf } from '../core/index.js';
import type { Maybe, Value, Values } from '../core/index.js';
import type { Given } from './own-names.js';
import { STAND_IN, type Secrets } from './secrets.js';
import type { Call, Reply, Transport } from './transport.js';

/** What a replay needs to make the same requests. */
export interface Manifest {
  endpoint: string;
  runTag: string;
  set: Given;
  targets: string[];
  /** As `product.Name`. */
  resources: string[];
  apiVersion: 'ga' | 'beta';
}

/** A JSON object or list is kept as it is, so that the file can be read. */
interface Line {
  /** Rises when a tool starts, and when it ends. */
  turn: number;
  method: string;
  url: string;
  request: Value;
  status: number;
  headers: Record<string, string>;
  reply: Value;
}

/** One target's traffic. */
export interface Tape {
  transport: Transport;

  nextTurn(): void;
  /** How this turn's requests differed from the recorded ones. */
  differences(): string[];
  save(): void;
}

const MANIFEST = 'recording.json';
const HEADER = /^[!-9;-~]+:[\t -~\x80-\xff]*$/;
/** A token that only names a page is kept. */
const UNKEPT_HEADER =
  /cookie|auth|secret|key|[cx]srf|session|jwt|passw|credential|signature|(?<!(page|paging|pagination|next|cursor|continuation)-?)token|^(date|server|via|vary|cache-control)$/;

function stored(text: string): Value {
  const value = parseJson(text);
  return typeof value === 'object' && value !== null ? value : text;
}

const sent = (value: Value) => (typeof value === 'string' ? value : jsonText(value));

const isText = (value: Maybe) => typeof value === 'string';
const areTexts = (value: Maybe) => Array.isArray(value) && value.every(isText);
const isTextMap = (value: Maybe) => isObject(value) && areTexts(Object.values(value));

const isManifest = ({ endpoint, runTag, set, targets, resources, apiVersion }: Values) =>
  [endpoint, runTag].every((part) => isText(part) && part !== '') &&
  isTextMap(set) &&
  [targets, resources].every(areTexts) &&
  API_VERSIONS.some((version) => version === apiVersion);

const isLine = ({ turn, method, url, request, status, headers, reply }: Values) =>
  Number.isInteger(turn) &&
  [method, url].every(isText) &&
  ![request, reply].includes(undefined) &&
  typeof status === 'number' &&
  /^(0|[1-5]\d\d)$/.test(String(status)) &&
  isTextMap(headers) &&
  Object.entries(headers as Line['headers']).every(([name, value]) => HEADER.test(`${name}:${value}`));

function readJsonLines(file: string, split: RegExp, isWhole: (value: Values) => boolean): unknown[] {
  if (!existsSync(file)) throw new UsageError(`There is no ${file}. Make it with --endpoint and --record.`);
  const parts = readFileSync(file, 'utf8').split(split);
  return parts.flatMap((part, index) => {
    if (part.trim() === '') return [];
    const value = parseJson(part.trim());
    if (isObject(value) && isWhole(value)) return [value];
    throw new UsageError(`${file}:${index + 1} is damaged. Record it again.`);
  });
}

export function readManifest(folder: string): Manifest {
  const file = join(folder, MANIFEST);
  const [manifest] = readJsonLines(file, /\0/, isManifest);
  if (!manifest) throw new UsageError(`${file} is empty. Record it again.`);
  return manifest as Manifest;
}

/** What `--set` gave, with other texts in the place of its secrets. A list or a map keeps its shape. */
export function withStandIns(set: Given, secrets: Secrets): Given {
  return mapValues(set, (given) => {
    const text = textOf(given);
    const asText = textOf(parseJson(secrets.hide(jsonText(text))));
    const isInParts = typeof stored(text) !== 'string' && asText.replace(STAND_IN, '') !== '';
    const hidden = isInParts ? secrets.hide(text) : asText;
    return hidden.match(STAND_IN) ? hidden.replaceAll('redacted-', 'stand-in-') : text;
  }) as Given;
}

export function writeManifest(folder: string, manifest: Manifest): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, MANIFEST), `${JSON.stringify(manifest, undefined, 2)}\n`);
}

/** Nothing is written until the end, since a later reply may show that an earlier text was a secret. */
export function recorder(file: string, real: Transport, secrets: Secrets): Tape {
  const exchanges: [number, Call, Reply][] = [];
  let turn = 0;
  const lineOf = ([at, call, { status, headers, body }]: (typeof exchanges)[number]): Line => {
    const kept = Object.entries(headers).filter(([name]) => !UNKEPT_HEADER.test(name));
    return {
      turn: at,
      method: call.method,
      url: secrets.hide(call.url),
      request: stored(secrets.hide(call.body)),
      status,
      headers: Object.fromEntries(kept.map(([name, value]) => [name, secrets.hide(value)])),
      reply: stored(secrets.hide(body)),
    };
  };
  return {
    async transport(call) {
      secrets.learn(parseJson(call.body));
      const reply = await real(call);
      secrets.learn(parseJson(reply.body));
      exchanges.push([turn, call, reply]);
      return reply;
    },
    nextTurn: () => void turn++,
    differences: () => [],
    save() {
      writeFileSync(file, exchanges.map((one) => `${jsonText(lineOf(one))}\n`).join(''));
    },
  };
}

/**
 * A secret that a tool computes, as by encoding a field, is first seen in its request. If `title` differs from the
 * recorded one only in such secrets, they take the stand-ins that they have there.
 */
function adoptSecrets(recorded: string, title: string, secrets: Secrets): boolean {
  const open: string[] = [];
  const pattern = escapeRegex(recorded).replace(/redacted\\?-(\d+)\\?-/g, (written, number: string) => {
    const standIn = `redacted-${number}-`;
    if (secrets.knows(standIn)) return written;
    if (open.includes(standIn)) return `\\k<s${number}>`;
    open.push(standIn);
    return String.raw`(?<s${number}>(?:[^"\\]|\\.)+?)`;
  });
  const found = open.length > 0 ? new RegExp(`^${pattern}$`).exec(title) : null;
  for (const [at, text] of found?.slice(1).entries() ?? [])
    secrets.adopt(textOf(parseJson(`"${secrets.restore(text)}"`)) || text, open[at] ?? '');
  return found !== null;
}

/** Within a turn, tools work side by side, so only the order of equal requests is kept. A read may be repeated. */
export function replayer(file: string, secrets: Secrets): Tape {
  const lines = readJsonLines(file, /\n/, isLine) as Line[];
  const unused = new Set(lines);
  let turn = 0;
  let unknown: string[] = [];
  const titleOf = (method: string, url: string, body: string) => `${method} ${url} ${body}`.trim();
  const titleOfLine = ({ method, url, request }: Line) => titleOf(method, url, sent(request));
  const inTurn = () => lines.filter((line) => line.turn === turn);
  return {
    transport({ method, url, body }) {
      const hidden = () => titleOf(method, secrets.hide(url), secrets.hide(body));
      const [plain, recorded] = [hidden(), inTurn().map(titleOfLine)];
      if (!recorded.includes(plain)) recorded.some((one) => adoptSecrets(one, plain, secrets));
      const title = hidden();
      const alike = inTurn().filter((line) => titleOfLine(line) === title);
      const line = alike.find((one) => unused.delete(one)) ?? (method === 'GET' ? alike.at(-1) : undefined);
      if (!line) unknown.push(`The recording lacks this request: ${title}`);
      const {
        status = 400,
        headers = {},
        reply = { message: 'The recording lacks this request.' },
      } = line ?? {};
      return Promise.resolve({ status, headers, body: secrets.restore(sent(reply)) });
    },
    nextTurn() {
      [turn, unknown] = [turn + 1, []];
    },
    differences: () => [
      ...new Set(unknown),
      ...inTurn()
        .filter((line) => line.method !== 'GET' && unused.has(line))
        .map((line) => `This recorded request was not made: ${titleOfLine(line)}`),
    ],
    save: () => undefined,
  };
}
