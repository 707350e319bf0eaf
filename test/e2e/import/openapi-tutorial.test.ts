import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { startServer } from '../../support/servers.js';
import { blocksOf, commandsFor } from '../../support/tutorials.js';

describeWith(['gitea', 'go', 'terraform'], 'the tutorial for an OpenAPI document', () => {
  it('gives a provider that manages a real server, and prints what it shows', async () => {
    const server = await startServer('gitea');
    onTestFinished(server.stop);
    const blocks = blocksOf('docs/tutorials/your-own-api.md');
    const cwd = scratchRoot();
    const { PATH, ...checkout } = commandsFor();
    const env = {
      ...checkout,
      PATH: [dirname(requireTool('go')), dirname(requireTool('terraform')), PATH].join(delimiter),
      GITEA_URL: new URL(server.endpoint).origin,
      GITEA_API_KEY: server.token,
      MAIN_TF: blocks('terraform')[0],
      CHECKPOINT_DISABLE: '1',
      MODSMITH_RETRY_BASE_MS: '10',
    };
    const [first, ...others] = blocks('sh');
    const script = [first, 'echo "$MAIN_TF" > main.tf', ...others, 'terraform plan -detailed-exitcode'];
    const { stdout } = await run('bash', ['-euc', script.join('\n')], { cwd, env });
    for (const shown of blocks('text')) expect(stdout).toContain(shown);
    const definition = readFileSync(join(cwd, 'forge/products/gitea/api.yaml'), 'utf8');
    for (const shown of blocks('yaml')) expect(definition).toContain(shown);
    const namesAt = async (path) => (await server.request('GET', path)).body.map(({ name }) => name);
    expect(await namesAt('orgs')).toEqual(['acme']);
    expect(await namesAt('orgs/acme/teams')).toContain('builders');
  });
});
