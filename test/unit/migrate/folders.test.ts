import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import { describe, expect, it } from 'vitest';
import { migrateTerraform } from '../../../generator/commands/migrate/index.js';
import { unifiedDiff } from '../../../generator/commands/migrate/patch.js';
import { runCli, scratchRoot, widgetProduct } from '../../support/root.js';
import { FIXTURES, migrateText, readFolder, service } from './support.js';

const article = readFolder(join(FIXTURES, 'article/before'))['main.tf'];
const migrated = readFolder(join(FIXTURES, 'article/after'))['main.tf'];
const write = (folder) => migrateTerraform({ folder, write: true });

describe('migrating a folder', () => {
  it.each(readdirSync(FIXTURES))(
    'turns %s into its expected files, and then changes nothing',
    async (name) => {
      const folder = scratchRoot(readFolder(join(FIXTURES, name, 'before')));
      const first = await write(folder);
      expect(first.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
      expect(readFolder(folder)).toEqual(readFolder(join(FIXTURES, name, 'after')));
      expect(await write(folder)).toEqual({ changes: [], moves: [], diagnostics: [], advice: [] });
    },
  );

  it('keeps encodings, byte-order marks, line ends and modes', async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const savings = {
      crlf: (text) => Buffer.from(crlf(text)),
      bom: (text) => Buffer.from(`\uFEFF${text}`),
      utf16: (text) => Buffer.from(`\uFEFF${crlf(text)}`, 'utf16le'),
      utf16be: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
      mixed: (text) => Buffer.from(`# saved elsewhere\r\n${text}`),
      unterminated: (text) => Buffer.from(`# 😀\n${text.trimEnd()}`),
    };
    const folder = scratchRoot(
      Object.fromEntries(Object.entries(savings).map(([name, save]) => [`${name}/main.tf`, save(article)])),
    );
    chmodSync(join(folder, 'bom/main.tf'), 0o662);
    await write(folder);
    for (const [name, save] of Object.entries(savings))
      expect(readFileSync(join(folder, name, 'main.tf')), name).toEqual(save(migrated));
    expect(statSync(join(folder, 'bom/main.tf')).mode & 0o777).toBe(0o662);
  });

  it('leaves a module with a file that is not UTF-8, and names the line', async () => {
    const bytes = Buffer.from(`# Z\u00fcrich\n${article}`, 'latin1');
    const folder = scratchRoot({ 'main.tf': bytes });
    expect((await write(folder)).diagnostics).toMatchObject([
      { code: 'invalid-encoding', severity: 'error', location: { line: 1 } },
    ]);
    expect(readFileSync(join(folder, 'main.tf'))).toEqual(bytes);
  });

  it('only warns of a syntax error in a folder that has nothing to migrate', async () => {
    const folder = scratchRoot({ 'main.tf': article, 'drafts/main.tf': 'locals {\n' });
    const { diagnostics } = await write(folder);
    expect(diagnostics).toMatchObject([
      { code: 'hcl-syntax', severity: 'warning', location: { file: 'drafts/main.tf' } },
    ]);
    expect(readFolder(folder)['main.tf']).toBe(migrated);
  });

  it('leaves a module whose files do not parse, and names each such file', async () => {
    const files = {
      'main.tf': article,
      'a.tf': 'locals {\n  x = [1, 2\n}\n',
      'b.tf': 'locals {\n  x = "open\n  y = "closed" "\n}\n',
      'c.tf': 'locals {\n  x = 1 y = 2\n}\n',
      'd.tf': 'locals {\n  x = 1\n  x = 2\n}\n',
      'e.tf': `x = ${'['.repeat(5000)}${']'.repeat(5000)}\n`,
    };
    const folder = scratchRoot(files);
    const { diagnostics } = await write(folder);
    expect(diagnostics.every(({ severity }) => severity === 'error')).toBe(true);
    expect(diagnostics.map(({ code, location }) => `${code} ${location.file}:${location.line}`)).toEqual(
      ['a.tf:3', 'b.tf:3', 'c.tf:2', 'd.tf:3', 'e.tf:1'].map((place) => `hcl-syntax ${place}`),
    );
    expect(readFolder(folder)).toEqual(files);
  });

  it('keeps modules apart, leaves downloaded ones alone, and rewrites tests', async () => {
    const reference = 'output "o" {\n  value = google_cloud_run_service.default.name\n}\n';
    const test =
      'run "r" {\n  assert {\n    condition = google_cloud_run_service.default.status[0].url != ""\n  }\n}\n';
    const folder = scratchRoot({
      'main.tf': article,
      'other/main.tf': reference,
      '.terraform/modules/m/main.tf': article,
      'tests/url.tftest.hcl': test,
    });
    const { changes } = await write(folder);
    expect(changes.map(({ path }) => path)).toEqual(['main.tf', 'tests/url.tftest.hcl']);
    expect(changes[1].diff).toContain('+    condition = google_cloud_run_v2_service.default.uri != ""');
  });

  it.each([
    [
      'main_override.tf',
      'resource "google_cloud_run_service" "a" {\n  location = "l"\n}\n',
      'declared here too',
    ],
    [
      'more.tf.json',
      '{"output": {"o": {"value": "${google_cloud_run_service.a.name}"}}}',
      'a JSON file refers',
    ],
  ])('leaves a resource that %s has a part in', async (name, text, message) => {
    const { changes, diagnostics } = await write(scratchRoot({ 'main.tf': service(), [name]: text }));
    expect(changes).toEqual([]);
    expect(diagnostics.map((diagnostic) => diagnostic.message).join()).toContain(message);
  });

  it('renames a resource in the addresses of the modules that call it, and spells out its import ids', async () => {
    const caller = (type, short, computed) => `module "app" {
  source = "./app/"
}
import {
  to = module.app["eu"].module.run.${type}.a
  id = "${short}"
}
import {
  to = module.app["asia"].module.run.${type}.a
  id = ${computed}
}
import {
  to = module.app["us"].module.run.${type}.a
  id = "locations/l/namespaces/p/services/a"
}
import {
  to = module.app["eu"].module.remote.google_cloud_run_service.a
  id = "l/p/a"
}
`;
    const folder = scratchRoot({
      'main.tf': caller('google_cloud_run_service', 'l/p/a', 'var.id'),
      'app/main.tf': 'module "run" {\n  source = "../run"\n}\nmodule "remote" {\n  source = "run"\n}\n',
      'run/main.tf': service(),
    });
    await write(folder);
    const computed = 'replace(var.id, "/^([^/]+)/([^/]+)/([^/]+)$/", "projects/$2/locations/$1/services/$3")';
    expect(readFolder(folder)['main.tf']).toBe(
      caller('google_cloud_run_v2_service', 'projects/p/locations/l/services/a', computed),
    );
  });

  it('writes a file that two modules link to once, and none that lies outside', async () => {
    const folder = scratchRoot({ 'shared/main.tf': article, 'prod/x.tf': '', 'far/x.tf': '' });
    symlinkSync('../shared/main.tf', join(folder, 'prod/main.tf'));
    symlinkSync('../shared/main.tf', join(folder, 'far/main.tf'));
    await expect(write(join(folder, 'far'))).rejects.toThrow(/link/);
    expect(readFolder(folder)['shared/main.tf']).toBe(article);
    await write(folder);
    expect(readFolder(folder)).toMatchObject({ 'shared/main.tf': migrated, 'prod/main.tf': migrated });
  });

  it('follows the mapping of any product', async () => {
    const size = { name: 'size', type: 'Integer', description: 'Seconds.' };
    const limits = {
      name: 'limits',
      type: 'NestedObject',
      properties: [{ ...size, name: 'age', type: 'String' }],
    };
    const root = scratchRoot({
      'products/shop/api.yaml': widgetProduct({ properties: [size] }),
      'products/store/api.yaml': widgetProduct({ properties: [limits] }, { name: 'Store' }),
      'products/shop/mapping.yaml': {
        resources: [
          {
            name: 'Widget',
            product: 'store',
            resource: 'Widget',
            rules: [{ from: 'size', to: 'limits.age', convert: 'seconds' }],
          },
        ],
      },
    });
    const folder = scratchRoot({
      'main.tf': 'resource "google_shop_widget" "w" {\n  name = "w"\n  size = 5\n}\n',
    });
    await migrateTerraform({ folder, root, write: true });
    expect(readFolder(folder)['main.tf']).toContain(
      'resource "google_store_widget" "w" {\n  name = "w"\n  limits {\n    age = "5s"\n  }\n}\n\nmoved {',
    );
  });
});

describe('modsmith migrate terraform', () => {
  it('prints a diff that applies, and exits with 1 for what it leaves, in a folder that is no root', async () => {
    const files = { 'main.tf': service(), 'stuck/main.tf': service({ container: 'env_from {}' }) };
    const cwd = scratchRoot(files);
    const { code, stdout, stderr } = await runCli(['migrate', 'terraform', '.'], { cwd });
    expect(code).toBe(1);
    expect(applyPatch(files['main.tf'], stdout)).toBe(migrateText(files['main.tf']).text);
    expect(stderr).toContain('stuck/main.tf:15:9: error [cannot-migrate]');
    expect(readFolder(cwd)).toEqual(files);
  });

  it('gives a diff that git applies to a file from Windows, in a folder with spaces and accents', async () => {
    const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const folder = scratchRoot({ 'mon café/main.tf': saved(article) });
    const [{ diff }] = (await migrateTerraform({ folder })).changes;
    execFileSync('git', ['apply'], { cwd: folder, input: diff, stdio: 'pipe' });
    expect(readFolder(folder)).toEqual({ 'mon café/main.tf': saved(migrated) });
  });

  it('gives a diff that applies even when very many lines change', () => {
    const numbered = (word) => Array.from({ length: 1100 }, (_, index) => `${word} ${index}`).join('\n');
    const diff = unifiedDiff('main.tf', `same\n${numbered('old')}`, `same\n${numbered('new')}\n`);
    expect(diff).toContain('\n-same\n');
    expect(applyPatch(`same\n${numbered('old')}`, diff)).toBe(`same\n${numbered('new')}\n`);
  });

  it('refuses a folder without Terraform files', async () => {
    await expect(write(scratchRoot())).rejects.toThrow(/no Terraform files/);
    await expect(write(join(scratchRoot(), 'absent'))).rejects.toThrow(/is not a folder/);
  });
});
