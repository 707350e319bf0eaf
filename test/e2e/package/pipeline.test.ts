import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMENT_MARK } from '../../../generator/commands/diff/report/markdown.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { generate } from '../../../generator/index.js';
import { commit, git } from '../../support/diff.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { acmeRoot, addField, breakUsers, setVersion } from '../../support/packages.js';
import { BOT, mockGitHub, modsmithSource, REPOSITORY, runWorkflow } from '../../support/workflows.js';

describeWith(['actionlint', 'shellcheck', 'gh'], 'the pipeline that init writes', () => {
  const root = acmeRoot();
  const vars = { MODSMITH_SOURCE: modsmithSource('--target ansible --target deploymentmanager') };
  let mock;

  async function merge() {
    await generate({ root });
    commit(root);
  }

  function review(from = REPOSITORY, options = {}) {
    const event = { pull_request: { number: 7, head: { repo: { full_name: from } } } };
    const github = { event_name: 'pull_request', event };
    return runWorkflow(root, 'modsmith.yml', { jobs: ['review', 'comment'], github, vars, mock, ...options });
  }

  async function release(version) {
    setVersion(root, version);
    await merge();
    git(root, 'tag', `v${version}`);
    const github = { event_name: 'push', ref_name: `v${version}` };
    return runWorkflow(root, 'release.yml', { jobs: ['build', 'publish'], github, vars, mock });
  }

  beforeAll(async () => {
    mock = await mockGitHub();
    git(root, 'init');
  });
  afterAll(() => mock.close());

  test('passes actionlint and ShellCheck', async () => {
    const inside = (folder) => filesBelow(join(root, folder)).map((name) => join(folder, name));
    const shellcheck = requireTool('shellcheck');
    const options = { cwd: root, accept: 'any' as const };
    const flags = ['-shellcheck', shellcheck, ...inside('.github/workflows')];
    expect(await run(requireTool('actionlint'), flags, options)).toMatchObject({ code: 0, output: '' });
    expect(await run(shellcheck, inside('.github/scripts'), options)).toMatchObject({ code: 0, output: '' });
  });

  test('releases a tag', async () => {
    expect(await release('1.0.0')).toMatchObject({ build: { passed: true }, publish: { passed: true } });
    expect(mock.releases).toMatchObject([{ tag_name: 'v1.0.0', draft: false, prerelease: false }]);
    expect([...mock.releases[0].files.keys()].sort()).toEqual([
      'acme-cloud-1.0.0.tar.gz',
      'deployment-manager-templates-1.0.0.tar.gz',
    ]);
  });

  test("keeps one comment of its own, and leaves a colleague's that quotes it", async () => {
    const quote = `> ${COMMENT_MARK}`;
    mock.comments.push({ id: 1, user: { login: 'colleague' }, body: quote });
    addField(root, 'owner');
    await merge();
    expect(await review()).toMatchObject({ review: { passed: true }, comment: { passed: true } });
    expect(mock.comments[1].body).toContain('`pubsub.Topic.owner` was added');

    breakUsers(root);
    commit(root);
    const second = await review();
    expect(second).toMatchObject({ review: { passed: false }, comment: { passed: true } });
    expect(second.review.output).toMatch(/::error file=out\//);
    expect(mock.comments).toMatchObject([
      { body: quote },
      { user: { login: BOT }, body: expect.stringContaining('validation-tightened') },
    ]);
  });

  test('gives a fork only the summary, and says when it cannot install modsmith', async () => {
    const results = await review('stranger/cloud', { vars: {} });
    expect(Object.keys(results)).toEqual(['review']);
    expect(results.review.output).toContain('Set the repository variable MODSMITH_SOURCE');
    expect(results.review.summary).toContain('No report');
  });

  test('releases a break only under a version that allows it', async () => {
    const small = await release('1.1.0');
    expect(small.build.output).toContain('Make it 2.0.0');
    expect(small.publish).toBeUndefined();
    git(root, 'tag', '--delete', 'v1.1.0');

    expect(await release('2.0.0-rc.1')).toMatchObject({ publish: { passed: true } });
    expect(mock.releases[1]).toMatchObject({ tag_name: 'v2.0.0-rc.1', prerelease: true });
    expect(mock.releases[1].body).toMatch(
      /## Ansible\n\n- Breaking: .*message_retention_duration.*### Upgrading from 1.0.0/s,
    );
  });
});
