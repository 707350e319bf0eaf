// Every module in the real ansible-playbook, from an archive that ansible-galaxy built and installed.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { loadProject } from '../../../generator/build/project.js';
import { iamParentOption, lookupModuleName, moduleName } from '../../../generator/targets/ansible/names.js';
import { namingOptions, taskOptions } from '../../../generator/targets/ansible/task-options.js';
import { runPlaybook } from '../../../generator/targets/ansible/verify/playbook.js';
import { useInstalledCollection } from '../../e2e/ansible/installed.js';
import { moduleNames } from '../../e2e/ansible/linters.js';
import { describeWith } from '../../support/needs.js';

const [{ products }] = loadProject({ root: PACKAGE_ROOT, targets: ['ansible'] }).views;
const CHECK = { check_mode: true, diff: true };

/** Tasks with the `changed` that each must report. */
function lifeCycle(product, resource) {
  const name = moduleName(product, resource);
  const { values, updated } = resource.examples.find((example) => example.updated) ?? resource.examples[0];
  const step = (title, changed, options, suffix = '', keywords = {}) => ({
    key: `${name}_${title}`,
    module: `modsmith.gcp.${name}${suffix}`,
    options,
    keywords,
    changed,
  });
  const [created, naming] = [taskOptions(resource, values), namingOptions(resource, values)];
  const { name: id, ...parent } = naming;
  const holder = { ...parent, [iamParentOption(product, resource)]: id };
  const grant = { ...holder, role: 'roles/viewer', member: 'allUsers' };
  const binding = { ...holder, role: 'roles/viewer', members: ['allUsers'] };
  const iam = (title, changed, state, keywords) =>
    step(title, changed, { ...grant, state }, '_iam_member', keywords);
  const change = updated && taskOptions(resource, updated, values);
  const gone = { ...naming, state: 'absent' };
  return {
    create: [step('create', true, created), step('again', false, created)],
    check: [
      step('check_create', true, { ...created, name: `other-${id}` }, '', CHECK),
      ...(change ? [step('check_update', true, change, '', CHECK)] : []),
      step('check_delete', true, gone, '', CHECK),
      ...(resource.iam ? [iam('check_grant', true, 'present', CHECK)] : []),
      step('list', false, parent, '_info', CHECK),
    ],
    finish: [
      ...(change ? [step('update', true, change)] : []),
      ...(resource.iam ? [true, false].map((changed) => iam(`grant_${changed}`, changed, 'present')) : []),
      ...(resource.iam ? [true, false].map((changed) => iam(`revoke_${changed}`, changed, 'absent')) : []),
      ...(resource.iam ? [step('bind', true, binding, '_iam_binding')] : []),
      ...(resource.iam ? [step('policy', false, holder, '_iam_policy_info')] : []),
      step('delete', true, gone),
      step('delete_again', false, gone),
    ],
  };
}

describeWith(['ansible-playbook', 'ansible-galaxy'], 'the installed collection', () => {
  const { collections, openPlace } = useInstalledCollection();
  const used = new Set();

  test.concurrent.each(products.map((product) => [product.id, product]))(
    'manages %s',
    async (_id, product) => {
      const place = await openPlace();
      const cycles = product.resources.map((resource) => lifeCycle(product, resource));
      const play = async (phase, more = []) => {
        const tasks = [...cycles.flatMap((cycle) => cycle[phase]), ...more];
        const results = await runPlaybook(place, phase, tasks);
        expect(tasks.map(({ key }) => [key, results[key].changed])).toEqual(
          tasks.map(({ key, changed }) => [key, changed]),
        );
        for (const { module } of tasks) used.add(module.replace('modsmith.gcp.', ''));
        return results;
      };
      await play('create');

      place.emulator.requests.length = 0;
      const lookups = product.lookups.map((lookup) => lookupModuleName(product, lookup));
      const checked = await play(
        'check',
        lookups.map((key) => ({ key, module: `modsmith.gcp.${key}`, options: {}, changed: false })),
      );
      expect(place.emulator.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
      for (const [key, result] of Object.entries(checked)) {
        if (key.includes('_check_')) expect(result.diff.after, key).not.toEqual(result.diff.before);
        else if (key.endsWith('_list')) expect(result.resources, key).toHaveLength(1);
        else expect(result.locations, key).toContain('us-central1');
      }

      await play('finish');
      expect(place.emulator.stored()).toEqual([]);
    },
  );

  test('has no module that those plays left out', () => {
    expect([...used].sort()).toEqual(
      moduleNames(join(collections, 'ansible_collections/modsmith/gcp')).sort(),
    );
  });
});
