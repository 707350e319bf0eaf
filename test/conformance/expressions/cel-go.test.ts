// Random well-typed expressions must give what cel-go gives. Of an error, only that there is one is compared.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonText, parseJson } from '../../../generator/core/index.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { LANGUAGES, runEverywhere } from '../../e2e/expressions/languages.js';
import { randomCases } from '../../e2e/expressions/random.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

async function judge(cases) {
  const file = join(scratchRoot(), 'cases.json');
  writeFileSync(file, jsonText(cases.map(({ source, variables }) => ({ source, variables }))));
  return parseJson((await runGo('run', ['.', file], { cwd: join(import.meta.dirname, 'judge') })).stdout);
}

const told = ({ result, error }) => (error ? 'an error' : jsonText(result));

describeWith(['go', 'python'], 'beside cel-go', () => {
  test.each([1, 2, 3, 4])('2,500 expressions from seed %i', async (seed) => {
    const cases = randomCases(seed, 2500);
    const [expected, outcomes] = [await judge(cases), await runEverywhere(cases)];
    const differences = cases.flatMap(({ source, variables }, index) =>
      LANGUAGES.filter((language) => told(outcomes[language][index]) !== told(expected[index])).map(
        (language) =>
          `${language}: ${source} with ${jsonText(variables)} gives ${jsonText(outcomes[language][index])}, not ${jsonText(expected[index])}`,
      ),
    );
    expect(differences.sort((a, b) => a.length - b.length)).toEqual([]);

    const failing = (reason) => expected.filter(({ error }) => error?.includes(reason)).length;
    expect(failing('overflow')).toBeGreaterThan(20);
    expect(failing('by zero')).toBeGreaterThan(5);
    expect(failing('')).toBeLessThan(cases.length / 3);
  });
});
