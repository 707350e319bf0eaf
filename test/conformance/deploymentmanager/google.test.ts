// The generated package against Google's own documents and Magic Modules' definitions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { load } from 'js-yaml';
import { beforeAll, expect, it } from 'vitest';
import { importMagicModules } from '../../../generator/commands/import/magic-modules/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { misfits } from '../../../generator/targets/deploymentmanager/verify/conformity.js';

import { coreBody, DEFAULTS, expandedBody, generatedPackage } from '../../support/deployment-manager.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

const PROVIDER = 'deploymentmanager.v2beta.typeProvider';

const spec = (names) => ({
  containerConcurrency: 50,
  timeoutSeconds: 300,
  containers: [
    {
      image: 'marketplace.gcr.io/google/nginx1',
      env: names.map((name, index) => ({ name, value: `VALUE_${index + 1}` })),
      resources: { limits: { memory: '512Mi' } },
    },
  ],
});

/** A provider as people write it by hand: the descriptor from the regional host, and the `namespaces` collection. */
function handWrittenConfig() {
  const mapping = (methodMatch, location, fieldName, value) => ({ methodMatch, location, fieldName, value });
  const inputMappings = [
    mapping('^create$', 'PATH', 'parent', '$.concat("namespaces/", $.project)'),
    mapping(
      '^(get|replaceService|delete)$',
      'PATH',
      'name',
      '$.concat("namespaces/", $.project, "/services/", $.resource.name)',
    ),
    mapping('^create$', 'BODY', 'apiVersion', '$.concat("serving.knative.dev/v1")'),
    mapping('^create$', 'BODY', 'kind', '$.concat("Service")'),
    mapping('^create$', 'BODY', 'metadata.name', '$.resource.name'),
    mapping('^replaceService$', 'BODY', 'metadata', '$.resource.self.metadata'),
    mapping('^(create|replaceService)$', 'BODY', 'spec.template.spec', '$.resource.properties.spec'),
  ];
  const properties = {
    descriptorUrl: 'https://us-central1-run.googleapis.com/$discovery/rest?version=v1',
    options: {
      inputMappings: [
        mapping(undefined, 'HEADER', 'Authorization', '$.concat("Bearer ", $.googleOauth2AccessToken())\n'),
      ],
    },
    collectionOverrides: [
      {
        collection: 'namespaces.services',
        options: { virtualProperties: 'properties: { metadata: {}, spec: {}, status: {} }', inputMappings },
      },
    ],
  };
  return JSON.stringify({
    resources: [
      { name: 'run', type: PROVIDER, properties },
      {
        name: 'dm-cloud-run',
        type: 'my-project/run:namespaces.services',
        metadata: { dependsOn: ['run'] },
        properties: { spec: spec(['ENV_VAR_1', 'ENV_VAR_1']) },
      },
    ],
  });
}

/** A template must be given its region and zone, so the core is given them too. */
const placesOf = ({ fields }) =>
  Object.fromEntries(
    fields
      .filter(({ fallback }) => /^(region|zone)$/.test(fallback))
      .map(({ name, fallback }) => [name, DEFAULTS[fallback]]),
  );

/** In the form of `differences.yaml`. Empty if there is none. */
function differenceOf(instance, expansion) {
  if (expansion.error) return `refused: ${expansion.error.split(': ')[1]}`;
  try {
    const [ours, theirs] = [expandedBody(expansion), coreBody(instance)];
    const keys = Object.keys({ ...ours, ...theirs });
    return keys.filter((key) => !isDeepStrictEqual(ours[key], theirs[key])).join(', ');
  } catch (cause) {
    return cause.message.split(',')[0];
  }
}

describeWith(['python', 'reference'], "Deployment Manager, with Google's documents", () => {
  const discovery = referencePath('discovery');
  const documents = JSON.parse(readFileSync(join(discovery, 'deploymentmanager.v2beta.json'), 'utf8'));
  const providerProblems = ({ resources }) =>
    resources
      .filter(({ type }) => type === PROVIDER)
      .flatMap(({ name, properties }) =>
        misfits(documents, { $ref: 'TypeProvider' }, { name, ...properties }),
      );
  let dm;
  beforeAll(async () => {
    dm = await generatedPackage(PACKAGE_ROOT);
  });
  const examples = (pattern) =>
    filesBelow(dm.folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(dm.folder, name));

  it('gets a 404 from a hand-written provider, and manages the same service with ours', () =>
    dm.withDeployment(async (deployment, emulator) => {
      await expect(deployment.apply(dm.write(handWrittenConfig()))).rejects.toThrow(
        'POST https://run.googleapis.com/apis/serving.knative.dev/v1/namespaces/my-project/services answered 404',
      );
      const ours = (names, labels) =>
        dm.config(
          dm.instance('cloudrun.Service', {
            name: 'dm-cloud-run',
            location: 'us-central1',
            metadata: { labels },
            template: { spec: spec(names) },
          }),
        );
      await expect(deployment.apply(ours(['ENV_VAR_1', 'ENV_VAR_1'], {}))).rejects.toThrow(
        'whose name is ENV_VAR_1',
      );
      await deployment.apply(ours(['ENV_VAR_1'], { tier: 'a', old: 'x' }));
      await deployment.apply(ours(['ENV_VAR_1', 'ENV_VAR_2'], { tier: 'b' }));
      const [{ body }] = emulator.stored();
      expect([body.labels, body.template.containers[0].env.length]).toEqual([{ tier: 'b' }, 2]);
      await deployment.destroy();
      expect(emulator.stored()).toEqual([]);
    }, discovery));

  it("creates and deletes each example through Google's descriptor", () =>
    dm.withDeployment(async (deployment, emulator) => {
      expect(examples(/\.google\.yaml$/).length).toBeGreaterThanOrEqual(3);
      for (const file of examples(/\.google\.yaml$/)) {
        await deployment.apply(file);
        expect(emulator.stored()).toHaveLength(1);
        await deployment.destroy();
        expect(emulator.stored()).toEqual([]);
      }
    }, discovery));

  it('declares type providers that the v2beta API accepts', async () => {
    expect((await dm.expand(examples(/\/examples\//))).flatMap(providerProblems)).toEqual([]);
    const misspelt = {
      type: PROVIDER,
      name: 'p',
      properties: { options: { inputMappings: [{ location: 'URL', field: 'x' }] } },
    };
    expect(providerProblems({ resources: [misspelt] })).toHaveLength(2);
  });

  it("expands an example of each of Magic Modules' resources to the body that the core sends", async () => {
    const root = scratchRoot();
    await importMagicModules({ root, from: referencePath('magic-modules', '2026'), withIncomplete: true });
    const corpus = await generatedPackage(root, { apiVersion: 'beta' });
    const instances = corpus.products.flatMap((product) =>
      product.resources.map((resource) => ({
        name: 'subject',
        product,
        resource,
        values: { ...placesOf(resource), ...(resource.examples[0].updated ?? resource.examples[0].values) },
      })),
    );
    const leftOut = corpus.products.flatMap((product) => product.leftOut ?? []);
    expect(instances.length + leftOut.length).toBeGreaterThan(800);
    expect(instances.length).toBeGreaterThan(650);
    const expansions = await corpus.expand(instances.map((instance) => corpus.config(instance)));
    const found = instances
      .map((instance, index) => [
        `${instance.product.id}.${instance.resource.name}`,
        differenceOf(instance, expansions[index]),
      ])
      .filter(([, difference]) => difference !== '');
    const known = load(readFileSync(join(import.meta.dirname, 'differences.yaml'), 'utf8'));
    expect(Object.fromEntries(found)).toEqual(Object.assign({}, ...known.map(({ resources }) => resources)));
    expect(expansions.filter(({ error }) => !error).flatMap(providerProblems)).toEqual([]);
  });
});
