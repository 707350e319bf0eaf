// modsmith as users install it.
import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Ajv } from 'ajv';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { contentsOf } from '../../support/folders.js';
import { run } from '../../support/needs.js';
import { runCli, scratchRoot, writeFiles } from '../../support/root.js';

const PROGRAM = `import { generate, validate, type Diagnostic } from 'modsmith';
const problems: Diagnostic[] = await validate({ root: 'mine' });
const { targets } = await generate({ root: 'mine' });
// @ts-expect-error The options are typed.
export const misuse = () => generate({ root: 1 });
console.log(JSON.stringify({ problems, targets: targets.map(({ target }) => target) }));
`;

/** The files that git would publish, as a repository of their own. */
async function publishedRepository() {
  const repository = scratchRoot();
  const listed = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: PACKAGE_ROOT,
  });
  for (const name of listed.stdout
    .split('\0')
    .filter((file) => file && existsSync(join(PACKAGE_ROOT, file)))) {
    cpSync(join(PACKAGE_ROOT, name), join(repository, name));
  }
  const git = (...args) =>
    run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: repository });
  await git('init', '--quiet');
  await git('add', '.');
  await git('commit', '--quiet', '--message', 'Publish');
  return repository;
}

const SOURCES = {
  'a git URL': async (repository) => `git+${pathToFileURL(repository).href}`,
  'npm pack': async (repository) => {
    const destination = scratchRoot();
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(repository, 'node_modules'));
    await run('npm', ['pack', '--pack-destination', destination], { cwd: repository });
    return join(destination, readdirSync(destination)[0]);
  },
};

export function testInstalled(source) {
  let project;
  const bin = () => join(project, 'node_modules/.bin/modsmith');

  beforeAll(async () => {
    project = scratchRoot({ 'package.json': '{ "type": "module" }', 'program.ts': PROGRAM });
    const address = await SOURCES[source](await publishedRepository());
    await run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', address], {
      cwd: project,
    });
    await run(bin(), ['init', 'mine'], { cwd: project });
  });

  test('it generates what the checkout does', async () => {
    await run(bin(), ['generate', '--root', 'mine'], { cwd: project });
    await runCli(['generate', '--root', 'mine', '--out', 'expected'], { cwd: project });
    expect(contentsOf(join(project, 'mine/out'))).toEqual(contentsOf(join(project, 'expected')));
  });

  test('the emulator serves the shipped products', async () => {
    const environmentFile = join(project, 'emulator.env');
    const emulator = spawn(
      bin(),
      ['emulate', '--root', 'node_modules/modsmith', '--port', '0', '--write-env', environmentFile],
      { cwd: project },
    );
    try {
      await expect.poll(() => existsSync(environmentFile), { timeout: 60_000 }).toBe(true);
      const endpoint = /^GOOGLE_CLOUD_RUN_V2_CUSTOM_ENDPOINT=(.*)$/m.exec(
        readFileSync(environmentFile, 'utf8'),
      )[1];
      const reply = await fetch(`${endpoint}projects/p/locations/us-central1/services?serviceId=web`, {
        method: 'POST',
        headers: { authorization: 'Bearer dummy', 'content-type': 'application/json' },
        body: JSON.stringify({ template: { containers: [{ image: 'web' }] } }),
      });
      expect(await reply.json()).toMatchObject({
        metadata: { name: 'projects/p/locations/us-central1/services/web' },
      });
    } finally {
      emulator.kill();
    }
  });

  test('a target of its own runs from a path and from a package', async () => {
    const example = readFileSync(join(project, 'node_modules/modsmith/docs/catalogue/index.js'), 'utf8');
    const page = readFileSync(join(project, 'node_modules/modsmith/docs/how-to/own-targets.md'), 'utf8');
    const block = (language) => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(page)[1];
    cpSync(join(project, 'mine/products'), join(project, 'own/products'), { recursive: true });
    writeFiles(project, {
      'node_modules/modsmith-catalogue/package.json': '{ "type": "module", "exports": "./index.js" }',
      'node_modules/modsmith-catalogue/index.js': example,
      'own/products/provider.yaml': block('yaml'),
      'own/targets/names.mjs': block('js'),
    });
    const flags = ['--root', 'own', '--target', 'names', '--target', 'catalogue'];
    await run(bin(), ['generate', ...flags], { cwd: project });
    await run(bin(), ['check', ...flags], { cwd: project });
    const written = (path) => readFileSync(join(project, 'own/out', path), 'utf8');
    expect(written('names/pubsub.txt')).toMatch(/^Topic$/m);
    const accepts = new Ajv().compile(JSON.parse(written('catalogue/pubsub/Topic.json')));
    expect([{ name: 'news' }, { name: 1 }, {}].map((values) => accepts(values))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('the library imports with its types', async () => {
    const types = ['--typeRoots', join(PACKAGE_ROOT, 'node_modules/@types'), '--types', 'node'];
    const flags = ['--strict', '--module', 'nodenext', '--target', 'es2023', ...types];
    await run(
      process.execPath,
      [join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc'), ...flags, 'program.ts'],
      { cwd: project },
    );
    const { stdout } = await run(process.execPath, ['program.js'], { cwd: project });
    expect(JSON.parse(stdout)).toEqual({
      problems: [],
      targets: ['terraform', 'pulumi', 'ansible', 'deploymentmanager'],
    });
  });
}
