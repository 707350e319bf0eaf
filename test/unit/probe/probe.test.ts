import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { formatProbing, probe } from '../../../generator/commands/probe/index.js';
import { setValue } from '../../../generator/formats/yaml/set.js';
import { scratchRoot } from '../../support/root.js';
import { startQuirkyServer } from './quirky-server.js';

const FILE = 'products/notes/api.yaml';
const DEFINITION = `# Written from the server's document.
name: Notes
conventions: rest
versions: [{ name: ga, base_url: 'https://notes.example.com/api/' }]
resources:
  - name: Shelf
    base_url: shelves
    immutable: true
    properties:
      - { name: name, type: String, required: true }

  - name: Note
    base_url: shelves/{{shelf}}/notes
    self_link: notes/{{id}}
    update_verb: PATCH
    parameters:
      - { name: shelf, type: String, required: true }
    properties:
      - { name: id, type: Integer, output: true }
      - { name: title, type: String, required: true }
      # Any colour.
      - name: colour
        type: String # or a number?
      - { name: owner, type: String }
      - { name: tags, type: Array, item_type: String }
      - { name: kind, type: Enum, enum_values: [PLAIN, RICH] }
      - { name: memo, type: String }
      - { name: size, type: Integer }
      - { name: rank, type: Integer }
      - { name: pinned, type: Boolean }
      - { name: limit, type: Integer }
      - { name: passphrase, type: String, sensitive: true }
    examples:
      - name: basic
        uses: [{ name: shelf, resource: Shelf, values: { name: theirs } }]
        values: { shelf: '{{shelf.name}}', title: theirs }
`;

let server, before;
beforeEach(async () => {
  vi.stubEnv('NOTES_KEY', 'key-of-the-user');
  server = await startQuirkyServer();
  before = structuredClone(server.contents());
});
afterEach(() => {
  vi.unstubAllEnvs();
  expect(server.contents()).toEqual(before);
  server.close();
});

const run = (root, options) => probe({ root, endpoint: server.endpoint, tokenEnv: 'NOTES_KEY', ...options });
const keysOf = ({ findings }) =>
  findings.flatMap(({ resource, field, keys }) =>
    Object.entries(keys).map(
      ([key, value]) => `${[resource, field].filter(Boolean).join('.')} ${key} ${JSON.stringify(value)}`,
    ),
  );

test('it learns each quirk and nothing else, shows the evidence, and changes no file', async () => {
  const root = scratchRoot({ [FILE]: DEFINITION });
  const result = await run(root);
  expect(keysOf(result).sort()).toEqual(
    [
      ' auth {"type":"api_key","header":"X-API-Key"}',
      'Shelf missing_on [{"status":400,"message":"unknown shelf"}]',
      'Note requests.create.reply "reply.data"',
      'Note requests.read.reply "reply.data"',
      'Note values.owner "Probe-Value"',
      'Note update {"memo":"Probe-Value"}',
      'Note identity ["title"]',
      'Note.colour compare "case"',
      'Note.owner required true',
      'Note.owner same_when "self.trim() == oldSelf.trim()"',
      'Note.tags is_set true',
      'Note.kind immutable true',
      'Note.memo send_unchanged true',
      'Note.size server_default 10',
      'Note.rank default_from_api true',
      'Note.pinned update_only true',
      'Note.limit nullable true',
      'Note.passphrase ignore_read true',
    ].sort(),
  );
  const report = formatProbing(result);
  expect(report).toMatch(
    /Note.colour {2}compare: case\n.*\n {4}PATCH notes\/\d+ \{"colour":"#A1B2C3", …\} -> 200 \{"colour":"#a1b2c3"/,
  );
  expect(report).toContain('A second create with the same values makes a second resource.');
  expect(report).not.toMatch(/key-of-the-user|"passphrase":"Probe/);
  expect([result.unfinished, result.left]).toEqual([[], []]);
  expect(readFileSync(join(root, FILE), 'utf8')).toBe(DEFINITION);
});

test('--write keeps comments, line ends and a byte order mark, and leaves nothing more to learn', async () => {
  const root = scratchRoot({ [FILE]: `\ufeff${DEFINITION.replaceAll('\n', '\r\n')}` });
  const first = await run(root, { write: true });
  const written = readFileSync(join(root, FILE), 'utf8');
  expect(first.findings.filter(({ obstacle }) => obstacle)).toEqual([]);
  expect(written).toMatch(/^\ufeff# Written from/);
  expect(written).not.toMatch(/[^\r]\n/);
  expect(written).toContain(
    '# Any colour.\r\n      - name: colour\r\n        type: String # or a number?\r\n        compare: case\r\n',
  );
  expect(written).toContain('- { name: size, type: Integer, server_default: 10 }');
  expect(keysOf(await run(root))).toEqual([]);
});

test.each([12, 25, 60])('it stops at a limit of %i requests, and cleans up', async (maxRequests) => {
  const result = await run(scratchRoot({ [FILE]: DEFINITION }), { maxRequests });
  expect(result.requests).toBe(maxRequests);
  expect(result.unfinished[0].cause).toContain('Raise it with --max-requests');
});

test('an interrupt in the middle of a create deletes that resource too', async () => {
  const flags = [
    '--root',
    scratchRoot({ [FILE]: DEFINITION }),
    '--endpoint',
    server.endpoint,
    '--token-env',
    'NOTES_KEY',
  ];
  const child = spawn(process.execPath, ['generator/bin.js', 'probe', ...flags]);
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  server.onRequest = async ({ method }) => {
    if (method !== 'POST' || server.lastId < 8 || child.killed) return;
    child.kill('SIGINT');
    while (!said.includes('Interrupted')) await once(child.stderr, 'data');
  };
  const [[, signal]] = await Promise.all([once(child, 'close'), text(child.stdout)]);
  expect([signal, said]).toEqual(['SIGINT', expect.stringContaining('Nothing is left on the server.')]);
});

test.each([
  ['a: 1 # why\nb: 2\n', ['a'], 'x', 'a: x # why\nb: 2\n'],
  ['a:\n  b: 1\n# of c\nc: 2\n', ['a'], { d: true }, 'a: { d: true }\n# of c\nc: 2\n'],
  ['a: >-\n  long\nb: 2\n', ['a'], 'yes', "a: 'yes'\nb: 2\n"],
  ['a: { b: [{ c: 1 }] }\n', ['a', 'b', 0, 'd', 'e'], 2, 'a: { b: [{ c: 1, d: { e: 2 } }] }\n'],
  ['x: &x { b: 1 }\na: *x\n', ['a', 'b'], 2, undefined],
])('the editor sets a value in %j', (source, path, value, expected) => {
  expect(setValue(source, { file: 'f', line: 1, column: 1 }, path, value)).toBe(expected);
});
