import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { generate } from '../../../generator/build/generate.js';
import { environmentFor } from '../../../generator/targets/kit/process.js';
import { referencePath, requireTool } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

/** Returns the folder that holds `ansible_collections`, and the collection's own. */
export async function generateCollection(root = PACKAGE_ROOT, options = {}) {
  const out = scratchRoot();
  await generate({ root, out, targets: ['ansible'], cache: false, ...options });
  const collections = join(out, 'ansible');
  return { collections, collection: join(collections, 'ansible_collections/modsmith/gcp') };
}

/** Held to Google's Discovery documents, where they are at hand. */
export function startStrictEmulator(options = {}) {
  const discovery = referencePath('discovery');
  return startEmulator({ root: PACKAGE_ROOT, ...(existsSync(discovery) && { discovery }), ...options });
}

function startModuleServer(collections, environment) {
  const folder = scratchRoot();
  const child = spawn(requireTool('python'), ['-B', join(import.meta.dirname, 'module_server.py')], {
    env: environmentFor({ ...environment, PYTHONPATH: collections }),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const waiting = new Map();
  let calls = 0;
  createInterface({ input: child.stdout }).on('line', (output) => waiting.get(output).resolve());
  child.on('exit', () => waiting.forEach(({ reject }) => reject(new Error('The module server stopped'))));
  const call = async (module, options, env) => {
    const output = join(folder, `${calls++}.json`);
    await new Promise((resolve, reject) => {
      waiting.set(output, { resolve, reject });
      const quiet = { _ansible_no_log: true, ...options };
      child.stdin.write(`${JSON.stringify({ module: `gcp_${module}`, options: quiet, env, output })}\n`);
    });
    const text = readFileSync(output, 'utf8');
    rmSync(output);
    if (text.includes('Traceback')) throw new Error(text);
    return JSON.parse(text);
  };
  return { call, stop: () => child.stdin.end() };
}

export const CHECK = { _ansible_check_mode: true };
export const DIFF = { _ansible_diff: true };

/** An emulator, and modules that are called directly, which is 30 times as fast as a task. */
export function useModules({ root = undefined, emulator: options = {} } = {}) {
  let server;
  const lab = {
    /** `module` is without `gcp_`. A failure is returned. */
    call: (module, given, env = {}) => server.call(module, given, env),
    async succeeds(module, given, env = {}) {
      const result = await lab.call(module, given, env);
      expect(result.failed ? result.msg : undefined).toBeUndefined();
      return result;
    },
    /** Returns the message. */
    async fails(module, given, env = {}) {
      const result = await lab.call(module, given, env);
      expect(result).toMatchObject({ failed: true });
      return result.msg;
    },
    async isQuiet(module, given) {
      const { changed, diff } = await lab.succeeds(module, { ...given, ...DIFF });
      expect({ changed, diff }).toEqual({ changed: false });
    },
    /** Reports a change, and none when it is run again. */
    async changes(module, given) {
      const result = await lab.succeeds(module, { ...given, ...DIFF });
      expect(result.changed).toBe(true);
      await lab.isQuiet(module, given);
      return result;
    },
    writes: () => lab.emulator.requests.filter(({ method }) => method !== 'GET'),
  };
  beforeAll(async () => {
    Object.assign(lab, await generateCollection(root));
    lab.emulator = await (root ? startEmulator({ root, ...options }) : startStrictEmulator(options));
    server = startModuleServer(lab.collections, {
      ...lab.emulator.environment,
      MODSMITH_POLL_INTERVAL_MS: '1',
    });
  });
  afterAll(async () => {
    server?.stop();
    await lab.emulator?.close();
  });
  return lab;
}
