import { describe, expect, it } from 'vitest';
import { formatDiff } from '../../../generator/commands/diff/index.js';
import { COMMENT_LIMIT } from '../../../generator/commands/diff/report/markdown.js';
import { TARGET_NAMES } from '../../../generator/targets/names.js';

const times = (count, make) => Array.from({ length: count }, (_item, index) => make(index));

const change = (path, more) => ({
  rule: 'field-removed',
  path,
  message: `${path} was removed`,
  breaks: TARGET_NAMES,
  targets: TARGET_NAMES,
  costs: Object.fromEntries(TARGET_NAMES.map((target) => [target, 'edit'])),
  ...more,
});
const file = (target, path, patch) => ({
  target,
  path,
  state: 'changed',
  added: patch.length,
  removed: 0,
  patch,
});

const markdown = ({ changes = [], files = [], untested = [] }) =>
  formatDiff(
    {
      base: 'main',
      breaking: changes.length > 0,
      changes,
      files,
      untested,
      notes: [],
      warnings: [],
      releases: TARGET_NAMES.map((target) => ({
        target,
        bump: 'major',
        current: '1.0.0',
        next: '2.0.0',
        changelog: changes.map(({ message }) => message),
        upgrade: [],
      })),
    },
    'markdown',
  );

const LARGE_FILES = TARGET_NAMES.flatMap((target) =>
  times(200, (index) =>
    file(
      target,
      `f${index}`,
      times(100, () => `+${'é'.repeat(50)}`),
    ),
  ),
);

describe('the Markdown report', () => {
  it('has the verdict, the table, the untested fields and the folded diffs, in that order', () => {
    const text = markdown({
      changes: [change('p.R.a')],
      untested: ['p.R.b'],
      files: [file('pulumi', 'x.ts', ['+b'])],
    });
    expect(text).toMatch(
      /^## 1 breaking change, for Terraform.*\| `p\.R\.a` was removed .*no example sets.*`p\.R\.b`.*<details><summary>Pulumi: 1 file.*\n\+b\n/s,
    );
  });

  it('says "may break" where no rule can tell', () => {
    const text = markdown({ changes: [change('p.R.a', { uncertain: true, costs: {} }), change('p.R.b')] });
    expect(text).toMatch(/^## 1 breaking change and 1 change that may break, for Terraform/);
    expect(text).toMatch(/^\| `p\.R\.a`.*(\| \*\*may break\*\* ){4}\|$/m);
  });

  it.each([0, 100, 400, 3000])('cuts diffs and keeps all of %i findings', (count) => {
    const text = markdown({
      changes: times(count, (index) => change(`product.Resource.field${index}x`)),
      files: LARGE_FILES,
    });
    expect(text.length).toBeLessThan(COMMENT_LIMIT);
    expect(new Set(text.match(/field\d+x/g)).size).toBe(count);
    expect(text.match(/lines cut to fit/g)).toHaveLength(4);
  });

  it('counts the findings when not even their paths fit', () => {
    const text = markdown({
      changes: times(20_000, (index) => change(`product.Resource${index}.field`)),
      files: LARGE_FILES,
    });
    expect(text.length).toBeLessThan(COMMENT_LIMIT);
    expect(text).toMatch(/\(20000\): .* and \d+ more/);
  });

  it('shows a small diff whole beside a huge one', () => {
    const text = markdown({
      files: [
        file(
          'ansible',
          'big',
          times(50_000, () => '+line'),
        ),
        file('ansible', 'small', ['+kept']),
        file('pulumi', 'p', ['+too']),
      ],
    });
    expect(text).toMatch(/\+kept\n.*\+too\n/s);
  });

  it('lets no text from a definition become markup or a mention', () => {
    const text = '@team #12 <img src=x> [a](https://b.c) www.d.e | `f` </details> <!-- :smile:\n# g';
    const report = markdown({
      changes: [change('p`|.R.a', { message: `p\`|.R.a ${text}`, acknowledged: text })],
      files: [file('ansible', 'x', [' ```', '+````\r```', `+${text}`])],
    });
    const outside = report.replace(/^(`{3,})\w+\n.*?\n\1$/gms, '').replace('<!-- modsmith diff -->', '');
    expect(outside).not.toMatch(/@team|#12|<img|<!--|[^\\]\]\(|:\/\/|www\.|:smile|^# g|```/m);
    expect(outside.match(/<\/details>/g)).toHaveLength(outside.match(/<details>/g).length);
    expect(
      outside
        .split('\n')
        .find((line) => line.includes('.R.a'))
        .match(/(?<!\\)\|/g),
    ).toHaveLength(7);
  });
});
