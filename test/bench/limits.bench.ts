// Times whole `modsmith generate` processes on definitions that are past a limit. See docs/reference/performance.md.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS } from '../../generator/compiler/load/limits.js';
import { timeCommand } from './process.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const filled = (unit) => unit.repeat(Math.floor((LIMITS.fileBytes - 1000) / unit.length));
const object = (name, properties) => ({ name, type: 'NestedObject', properties });

const product = (properties, types = [], more = {}) =>
  JSON.stringify({
    name: 'Shop',
    versions: [{ name: 'ga', base_url: 'https://shop.example.com/v1/' }],
    types,
    resources: [
      {
        name: 'Widget',
        base_url: 'widgets',
        properties: [{ name: 'name', type: 'String' }, ...properties],
        ...more,
      },
    ],
  });

const chain = (count, link) =>
  product(
    [{ name: 'top', type: 'T0' }],
    [
      ...times(count, (n) => link(`T${n}`, `T${n + 1}`)),
      object(`T${count}`, [{ name: 'end', type: 'String' }]),
    ],
  );
const fanOut = (width) => (name, next) =>
  object(
    name,
    times(width, (n) => ({ name: `f${n}`, type: next })),
  );

const rule = (assert, properties = [], types = []) =>
  product(properties, types, { rules: [{ name: 'check', assert, message: 'No.' }] });
const nest = (depth, wrap, innermost) => times(depth, (n) => n).reduce(wrap, innermost);

const CASES = {
  'A file of 100 MiB': () => '#'.repeat(100 * 2 ** 20),
  'A full file of one-letter values': () => `[${filled('a,')}]`,
  'A full file of empty lists': () => `[${filled('[],')}]`,
  'A full file of list items': () => filled('- a\n'),
  'A full file of one key': () => filled('a: 1\n'),
  'A full file of documents': () => filled('--- a\n'),
  'A full file of blank lines, then a mistake': () => `a:${filled('\n')} b: [`,
  'Blank lines up to the limit, then a mistake': () => `a:${'\n'.repeat(LIMITS.yamlLines - 1)} b: [`,
  'A full file of open brackets': () => filled('['),
  'Aliases that double 60 times': () =>
    `a0: &a0 [x]\n${times(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join('\n')}`,
  'Merges that double 60 times': () =>
    `a0: &a0 {x: 1}\n${times(60, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`).join('\n')}`,
  'A long text behind 5,000 aliases': () =>
    product(times(5000, (n) => ({ name: `f${n}`, type: 'String', description: n ? 'ALIAS' : 'TEXT' })))
      .replace('"TEXT"', `&text "${'word '.repeat(200_000)}"`)
      .replaceAll('"ALIAS"', '*text '),
  'A long text in a type that is used 5,000 times': () =>
    product(
      times(5000, (n) => ({ name: `f${n}`, type: 'T' })),
      [{ name: 'T', type: 'String', description: 'word '.repeat(200_000) }],
    ),
  'An alias inside its own anchor': () => 'a: &a [*a]',
  'A type that contains itself': () => product([{ name: 'top', type: 'T' }], [fanOut(2)('T', 'T')]),
  'A type with a huge max_depth': () =>
    product([{ name: 'top', type: 'T' }], [{ ...fanOut(2)('T', 'T'), max_depth: 1e9 }]),
  'Types that double 25 times': () => chain(25, fanOut(2)),
  'Types that double 60 times': () => chain(60, fanOut(2)),
  'Types of 1,000 fields, three deep': () => chain(3, fanOut(1000)),
  'Ten types that all contain each other': () =>
    product(
      [{ name: 'top', type: 'T0' }],
      times(10, (n) =>
        object(
          `T${n}`,
          times(10, (m) => ({ name: `f${m}`, type: `T${m}` })),
        ),
      ),
    ),
  'A chain of 10,000 types': () => chain(10_000, (name, next) => ({ name, type: next })),
  'Includes that double 60 times': () =>
    chain(60, (name, next) => ({ name, type: 'NestedObject', include: [next, next] })),
  'An expression of 7 MiB': () => rule(`${'1 + '.repeat(7 * 2 ** 18)}1 > 0`),
  'An expression of 1,900 brackets': () => rule(`${'('.repeat(1900)}true${')'.repeat(1900)}`),
  'An expression of 1,900 sums': () => rule(`${'1+'.repeat(1900)}1 > 0`),
  'An expression of 3,900 quotes and backslashes': () => rule(`"${'\\"'.repeat(1950)}`),
  'An expression of 40 macros inside one another': () =>
    rule(nest(40, (inner, n) => `[1, 2].all(x${n}, ${inner})`, 'true')),
  'An expression whose type doubles 40 times': () => rule(`[1]${'.map(x, {"a": x, "b": x})'.repeat(40)}`),
  'An expression that compares 10,000 fields 150 times': () =>
    rule(
      times(150, () => '[self.a] == [self.a]').join(' || '),
      [{ name: 'a', type: 'T0' }],
      [fanOut(100)('T0', 'T1'), fanOut(100)('T1', 'String')],
    ),
  'An expression whose pattern repeats a billion times': () =>
    rule('self.name.matches("((a{1000}){1000}){1000}")'),
};

const root = mkdtempSync(join(tmpdir(), 'modsmith-bench-'));
try {
  mkdirSync(join(root, 'products/shop'), { recursive: true });
  console.log('| Input | Time | CPU | Peak memory | Refused as |\n|---|---|---|---|---|');
  for (const [name, make] of Object.entries(CASES).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
    writeFileSync(join(root, 'products/shop/api.yaml'), make());
    const { status, stderr, seconds, cpuSeconds, mebibytes } = timeCommand(
      ['generate', '--root', root, '--no-cache'],
      {
        timeout: 20_000,
      },
    );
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
