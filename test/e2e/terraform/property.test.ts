import fc from 'fast-check';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { decode, equivalent, isZero, matchesGlob } from '../../../generator/core/index.js';
import { loadProject } from '../../../generator/build/project.js';
import { hclResource } from '../../../generator/targets/terraform/hcl.js';
import { typeName } from '../../../generator/targets/terraform/names.js';
import { describeWith } from '../../support/needs.js';
import { configurations } from './random-values.js';
import { openEmulator, openWorkspace, ourProvider, summaries } from './support.js';

const SEED = Number(process.env.MODSMITH_SEED ?? 1);
const PAIRS = 8;
// This label tells how a resource was created, so an update never adds or removes it.
const CREATION_MARK = 'goog-terraform-provisioned';

// What the servers check and the definitions do not say. null leaves a field out.
const SPECIAL = [
  [/^(project|metadata\.namespace|template\.metadata\.namespace)$/, null],
  [/^(location|region)$/, fc.constant('us-central1')],
  // These name revisions, which have to exist and cannot be reused.
  [/^(traffic|instanceSplits|template\.revision|template\.metadata\.name)$/, null],
  // A mount of a Cloud SQL volume may have only one path, so each mount names a volume of another kind.
  [/volumeMounts\.name$/, fc.constant('mounted')],
  [/spec\.volumes\.emptyDir\.medium$/, fc.constant('Memory')],
  [/^attemptDeadline$/, fc.constantFrom('60s', '180s', '300.0s')],
  [/^launchStage$/, fc.constantFrom('ALPHA', 'BETA', 'GA')],
  [/^minMasterVersion$/, fc.constant('1.22')],
  [
    /resources\.(limits|requests)$/,
    fc.record(
      { cpu: fc.constantFrom('1', '2', '1000m'), memory: fc.constantFrom('1Gi', '2Gi') },
      { requiredKeys: [], noNullPrototype: true },
    ),
  ],
  [/httpTarget\.uri$/, fc.constantFrom('https://example.com', 'https://example.com/run')],
];
function withMountedVolume(owner) {
  if (owner.containers?.some(({ volumeMounts }) => volumeMounts))
    return {
      ...owner,
      volumes: [...(owner.volumes ?? []), { name: 'mounted', emptyDir: { sizeLimit: '1Mi' } }],
    };
  const inner = ['template', 'spec'].find((name) => owner[name]);
  return inner ? { ...owner, [inner]: withMountedVolume(owner[inner]) } : owner;
}
const special = (field) => SPECIAL.find(([path]) => path.test(field.path))?.[1];

/** Where two servers' values differ, apart from what they assign: outputs, and choices that neither configuration made. */
function differences(shape, [one, other], configs, path) {
  const below = (item, key, pick = (value) => value?.[key]) =>
    differences(item, [one, other].map(pick), configs.map(pick), `${path}.${key}`);
  if (shape.output || (shape.whenOmitted === 'keep' && configs.every((config) => config === undefined)))
    return [];
  if (shape.fields) return shape.fields.flatMap((field) => below(field, field.name));
  if (!shape.item)
    return equivalent(shape, one, other) || equivalent(shape, other, one)
      ? []
      : [`${path}: ${one} or ${other}`];
  const assigned = [CREATION_MARK, ...(shape.serverAdded ?? []).flatMap(({ key }) => key ?? [])];
  if (shape.kind === 'map')
    return Object.keys({ ...one, ...other })
      .filter((key) => !assigned.some((glob) => matchesGlob(glob, key)))
      .filter((key) => shape.whenOmitted !== 'keep' || configs.some((config) => config?.[key] !== undefined))
      .flatMap((key) => below(shape.item, key));
  const keyOf = (item) => (shape.listKey ? item[shape.listKey] : JSON.stringify(item));
  const items = [...(one ?? []), ...(other ?? [])];
  if (shape.unordered && !items.map(keyOf).some(isZero))
    return [...new Set(items.map(keyOf))].flatMap((key) =>
      below(shape.item, key, (list) => list?.find((item) => keyOf(item) === key)),
    );
  return items.flatMap((_, index) => below(shape.item, index));
}

function randomSubjects() {
  const [{ products }] = loadProject({ root: PACKAGE_ROOT, targets: ['terraform'] }).views;
  const kinds = products.flatMap((product) => product.resources.map((resource) => ({ product, resource })));
  return kinds.flatMap(({ product, resource }, kind) => {
    const guards = Object.fromEntries(
      resource.fields.filter((field) => field.blocksDelete).map(({ name }) => [name, false]),
    );
    const pairs = fc.sample(
      fc.tuple(...Array(2).fill(configurations(resource, special, withMountedVolume))),
      {
        seed: SEED + kind,
        numRuns: PAIRS,
      },
    );
    return pairs.map((pair, index) => {
      const name = `r${kind}-${index}`;
      return { product, resource, name, pair: pair.map((values) => ({ ...values, ...guards, name })) };
    });
  });
}

describeWith(['go', 'terraform'], `random configurations, from seed ${SEED}`, () => {
  it('are quiet once applied, and going from A to B ends where creating B does', async () => {
    const subjects = randomSubjects();
    async function deploy(...steps) {
      const emulator = await openEmulator();
      const workspace = openWorkspace(emulator, [await ourProvider()]);
      for (const step of steps) {
        const blocks = subjects.map(({ product, resource, name, pair }) =>
          hclResource(`google_${typeName(product, resource)}`, name, resource, pair[step]),
        );
        workspace.write('main.tf', blocks.join('\n'));
        await workspace.apply();
        expect.soft(summaries(await workspace.plan()), `after ${steps.join(', ')}: ${step}`).toEqual([]);
      }
      return emulator;
    }
    const emulators = await Promise.all([deploy(0, 1), deploy(1)]);
    const found = subjects.flatMap(({ product, resource, name, pair }) => {
      const identity = { project: 'my-project', location: 'us-central1', region: 'us-central1', name };
      const id = resource.idFormat.replace(/\{\{(\w+)\}\}/g, (_match, variable) => identity[variable]);
      const values = emulators.map((emulator) =>
        decode(resource, emulator.get(product.id, resource.name, id), identity),
      );
      return differences(resource, values, pair, `${resource.name} ${name}`);
    });
    expect(found).toEqual([]);
  });
});
