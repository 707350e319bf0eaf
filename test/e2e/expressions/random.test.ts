// What random expressions can show without a judge. test/conformance/expressions compares them with cel-go.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UNKNOWN } from '../../../generator/core/index.js';
import { printExpression } from '../../../generator/targets/kit/expressions.js';
import { pythonAssignment } from '../../../generator/targets/kit/python/literals.js';
import { GO } from '../../../generator/targets/terraform/go.js';
import { compile } from '../../support/expression-scope.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { outcomeOf, runEverywhere } from './languages.js';
import { randomCases } from './random.js';

const CASES = randomCases(7, 400);

/** Makes one variable unknown, or else the first item of each list and map. */
function partlyKnown({ variables, ...rest }, index) {
  const { l, t, m } = variables;
  const name = Object.keys(variables)[index % 9];
  const first = (item, position) => (position === 0 ? UNKNOWN : item);
  const items = { l: l.map(first), t: t.map(first), m: 'a' in m ? { ...m, a: UNKNOWN } : m };
  return { ...rest, variables: { ...variables, ...(name ? { [name]: UNKNOWN } : items) } };
}

test('a result that does not wait for an unknown value is the same once it is known', () => {
  const cases = randomCases(8, 1500).map((each, index) => ({
    each,
    early: outcomeOf(partlyKnown(each, index)),
  }));
  const settled = cases.filter(({ early }) => early.result !== UNKNOWN);
  expect(cases.length - settled.length).toBeGreaterThan(100);
  for (const { each, early } of settled) expect(early.result, each.source).toEqual(outcomeOf(each).result);
});

describeWith(['go', 'python'], 'random expressions', () => {
  test('give the same results, unknowns and messages in every language', async () => {
    const { generator, ...printed } = await runEverywhere([...CASES, ...CASES.map(partlyKnown)]);
    expect(printed).toEqual({ typescript: generator, go: generator, python: generator });
  });
});

describeWith(['gofmt', 'ruff'], 'printed expressions', () => {
  const long = JSON.stringify('a long text '.repeat(20));
  const expressions = [
    ...CASES.map(({ expression }) => expression),
    ...[long, `${long}.trim()`, `${long}.trim() + ""`, `[1].map(x, ${long})`].map((source) =>
      compile(source),
    ),
  ];

  test('are laid out as gofmt would', async () => {
    const text = `package a\n${expressions.map((each) => `\nvar _ = ${printExpression(each, GO)}\n`).join('')}`;
    const { stdout } = await run(requireTool('gofmt'), [join(scratchRoot({ 'a.go': text }), 'a.go')]);
    expect(stdout).toBe(text);
  });

  test('are laid out as ruff would', async () => {
    const text = expressions.map((each) => `${pythonAssignment('A', each)}\n`).join('');
    const file = join(scratchRoot({ 'a.py': text }), 'a.py');
    const flags = ['--no-cache', '--diff', '--config', 'line-length = 120'];
    expect(await run(requireTool('ruff'), ['format', ...flags, file], { accept: 'any' })).toMatchObject({
      code: 0,
      stdout: '',
    });
  });
});
