import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { diff } from '../../../generator/commands/diff/index.js';
import { check } from '../../../generator/build/check.js';
import { generate } from '../../../generator/build/generate.js';
import { runCli, scratchRoot, shippedFile, widgetProduct, writeFiles } from '../../support/root.js';
import { commit, field, filesOf, git } from '../../support/diff.js';

function repository(files) {
  const root = scratchRoot();
  git(root, 'init', '--initial-branch', 'main');
  commit(root, files);
  return root;
}

const ACKNOWLEDGEMENTS = 'products/breaking-changes.yaml';
const removal = (reason, more) => ({ rule: 'field-removed', path: 'shop.Widget.a', reason, ...more });
const WITH_A = filesOf({ field: {} });
const WITHOUT_A = filesOf({});
const productNamed = (name, resource) => ({
  [`products/${name.toLowerCase()}/api.yaml`]: widgetProduct(resource, {
    name,
    versions: [{ name: 'ga', base_url: `https://${name.toLowerCase()}.googleapis.com/v1/` }],
  }),
});
const quickDiff = (root, base) => diff({ root, base, targets: ['deploymentmanager'] });

it('takes a pull request from stale output to an acknowledged break', async () => {
  const root = repository(WITH_A);
  await generate({ root });
  commit(root);
  git(root, 'switch', '--create', 'feature');

  commit(root, filesOf({ field: {}, properties: [{ name: 'b' }] }));
  expect((await check({ root })).files.length).toBeGreaterThan(3);
  await generate({ root });
  expect((await check({ root })).files).toEqual([]);
  commit(root);
  const added = await diff({ root, base: 'main' });
  expect(added).toMatchObject({
    breaking: false,
    changes: [{ rule: 'field-added' }],
    untested: ['shop.Widget.b'],
  });
  expect(added.releases.map(({ next }) => next)).toEqual(['0.1.1', '0.1.1', '0.1.1', '0.1.1']);

  writeFiles(root, filesOf({ properties: [{ name: 'b' }] }));
  const status = git(root, 'status', '--porcelain');
  const refused = await runCli(['diff', '--base', 'main', '--format', 'json', '--github'], { cwd: root });
  expect(refused.code).toBe(1);
  expect(JSON.parse(refused.stdout).changes[0]).toMatchObject({
    rule: 'field-removed',
    path: 'shop.Widget.a',
    message: 'shop.Widget.a was removed',
    breaks: ['terraform', 'pulumi', 'ansible', 'deploymentmanager'],
  });
  expect(refused.stderr).toMatch(/^::error file=products\/shop\/api.yaml,line=1,.*title=field-removed::/);
  expect(git(root, 'status', '--porcelain')).toBe(status);

  writeFiles(root, { [ACKNOWLEDGEMENTS]: { version: 1, acknowledged: [removal('The API dropped it.')] } });
  const accepted = await runCli(['diff', '--base', 'main', '--format', 'markdown', '--output', 'report.md'], {
    cwd: root,
  });
  expect(accepted).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('terraform: 0.1.0 -> 0.2.0 (major)'),
  });
  expect(readFileSync(join(root, 'report.md'), 'utf8')).toMatch(
    /^## 1 breaking change, acknowledged.*- Breaking: `google_shop_widget.a` was removed. The API dropped it./s,
  );
});

describe('an acknowledgement', () => {
  const outcome = async (entries, spent = []) => {
    const base = scratchRoot({ ...WITH_A, [ACKNOWLEDGEMENTS]: { acknowledged: spent } });
    const { breaking, warnings } = await quickDiff(
      scratchRoot({ ...WITHOUT_A, [ACKNOWLEDGEMENTS]: { acknowledged: entries } }),
      base,
    );
    return [breaking, ...warnings.map(({ code }) => code)];
  };

  it('covers only its own path and targets, and only once', async () => {
    expect(await outcome([removal('Why.', { path: 'shop.Widget.b' })])).toEqual([
      true,
      'unused-acknowledgement',
    ]);
    expect(await outcome([removal('Why.', { targets: ['pulumi'] })])).toEqual([
      true,
      'unused-acknowledgement',
    ]);
    expect(await outcome([removal('Why.')], [removal('Why.')])).toEqual([true, 'spent-acknowledgement']);
    expect(await outcome([removal('Why.'), removal('Again.')], [removal('Why.')])).toEqual([false]);
  });

  it('needs a reason', () => expect(outcome([removal(' ')])).rejects.toThrow(`${ACKNOWLEDGEMENTS}:`));
});

describe('the base', () => {
  it('gets a remedy when it cannot be found', async () => {
    const root = repository(WITH_A);
    commit(root);
    await expect(quickDiff(root, 'mian')).rejects.toThrow(/Did you mean "main".*git fetch/);
    await expect(quickDiff(root, '--all')).rejects.toThrow('neither a folder nor a ref');
    const shallow = scratchRoot();
    git(shallow, 'clone', '--depth', '1', pathToFileURL(root).href, '.');
    await expect(quickDiff(shallow, 'HEAD~1')).rejects.toThrow(
      /shallow clone.*git fetch --unshallow.*fetch-depth/,
    );
    await expect(quickDiff(scratchRoot(WITH_A), 'main')).rejects.toThrow('not in a git repository');
    await expect(quickDiff(root, scratchRoot())).rejects.toThrow('has no products/ folder');
  });

  it('may be in a subfolder, with links, export-ignore and hooks outside overrides/', async () => {
    const files = filesOf({
      field: {},
      overrides: { deploymentmanager: { encoder: { file: '../../lib/hook.py', function: 'f' } } },
      files: {
        'lib/hook.py': 'def f(value, context): return value\n',
        '.gitattributes': '* export-ignore\n',
      },
    });
    const { 'products/shop/api.yaml': definition, ...others } = files;
    const top = repository({});
    const root = join(top, 'my infra');
    writeFiles(root, {
      ...others,
      'shared/shop/api.yaml': definition,
      'products/provider.yaml': 'version: 1.0.0\n',
    });
    symlinkSync('../shared/shop', join(root, 'products/shop'));
    commit(top);
    expect(await quickDiff(root, 'HEAD')).toMatchObject({ changes: [], files: [], notes: [] });
    writeFiles(root, { 'lib/hook.py': 'def f(value, context): return {}\n' });
    expect(await quickDiff(root, 'HEAD')).toMatchObject({
      changes: [{ rule: 'hook-changed' }],
      files: [{ added: 1 }],
      notes: [],
    });
  });

  it('holds its submodules, even those that have since been removed', async () => {
    const hook = { file: '../../lib/hooks/hook.py', function: 'f' };
    const { 'products/shop/api.yaml': definition, ...others } = filesOf({
      field: {},
      overrides: { deploymentmanager: { encoder: hook } },
    });
    const root = repository(others);
    const add = (files, path) =>
      git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', repository(files), path);
    add({ 'api.yaml': definition }, 'products/shop');
    add({ 'hooks/hook.py': 'def f(value, context): return value\n' }, 'lib');
    commit(root);
    expect(await quickDiff(root, 'HEAD')).toMatchObject({ changes: [], files: [], notes: [] });

    commit(join(root, 'products/shop'), { 'api.yaml': WITHOUT_A['products/shop/api.yaml'] });
    commit(root);
    expect((await quickDiff(root, 'HEAD^')).changes).toMatchObject([{ rule: 'field-removed' }]);
    git(root, 'rm', 'products/shop');
    commit(root, WITH_A);
    expect((await quickDiff(root, 'HEAD^')).changes).toMatchObject([{ rule: 'field-added' }]);

    const clone = scratchRoot();
    git(clone, 'clone', root, '.');
    await expect(quickDiff(clone, 'HEAD')).rejects.toThrow(/submodule lib\/ .*git submodule update/);
  });

  it('may have no products yet, or a broken one', async () => {
    const root = repository({ 'README.md': 'Empty.' });
    commit(root, { 'products/shop/api.yaml': 'name: [' });
    commit(root, WITH_A);
    expect((await quickDiff(root, 'HEAD~2')).changes).toMatchObject([
      { rule: 'resource-added', path: 'shop.Widget' },
    ]);
    expect((await quickDiff(root, 'HEAD~1')).changes).toMatchObject([{ rule: 'not-compared', path: 'shop' }]);
  });
});

describe('generated files', () => {
  const TEMPLATE = 'templates/deploymentmanager/README.md.hbs';

  it('show a change that comes from a template alone, even if the base holds a copy of a runtime', async () => {
    const runtime = 'templates/deploymentmanager/runtime/modsmith_runtime.py';
    const root = repository({ ...WITH_A, [runtime]: shippedFile(runtime) });
    rmSync(join(root, runtime));
    writeFiles(root, { [TEMPLATE]: `${shippedFile(TEMPLATE)}More.\n` });
    expect(await quickDiff(root, 'main')).toMatchObject({
      changes: [],
      files: [{ path: 'README.md', added: 1, removed: 0 }],
      releases: [{ bump: 'patch' }],
    });
  });

  it('of a new product come without the runtime that was there before', async () => {
    const root = scratchRoot({
      ...WITH_A,
      'products/pubsub/api.yaml': shippedFile('products/pubsub/api.yaml'),
    });
    const { files } = await quickDiff(root, scratchRoot(WITH_A));
    expect(files.filter(({ path }) => !path.startsWith('pubsub/'))).toMatchObject([
      { path: 'README.md', added: 1, removed: 0 },
    ]);
  });

  it('are exactly those that generate changes', async () => {
    const root = repository({ ...productNamed('Alpha'), ...productNamed('Zoo') });
    await generate({ root });
    commit(root);
    for (const files of [productNamed('Market'), productNamed('Zoo', { name: 'Animal' })]) {
      writeFiles(root, files);
      const shown = (await diff({ root, base: 'HEAD' })).files.map(
        ({ added, removed, target, path }) => `${added}\t${removed}\tout/${target}/${path}`,
      );
      await generate({ root });
      commit(root);
      const real = git(root, 'diff', '--numstat', '--no-renames', '--minimal', 'HEAD^', 'out', ':!*manifest');
      expect(shown.sort()).toEqual(real.trim().split('\n').sort());
    }
  });

  it('of two unrelated branches are mended by generate after a merge', async () => {
    const root = repository({ ...WITH_A, ...productNamed('Old') });
    await generate({ root });
    commit(root);
    for (const name of ['Left', 'Light']) {
      git(root, 'switch', '--create', name, 'main');
      if (name === 'Left') git(root, 'rm', '-r', 'products/old');
      writeFiles(root, productNamed(name));
      await generate({ root });
      commit(root);
    }
    expect(() => git(root, 'merge', 'Left')).toThrow();
    expect((await check({ root })).files.map(({ state }) => state)).toContain('conflicted');
    const { targets } = await generate({ root });
    expect(targets.flatMap(({ restored, kept }) => [...restored, ...kept])).toEqual([]);
    commit(root);
    rmSync(join(root, 'out'), { recursive: true });
    await generate({ root });
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  it('that were never generated get one line from check', async () => {
    const { code, stdout } = await runCli(['check'], { cwd: scratchRoot(WITH_A) });
    expect(code).toBe(1);
    expect(stdout).toMatch(/^Nothing has been generated yet in out.terraform, .*`modsmith generate`.\n$/);
  });

  it('show what a new version of the tool does to the committed output', async () => {
    const root = repository({ ...WITH_A, 'package-lock.json': 'old' });
    await generate({ root, targets: ['deploymentmanager'] });
    commit(root, { 'out/deploymentmanager/README.md': 'What the old tool wrote.\n' });
    expect((await quickDiff(root, 'main')).files).toEqual([]);
    writeFiles(root, { 'package-lock.json': 'new' });
    expect((await quickDiff(root, 'main')).files).toMatchObject([{ path: 'README.md', removed: 1 }]);
  });

  it('change little for one more optional string, and only for its own resource', async () => {
    const rootWith = (...fields) => {
      const definition = load(shippedFile('products/cloudrunv2/api.yaml'));
      definition.resources.find(({ name }) => name === 'Job').properties.push(...fields);
      return scratchRoot({ 'products/cloudrunv2/api.yaml': definition });
    };
    const { files } = await diff({ root: rootWith(field({ name: 'nickname' })), base: rootWith() });
    const ofTerraform = files.filter(({ target }) => target === 'terraform');
    expect(ofTerraform.some(({ path }) => path.endsWith('.md'))).toBe(true);
    expect(ofTerraform.reduce((sum, { added, removed }) => sum + added + removed, 0)).toBeLessThanOrEqual(10);
    expect(new Set(files.map(({ target }) => target)).size).toBe(4);
    expect(files.map(({ path }) => path).filter((path) => /service|worker/i.test(path))).toEqual([]);
  });
});
