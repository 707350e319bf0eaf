// From ansible-core 2.22 on, secrets are masked as they are printed, so only a real play shows what leaks.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { ansibleEnvironment } from '../../../generator/targets/ansible/verify/playbook.js';
import { generateCollection } from '../../e2e/ansible/harness.js';
import { validateModules } from '../../e2e/ansible/linters.js';
import { vaultRoot } from '../../e2e/ansible/vault.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

// The secrets stand in a file of their own, since Ansible quotes the lines of a task that fails.
const SECRETS = { word: 'hush-word', listed: 'hush-list', mapped: 'hush "map" é', refused: 'hush-refused' };
const PLAY = `
- hosts: localhost
  gather_facts: false
  vars_files: [secrets.yml]
  module_defaults:
    group/modsmith.gcp.gcp:
      auth_kind: serviceaccount
      service_account_contents: "{{ lookup('file', 'key.json') | from_json }}"
  tasks:
    - modsmith.gcp.gcp_shop_widget:
        name: w
        note: true
        mode: ON
        password: '{{ word }}'
        users: [{ id: a, pin: '{{ listed }}' }]
        peers: { east: { pin: '{{ mapped }}' } }
    - modsmith.gcp.gcp_shop_widget: { name: w, peers: { east: { pin: '{{ refused }}' } } }
      ignore_errors: true
    - modsmith.gcp.gcp_shop_widget_info:
      register: masked
    - ansible.builtin.debug: { var: masked }
    - modsmith.gcp.gcp_shop_crate_info: { return_secrets: true }
      register: asked
      no_log: true
    - ansible.builtin.copy: { dest: asked.txt, content: '{{ asked.resources[0].login.pin }}' }
      no_log: true
    - modsmith.gcp.gcp_shop_crate: { name: c, note: rejected }
      ignore_errors: true
`;

for (const tool of ['ansible-playbook', 'newest-ansible-playbook'] as const) {
  describeWith([tool], `the collection under ${tool}`, () => {
    const root = vaultRoot();
    let generated, emulator;
    beforeAll(async () => {
      [generated, emulator] = [await generateCollection(root), await startEmulator({ root })];
    });
    afterAll(() => emulator?.close());

    test('prints no secret at -vvvvvv with --diff, and masks nothing else', async () => {
      const key = emulator.serviceAccountKey();
      const folder = scratchRoot({ 'play.yml': PLAY, 'secrets.yml': SECRETS, 'key.json': key });
      const crates = 'https://shop.googleapis.com/v1/projects/my-project/crates';
      emulator.request('POST', `${crates}?id=c`, { login: { pin: 'hush-held' } });
      emulator.inject({ method: 'PATCH', status: 400, message: 'Not hush-refused after hush-list.' });
      emulator.inject({ method: 'PUT', status: 400, message: 'Nor hush-held.' });

      const env = ansibleEnvironment({ ...generated, folder, environment: emulator.environment });
      const { output } = await run(requireTool(tool), ['-vvvvvv', '--diff', 'play.yml'], {
        cwd: folder,
        env,
      });
      expect(output.match(/.*hush.*/g)).toBeNull();
      for (const secret of [JSON.parse(key).private_key.split('\n')[1], emulator.requests.at(-1).token])
        expect(output).not.toContain(secret);
      expect(output).toContain('Not ******** after ********.');
      expect(output).toContain('"resource_id": "projects/my-project/widgets/w"');
      expect(output).not.toContain('DEPRECATION');
      expect(readFileSync(join(folder, 'asked.txt'), 'utf8')).toBe('hush-held');
      expect(emulator.stored({ resource: 'Widget' })).toMatchObject([
        {
          body: {
            note: 'true',
            mode: 'ON',
            password: SECRETS.word,
            peers: { east: { pin: SECRETS.mapped } },
          },
        },
      ]);
    });

    test('passes validate-modules', async () => {
      expect(await validateModules(generated, join(dirname(requireTool(tool)), 'python'))).toEqual([]);
    });
  });
}
