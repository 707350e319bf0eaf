import { chmodSync, cpSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { commit, git } from '../../support/diff.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot, shippedFile, writeFiles } from '../../support/root.js';

/** Runs a workflow's script with a stand-in for gh, which answers `reply` to everything. Returns its calls. */
async function ghCalls(script, args, reply, cwd) {
  const bin = scratchRoot({
    gh: '#!/bin/sh\necho "$*" >> "$(dirname "$0")/calls"\nprintf %s "$REPLY_OF_GH"\n',
    calls: '',
  });
  chmodSync(join(bin, 'gh'), 0o755);
  const env = { PATH: bin + delimiter + process.env.PATH, GH_REPO: 'o/r', REPLY_OF_GH: reply };
  await run('bash', [join(PACKAGE_ROOT, 'docs/starter/dot-github/scripts', script), ...args], { cwd, env });
  return readFileSync(join(bin, 'calls'), 'utf8').split('\n').filter(Boolean);
}

describeWith(['actionlint'], 'the workflows', () => {
  it('pass actionlint', async () => {
    const files = filesBelow(join(PACKAGE_ROOT, '.github/workflows')).map(
      (name) => `.github/workflows/${name}`,
    );
    expect(files).toHaveLength(2);
    expect(await run(requireTool('actionlint'), files, { cwd: PACKAGE_ROOT, accept: 'any' })).toMatchObject({
      code: 0,
      output: '',
    });
  });
});

describe("the workflows' scripts", () => {
  it('open a pull request only if the output changed', async () => {
    const [remote, root] = [scratchRoot(), scratchRoot({ 'out/a': '1\n' })];
    git(remote, 'init', '--bare');
    git(root, 'init', '--initial-branch', 'main');
    git(root, 'remote', 'add', 'origin', remote);
    commit(root);
    const args = ['main', 'regenerate/main', 'Title', 'body.md'];
    expect(await ghCalls('open-pull-request.sh', args, '', root)).toEqual([]);
    writeFiles(root, { 'out/b': '2\n' });
    git(root, 'add', 'out');
    expect((await ghCalls('open-pull-request.sh', args, '', root)).at(-1)).toContain(
      'POST repos/o/r/pulls --raw-field base=main --raw-field head=regenerate/main',
    );
    expect(git(remote, 'show', 'regenerate/main:out/b')).toBe('2\n');
  });
});

it('marks generated files, and leaves their diffs visible', () => {
  const root = scratchRoot({ '.gitattributes': shippedFile('.gitattributes') });
  git(root, 'init');
  expect(git(root, 'check-attr', 'linguist-generated', 'diff', '--', 'out/terraform/main.go')).toMatch(
    /generated: set\n.*diff: unspecified/,
  );
});

it("shows changes to modsmith's own templates and generator, when the root is its checkout", async () => {
  const root = scratchRoot({ '.gitignore': 'node_modules\n' });
  for (const name of ['generator', 'templates', 'products/pubsub', 'package.json'])
    cpSync(join(PACKAGE_ROOT, name), join(root, name), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(root, 'node_modules'));
  const modsmith = (...args) =>
    run(process.execPath, ['--import', 'tsx', 'generator/commands/main.ts', ...args, '--target', 'ansible'], {
      cwd: root,
    });
  const changed = async () =>
    JSON.parse((await modsmith('diff', '--base', 'HEAD', '--format', 'json')).stdout).files.map(
      ({ state, path }) => `${state} ${path.split('/').at(-1)}`,
    );
  await modsmith('generate');
  git(root, 'init');
  commit(root);

  const edited = 'templates/ansible/runtime/core/values.py';
  writeFiles(root, { [edited]: `${shippedFile(edited)}# More.\n` });
  expect(await changed()).toEqual(['changed values.py']);
  writeFiles(root, { 'templates/ansible/runtime/core/extra.py': 'EXTRA = 1\n' });
  expect(await changed()).toEqual(['added extra.py', 'changed values.py']);

  rmSync(join(root, 'templates/ansible/runtime/core/extra.py'));
  const header = 'generator/targets/kit/header.ts';
  writeFiles(root, {
    [edited]: shippedFile(edited),
    [header]: shippedFile(header).replace('To regenerate it', 'To make it again'),
  });
  expect(await changed()).toContain('changed gcp_pubsub_topic.py');
});
