import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { describe, expect, test, vi } from 'vitest';
import { reportFailure } from '../../../generator/commands/failure.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { ALL_DIAGNOSTICS } from '../../../generator/targets/registry.js';
import { scratchRoot } from '../../support/root.js';

const ENTRIES = [...ALL_DIAGNOSTICS];

const indented = (text, spaces) => text.replace(/^/gm, ' '.repeat(spaces));

const shop = (field, resource, product = '') => `name: Shop
${product}
versions:
  - { name: ga, base_url: 'https://shop.googleapis.com/v1/' }
resources:
  - name: Widget
    base_url: projects/{{project}}/widgets
${indented(resource ?? '', 4)}
    properties:
      - { name: name, type: String, required: true }
      - { name: colour, type: String }
${field ? `      - ${indented(field, 8).trimStart()}\n` : ''}`;

/** Runs a command in this process, since a process each would take a minute in all. */
async function modsmith(args) {
  const program = new Command('modsmith').exitOverride();
  const { register } = await import(join(PACKAGE_ROOT, 'generator/commands', args[0], 'command.ts'));
  register(program);
  await program.parseAsync(args, { from: 'user' }).catch((failure) => reportFailure(failure, {}));
}

async function outputOf({ field, resource, product, run = 'modsmith validate', ...files }) {
  const [printed, cwd] = [[], process.cwd()];
  for (const stream of ['log', 'error'])
    vi.spyOn(console, stream).mockImplementation((text) => printed.push(text));
  vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const ended = Object.entries(files).map(([path, text]) => [path, `${text}\n`]);
  process.chdir(
    scratchRoot({ 'products/shop/api.yaml': shop(field, resource, product), ...Object.fromEntries(ended) }),
  );
  try {
    for (const step of run.split(' && ')) {
      if (step.startsWith('modsmith ')) await modsmith(step.split(' ').slice(1));
      else execSync(step);
    }
  } finally {
    process.chdir(cwd);
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
  return printed.join('\n');
}

test('the product that the examples add to is valid', async () => {
  expect(await outputOf({})).toBe('The definitions are valid.');
});

test.each(ENTRIES)(
  'the example of %s raises that, and nothing else',
  async (code, { severity = 'error', example }) => {
    const raised = [...(await outputOf(example)).matchAll(/(error|warning)(?: \[| file=.*title=)([\w-]+)/g)];
    expect(new Set(raised.map((match) => `${match[1]} ${match[2]}`))).toEqual(
      new Set([`${severity} ${code}`]),
    );
  },
);

describe('the sources', () => {
  const folder = join(PACKAGE_ROOT, 'generator');
  const isCatalogue = (file) => /\/catalogue\/|^targets\/\w+\/diagnostics\.ts$/.test(file);
  const textOf = (files) => files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');

  test('raise every message', () => {
    const code = textOf(filesBelow(folder).filter((file) => !isCatalogue(file)));
    const names = ENTRIES.flatMap(([name, { variants = {} }]) => [
      name,
      ...Object.keys(variants).map((variant) => `${name}/${variant}`),
    ]);
    expect(names.filter((name) => !code.includes(`'${name}'`))).toEqual([]);
  });

  test('declare each code once', () => {
    const declared = textOf(filesBelow(folder).filter(isCatalogue)).matchAll(/^ {2}'?([\w-]+)'?: \{$/gm);
    expect([...declared].map(([, code]) => code).sort()).toEqual(ENTRIES.map(([code]) => code).sort());
  });
});
