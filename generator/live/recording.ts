// Keeps a real run's exchanges, and answers from them later.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import { API_VERSIONS } from '../compiler/keys/builders.js';
import { isObject, jsonText, parseJson, type Maybe, type Value, type Values } from '../core/index.js';
import type { Given } from './own-names.js';
import type { Secrets } from './secrets.js';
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
const UNKEPT_HEADER = /cookie|auth|secret|key|csrf|session|^(date|server|via|vary|cache-control)$/;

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
  /^[1-5]\d\d$/.test(String(status)) &&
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
      const title = titleOf(method, secrets.hide(url), secrets.hide(body));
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
