// From a real server's own document to life cycles in the three tools: import, probe, generate and verify.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import {
  formatProbing,
  formatVerification,
  generate,
  importOpenApi,
  probe,
  verify,
} from '../../../generator/index.js';
import { contentsOf } from '../../support/folders.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { startServer } from '../../support/servers.js';

/** For each server, its collections, and the lines of each that are edited by hand after the import: `[from, to]`. */
const JOURNEYS = {
  gitea: {
    '/orgs': [],
    '/orgs/{org}/teams': [],
    '/orgs/{org}/labels': [],
    '/orgs/{org}/repos': [],
    '/orgs/{org}/actions/variables': [],
    '/repos/{owner}/{repo}/milestones': [],
    '/orgs/{org}/hooks': [
      // Only prose names the keys that a hook needs, and a hook has no name to be found by.
      ['config: { example: my-config }', "config: { url: 'ENDPOINT', content_type: json }"],
      ['self_link: orgs/{{org}}/hooks/{{id}}', '$&\n    identity: [config]'],
    ],
  },
  vault: {
    '/sys/policies/acl': [],
    '/auth/approle/role': [],
    '/auth/token/roles': [],
    '/auth/userpass/users': [],
    '/identity/entity': [],
  },
  prefect: {
    '/variables': [],
    '/flows': [],
    '/work_pools': [],
    '/work_pools/{work_pool_name}/queues': [],
    '/v2/concurrency_limits': [],
  },
};

test('at least two thirds of the resources need no edit', () => {
  const edits = Object.values(JOURNEYS).flatMap(Object.values);
  expect(edits.filter(({ length }) => length === 0).length / edits.length).toBeGreaterThanOrEqual(2 / 3);
});

for (const [name, collections] of Object.entries(JOURNEYS))
  describeWith([name, 'go', 'terraform', 'pulumi', 'ansible-playbook'], name, () => {
    const [root, record] = [scratchRoot(), scratchRoot()];
    let server, access;
    beforeAll(async () => {
      server = await startServer(name);
      vi.stubEnv('SERVER_TOKEN', server.token);
      // Gitea answers 500 to some refusals, which the tools retry.
      vi.stubEnv('MODSMITH_RETRY_BASE_MS', '10');
      access = { root, endpoint: server.endpoint, tokenEnv: 'SERVER_TOKEN' };
    });
    afterAll(() => server?.stop());

    test('its document imports, and probe completes the definition', async () => {
      await importOpenApi({
        root,
        file: server.document,
        product: name,
        collections: Object.keys(collections),
      });
      const file = join(root, `products/${name}/api.yaml`);
      for (const [from, to] of Object.values(collections).flat()) {
        expect(readFileSync(file, 'utf8')).toContain(from);
        writeFileSync(
          file,
          readFileSync(file, 'utf8').replace(from, to.replace('ENDPOINT', server.endpoint)),
        );
      }
      const result = await probe({ ...access, write: true });
      expect([...result.unfinished, ...result.left], formatProbing(result)).toEqual([]);
      await generate({ root });
      expect(existsSync(join(root, 'overrides')), 'there is no hook').toBe(false);
    });

    test('each resource is created, quiet, updated, mended, imported and deleted in each tool', async () => {
      const result = await verify({ ...access, record });
      expect(result.passed, formatVerification(result)).toBe(true);
      expect(result.checks).toHaveLength(3 * Object.keys(collections).length);
      expect(result.checks.filter(({ skipped }) => skipped.length > 0)).toEqual([]);
    });

    test('the recording has no credential, and replays without the server', async () => {
      await server.stop();
      expect(JSON.stringify(contentsOf(record))).not.toContain(server.token.split(':').at(-1));
      const result = await verify({ root, replay: record });
      expect(result.passed, formatVerification(result)).toBe(true);
    });
  });
