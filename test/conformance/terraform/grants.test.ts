// The Go tests try each order of one delete and one create. These leave the order to the real tools.
import { describe, expect, it } from 'vitest';
import * as tf from '../../e2e/terraform/support.js';
import { describeWith } from '../../support/needs.js';

const { grant, service, summaries } = tf;
const TOOLS = ['oldest-terraform', 'terraform', 'tofu'];
const URL_OF_A = `https://run.googleapis.com/v2/${tf.idOf('services', 'a')}`;
const A = 'google_cloud_run_v2_service.a';
const [ADA, BOB, EVE] = ['ada', 'bob', 'eve'].map((name) => `user:${name}@example.com`);
const member = (name, who, rest = '') => grant('member', name, `member = "${who}"\n${rest}`, `${A}.name`);
const binding = (name, members, rest = '') =>
  grant('binding', name, `members = ${JSON.stringify(members)}\n${rest}`, `${A}.name`);
const policy = (name, members) => {
  const data = JSON.stringify({ bindings: [{ role: 'roles/run.invoker', members }] });
  return grant('policy', name, `policy_data = ${JSON.stringify(data)}`, `${A}.name`);
};

async function open(text, tool) {
  const head = `provider "google" { alias = "other" }\n${service('a')}`;
  const opened = await tf.openConfiguration(head + text, tool);
  const { emulator, workspace } = opened;
  await workspace.apply();
  const held = () => emulator.request('GET', `${URL_OF_A}:getIamPolicy`).body;
  return {
    ...opened,
    write: (next) => opened.write(head + next),
    granted: () => (held().bindings ?? []).flatMap(({ members }) => members).sort(),
    grantByHand(who) {
      const bindings = [...(held().bindings ?? []), { role: 'roles/run.invoker', members: [who] }];
      emulator.request('POST', `${URL_OF_A}:setIamPolicy`, { policy: { ...held(), bindings } });
    },
  };
}

describeWith(['go', ...TOOLS], 'IAM grants', () => {
  describe.each(TOOLS)('under %s', (tool) => {
    it('survive when the items of a count move up', async () => {
      const users = Array.from({ length: 14 }, (_, index) => `user:u${index + 10}@example.com`);
      const text = (list) =>
        member('m', `\${${JSON.stringify(list)}[count.index]}`, `count = ${list.length}`);
      const { workspace, write, granted } = await open(text(users), tool);
      for (const removed of [1, 2, 3]) {
        write(text(users.slice(removed)));
        await workspace.apply();
        expect(granted()).toEqual(users.slice(removed));
      }
    });

    it('survive a replacement that creates first, and go with a destroy', async () => {
      const { workspace, granted } = await open(
        member('m', ADA, 'lifecycle { create_before_destroy = true }'),
        tool,
      );
      await workspace.apply(['-replace=google_cloud_run_v2_service_iam_member.m']);
      expect(granted()).toEqual([ADA]);
      await workspace.apply(['-destroy', '-target=google_cloud_run_v2_service_iam_member.m']);
      expect(granted()).toEqual([]);
    });

    it('survive a move to another kind, alias or API version, and a duplicate that goes', async () => {
      const last = 'lifecycle { create_before_destroy = true }';
      const v1 = (text) => text.replace('v2_service_iam', 'service_iam').replace('name =', 'service =');
      const { workspace, write, granted } = await open(member('m', ADA, last) + member('n', BOB, last), tool);
      const steps = [
        [binding('b', [ADA, EVE], `provider = google.other\n${last}`), [ADA, EVE]],
        [v1(member('m', ADA)), [ADA]],
        [policy('p', [ADA, BOB]), [ADA, BOB]],
        [member('x', BOB) + member('y', BOB) + member('z', BOB), [BOB]],
        [member('y', BOB), [BOB]],
        ['', []],
      ];
      for (const [text, expected] of steps) {
        write(text);
        await workspace.plan();
        await workspace.run(['apply', 'plan.tfplan']);
        expect(granted(), text).toEqual(expected);
      }
    });

    it('are made again for a service that is replaced, and those of others are named', async () => {
      const { workspace, granted, grantByHand, output } = await open(member('m', ADA), tool);
      grantByHand(EVE);
      expect(await output('apply', '-auto-approve', `-replace=${A}`)).toMatch(
        /drops its IAM grants.*run.invoker for user:eve@/,
      );
      expect([granted(), summaries(await workspace.plan())]).toEqual([[ADA], []]);
    });
  });

  it('that a plan would lose are named in it', async () => {
    const { workspace, write, grantByHand, output } = await open('');
    grantByHand(EVE);
    for (const text of [binding('b', [ADA]), policy('p', [ADA])]) {
      write(text);
      expect(await output('plan')).toMatch(/removes grants that it does not list.*run.invoker for user:eve@/);
    }
    write(binding('b', [ADA, EVE]));
    expect(await output('plan')).not.toContain('removes grants');
    workspace.write('main.tf', service('a').replace('= "a"', '= "b"'));
    expect(await output('plan')).toMatch(/drops its IAM grants.*run.invoker for user:eve@/);
  });
});
