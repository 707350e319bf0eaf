import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { PACKAGE_ROOT } from '../../generator/installation.js';

const scratchFolders = [];

export function removeScratchRoots() {
  for (const folder of scratchFolders.splice(0)) rmSync(folder, { recursive: true, force: true });
}

/** Writes files by relative path. A value that is neither text nor bytes is written as YAML. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? content : dump(content, { noRefs: true }));
  }
}

/** A folder outside the checkout, removed when the test file ends. */
export function scratchRoot(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'modsmith-test-')));
  scratchFolders.push(folder);
  writeFiles(folder, files);
  return folder;
}

export const shippedFile = (name) => readFileSync(join(PACKAGE_ROOT, name), 'utf8');

/** A product with one small resource, `Widget`, to which `resource` adds keys and properties. */
export function widgetProduct({ properties = [], ...resource } = {}, product = {}) {
  return {
    name: 'Shop',
    versions: [{ name: 'ga', base_url: 'https://shop.googleapis.com/v1/' }],
    resources: [
      {
        name: 'Widget',
        description: 'A thing for sale.',
        base_url: 'projects/{{project}}/widgets',
        create_url: 'projects/{{project}}/widgets?widgetId={{name}}',
        update_verb: 'PATCH',
        ...resource,
        properties: [
          ...(properties.some((field) => field.name === 'name')
            ? []
            : [
                {
                  name: 'name',
                  type: 'String',
                  description: 'Its id.',
                  required: true,
                  url_param_only: true,
                },
              ]),
          ...properties,
        ],
      },
    ],
    ...product,
  };
}

export const BIN = join(PACKAGE_ROOT, 'generator/bin.js');

/** Each run costs up to a second, so prefer the library in tests. */
export function runCli(args, { cwd = PACKAGE_ROOT, env = {} } = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      ['--', BIN, ...args],
      { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 },
      (failure, stdout, stderr) => resolve({ code: failure ? failure.code : 0, stdout, stderr }),
    );
  });
}
