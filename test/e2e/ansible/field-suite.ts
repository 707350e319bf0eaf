// Adds, changes and clears fields, and expects each step to be reported as changed and then as unchanged.
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { loadProject } from '../../../generator/build/project.js';
import { moduleName } from '../../../generator/targets/ansible/names.js';
import { taskOptions } from '../../../generator/targets/ansible/task-options.js';
import { updatableTrails, Variations } from './field-steps.js';
import { IMAGE } from './fixtures.js';
import { useModules } from './harness.js';

const LATEST = 'ALLOCATION_TYPE_LATEST';
const splits = (share) =>
  [60, 90].map((most) => [most, 100 - most].map((percent) => ({ ...share, percent })));

/** Shares must add up to 100, so one alone cannot change. The steps of their list change them together. */
const CHANGED_WITH_THEIR_LIST = /^(traffic|instanceSplits).percent$/;
/** The add-on can be turned on only in a cluster of an old version. */
const NEEDS_SECOND_EXAMPLE = /^addonsConfig.cloudrunConfig.disabled$/;
const REQUIRED_BY_THE_SERVER = /^(schedule|template.template.containers)$/;

/** By module and path: values that the server takes, where made-up ones would not do. */
const VALUES = [
  [/ launchStage$/, ['BETA']],
  [/ traffic.type$/, [`TRAFFIC_TARGET_${LATEST}`]],
  [/ instanceSplits.type$/, [`INSTANCE_SPLIT_${LATEST}`]],
  [/ metadata.namespace$/, ['my-project']],
  [/ appEngineHttpTarget.relativeUri$/, ['/one', '/two']],
  [/ httpTarget.uri$/, ['https://one.example.com/', 'https://two.example.com/']],
  [/ pubsubTarget$/, [{ topicName: 'one', data: 'b25l', attributes: { kept: 'yes' } }]],
  [/^cloudrun_service template$/, [{ spec: { containers: [{ image: IMAGE }] } }]],
  [/^cloudrun_service .*emptyDir.medium$/, ['Disk']],
  [/^cloudrun_service traffic$/, splits({ latestRevision: true })],
  [/^cloudrunv2_service traffic$/, splits({ type: `TRAFFIC_TARGET_${LATEST}` })],
  [/ instanceSplits$/, splits({ type: `INSTANCE_SPLIT_${LATEST}` })],
  [/^cloudrunv2_job .*executionEnvironment$/, ['EXECUTION_ENVIRONMENT_GEN1']],
];

/** By path: what a rule asks of another field, which is given by the end of its path. */
const BESIDE = [
  [/volumeMounts/, 'volumes', ['one', 'two'].map((name) => ({ name, emptyDir: { sizeLimit: '1Gi' } }))],
  [/vpcAccess.connector$/, 'networkInterfaces', [{ network: 'default' }]],
  [/networkInterfaces.network$/, 'subnetwork', 'default'],
  [/^traffic.revisionName$/, 'traffic', [{ percent: 100 }]],
  [/^httpTarget.httpMethod$/, 'httpTarget.body', undefined],
];

/** Steps that are no change, or that the server refuses, with the reason. Each must stay so. */
const EXCEPTIONS = [
  [/ launchStage (add|clear)$/, 'the server reports the stage that the features need, whatever is asked'],
  [/^cloudrun_service metadata.namespace (add|clear)$/, 'it can only be the project'],
  [/^cloudrun_service traffic.latestRevision (add|clear)$/, 'a share without a revision name has it already'],
  [
    /^container_cluster (addonsConfig(.\w+)?|minMasterVersion) clear$/,
    'GKE has no call that restores a default',
  ],
];

export function describeFields(isChosen) {
  const [{ products }] = loadProject({ root: PACKAGE_ROOT, targets: ['ansible'] }).views;
  const lab = useModules({ emulator: { polls: 1, keepRequests: false } });

  async function exercise(module, resource, trail, name) {
    const { path } = trail.at(-1);
    const variations = new Variations(
      (at) => VALUES.find(([pattern]) => pattern.test(`${module} ${at}`))?.[1],
    );
    const example = {
      ...resource.examples[NEEDS_SECOND_EXAMPLE.test(path) ? 1 : 0].values,
      name,
      autogenerateRevisionName: null,
    };
    const [, end, value] = BESIDE.find(([pattern]) => pattern.test(path)) ?? [];
    const other = end && updatableTrails(resource).find((each) => each.at(-1).path.endsWith(end));
    const base = other ? variations.withField(resource, example, other, value) : example;
    const { created, changes } = variations.steps(resource, base, trail, REQUIRED_BY_THE_SERVER.test(path));
    expect(changes).not.toEqual([]);
    await lab.succeeds(module, taskOptions(resource, created));
    let previous = created;
    for (const [step, values] of changes) {
      const options = taskOptions(resource, values, previous);
      const runs = [await lab.call(module, options), await lab.call(module, options)];
      const seen = runs.map((result) => result.msg ?? result.changed);
      const [, reason] = EXCEPTIONS.find(([pattern]) => pattern.test(`${module} ${path} ${step}`)) ?? [];
      if (reason) expect(seen[0], `${step} is listed as an exception: ${reason}`).not.toBe(true);
      else expect(seen, `${step} gave ${seen}`).toEqual([true, false]);
      if (previous === created && !reason) await lab.isQuiet(module, runs[1].resource_options);
      previous = values;
    }
  }

  for (const product of products) {
    for (const resource of product.resources) {
      const module = moduleName(product, resource).replace('gcp_', '');
      const trails = updatableTrails(resource).filter(
        (trail) => isChosen(trail) && !CHANGED_WITH_THEIR_LIST.test(trail.at(-1).path),
      );
      for (const [index, trail] of trails.entries())
        test.concurrent(`${module} ${trail.at(-1).path}`, () =>
          exercise(module, resource, trail, `${product.id}-${index}`),
        );
    }
  }
}
