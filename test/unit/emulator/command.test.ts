import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { widgetRoot } from './client.js';

it('writes an environment that keeps clients on loopback once it listens, and saves its state when stopped', async () => {
  const root = widgetRoot();
  const [envFile, state] = [join(root, 'emulator.env'), join(root, 'state.json')];
  const flags = ['--root', root, '--write-env', envFile, '--state', state];
  const child = spawn(process.execPath, ['--', 'generator/bin.js', 'emulate', ...flags], {
    cwd: PACKAGE_ROOT,
  });
  onTestFinished(() => void child.kill());
  child.stderr.pipe(process.stderr);
  await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const lines = readFileSync(envFile, 'utf8').trimEnd().split('\n');
  expect(lines.filter((line) => !/^\w+=[^\s"']+$/.test(line))).toEqual([]);
  const environment = Object.fromEntries(lines.map((line) => line.split('=')));
  const address = new URL(environment.HTTPS_PROXY).host;
  expect(address).toMatch(/^127\.0\.0\.1:\d+$/);
  expect(environment).toMatchObject({
    GCE_METADATA_HOST: address,
    GCE_METADATA_IP: address,
    GCE_METADATA_ROOT: address,
    METADATA_SERVER_DETECTION: 'none',
  });
  const url = `${environment.GOOGLE_SHOP_CUSTOM_ENDPOINT}projects/${environment.GOOGLE_PROJECT}/widgets?widgetId=one`;
  expect((await fetch(url, { method: 'POST' })).status).toBe(200);
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(JSON.parse(readFileSync(state, 'utf8'))).toMatchObject({
    version: 1,
    resources: [{ kind: 'shop/Widget' }],
  });
});
