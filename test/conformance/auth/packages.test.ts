// Packages with credentials of their own, in the real tools. Transcripts hold what each credential sends.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { runIn, validateModules } from '../../e2e/ansible/linters.js';
import { expectToPass, RUNTIMES, TOOLS } from '../../e2e/verify/support.js';
import { describeWith, run } from '../../support/needs.js';
import { EVERY_KIND, filesOf, ownProduct, rootOf } from '../../support/own-apis.js';
import { scratchRoot, shippedFile, writeFiles } from '../../support/root.js';

describeWith(TOOLS, 'a package with Google and other products', () => {
  it('gives each its own credential', async () => {
    const root = scratchRoot({
      ...filesOf(...EVERY_KIND),
      'products/pubsub/api.yaml': shippedFile('products/pubsub/api.yaml'),
    });
    const { checks } = await expectToPass({ root, targets: RUNTIMES });
    expect(checks.length).toBeGreaterThan(EVERY_KIND.length * RUNTIMES.length);
  });
});

describeWith([...TOOLS, 'ruff', 'ansible-lint'], 'a package without a Google product', () => {
  const modsmith = (root, ...args) =>
    run(process.execPath, [join(PACKAGE_ROOT, 'generator/bin.js'), ...args], { cwd: root });
  let root;
  beforeAll(() => {
    root = rootOf(ownProduct('Forge', { type: 'basic' }));
    writeFiles(root, { 'products/provider.yaml': 'repository: https://forge.example.com/packages\n' });
  });

  it("passes each language's linters", async () => {
    const out = scratchRoot();
    await generate({ root, out, targets: RUNTIMES });
    expect((await run('gofmt', ['-l', '.'], { cwd: join(out, 'terraform') })).output).toBe('');
    const collections = join(out, 'ansible');
    const generated = { collections, collection: join(collections, 'ansible_collections/modsmith/forge') };
    expect(await validateModules(generated)).toEqual([]);
    await runIn(generated, 'ansible-lint', ['--offline', '--strict', '--profile', 'production']);
    for (const command of [['check'], ['format', '--check']])
      await runIn(generated, 'ruff', [
        ...command,
        '--no-cache',
        '--config',
        join(PACKAGE_ROOT, 'ruff.toml'),
        'plugins',
      ]);
  });

  it('serves a command under emulate', async () => {
    writeFiles(root, {
      'main.tf': `terraform {
        required_providers { forge = { source = "modsmith/forge" } }
      }
      resource "forge_team" "ops" { name = "ops" }`,
    });
    const { stdout } = await modsmith(
      root,
      'emulate',
      '--',
      'terraform',
      'apply',
      '-auto-approve',
      '-no-color',
    );
    expect(stdout).toContain('1 added');
  });

  it('is packaged under its own name', async () => {
    await modsmith(root, 'package', '--dest', 'dist', '--target', 'pulumi', '--target', 'ansible');
    const files = readdirSync(join(root, 'dist'), { recursive: true }).join('\n');
    expect(files).toMatch(/ansible\/modsmith-forge-0\.1\.0\.tar\.gz/);
    expect(files).toMatch(/pulumi\/modsmith-forge-0\.1\.0\.tgz/);
    expect(files).not.toMatch(/gcp|google/);
  });
});
