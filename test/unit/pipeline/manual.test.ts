import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../../../generator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { render } from '../../../generator/build/render.js';
import { scratchRoot, shippedFile } from '../../support/root.js';

const pages = readdirSync(join(PACKAGE_ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

test.each(['README.md', 'CONTRIBUTING.md', ...pages])('the links in %s lead somewhere', (page) => {
  const prose = shippedFile(page).replace(/^(`{3,})[^]*?^\1/gm, '');
  const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(PACKAGE_ROOT, dirname(page), target)))).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.filter((page) => !shippedFile('README.md').includes(`(${page})`))).toEqual([]);
});

test('the definition in the guide is valid', async () => {
  const definition = /```yaml\n([^]*?)```/.exec(shippedFile('docs/definitions.md'))[1];
  const { diagnostics } = await render(
    { root: scratchRoot({ 'products/cloudtasks/api.yaml': definition }) },
    true,
  );
  expect(diagnostics).toEqual([]);
});

test('the page on the library names every export', () => {
  const page = shippedFile('docs/commands.md');
  expect(Object.keys(library).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test.each([
  ['go', 'job_name.go'],
  ['ts', 'pulumi_name.ts'],
  ['python', 'name.py'],
])('the %s hook in the guide starts as the shipped one does, imports and all', (language, file) => {
  const [, sample] = new RegExp(`\`{3}${language}\\n([^]*?)\`{3}`).exec(shippedFile('docs/hooks.md'));
  expect(shippedFile(`overrides/cloudscheduler/hooks/${file}`).slice(0, sample.length)).toBe(sample);
});
