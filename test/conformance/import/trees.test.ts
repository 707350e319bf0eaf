import { beforeAll, expect, it } from 'vitest';
import { gapCounts, summary } from '../../../generator/commands/import/magic-modules/report.js';
import { describeWith } from '../../support/needs.js';
import { generateAll, importTree, testEachTarget } from './corpus.js';

const ACTIVE_IN_2026 = 876;
const WITH_RUNTIME = ['terraform', 'pulumi', 'ansible'];

const resourcesOf = ({ products }) => products.flatMap((product) => product.resources);

describeWith(['reference', 'go', 'terraform', 'python'], "Magic Modules' tree of 2026", () => {
  let reports;
  let viewOf;
  beforeAll(async () => {
    const imported = await importTree('2026');
    ({ reports } = imported);
    viewOf = await generateAll(imported.root);
  });

  it.each(WITH_RUNTIME)('%s generates nearly all of the active resources', (name) => {
    expect(resourcesOf(viewOf(name)).length).toBeGreaterThanOrEqual(0.98 * ACTIVE_IN_2026);
  });

  it('Deployment Manager has each of them, or says which request it cannot make', () => {
    const leftOut = viewOf('deploymentmanager').products.flatMap((product) => product.leftOut ?? []);
    const count = resourcesOf(viewOf('deploymentmanager')).length;
    process.stdout.write(`With a Deployment Manager template: ${count}.\n`);
    expect(count + leftOut.length).toBe(resourcesOf(viewOf('terraform')).length);
    expect(count).toBeGreaterThanOrEqual(0.75 * ACTIVE_IN_2026);
  });

  it('at least 80% are complete, and every gap is on its resource', () => {
    process.stdout.write(`${summary(reports)}\n`);
    const resources = resourcesOf(viewOf('terraform'));
    const complete = resources.filter(({ incomplete, policyOnly }) => incomplete.length === 0 && !policyOnly);
    process.stdout.write(`Complete, without the types that are only IAM: ${complete.length}.\n`);
    expect(complete.length).toBeGreaterThanOrEqual(0.8 * ACTIVE_IN_2026);
    for (const [kind, count] of gapCounts(reports))
      expect(
        resources.filter(({ incomplete }) => incomplete.some((gap) => gap.kind === kind)),
        kind,
      ).toHaveLength(count);
  });

  it('122 resources wait for a status', () => {
    expect(
      resourcesOf(viewOf('terraform')).filter(
        ({ operation, policyOnly }) => operation?.style === 'status' && !policyOnly,
      ),
    ).toHaveLength(122);
  });

  testEachTarget((name) => viewOf(name));
});

describeWith(['reference'], "Magic Modules' old trees", () => {
  it.each([
    ['2019', 20, { cloudscheduler: ['Job'] }],
    [
      '2023',
      95,
      { cloudscheduler: ['Job'], cloudrun: ['DomainMapping', 'Service'], cloudrunv2: ['Job', 'Service'] },
    ],
  ])('every product of %s imports and generates', async (year, count, expected) => {
    const { root, reports } = await importTree(year);
    const viewOf = await generateAll(root);
    process.stdout.write(`${year}: ${summary(reports).split('\n').at(-2)}\n`);
    expect(reports).toHaveLength(count);
    for (const target of [...WITH_RUNTIME, 'deploymentmanager']) {
      const names = viewOf(target).products.map(({ id, resources, leftOut = [] }) => [
        id,
        [...resources, ...leftOut].map(({ name }) => name).sort(),
      ]);
      expect(Object.fromEntries(names)).toMatchObject(expected);
    }
    const [job] = viewOf('terraform').products.find(({ id }) => id === 'cloudscheduler').resources;
    expect(job.fields.find(({ name }) => name === 'name')).toMatchObject({
      nameFormat: 'full',
      namePattern: 'projects/{{project}}/locations/{{region}}/jobs/{{name}}',
    });
    expect(job.incomplete.filter(({ field }) => field === 'name')).toEqual([]);
  });
});
