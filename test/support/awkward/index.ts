// Whatever `validate` accepts must compile, and its values must reach the server and come back unchanged.
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { formatVerification, generate, verify } from '../../../generator/index.js';
import { buildPackage } from '../../../generator/targets/pulumi/verify/build.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { describeWith, requireTool, run } from '../needs.js';
import { scratchRoot } from '../root.js';
import { awkwardRoot } from './root.js';

export const SEED = Number(process.env.MODSMITH_SEED ?? 1);

const TARGETS = ['terraform', 'pulumi', 'ansible'];

/** The SDK loads a class only when it is read. */
const LOAD_EVERY_CLASS = `for (const part of Object.values(require('.'))) Object.values(part);`;

const COMPILERS = {
  async terraform(cwd) {
    await runGo('vet', ['./...'], { cwd });
    expect((await run(requireTool('gofmt'), ['-l', '.'], { cwd })).stdout).toBe('');
  },
  async pulumi(source) {
    const { folder } = await buildPackage(source, join(scratchRoot(), 'package'), () => {});
    await run(process.execPath, ['-e', LOAD_EVERY_CLASS], { cwd: folder });
  },
  async ansible(cwd) {
    await run(requireTool('python'), [
      '-B',
      '-W',
      'error::SyntaxWarning',
      join(import.meta.dirname, 'load_modules.py'),
      cwd,
    ]);
    // A word that is longer than a line cannot be broken.
    await run(requireTool('ruff'), ['check', '--no-cache', '--ignore', 'E501', '.'], { cwd });
  },
};

function useRoot(seed, size) {
  const drawn = {};
  beforeAll(async () => {
    Object.assign(drawn, await awkwardRoot(seed, size, TARGETS));
    // A `validate` that refused nearly everything would leave nothing to fail.
    expect(drawn.fields).toBeGreaterThan((size.products * size.resources * size.fields) / 3);
  });
  return drawn;
}

export function awkwardDefinitionsCompile(seed, size) {
  describeWith(['go', 'gofmt', 'python', 'ruff'], `awkward definitions from seed ${seed}`, () => {
    const [drawn, out] = [useRoot(seed, size), scratchRoot()];
    beforeAll(() => generate({ root: drawn.root, out, targets: TARGETS }));
    test.each(TARGETS)('compile for %s', (target) => COMPILERS[target](join(out, target)));
  });
}

export function awkwardValuesReturn(seed, size) {
  describeWith(['go', 'terraform', 'pulumi', 'ansible-playbook'], `awkward values from seed ${seed}`, () => {
    const drawn = useRoot(seed, size);
    test('make the round trip in every tool', async () => {
      const verification = await verify({ root: drawn.root, targets: TARGETS });
      expect(verification.passed, formatVerification(verification)).toBe(true);
      const created = verification.checks.filter(
        ({ skipped }) => !skipped.some(({ step }) => step === 'create'),
      );
      expect(created.length).toBeGreaterThanOrEqual(drawn.resources * TARGETS.length);
    });
  });
}
