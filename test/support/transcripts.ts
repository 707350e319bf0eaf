// Replays test/transcripts/*.yaml in one runtime. See the README there.
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { beforeAll, expect, it } from 'vitest';
import { YAML_SCHEMA } from '../../generator/compiler/load/yaml.js';
import { authSpecOf } from '../../generator/compiler/model/auth.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { usePlayer } from './players/index.js';
import { TLS_FOLDER, useServer } from './players/server.js';
import { specOf } from './vectors.js';

const FOLDER = join(PACKAGE_ROOT, 'test/transcripts');
const SHARED = 'replies.yaml';
const read = (file) => load(readFileSync(join(FOLDER, file), 'utf8'), { schema: YAML_SCHEMA });

/** One case for each row of `for_each`, with the row's values in place of `$name`. */
function variantsOf({ for_each: rows = [{}], ...transcript }) {
  return rows.map((row) => {
    const values = typeof row === 'string' ? { reply: row } : row;
    return JSON.parse(JSON.stringify(transcript).replace(/\$(\w+)/g, (_match, name) => values[name]));
  });
}

/** Turns `auth` and `credential` into what a package's tables and a user's settings would hold. */
function withAccess({ auth, credential = {}, ...step }) {
  if (!auth) return step;
  const { token_url: tokenUrl, ...rest } = auth;
  const nameOf = (role) => `api_${role}`;
  return {
    ...step,
    auth: authSpecOf({ name: 'Shop', auth: { ...rest, tokenUrl } }, nameOf),
    settings: Object.fromEntries(
      Object.entries(credential).map(([role, value]) => [
        nameOf(role),
        role === 'ca_file' ? join(TLS_FOLDER, value) : value,
      ]),
    ),
  };
}

export const SHARED_REPLIES = read(SHARED);

export function loadTranscripts() {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith('.yaml') && file !== SHARED);
  return files.sort().flatMap((file) =>
    read(file).flatMap(({ about, resource, replies, cases, ...defaults }) => {
      const label = `${file.replace('.yaml', '')}: ${about}`;
      const spec = specOf(label, { create_url: 'widgets?id={{name}}', ...resource });
      return cases.flatMap(variantsOf).map(({ name, only, because, steps, ...own }) => {
        const { given, ...step } = { ...defaults, ...own };
        const whole = (steps ?? [{}]).map((each) => withAccess({ ...step, ...each }));
        return {
          name: `${label}: ${name}`,
          spec,
          replies: { ...SHARED_REPLIES, ...replies },
          only,
          because,
          given,
          steps: whole,
        };
      });
    }),
  );
}

/** Picks a tool's side of each difference. */
const forTool = (tool, part) =>
  part?.because ? (part[tool] ?? (tool === 'ansible' ? undefined : part.stateful) ?? []) : part;

/** `1 30x2` is three waits. */
const secondsIn = (text) =>
  text.split(' ').flatMap((part) => Array(Number(part.split('x')[1] ?? 1)).fill({ wait: parseFloat(part) }));

function eventsOf(tool, talk, replies) {
  if (Array.isArray(talk)) return talk.flatMap((part) => eventsOf(tool, part, replies));
  if (talk.because) return eventsOf(tool, forTool(tool, talk), replies);
  if (talk.after) {
    const once = eventsOf(tool, talk.repeat, replies);
    return [...once, ...secondsIn(String(talk.after)).flatMap((wait) => [wait, ...once])];
  }
  const [line, waits] = (talk.ask ?? talk).split(', again after ');
  if (waits) return eventsOf(tool, { repeat: line, after: waits }, replies);
  if (line.startsWith('wait ')) return secondsIn(line.slice('wait '.length));
  const [request, name] = line.split(' -> ');
  if (!replies[name]) throw new Error(`no reply is named in "${line}"`);
  return [{ request, body: talk.body, headers: talk.headers, reply: replies[name] }];
}

/** The order of keys, and of a policy's bindings and members, means nothing. */
function ordered(key, value) {
  if (value?.constructor === Object) return Object.fromEntries(Object.entries(value).sort());
  if (!['bindings', 'members'].includes(key)) return value;
  return value.toSorted((a, b) => (a.role ?? a).localeCompare(b.role ?? b));
}

const lineOf = ({ wait, request, body, headers }) =>
  request
    ? [request, JSON.stringify(headers), JSON.stringify(body, ordered)].filter(Boolean).join(' ')
    : `wait ${wait}`;

/** Answers from the script for as long as the runtime keeps to it, and gives what it did. */
function follow(server, events) {
  const seen = [];
  server.answer = ({ verb, url, headers, body }) => {
    const next = events[seen.length];
    if (url.startsWith('/wait/')) {
      seen.push({ wait: Number(Number(url.slice('/wait/'.length)).toFixed(3)) });
      return {};
    }
    const request = `${verb} ${url.slice('/v1/'.length)}`;
    const asked =
      next?.headers &&
      Object.fromEntries(Object.keys(next.headers).map((name) => [name, headers[name] ?? null]));
    seen.push({
      request,
      headers: asked,
      body: typeof next?.body === 'string' ? body : next?.body && JSON.parse(body || 'null'),
    });
    return request === next?.request ? next.reply : { status: 418, body: {} };
  };
  return seen;
}

function check(tool, { fails, hides, recorded, holds, listed, ...rest }, result) {
  expect(rest).toEqual({});
  if (!fails) expect(result.error).toBe('');
  for (const text of [fails ?? []].flat()) expect(result.error).toContain(text);
  if (hides) expect(result.error).not.toContain(hides);
  if (listed) expect(result.listed).toEqual(listed);
  // Ansible has no state, and a task that fails has no result.
  if (tool !== 'ansible') expect(result.id).toBe(recorded);
  if (holds && !(tool === 'ansible' && fails)) expect(result.values).toMatchObject(holds);
}

export function replayTranscripts(tool) {
  const transcripts = loadTranscripts().filter(({ only }) => only?.includes(tool) ?? true);
  const [player, server] = [usePlayer(tool, transcripts), useServer()];
  const secure = useServer({ tls: true });
  beforeAll(() => void (secure.answer = (request) => server.answer(request)));

  it.each(transcripts.map((each) => [each.name, each]))(
    '%s',
    async (_name, { spec, replies, given, steps }) => {
      const named = (config) => ({
        ...(spec.findBy || spec.fields.some((f) => f.name === 'name' && f.output) ? {} : { name: 'w' }),
        ...config,
      });
      const place = { spec, endpoint: `${server.url}/v1/` };
      const states = {};
      if (given && tool !== 'ansible') {
        const answers = [given.before ?? given.live];
        server.answer = () => ({ body: { ...replies[answers.pop() ?? given.live].body, done: true } });
        const { kind, limit } = steps[0];
        const move = {
          ...place,
          run: randomUUID(),
          do: 'apply',
          kind: kind ?? 'resource',
          limit,
          config: named(given.config),
        };
        const made = await player.play(move);
        expect(made.error).toBe('');
        states.first = made.state;
      }
      const run = randomUUID();
      for (const { talk, outcome = {}, config, instance = 'first', closed, tls, ...move } of steps) {
        const events = eventsOf(tool, talk, replies);
        const seen = follow(server, events);
        const result = await player.play({
          ...place,
          ...(tls && { endpoint: `${secure.url}/v1/` }),
          ...(closed && { endpoint: 'http://127.0.0.1:1/v1/' }),
          ...move,
          run,
          clock: `${server.url}/wait/`,
          config: named(config ?? given?.config),
          state: states[instance],
        });
        states[instance] = result.state;
        expect(seen.map(lineOf), `${seen.map(lineOf).join('; ')} => ${result.error}`).toEqual(
          events.map(lineOf),
        );
        check(tool, forTool(tool, outcome), result);
      }
    },
  );
}
