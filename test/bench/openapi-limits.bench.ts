// Times whole `modsmith import openapi` processes on documents that are past a limit. See docs/reference/performance.md.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DOCUMENT_LIMITS } from '../../generator/formats/openapi/limits.js';
import { timeCommand } from './process.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const filled = (unit) => unit.repeat(Math.floor((DOCUMENT_LIMITS.bytes - 1000) / unit.length));
const ref = (n) => ({ $ref: `#/components/schemas/T${n}` });
const object = (count, make, prefix = 'f') => ({
  properties: Object.fromEntries(times(count, (n) => [`${prefix}${n}`, make(n)])),
});

function document(count, make) {
  const schema = { allOf: [ref(0), { properties: { id: { type: 'string', readOnly: true } } }] };
  const body = { content: { 'application/json': { schema } } };
  const schemas = [...times(count, make), object(1, () => ({ type: 'string' }))];
  return JSON.stringify({
    openapi: '3.1.0',
    paths: {
      '/widgets': { post: { requestBody: body } },
      '/widgets/{id}': { get: { responses: { 200: body } } },
    },
    components: { schemas: Object.fromEntries(schemas.map((one, n) => [`T${n}`, one])) },
  });
}

const CASES = {
  'A file of 100 MiB': () => '#'.repeat(100 * 2 ** 20),
  'A full file of empty objects': () => `[${filled('{},')}{}]`,
  'A full file of list items': () => filled('- a\n'),
  'A full file of line ends, then values': () => `${filled('\r\n').slice(4e6)}[${'0,'.repeat(1.1e6)}0]`,
  'A full file of open brackets': () => filled('['),
  'Lists 400,000 deep': () => `${'['.repeat(4e5)}${']'.repeat(4e5)}`,
  'Aliases that double 60 times': () =>
    `a0: &a0 [x]\n${times(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
  'A name of 8 MiB': () => document(1, () => object(1, () => ({}), 'A'.repeat(2 ** 23))),
  'A chain of 10,000 references': () => document(10_000, (n) => ref(n + 1)),
  'Objects 10,000 deep': () => document(10_000, (n) => object(1, () => ref(n + 1))),
  'Objects that double 60 times': () => document(60, (n) => object(2, () => ref(n + 1))),
  'Objects of 1,000 fields, three deep': () => document(3, (n) => object(1000, () => ref(n + 1))),
  'Ten objects that all contain each other': () => document(10, () => object(10, ref)),
  '2,000 schemas that each take in 2,000 properties': () =>
    document(2, (n) =>
      n
        ? object(2000, () => ({}))
        : object(2000, (m) => ({ allOf: [ref(1), object(1, () => ({}), `g${m}`)] })),
    ),
  'Unions that multiply': () =>
    document(26, (n) => ({
      properties: { a: n ? ref(n + 1) : { anyOf: [ref(0), ref(1)] }, b: ref(n && n + 1) },
    })),
};

const root = mkdtempSync(join(tmpdir(), 'modsmith-bench-'));
try {
  const file = join(root, 'shop.yaml');
  console.log('| Input | Time | CPU | Peak memory | Refused as |\n|---|---|---|---|---|');
  for (const [name, make] of Object.entries(CASES).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
    writeFileSync(file, make());
    const command = ['import', 'openapi', file, '--root', root, '--resource', '/widgets'];
    const { status, stderr, seconds, cpuSeconds, mebibytes } = timeCommand(command, { timeout: 20_000 });
    const codes = new Set(Array.from(stderr.matchAll(/: error \[([\w-]+)\]/g), ([, code]) => code));
    const outcome = status === 1 ? [...codes].join(', ') : `NOT REFUSED (${status}): ${stderr.slice(0, 80)}`;
    console.log(
      `| ${name} | ${seconds.toFixed(2)} s | ${cpuSeconds.toFixed(2)} s | ${mebibytes.toFixed(0)} MiB | ${outcome} |`,
    );
    if (status !== 1) process.exitCode = 1;
  }
} finally {
  rmSync(root, { recursive: true, force: true });
}
