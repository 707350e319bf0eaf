import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acmeRoot } from '../../support/packages.js';
import { runCli, scratchRoot, writeFiles } from '../../support/root.js';

const withNode = (script, options = {}, ...args) =>
  runCli(['emulate', '--target', 'ansible', '--', process.execPath, '-e', script, '--', ...args], options);

test("runs the command with the surrounding root's emulator and packages, and exits as it does", async () => {
  const root = acmeRoot();
  writeFiles(root, { 'try/this/.keep': '' });
  const script = `
    const { env, argv } = process;
    const [collections] = env.ANSIBLE_COLLECTIONS_PATH.split(':');
    fetch(env.GOOGLE_PUBSUB_CUSTOM_ENDPOINT + 'projects/p/topics/a', { method: 'PUT', body: '{}' }).then(({ status }) => {
      const names = fs.readdirSync(collections + '/ansible_collections');
      console.log(JSON.stringify({ status, names, args: argv.slice(1), env }));
      process.exit(7);
    });`;
  const env = { GOOGLE_CREDENTIALS: 'real', PULUMI_BACKEND_URL: 'real', TF_VAR_size: '3' };
  const { code, stdout } = await withNode(script, { cwd: join(root, 'try/this'), env }, '--port', 'a $b');
  const seen = JSON.parse(stdout);
  expect(code).toBe(7);
  expect(seen).toMatchObject({ status: 200, names: ['acme'], args: ['--port', 'a $b'] });
  expect(seen.env.TF_VAR_size).toBe('3');
  expect(Object.values(seen.env)).not.toContain('real');
});

test('passes a signal on, and serves until the command has ended', async () => {
  const script = `
    process.on('SIGTERM', async () => {
      const { status } = await fetch(process.env.GOOGLE_PUBSUB_CUSTOM_ENDPOINT + 'projects/p/topics');
      console.log(status);
      process.kill(process.pid, 'SIGHUP');
    });
    setTimeout(() => process.kill(process.ppid, 'SIGTERM'), 50);
    setTimeout(() => {}, 60_000);`;
  expect(await withNode(script, { cwd: acmeRoot() })).toMatchObject({ code: 129, stdout: '200\n' });
});

test('names a program that is missing', async () => {
  expect(await runCli(['emulate', '--', 'no-such-program'], { cwd: scratchRoot() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no-such-program is not a program on PATH'),
  });
});
