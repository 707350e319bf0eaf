import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, it, vi } from 'vitest';
import { generate } from '../../../generator/build/generate.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot, shippedFile } from '../../support/root.js';
import { failuresOf, RUNTIMES, TARGETS, TOOLS } from './support.js';

vi.mock('../../../generator/build/generate.js', { spy: true });

const OVERRIDES = 'overrides/cloudscheduler';

function schedulerWithOneExample() {
  const definition = load(shippedFile('products/cloudscheduler/api.yaml'));
  definition.resources[0].examples.length = 1;
  return { 'products/cloudscheduler/api.yaml': definition };
}

function damaged(file, pattern, replacement) {
  expect(shippedFile(file)).toMatch(pattern);
  return { [file]: shippedFile(file).replace(pattern, replacement) };
}

describeWith(TOOLS, 'verify fails', () => {
  it('when a runtime reports updates that it never sends', async () => {
    const damage = [
      ['terraform/internal/core/requests.go', /^func UpdateRequests\(.*\{$/m, '$&\n\tmerged.Changes = nil'],
      [
        'pulumi/runtime/core/requests.ts',
        /^export function updateRequests\([^]*?\): Request\[\] \{$/m,
        '$&\n  changes = [];',
      ],
      [
        'ansible/ansible_collections/modsmith/gcp/plugins/module_utils/core/calls.py',
        /^def update_requests\([^]*?:$/m,
        '$&\n    return []',
      ],
    ];
    // A root cannot replace a runtime, so the packages are damaged once they are written.
    vi.mocked(generate).mockImplementationOnce(async (options) => {
      await generate(options);
      for (const [file, pattern, replacement] of damage) {
        const source = readFileSync(join(options.out, file), 'utf8');
        expect(source).toMatch(pattern);
        writeFileSync(join(options.out, file), source.replace(pattern, replacement));
      }
    });
    const root = scratchRoot(schedulerWithOneExample());
    expect(await failuresOf({ root, targets: RUNTIMES })).toMatchObject(
      RUNTIMES.map((target) => ({ target, step: 'update' })),
    );
  });

  it('when a hook gives the wrong name, both in its cases and in the life cycle', async () => {
    const names = readdirSync(join(PACKAGE_ROOT, OVERRIDES), { recursive: true });
    const files = names
      .filter((name) => /\.(yaml|go|py|ts)$/.test(name) && !name.includes('emulator'))
      .map((name) => `${OVERRIDES}/${name}`)
      .map((file) =>
        file.endsWith('.yaml') ? { [file]: shippedFile(file) } : damaged(file, /\/jobs\//, '/jobs/x-'),
      );
    const failures = await failuresOf({
      root: scratchRoot(Object.assign(schedulerWithOneExample(), ...files)),
    });
    for (const target of TARGETS) {
      const message = expect.stringMatching(new RegExp(`^${OVERRIDES}/${target}.yaml:\\d+.*x-nightly`, 's'));
      expect(failures).toContainEqual(expect.objectContaining({ target, kind: 'hook', message }));
      expect(failures).toContainEqual(expect.objectContaining({ target, kind: 'example', step: 'create' }));
    }
  });
});
