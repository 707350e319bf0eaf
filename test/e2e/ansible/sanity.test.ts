import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { describeWith } from '../../support/needs.js';
import { ODD_TEXT, oddRoot } from './fixtures.js';
import { generateCollection } from './harness.js';
import { moduleNames, runIn, sanityScript, validateModules } from './linters.js';
import { vaultRoot } from './vault.js';

describeWith(['python', 'ansible-doc', 'ansible-lint', 'ruff'], "Ansible's own checks", () => {
  describe.each([
    ['the shipped products', () => PACKAGE_ROOT],
    ['a product with odd text and shapes', oddRoot],
    ['a product with secrets and deletion policies', vaultRoot],
  ])('on %s', (title, root) => {
    let generated;
    beforeAll(async () => void (generated = await generateCollection(root())));

    test('validate-modules', async () => {
      expect(await validateModules(generated)).toEqual([]);
    });

    test('ansible-doc', async () => {
      const names = moduleNames(generated.collection).map((name) => `modsmith.gcp.${name}`);
      const { stdout, stderr } = await runIn(generated, 'ansible-doc', ['--json', ...names]);
      const docs = JSON.parse(stdout);
      expect(Object.keys(docs).sort()).toEqual(names.sort());
      expect(stderr).not.toMatch(/\[(WARNING|ERROR)\]/);
      if (!title.includes('odd')) return;
      const [description] = docs['modsmith.gcp.gcp_shop_widget'].doc.description;
      expect(description.replaceAll('\u2060', '')).toBe(ODD_TEXT.replace('`code (x)`', 'V(code (x\\))'));
      const page = await runIn(generated, 'ansible-doc', ['modsmith.gcp.gcp_shop_widget']);
      expect(page.stdout.replaceAll('\u2060', '').replace(/\s+/g, ' ')).toContain('C(open, O(missing)');
    });

    test('ansible-lint, at the production profile', async () => {
      const args = ['--offline', '--strict', '--profile', 'production'];
      const { code, output } = await runIn(generated, 'ansible-lint', args, { accept: 'any' });
      expect(code, output).toBe(0);
    });

    test('runtime-metadata', async () => {
      const script = await sanityScript('code-smell/runtime-metadata.py');
      expect((await runIn(generated, 'python', [script, 'meta/runtime.yml'])).output).toBe('');
    });

    test.each([['check'], ['format', '--check']])('ruff %s', async (...command) => {
      const args = [...command, '--no-cache', '--config', join(PACKAGE_ROOT, 'ruff.toml'), 'plugins'];
      const { code, output } = await runIn(generated, 'ruff', args, { accept: 'any' });
      expect(code, output).toBe(0);
    });
  });
});
