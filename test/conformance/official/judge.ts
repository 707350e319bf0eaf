// Imports a tree of Magic Modules, builds its provider, and has hashicorp/google judge each type.
import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { generate } from '../../../generator/build/generate.js';
import { loadProject } from '../../../generator/build/project.js';
import { importMagicModules } from '../../../generator/commands/import/magic-modules/index.js';
import { pathOf } from '../../../generator/compiler/model/urls.js';
import { fieldAt, variablesOf } from '../../../generator/core/index.js';
import { findProducts } from '../../../generator/formats/magic-modules/index.js';
import { requireTool } from '../../../generator/targets/kit/tools/index.js';
import {
  attributeName,
  endpointSetting,
  providerNames,
  typeName,
} from '../../../generator/targets/terraform/names.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';
import { cached } from './cache.js';
import { corpusCases } from './cases.js';
import { schemaDifferences } from './compare.js';
import { environmentAt, inLanes } from './lanes.js';
import { recorded } from './official.js';
import { judgeCase } from './ours.js';
import { schemasOf } from './plugin.js';
import { resourcesIn, sampleCases } from './samples.js';
import { known, mapValues } from './values.js';

/** Nothing listens on port 1. */
const OFFLINE = environmentAt('http://127.0.0.1:1');
/** Samples are added until a type has this many cases. */
const CASES_PER_TYPE = 2;

export const STEPS = ['schema', 'create', 'takeover', 'import', 'update', 'delete'];

export async function officialProvider(corpus, baseUrls) {
  const executable = requireTool('terraform-provider-google');
  const release = basename(executable);
  const live = await cached(['schemas', release], () => schemasOf(executable, OFFLINE));
  const stored = JSON.parse(gunzipSync(readFileSync(join(corpus, 'official-schema.json.gz'))));
  const resources = mapValues(stored, (schema, type) => ({
    ...schema,
    identity: live.resources[type]?.identity,
  }));
  return { executable, release, baseUrls, schemas: { provider: live.provider, resources } };
}

export async function ourProvider(root, settings, baseUrls) {
  await generate({ root, targets: ['terraform'] });
  const { address, binary, module } = providerNames(settings);
  const executable = join(root, binary);
  // Tables gain nothing from the optimiser, which takes most of the build's time.
  const flags = ['-buildvcs=false', '-ldflags=-s -w', `-gcflags=${module}/internal/products/...=-N -l`];
  await runGo('build', [...flags, '-o', executable, '.'], { cwd: join(root, 'out/terraform') });
  return { address, executable, baseUrls, remembersRun: true, schemas: await schemasOf(executable, OFFLINE) };
}

export async function importProducts(root, tree, folders) {
  const reports = [];
  for (const from of folders ?? [tree])
    reports.push(...(await importMagicModules({ from, root, withIncomplete: true })));
  const [view] = loadProject({ root, targets: ['terraform'] }).views;
  const types = view.products.flatMap((product) =>
    product.resources
      .filter(({ policyOnly }) => !policyOnly)
      .map((resource) => ({
        type: `google_${typeName(product, resource)}`,
        label: `${product.id}.${resource.name}`,
        isComplete: reports.find(({ id }) => id === product.id).complete.includes(resource.name),
        product,
        resource,
      })),
  );
  return { view, types, reports };
}

/** The attributes without which the path of a create has a hole. */
const parentsOf = (resource) =>
  variablesOf(pathOf(resource.create.url)).map((name) => attributeName(resource, fieldAt(resource, name)));

/**
 * `only` holds products and types; without any, the whole tree is judged. `root` is an empty folder.
 * Gives each type with its cases, and for each step that could be judged, its differences.
 */
export async function judge({ tree, corpus, root, only = [], wanted = () => true, log = () => {} }) {
  const folders = findProducts(tree);
  const sources = await resourcesIn(folders);
  const productOf = (name) => sources.find(({ type }) => type === name)?.product ?? name;
  const stray = only.find((name) => !folders.some((folder) => basename(folder) === productOf(name)));
  if (stray) throw new Error(`${tree} has no product or type ${stray}`);
  const chosen = folders.filter((folder) => only.map(productOf).includes(basename(folder)));
  const {
    view,
    reports,
    types: all,
  } = await importProducts(root, tree, only.length > 0 ? chosen : undefined);
  const isNamed = ({ type, product }) =>
    only.length === 0 || only.includes(type) || only.includes(product.id);
  const types = all.filter((one) => isNamed(one) && wanted(one));

  const baseUrls = Object.fromEntries(
    view.products.map((product) => [endpointSetting(product), product.baseUrl]),
  );
  const official = await officialProvider(corpus, baseUrls);
  const [fromCorpus, samples] = [
    await corpusCases(corpus),
    await sampleCases(dirname(dirname(folders[0])), sources),
  ];
  const cases = types.flatMap(({ type, product }) => {
    const schema = official.schemas.resources[type];
    if (!schema) return [];
    const own = fromCorpus.filter((one) => one.type === type);
    const more = samples
      .filter((one) => one.type === type && !own.some(({ name }) => name === one.name))
      .slice(0, Math.max(0, CASES_PER_TYPE - own.length))
      .map((one) => ({ ...one, values: known(schema.block, one.values) }));
    const { listedIn } = sources.find((source) => source.type === type) ?? {};
    return [...own, ...more].map((one) => ({ ...one, listedIn, baseUrl: product.baseUrl }));
  });
  const [ours, played] = await Promise.all([
    ourProvider(root, view.settings, baseUrls),
    recorded(official, cases, log),
  ]);
  const results = await inLanes(ours, 2, played, async (one, ...lane) => ({
    ...one,
    ...(await judgeCase(one, ...lane)),
  }));

  const verdicts = types.map((one) => {
    const [theirs, own] = [
      official.schemas.resources[one.type],
      results.filter(({ type }) => type === one.type),
    ];
    const steps = STEPS.filter((step) => own.some(({ found }) => found[step])).map((step) => [
      step,
      [...new Set(own.flatMap(({ found }) => found[step] ?? []))],
    ]);
    const schema = theirs && {
      schema: schemaDifferences(theirs, ours.schemas.resources[one.type], parentsOf(one.resource)),
    };
    const lacksSamples = samples.length === 0 && own.length < CASES_PER_TYPE;
    return { ...one, lacksSamples, cases: own, found: { ...schema, ...Object.fromEntries(steps) } };
  });
  return { verdicts, reports, official, ours };
}

/** Why a type's life cycle cannot be judged, if it cannot. */
export function obstacleOf({ found, cases }) {
  if (!found.schema) return 'the official provider lacks the type';
  if (cases.length === 0) return 'there is no sample';
  return found.takeover ? undefined : 'the official provider does not settle';
}

export const isEqual = ({ found }) =>
  ['create', 'takeover', 'import', 'delete'].every((step) => !found[step]?.length);

export function summary(verdicts) {
  const count = (items, test) => items.filter(test).length;
  const complete = verdicts.filter(({ isComplete }) => isComplete);
  const judged = complete.filter((one) => !obstacleOf(one));
  const obstacles = [...new Set(complete.map(obstacleOf))].filter(Boolean);
  const share = ((100 * count(judged, isEqual)) / (judged.length || 1)).toFixed(1);
  return [
    `Types: ${verdicts.length}. Complete: ${complete.length}. Whole life cycle judged: ${judged.length}.`,
    `Equal in create, takeover, import and delete: ${count(judged, isEqual)} (${share}%).`,
    ...STEPS.map(
      (step) =>
        `  ${step}: ${count(complete, ({ found }) => found[step]?.length === 0)} of ${count(complete, ({ found }) => found[step])}`,
    ),
    ...obstacles.map((why) => `Not judged, as ${why}: ${count(complete, (one) => obstacleOf(one) === why)}.`),
  ].join('\n');
}
