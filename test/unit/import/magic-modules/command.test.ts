import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { expect, it } from 'vitest';
import { UsageError } from '../../../../generator/compiler/diagnostics/diagnostic.js';
import { importMagicModules } from '../../../../generator/commands/import/magic-modules/index.js';
import { runCli, scratchRoot } from '../../../support/root.js';
import { field, importFiles, OLD_FILES, shopFiles, widget } from './sources.js';

const FILES = shopFiles([widget({ mutex: '{{shelf}}' })]);
const moved = (files, folder) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [name.replace('shop', folder), content]));

it('lists what it found, and replaces an edited file only with --force', async () => {
  const { from, root } = await importFiles(FILES);
  const file = join(root, 'products/shop/api.yaml');
  writeFileSync(file, '# mine\n');
  const command = ['import', 'magic-modules', join(from, 'shop'), '--root', root];
  expect(await runCli(command)).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
  expect(readFileSync(file, 'utf8')).toBe('# mine\n');
  const { code, stdout } = await runCli([...command, '--force']);
  expect([code, stdout.split('\n')[0]]).toEqual([0, 'incomplete: Widget [mutex] {{shelf}}']);
  expect(readFileSync(file, 'utf8')).toContain('exclude: true');
  expect(stdout).toContain('--with-incomplete');
  await runCli([...command, '--force', '--with-incomplete']);
  expect(readFileSync(file, 'utf8')).toMatch(/name: Widget\n(?! +(#|exclude))/);
});

it('takes a checkout, with products of either format', async () => {
  const from = scratchRoot({
    ...moved(FILES, 'mmv1/products/new'),
    ...moved(OLD_FILES, 'mmv1/products/old'),
  });
  const reports = await importMagicModules({ from, root: scratchRoot() });
  expect(reports.map(({ id, resources }) => [id, resources])).toEqual([
    ['new', ['Widget']],
    ['old', ['Widget', 'Shelf']],
  ]);
});

it('reads files as Windows saves them', async () => {
  const asWindows = (content) => Buffer.from(`\ufeff${content.replaceAll('\n', '\r\n')}`, 'utf16le');
  const files = Object.fromEntries(Object.entries(OLD_FILES).map(([name, text]) => [name, asWindows(text)]));
  expect((await importFiles(files)).definition).toEqual((await importFiles(OLD_FILES)).definition);
});

it('reads a file whose extension is in capitals', async () => {
  const { resource } = await importFiles({ ...shopFiles([]), 'shop/Widget.YAML': widget() });
  expect(resource.name).toBe('Widget');
});

it('takes api.yml for the file that it would write', async () => {
  const [from, root] = [scratchRoot(FILES), scratchRoot({ 'products/shop/api.yml': '# mine\n' })];
  await expect(importMagicModules({ from, root })).rejects.toThrow('api.yml already exists');
});

it.each([
  ['invalid-value', { 'z/Widget.yaml': widget({ name: 'Café' }) }],
  ['unknown-type', { 'z/Widget.yaml': widget({ properties: [field('size', { type: 'Intger' })] }) }],
  ['missing-key', { 'z/Widget.yaml': widget({ properties: [field('sizes', { type: 'Array' })] }) }],
  ['wrong-type', { 'z/Widget.yaml': '- a list\n' }],
  ['duplicate-key', { 'z/Widget.yaml': `${dump(widget())}name: Other\n` }],
  ['duplicate-name', { 'z/Widget2.yaml': widget() }],
  ['invalid-url', { 'z/Widget.yaml': widget({ base_url: 'https://elsewhere.test/widgets' }) }],
  ['missing-file', { 'zz/Widget.yaml': widget() }],
])('writes nothing for any product if one has the error %s', async (code, broken) => {
  const [from, root] = [
    scratchRoot({ ...FILES, ...moved(shopFiles([widget()], { name: 'Z' }), 'z'), ...broken }),
    scratchRoot(),
  ];
  const { diagnostics } = await importMagicModules({ from, root }).catch((cause) => cause);
  expect(diagnostics.map((found) => [found.code, join(root, found.location.file)])).toEqual([
    [code, join(from, Object.keys(broken)[0])],
  ]);
  expect(readdirSync(root)).toEqual([]);
});

it('calls a folder without products wrong usage', async () => {
  const root = scratchRoot();
  for (const from of [root, join(root, 'absent')])
    await expect(importMagicModules({ from, root })).rejects.toThrow(UsageError);
});
