import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../../../generator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { render } from '../../../generator/build/render.js';
import { scratchRoot, shippedFile } from '../../support/root.js';

const pages = readdirSync(join(PACKAGE_ROOT, 'docs'), { recursive: true })
  .map((name) => `docs/${name}`)
  .filter((page) => page.endsWith('.md') && !/^docs\/(starter|quick-start)\//.test(page));

const proseOf = (page) => shippedFile(page).replace(/^ *(`{3,})[^]*?^ *\1/gm, '');

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(link, page) {
  const [path, anchor] = link.split('#');
  const file = path ? join(dirname(page), path) : page;
  return existsSync(join(PACKAGE_ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
}

test.each(['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...pages])(
  'the links in %s lead to a file and a heading',
  (page) => {
    const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)/g)].map(([, link]) => link);
    expect(links.filter((link) => !leadsSomewhere(link, page))).toEqual([]);
  },
);

test('the README lists every page', () => {
  expect(pages.filter((page) => !shippedFile('README.md').includes(`(${page})`))).toEqual([]);
});

test('the definition in the guide is valid', async () => {
  const definition = /```yaml\n([^]*?)```/.exec(shippedFile('docs/how-to/definitions.md'))[1];
  const { diagnostics } = await render(
    { root: scratchRoot({ 'products/cloudtasks/api.yaml': definition }) },
    true,
  );
  expect(diagnostics).toEqual([]);
});

test('the page on the library names every export', () => {
  const page = shippedFile('docs/reference/commands.md');
  expect(Object.keys(library).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test('the page on commands names every flag', () => {
  const folder = 'generator/commands';
  const flags = readdirSync(join(PACKAGE_ROOT, folder), { recursive: true })
    .filter((name) => /(^shared|\/command)\.ts$/.test(name))
    .flatMap((name) => [...shippedFile(`${folder}/${name}`).matchAll(/[oO]ption\(\s*'(--[a-z-]+)/g)])
    .map(([, flag]) => flag);
  const page = shippedFile('docs/reference/commands.md');
  expect(flags).toContain('--root');
  expect(flags.filter((flag) => !new RegExp(`\`${flag}[\` ]`).test(page))).toEqual([]);
});

test.each([
  ['go', 'job_name.go'],
  ['ts', 'pulumi_name.ts'],
  ['python', 'name.py'],
])('the %s hook in the guide starts as the shipped one does, imports and all', (language, file) => {
  const [, sample] = new RegExp(`\`{3}${language}\\n([^]*?)\`{3}`).exec(shippedFile('docs/how-to/hooks.md'));
  expect(shippedFile(`overrides/cloudscheduler/hooks/${file}`).slice(0, sample.length)).toBe(sample);
});
