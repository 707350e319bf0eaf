import { join } from 'node:path';
import { ESLint } from 'eslint';
import typescript from 'typescript-eslint';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { TARGET_NAMES } from '../../../generator/targets/names.js';
import { targetNamed } from '../../../generator/targets/registry.js';

const eslint = new ESLint({ cwd: PACKAGE_ROOT, overrideConfig: typescript.configs.disableTypeChecked });

async function refusals(file, source) {
  const [{ messages }] = await eslint.lintText(source, { filePath: join(PACKAGE_ROOT, file) });
  return messages.filter(({ ruleId }) => ruleId === 'modsmith/import-direction').length;
}

test.each([
  ['generator/core/a.ts', "import '../compiler/model/types.js';"],
  ['generator/compiler/model/a.ts', "export * from '../../formats/hcl/parse.js';"],
  ['generator/formats/hcl/a.ts', "import type { T } from '../../targets/kit/target.js';"],
  ['generator/targets/kit/a.ts', "import '../pulumi/names.js';"],
  ['generator/targets/ansible/verify/a.ts', "import '../../deploymentmanager/verify/index.js';"],
  ['generator/targets/ansible/a.ts', "import '../registry.js';"],
  ['generator/targets/ansible/a.ts', "import '../../../templates/pulumi/runtime/views.js';"],
  ['generator/build/a.ts', "await import('../emulator/index.js');"],
  ['generator/emulator/a.ts', "type T = typeof import('../commands/shared.js');"],
  ['generator/commands/verify/a.ts', "export { a } from '../import/drift/index.js';"],
  ['generator/commands/shared.ts', "import './diff/index.js';"],
  ['generator/unlisted/a.ts', "import '../core/index.js';"],
  ['templates/pulumi/runtime/a.ts', "import '../../../generator/compiler/model/types.js';"],
])('the linter refuses in %s: %s', async (file, source) => {
  expect(await refusals(file, source)).toBe(1);
});

test.each([
  ['generator/commands/import/drift/a.ts', "import '../discovery/index.js'; import '../../shared.js';"],
  ['generator/commands/verify/a.ts', "import '../diff/index.js';"],
  ['generator/targets/pulumi/a.ts', "import '../kit/target.js'; import '../../../templates/pulumi/a.js';"],
  ['templates/pulumi/runtime/a.ts', "import '../../../generator/core/index.js'; import './views.js';"],
])('the linter allows in %s: %s', async (file, source) => {
  expect(await refusals(file, source)).toBe(0);
});

test.each(TARGET_NAMES)('%s has a renderer, a surface and a driver', async (name) => {
  const target = targetNamed(name);
  expect((await target.loadRenderer()).renderProduct).toBeTypeOf('function');
  expect((await target.loadSurface()).resourceName).toBeTypeOf('function');
  expect((await target.loadDriver()).install).toBeTypeOf('function');
});
