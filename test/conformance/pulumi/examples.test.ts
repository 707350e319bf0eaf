// The examples in @pulumi/gcp's doc comments, with only the import changed.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { PulumiProject } from '../../../generator/targets/pulumi/verify/project.js';
import { compile, compilePackage, examplesIn, useEmulator } from '../../e2e/pulumi/support.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { scratchRoot, writeFiles } from '../../support/root.js';
import { officialPackage } from './official.js';

const MODULES = ['cloudrun', 'cloudrunv2', 'cloudscheduler'];
// A fragment uses a variable that it never declares, or declares one in terms of itself.
const FRAGMENT = /TS(2304|2552)/;
const SEEDS = {
  getJob: 'jobs?jobId=my-job',
  getService: 'services?serviceId=my-service',
  getWorkerPool: 'workerPools?workerPoolId=my-worker-pool',
};

function candidatesIn(official) {
  const texts = MODULES.flatMap((module) =>
    readdirSync(join(official, module))
      .filter((name) => name.endsWith('.d.ts'))
      .map((name) => readFileSync(join(official, module, name), 'utf8')),
  );
  const usesOnlyOurs = (code) =>
    [...code.matchAll(/\bgcp\.(\w+)\./g)].every(([, module]) => MODULES.includes(module)) &&
    code.match(/^import /gm).length === 2;
  return [...new Set(texts.flatMap(examplesIn))]
    .filter(usesOnlyOurs)
    .map((code) => code.replace('"@pulumi/gcp"', '"@modsmith/gcp"').replaceAll('*&#47;', '*/'));
}

// The examples share their names. To run them in one stack, each gets a project and a prefix of its own.
const program = (projects) => `
const gcp = require('@modsmith/gcp');
let example, project;
for (const module of ${JSON.stringify(MODULES)}) {
  const placed = Object.entries(gcp[module]).map(([name, member]) => [name, name.startsWith('get')
    ? (args) => member({ ...args, project }).then((result) => console.error('looked up', result.id))
    : function (label, args) { return new member(example + '-' + label, { ...args, project }); }]);
  gcp[module] = Object.fromEntries(placed);
}
for ([example, project] of ${JSON.stringify(projects)}) require('./' + example + '.js');
`;

describeWith(['pulumi', 'reference'], "@pulumi/gcp's examples", () => {
  const world = useEmulator({ discovery: referencePath('discovery') });
  let project, usable, errors;

  beforeAll(async () => {
    const built = await compilePackage();
    project = new PulumiProject(scratchRoot(), built, world.emulator.environment);
    const files = Object.fromEntries(
      candidatesIn(await officialPackage()).map((code, index) => [`example-${index}.ts`, code]),
    );
    writeFiles(project.folder, files);
    const all = await compile(built.libraries, project.folder, Object.keys(files));
    const isFragment = (line) =>
      all.some((error) => FRAGMENT.test(error) && line.startsWith(error.split('(')[0]));
    errors = all.filter((line) => !isFragment(line));
    usable = Object.entries(files)
      .filter(([file]) => !isFragment(file))
      .map(([file, code]) => ({
        name: file.slice(0, -3),
        code,
        project: /namespace: "(.*)"/.exec(code)?.[1] ?? file.slice(0, -3),
      }));
  });

  it('all 44 that stand alone pass strict tsc', () => {
    expect(errors).toEqual([]);
    expect(usable).toHaveLength(44);
  });

  it('go up, preview and refresh quietly, and are destroyed unless protected', async () => {
    const { emulator } = world;
    for (const { code, project: id } of usable) {
      const seed = SEEDS[/gcp\.cloudrunv2\.(get\w+)/.exec(code)?.[1]];
      const template = { containers: [{ image: 'gcr.io/cloudrun/hello' }] };
      if (seed)
        emulator.request(
          'POST',
          `https://run.googleapis.com/v2/projects/${id}/locations/us-central1/${seed}`,
          { template: seed.startsWith('jobs') ? { template } : template },
        );
    }
    const seeded = emulator.stored().map(({ id }) => id);
    project.write(program(usable.map(({ name, project: id }) => [name, id])));
    const { output } = await project.operate(['up']);
    expect(output.match(/looked up/g)).toHaveLength(4);
    expect(emulator.stored()).toHaveLength(
      seeded.length +
        usable
          .map(({ code }) => code)
          .join()
          .match(/new gcp\./g).length,
    );
    expect(await project.preview()).toEqual([]);
    await project.operate(['refresh', '--expect-no-changes']);
    expect(await project.preview()).toEqual([]);
    const destroyed = await project.operate(['destroy', '--continue-on-error'], { accept: 'any' });
    const left = emulator.stored().filter(({ id }) => !seeded.includes(id));
    const guarded = usable.filter(({ code }) => code.includes('deletionProtection: true'));
    expect(left.map(({ identity }) => identity.project).sort()).toEqual(
      guarded.map(({ name }) => name).sort(),
    );
    expect(left).toHaveLength(3);
    for (const { id } of left)
      expect(destroyed.output).toContain(`deletionProtection forbids deleting ${id}`);
  });
});
