// Each runtime reads replies, `Link` headers and import ids with code of its own.
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damaged, RUNS, SEED } from '../../support/mutations.js';
import { describeWith } from '../../support/needs.js';
import { NEEDS, usePlayer } from '../../support/players/index.js';
import { useServer } from '../../support/players/server.js';
import { specOf } from '../../support/vectors.js';

const sample = (arbitrary) => fc.sample(arbitrary, { seed: SEED, numRuns: RUNS });
const CRASH =
  /Unexpected \w+Error|panic|Maximum call stack|Cannot read properties|is not a function|URI malformed/;

const REPLY = '{"name":"widgets/w","doc":{"a":[1,-2.5e3,"\\u00e9\\"",null]},"size":"12","tags":["x"]}';
const JSON_TOKENS =
  String.raw`" \ { } [ ] , : - . e 0 1e999 NaN -Infinity 9007199254740993 \ud800 \u0000 null é
  "__proto__":1, ${'9'.repeat(5000)}`.split(/\s+/);
const nested = (depth) => `{"name":"widgets/w","doc":${'['.repeat(depth)}${']'.repeat(depth)}}`;

function isJson(text) {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** Headers as RFC 8288 allows them, in which only the link to `?at=2` is the next one. */
function linkHeaders() {
  const title = fc.constantFrom(
    '',
    '; title=a',
    '; title="a, b"',
    '; title="a < b"',
    '; title="\\"; rel=next, "',
  );
  const decoy = fc.constantFrom('', '; title="<widgets?at=7>; rel=next "');
  const link = (at, ...relations) =>
    fc
      .tuple(title, fc.constantFrom('; rel=', ';REL = '), fc.constantFrom(...relations), decoy)
      .map((parts) => `<widgets?at=${at}>${parts.join('')}`);
  const other = link(9, 'last', 'next-archive', '"next-archive prev"', 'next.page');
  return fc
    .tuple(
      fc.array(other, { maxLength: 2 }),
      link(2, 'next', '"next"', '"last NEXT"'),
      fc.array(other, { maxLength: 1 }),
    )
    .map((links) => links.flat().join(', '));
}

const properties = [
  { name: 'doc', type: 'Json' },
  { name: 'size', type: 'Integer', int64: true },
  { name: 'tags', type: 'Array', item_type: 'String' },
];
const spec = specOf('damaged', { properties, paging: { style: 'link' } });

for (const tool of ['terraform', 'pulumi', 'ansible'])
  describeWith(NEEDS[tool], `damaged input to ${tool}`, () => {
    const [player, server] = [usePlayer(tool), useServer()];

    async function play(move, answer) {
      const asked = [];
      server.answer = ({ url }) => (asked.push(url), answer(url));
      const { error } = await player.play({
        spec,
        endpoint: `${server.url}/v1/`,
        run: randomUUID(),
        ...move,
      });
      expect.soft(error, JSON.stringify(move)).not.toMatch(CRASH);
      return { error, asked };
    }

    test('a reply is read, or the error names the resource', async () => {
      const move = tool === 'ansible' ? { do: 'apply', config: { name: 'w' } } : { do: 'import', id: 'w' };
      const texts = [
        REPLY,
        ...[199, 900, 9000, 90_000].map(nested),
        ...sample(damaged([REPLY], JSON_TOKENS)),
      ];
      let read = 0;
      for (const text of texts) {
        const { error } = await play(move, () => ({ text }));
        if (error || !isJson(text)) expect.soft(error, text.slice(0, 200)).toContain('widgets/w');
        else read++;
      }
      expect(read).toBeGreaterThan(RUNS / 20);
    });

    test('a Link header leads to the next page and no other', async () => {
      for (const link of sample(linkHeaders())) {
        const answer = (url) => ({ body: { widgets: [] }, headers: url.includes('?') ? {} : { link } });
        expect(await play({ do: 'list', config: {} }, answer), link).toEqual({
          error: '',
          asked: ['/v1/widgets', '/v1/widgets?at=2'],
        });
      }
    });

    test('an id is refused, or addresses one resource of its collection', async () => {
      const tokens = [
        '/',
        '.',
        '..',
        '/../',
        '%',
        '%2F',
        '?',
        '#',
        '\\',
        ' ',
        '\n',
        '\0',
        '{{name}}',
        '$&',
        '😀',
      ];
      for (const id of sample(damaged(['widgets/w', 'w', 'https://shop.test/v1/widgets/w'], tokens))) {
        const move = tool === 'ansible' ? { do: 'destroy', config: { name: id } } : { do: 'import', id };
        const { error, asked } = await play(move, () => ({
          status: 404,
          body: { error: { message: 'No.' } },
        }));
        expect.soft(error || asked[0], id).toBeTruthy();
        for (const url of asked) expect.soft(url, id).toMatch(/^\/v1\/widgets\/(?!\.\.?$)[\w.~%-]+$/);
      }
    });
  });
