import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { init } from '../../../generator/commands/init/index.js';
import { render } from '../../../generator/build/render.js';
import { runCli, scratchRoot, shippedFile } from '../../support/root.js';

it('starts a valid root, whose schema hints lead to files in it', async () => {
  const parent = scratchRoot();
  expect((await runCli(['init', 'my röot'], { cwd: parent })).code).toBe(0);
  const root = join(parent, 'my röot');
  expect((await render({ root }, true)).diagnostics).toEqual([]);
  for (const file of ['products/provider.yaml', 'products/pubsub/api.yaml']) {
    const [, hint] = /\$schema=(.*)/.exec(readFileSync(join(root, file), 'utf8'));
    expect(existsSync(join(root, dirname(file), hint))).toBe(true);
  }
  expect(readFileSync(join(root, '.github/workflows/modsmith.yml'), 'utf8')).toContain('modsmith check');
});

it('keeps the files of a repository that is there already', () => {
  const root = scratchRoot({ 'README.md': 'Ours.\n', '.gitignore': 'ours\n' });
  expect(init({ root }).kept.sort()).toEqual(['.gitignore', 'README.md']);
  expect(readFileSync(join(root, 'README.md'), 'utf8')).toBe('Ours.\n');
});

it('refuses a root that has products, but renews its schemas when asked', () => {
  const root = scratchRoot();
  init({ root });
  expect(() => init({ root })).toThrow('has products already');
  writeFileSync(join(root, 'schemas/api.schema.json'), '{}');
  init({ root, schemasOnly: true });
  expect(readFileSync(join(root, 'schemas/api.schema.json'), 'utf8')).toBe(
    shippedFile('docs/schemas/api.schema.json'),
  );
});
