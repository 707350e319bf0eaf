import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { hooksOf } from '../../../generator/compiler/model/hooks.js';
import { loadProject } from '../../../generator/build/project.js';
import { describeWith, referencePath, requireTool, run } from '../../support/needs.js';
import { runCli, scratchRoot } from '../../support/root.js';
import { TOOLS } from './support.js';

const COUNT_CASES = `
import json, sys, xml.etree.ElementTree as tree
print(json.dumps({suite.get("name"): len(suite) for suite in tree.parse(sys.stdin).getroot()}))`;

describeWith([...TOOLS, 'reference'], 'the shipped products', () => {
  const discovery = referencePath('discovery');

  it("pass verify in every target, within Google's Discovery documents", async () => {
    const junit = join(scratchRoot(), 'reports/verify.xml');
    const { code, stdout, stderr } = await runCli(['verify', '--discovery', discovery, '--junit', junit]);
    expect(code, stdout || stderr).toBe(0);
    const parsed = await run(requireTool('python'), ['-c', COUNT_CASES], {
      input: readFileSync(junit, 'utf8'),
    });
    const checksOf = (product) => [
      ...product.resources.flatMap(({ examples }) => examples),
      ...product.resources.flatMap((one) => one.connectedExamples ?? []),
      ...hooksOf(product).flatMap(({ hook }) => hook.cases),
    ];
    const { views } = loadProject({ root: PACKAGE_ROOT });
    expect(JSON.parse(parsed.stdout)).toMatchObject(
      Object.fromEntries(
        views.map(({ target, products }) => [target.name, products.flatMap(checksOf).length]),
      ),
    );
  });
});
