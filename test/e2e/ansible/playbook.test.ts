import { expect, test } from 'vitest';
import { ansibleEnvironment } from '../../../generator/targets/ansible/verify/playbook.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { writeFiles } from '../../support/root.js';
import { useInstalledCollection } from './installed.js';

describeWith(['ansible-playbook', 'ansible-galaxy'], 'the installed collection', () => {
  const { openPlace } = useInstalledCollection();

  test('shares defaults and results, keeps secrets at -vvvvvv, and names a missing library', async () => {
    const place = await openPlace();
    const key = JSON.parse(place.emulator.serviceAccountKey());
    writeFiles(place.folder, {
      'key.json': JSON.stringify(key),
      'broken/google/__init__.py': '',
      'play.yml': `
- hosts: localhost
  gather_facts: false
  module_defaults:
    group/modsmith.gcp.gcp:
      project: shared-project
      auth_kind: serviceaccount
      service_account_contents: "{{ lookup('file', 'key.json') | from_json }}"
  tasks:
    - modsmith.gcp.gcp_pubsub_topic: { name: news }
      register: topic
    - modsmith.gcp.gcp_cloudscheduler_job:
        name: tick
        region: us-central1
        schedule: '*/4 * * * *'
        pubsub_target: { topic_name: '{{ topic }}', data: "{{ 'hi' | b64encode }}" }
      register: job
    - ansible.builtin.debug: { var: job }
    - modsmith.gcp.gcp_pubsub_topic_info:
      environment: { PYTHONPATH: '{{ playbook_dir }}/broken' }
`,
    });
    const options = { cwd: place.folder, env: ansibleEnvironment(place), accept: [2] };
    const { output } = await run(requireTool('ansible-playbook'), ['-vvvvvv', '--diff', 'play.yml'], options);
    expect(output).toContain('"topicName": "projects/shared-project/topics/news"');
    expect(output).toContain('Failed to import the required Python library (google-auth)');
    expect(output).not.toContain('Traceback');
    for (const secret of [key.private_key.split('\n')[1], place.emulator.requests.at(-1).token])
      expect(output).not.toContain(secret);
  });
});
