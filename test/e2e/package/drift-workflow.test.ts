import { chmodSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { check, generate } from '../../../generator/index.js';
import { commit, git } from '../../support/diff.js';
import { describeWith } from '../../support/needs.js';
import { acmeRoot } from '../../support/packages.js';
import { scratchRoot, widgetProduct, writeFiles } from '../../support/root.js';
import { mockGitHub, modsmithSource, runWorkflow } from '../../support/workflows.js';

const PATH = 'v1/projects/{projectsId}/widgets';
const method = (httpMethod, flatPath) => ({
  httpMethod,
  flatPath,
  path: flatPath,
  response: { $ref: 'Widget' },
});
const documentWith = (...names) =>
  JSON.stringify({
    name: 'shop',
    version: 'v1',
    rootUrl: 'https://shop.googleapis.com/',
    servicePath: '',
    schemas: {
      Widget: {
        id: 'Widget',
        type: 'object',
        properties: Object.fromEntries(names.map((name) => [name, { type: 'string', description: 'Text.' }])),
      },
    },
    resources: {
      widgets: {
        methods: {
          create: { ...method('POST', PATH), parameters: { widgetId: { location: 'query' } } },
          get: method('GET', `${PATH}/{id}`),
          list: method('GET', PATH),
          patch: method('PATCH', `${PATH}/{id}`),
          delete: method('DELETE', `${PATH}/{id}`),
        },
      },
    },
  });

describeWith(['gh'], 'the scheduled workflow that init writes', () => {
  afterAll(() => vi.unstubAllEnvs());

  test('keeps one pull request with what the API has gained, until someone adds to it', async () => {
    const root = acmeRoot();
    rmSync(join(root, 'products/pubsub'), { recursive: true });
    const properties = [{ name: 'colour', type: 'String', description: 'Its colour.' }];
    writeFiles(root, { 'products/shop/api.yaml': widgetProduct({ properties }) });
    await generate({ root });
    git(root, 'init', '--initial-branch', 'main');
    commit(root);
    // A stand-in for curl, which fetches nothing.
    const bin = scratchRoot({
      curl: '#!/bin/sh\nwhile [ "$1" != --output ]; do shift; done\ncp "$(dirname "$0")/document" "$2"\n',
    });
    chmodSync(join(bin, 'curl'), 0o755);
    vi.stubEnv('PATH', bin + delimiter + process.env.PATH);
    const mock = await mockGitHub();
    const options = {
      jobs: ['merge', 'propose'],
      commit: 'main',
      github: { ref_name: 'main' },
      vars: { MODSMITH_SOURCE: modsmithSource('') },
      mock,
    };
    const follow = async (...names) => {
      writeFiles(bin, { document: documentWith(...names) });
      const { merge, propose } = await runWorkflow(root, 'drift.yml', options);
      expect(propose.passed, merge.output + propose.output).toBe(true);
      return merge;
    };
    try {
      const first = await follow('colour', 'size');
      expect(first.passed, first.output).toBe(true);
      expect(mock.pulls).toMatchObject([
        { base: 'main', head: 'drift/main', body: expect.stringContaining('Widget: size') },
      ]);

      expect((await follow('size', 'weight')).passed).toBe(false);
      expect(mock.pulls).toMatchObject([{ body: expect.stringMatching(/weight.*Contradictions.*colour/s) }]);
      git(root, 'switch', 'drift/main');
      expect(git(root, 'show', 'HEAD:products/shop/api.yaml')).toContain('weight');
      expect((await check({ root })).files).toEqual([]);

      commit(root, { 'NOTES.md': 'Mine.' });
      git(root, 'switch', 'main');
      await follow('colour', 'depth');
      expect(git(root, 'show', 'drift/main:NOTES.md')).toBe('Mine.');
    } finally {
      mock.close();
    }
  });
});
