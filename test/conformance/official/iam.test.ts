// Has hashicorp/google judge every IAM type that an import of Magic Modules gives.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { findProducts } from '../../../generator/formats/magic-modules/index.js';
import {
  endpointSetting,
  IAM_KINDS,
  iamArguments,
  typeName,
} from '../../../generator/targets/terraform/names.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { TREE } from '../../support/reference.js';
import { scratchRoot } from '../../support/root.js';
import { schemaDifferences } from './compare.js';
import { importProducts, officialProvider, ourProvider } from './judge.js';
import { inLanes } from './lanes.js';
import { attempt, describeChanges } from './official.js';

const GRANT = { role: 'roles/viewer', member: 'user:ada@example.com' };
const SAMPLES = {
  policy_tag: 'projects/my-project/locations/us/taxonomies/1/policyTags/2',
  project: 'my-project',
  location: 'us-central1',
  region: 'us-central1',
  zone: 'us-central1-a',
};

/** The official id starts with the API's version. Our types read that too, so a takeover and an import work. */
const ONLY_THE_ID = [expect.stringMatching(/^id: official v1\/(\S+), ours \1$/)];
const KNOWN = {
  google_biglake_iceberg_catalog_iam_member: ONLY_THE_ID,
  google_biglake_iceberg_namespace_iam_member: ONLY_THE_ID,
  google_biglake_iceberg_table_iam_member: ONLY_THE_ID,
  google_cloud_run_service_iam_member: ONLY_THE_ID,
  // The provider's region is no place for a gateway. Only we hold an import to the resource's own check.
  google_beyondcorp_security_gateway_iam_member: [expect.stringContaining('must match ^global$')],
};

const hasPolicy = (folder) =>
  readdirSync(folder).some(
    (name) => name.endsWith('.yaml') && /^iam_policy:/m.test(readFileSync(join(folder, name), 'utf8')),
  );

/** The other resources would only slow the build. */
function keepOnlyPolicies(root, { file }) {
  const definition = load(readFileSync(join(root, file), 'utf8'));
  for (const resource of definition.resources) resource.exclude = !resource.iam_policy;
  writeFileSync(join(root, file), JSON.stringify(definition));
}

const sampleFor = (name) => SAMPLES[name] ?? `my-${name.replaceAll('_', '-')}`;

const sampleOf = ({ block }) => ({
  ...Object.fromEntries(
    Object.entries(block.attributes)
      .filter(([, { required }]) => required)
      .map(([name]) => [name, sampleFor(name)]),
  ),
  ...GRANT,
});

const callsIn = ({ requests }) =>
  [...new Set(requests.map(({ method, host, path }) => `${method} ${host}${path}`))].join(', ');

async function differencesFrom({ values, theirs }, engine, stage) {
  const quiet = async (step, instance) => {
    const plan = await engine.plan(instance, values);
    return plan.changes.length > 0 ? [`${step} ${describeChanges(plan)}`] : [];
  };
  const echo = stage.reset({}, { etag: 'ACAB' });
  const { attributes } = await engine.converge(undefined, values);
  if (callsIn(echo) !== theirs.calls) return [`official sends ${theirs.calls}; ours ${callsIn(echo)}`];
  return [
    ...(attributes.id === theirs.state.attributes.id
      ? []
      : [`id: official ${theirs.state.attributes.id}, ours ${attributes.id}`]),
    ...(await quiet('a takeover', await engine.refresh(await engine.open(theirs.state)))),
    ...(await quiet(
      'an import',
      await engine.import(`${theirs.state.attributes.id.split('/roles/')[0]} ${GRANT.role} ${GRANT.member}`),
    )),
  ];
}

describeWith(['go', 'terraform-provider-google', 'reference'], 'the IAM types of Magic Modules', () => {
  it("have the official provider's arguments, calls and ids, and take over its members", async () => {
    const root = scratchRoot();
    const { view } = await importProducts(root, TREE, findProducts(TREE).filter(hasPolicy));
    for (const product of view.products) keepOnlyPolicies(root, product);
    const baseUrls = Object.fromEntries(
      view.products.map((product) => [endpointSetting(product), product.baseUrl]),
    );
    const official = await officialProvider(referencePath('corpus'), baseUrls);
    const ours = await ourProvider(root, view.settings, baseUrls);
    const schemaOf = ({ schemas }, type) => schemas.resources[type];
    const types = view.products.flatMap((product) =>
      product.resources.map((resource) => ({
        type: `google_${typeName(product, resource)}`,
        product,
        resource,
      })),
    );
    const holders = types.filter(
      ({ type, resource }) => resource.iam && schemaOf(official, `${type}_iam_member`),
    );
    const members = holders.map(({ type, product, resource }) => {
      const values = sampleOf(schemaOf(official, `${type}_iam_member`));
      const id = iamArguments(product, resource).find(
        ({ field }) => field.name === resource.identity.at(-1),
      )?.name;
      return { type: `${type}_iam_member`, values, id };
    });
    const played = await inLanes(official, 10, members, async ({ type, values, id }, engine, stage) => {
      const play = async (given) => {
        const echo = stage.reset({}, { etag: 'ACAB' });
        const state = await attempt(() => engine.converge(undefined, given));
        return { type, values: given, theirs: { state, calls: callsIn(echo) } };
      };
      const short = await play(values);
      // A few take only a whole path, whose form the refusal gives.
      const [, format] = /accepted formats: \[(\S+)/.exec(short.theirs.state.refusal ?? '') ?? [];
      return format
        ? play({ ...values, [id]: format.replace(/\(\?P<(\w+)>[^)]+\)/g, (_, name) => sampleFor(name)) })
        : short;
    });
    const results = await inLanes(ours, 2, played, async (member, ...lane) => {
      const { refusal } = member.theirs.state;
      const found = refusal
        ? [`the official provider refuses the sample: ${refusal}`]
        : await attempt(() => differencesFrom(member, ...lane));
      return [member.type, found.refusal ? [found.refusal] : found];
    });
    const schemas = holders
      .flatMap(({ type }) => IAM_KINDS.map((kind) => `${type}_iam_${kind}`))
      .map((type) => [
        `schema of ${type}`,
        schemaDifferences(schemaOf(official, type), schemaOf(ours, type), []),
      ]);
    const differing = Object.fromEntries([...schemas, ...results].filter(([, found]) => found.length > 0));
    const alone = holders.filter(({ resource }) => resource.policyOnly);
    console.log(
      `Judged the IAM types of ${holders.length} resources, of which ${alone.length} have no others.`,
    );
    expect(differing).toEqual(KNOWN);
    expect(alone.length).toBeGreaterThanOrEqual(26);
  });
});
