// Damaged files of ours and of users are read rightly, or refused with their place.
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatManifest, parseManifest } from '../../../generator/build/write/manifest.js';
import { InputError, UsageError } from '../../../generator/compiler/diagnostics/diagnostic.js';
import { locate } from '../../../generator/compiler/diagnostics/positions.js';
import { parseYaml } from '../../../generator/compiler/load/yaml.js';
import { append } from '../../../generator/formats/yaml/append.js';
import { editList } from '../../../generator/formats/yaml/edit.js';
import { setValue } from '../../../generator/formats/yaml/set.js';
import { readManifest, replayer } from '../../../generator/live/recording.js';
import { Secrets } from '../../../generator/live/secrets.js';
import { damaged, mutated, mutationsOf, RUNS, SEED } from '../../support/mutations.js';
import { scratchRoot, writeFiles } from '../../support/root.js';

/** `attempt` says whether it got a result. Many must, or the damage would test only the first check. */
async function survives(inputs, runs, attempt) {
  let results = 0;
  const counting = async (input) => void (results += (await attempt(input)) ? 1 : 0);
  await fc.assert(fc.asyncProperty(inputs, counting), { numRuns: runs, seed: SEED });
  expect(results).toBeGreaterThan(runs / 25);
}

async function orRefusal(kind, place, read) {
  try {
    return await read();
  } catch (cause) {
    if (!(cause instanceof kind)) throw cause;
    expect(cause.message).toContain(place);
    return false;
  }
}

const DEFINITIONS = [
  'name: Shop # ours\nresources:\n  - name: A\n    note: |\n      text\n\n  # About B.\n  - name: B\n    parts: [x]\nlast: 1\n',
  '---\nresources:\n- { name: A, note: a }\n-\n  name: B\n  note:\n    - a\n',
  'resources:\n    - name: A\n      note: "a\n        b"\n      parts:\n        - x\n',
];
const YAML_TOKENS = [
  ...[
    '\n',
    '\n\n',
    ' ',
    '  ',
    '\t',
    ' # c',
    '\n# c\n',
    '\n      # c\n',
    '\n...\n',
    '\n---\n',
    '? ',
    '- ',
    ',',
  ],
  ...[' &a ', ' *a', ' !!map ', '+', '-', '>', '[]', '{}', '~', '"', "'", '😀'],
];
const plain = (value) => JSON.parse(JSON.stringify(value));

const EDITS = {
  'adding to a list': [
    (text) => editList('a.yaml', text, { key: 'resources', remove: [], add: [{ name: 'Z' }] }),
    (data) => data.resources.push({ name: 'Z' }),
  ],
  'replacing an item': [
    (text) => editList('a.yaml', text, { key: 'resources', remove: ['A'], add: [{ name: 'Z' }] }),
    (data) => (data.resources[0] = { name: 'Z' }),
  ],
  'adding a key': [
    (text, { resources: [owner] }) => append('a.yaml', text, [{ owner, key: 'more', value: ['a\nb'] }]),
    (data) => (data.resources[0].more = ['a\nb']),
  ],
  'setting a value': [
    (text, { resources: [owner] }) => setValue(text, locate(owner), ['note'], 'a, b\nc'),
    (data) => (data.resources[0].note = 'a, b\nc'),
  ],
};

test.each(Object.entries(EDITS))(
  '%s in YAML changes nothing else, however it is laid out',
  (_name, [edit, change]) =>
    survives(damaged(DEFINITIONS, YAML_TOKENS), RUNS * 5, async (text) => {
      const { data, diagnostics } = parseYaml('a.yaml', text);
      if (diagnostics.length > 0 || data?.resources?.[0]?.name !== 'A') return false;
      const edited = await orRefusal(InputError, 'a.yaml:', () => edit(text, data));
      if (!edited) return false;
      const expected = plain(data);
      change(expected);
      expect(plain(parseYaml('a.yaml', edited).data ?? null), edited).toEqual(expected);
      return true;
    }),
);

test('a damaged manifest names no file outside its folder', () => {
  const entries = ['a/b.go', 'c.md'].map((path) => ({ path, hash: '0123456789ab', product: 'shop' }));
  const text = formatManifest(entries).replace(/^#.*\n/gm, '');
  return survives(
    damaged([text], ['/', '../', '/../../', '\\', 'C:', '\0', '\r', '\n', ' ', '9']),
    RUNS * 5,
    (one) =>
      orRefusal(UsageError, 'out', () => {
        const paths = parseManifest(one, 'out').map(({ path }) => path);
        for (const path of paths) expect(join('/out', path)).toBe(`/out/${path}`);
        return paths.length > 0;
      }),
  );
});

const WORDS = ['__proto__', 'constructor', '', 'a\nb'];
const VALUES = [null, 0, -1, 1.5, 99999, true, [], [null], {}, { a: null }];

test('a damaged exchange of a recording is refused, or gives a reply that can be sent', () => {
  const folder = scratchRoot();
  const call = { method: 'POST', url: 'widgets', body: '{"a":1}' };
  const line = { turn: 0, ...call, request: { a: 1 }, status: 200, headers: { link: 'x' }, reply: { a: 1 } };
  return survives(mutationsOf(WORDS, VALUES), RUNS * 2, (mutations) => {
    writeFiles(folder, { 'tape.jsonl': `\n${mutated(JSON.stringify(line), mutations)}\n` });
    return orRefusal(UsageError, 'tape.jsonl:2', async () => {
      const tape = replayer(join(folder, 'tape.jsonl'), new Secrets([]));
      const { status, headers, body } = await tape.transport(call);
      expect(String(status)).toMatch(/^[1-5]\d\d$/);
      expect([body, ...Object.values(headers)].filter((part) => typeof part !== 'string')).toEqual([]);
      expect(() => new Headers(headers)).not.toThrow();
      return tape.differences();
    });
  });
});

test("a recording's damaged manifest is refused, or holds what a replay needs", () => {
  const folder = scratchRoot();
  const whole = {
    ...{ endpoint: 'http://127.0.0.1:1/', runTag: 'abc', set: { org: 'a' } },
    ...{ targets: ['terraform'], resources: ['shop.Widget'], apiVersion: 'ga' },
  };
  return survives(mutationsOf(WORDS, VALUES), RUNS * 2, (mutations) => {
    writeFiles(folder, { 'recording.json': mutated(JSON.stringify(whole), mutations) });
    return orRefusal(UsageError, 'recording.json', () => {
      const { endpoint, runTag, set, targets, resources, apiVersion } = readManifest(folder);
      expect(['ga', 'beta']).toContain(apiVersion);
      const texts = [endpoint, runTag, ...Object.values(set), ...targets, ...resources];
      expect(texts.filter((part) => typeof part !== 'string')).toEqual([]);
      return true;
    });
  });
});
