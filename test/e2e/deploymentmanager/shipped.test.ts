import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { fillName } from '../../../generator/core/index.js';
import { generatedApi } from '../../../generator/targets/deploymentmanager/routes.js';
import { coreBody, expandedBody, generatedPackage } from '../../support/deployment-manager.js';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { shippedFile } from '../../support/root.js';

let dm;
beforeAll(async () => {
  dm = await generatedPackage(PACKAGE_ROOT);
});

const writes = (emulator) => emulator.requests.filter(({ method }) => method !== 'GET');
const v1Service = (labels, container = {}, more = {}) =>
  dm.instance(
    'cloudrun.Service',
    {
      name: 'web',
      location: 'europe-west1',
      metadata: { labels },
      template: { spec: { containers: [{ image: 'nginx', ...container }] } },
    },
    more,
  );
const v2Service = (image, more) =>
  dm.instance(
    'cloudrunv2.Service',
    { name: 'web', location: 'us-central1', template: { containers: [{ image }] } },
    more,
  );
const job = (values, more) =>
  dm.instance(
    'cloudscheduler.Job',
    { name: 'tick', schedule: '0 3 * * *', httpTarget: { uri: 'https://example.com/' }, ...values },
    more,
  );
const cluster = (values) =>
  dm.instance('container.Cluster', {
    name: 'serving',
    location: 'us-central1-a',
    nodeConfig: { machineType: 'e2-standard-4' },
    addonsConfig: { httpLoadBalancing: { disabled: false }, cloudrunConfig: { disabled: false } },
    ...values,
  });

describeWith(['python'], 'the shipped templates, in the simulator', () => {
  it('expands every example file as it is', async () => {
    const files = filesBelow(dm.folder).filter((name) => name.includes('/examples/'));
    expect(files.length).toBeGreaterThan(15);
    const expansions = await dm.expand(files.map((name) => join(dm.folder, name)));
    expect(expansions.flatMap(({ error }) => error ?? [])).toEqual([]);
  });

  it("expands the manual's config", async () => {
    const [, config] = /```yaml\n(imports:.*?)```/s.exec(shippedFile('docs/reference/deployment-manager.md'));
    const [{ resources }] = await dm.expand([dm.write(config.replaceAll('out/', ''))]);
    expect(resources.map(({ name }) => name)).toEqual(['cloudrunv2', 'web', 'tick']);
  });

  it('builds the bodies that the other runtimes send', async () => {
    const instances = dm.products
      .filter(({ override }) => !override?.built_in_type)
      .flatMap((product) => product.resources.map((resource) => ({ name: 'subject', product, resource })))
      .flatMap((base) =>
        base.resource.examples.map(({ values, updated }) => ({ ...base, values: updated ?? values })),
      );
    const expansions = await dm.expand(instances.map((instance) => dm.config(instance)));
    expect(expansions.map(expandedBody)).toEqual(instances.map(coreBody));
  });

  it('refuses bad properties by name', async () => {
    const env = ['A', 'B'].map((value) => ({ name: 'ENV_VAR_1', value }));
    const cases = [
      [v1Service({}, { env }), 'containers.env has more than one item whose name is ENV_VAR_1'],
      [job({ region: 'us-central1-a' }), 'not a zone'],
      [job({ schedule: '61 * * * *' }), 'five cron fields'],
      [
        job({ name: 'projects/my-project/locations/asia-east1/jobs/tick' }),
        'projects/my-project/locations/us-central1/jobs/tick',
      ],
      [job({ pubsubTarget: { topicName: 't' } }), 'Set exactly one of'],
      [
        job({ httpTarget: { uri: 'https://a/', headers: { 'x-google-id': '1' } } }),
        'The service sets that header itself',
      ],
      [
        job({ httpTarget: { uri: 'https://a/', httpMethod: 'SEND' } }),
        "httpTarget.httpMethod: 'SEND' is not one of",
      ],
      [job({ httpTarget: {} }), "'uri' is a required property"],
      [cluster({}), 'set skipCloudRunCheck to true'],
      [cluster({ minMasterVersion: 'latest' }), '1.22 or older'],
      [cluster({ minMasterVersion: '1.23.17-gke.1700' }), '1.22 or older'],
      [
        cluster({
          minMasterVersion: '1.22',
          addonsConfig: { httpLoadBalancing: { disabled: true }, cloudrunConfig: { disabled: false } },
        }),
        'needs the HTTP load balancing',
      ],
    ];
    const expansions = await dm.expand(cases.map(([instance]) => dm.config(instance)));
    expect(expansions.map(({ error }) => error)).toEqual(
      cases.map(([, message]) => expect.stringContaining(message)),
    );
  });

  it('creates, updates and deletes a v1 service on its regional host', () =>
    dm.withDeployment(async (deployment, emulator) => {
      const labels = () => emulator.stored()[0].body.labels;
      await deployment.apply(dm.config(v1Service({ team: 'no', old: '0123' })));
      expect(labels()).toEqual({ team: 'no', old: '0123' });
      emulator.inject({ method: 'PUT', concurrentWrite: true });
      await deployment.apply(dm.config(v1Service({ team: 'web' })));
      expect(labels()).toEqual({ team: 'web' });
      await deployment.destroy();
      expect(emulator.stored()).toEqual([]);
      expect(writes(emulator).map(({ method, status }) => `${method} ${status}`)).toEqual([
        'POST 200',
        'PUT 409',
        'PUT 200',
        'DELETE 200',
      ]);
      expect(new Set(emulator.requests.map(({ host }) => host))).toEqual(
        new Set(['europe-west1-run.googleapis.com']),
      );
    }));

  it("creates and deletes it through a stand-in for Google's descriptor, which has no update", () =>
    dm.withDeployment(async (deployment, emulator) => {
      const config = (team) => dm.config(v1Service({ team }, {}, { descriptor: 'google' }));
      await deployment.apply(config('a'));
      expect(writes(emulator)).toMatchObject([
        { host: 'run.googleapis.com', path: '/v1/projects/my-project/locations/europe-west1/services' },
      ]);
      await expect(deployment.apply(config('b'))).rejects.toThrow('no update method');
      await deployment.destroy();
      expect(emulator.stored()).toEqual([]);
    }));

  it('fails when a new revision does, although the old one was ready', () =>
    dm.withDeployment(async (deployment, emulator) => {
      await deployment.apply(dm.config(v1Service({})));
      emulator.inject({ method: 'PUT', polls: 5 });
      const broken = dm.config(v1Service({}, { image: 'never-ready' }));
      await expect(deployment.apply(broken)).rejects.toThrow(/subject: .* failed: .*"status":"False"/);
      expect(await deployment.preview(broken)).toEqual(['subject']);
    }));

  it("deploys a service and its policy before the job that calls the service's URL", () =>
    dm.withDeployment(async (deployment, emulator) => {
      const bindings = [
        { role: 'roles/run.invoker', members: ['serviceAccount:cron@my-project.iam.gserviceaccount.com'] },
      ];
      const config = (jobValues) =>
        dm.config(
          [job(jobValues, { name: 'tick' }), v2Service('nginx', { name: 'web' })],
          (whole, service) => {
            whole.resources[0].properties.httpTarget.uri = '$(ref.web.uri)/tasks';
            service.accessControl = { gcpIamPolicy: { bindings } };
            whole.outputs = [{ name: 'state', value: '$(ref.tick.state)' }];
          },
        );
      const { actions, outputs } = await deployment.apply(
        config({ description: 'no', schedule: '*/5 * * * *' }),
      );
      expect(actions.map(({ name }) => name)).toEqual(['cloudrunv2', 'web', 'tick']);
      expect(outputs).toEqual({ state: 'ENABLED' });
      const [service] = emulator.stored({ product: 'cloudrunv2' });
      expect(service.policy.bindings).toEqual(bindings);
      const stored = () => emulator.stored({ product: 'cloudscheduler' })[0].body;
      expect(stored()).toMatchObject({
        description: 'no',
        schedule: '*/5 * * * *',
        httpTarget: { uri: `${service.body.uri}/tasks` },
      });
      await deployment.apply(config({ schedule: '0 6 * * 1-5', retryConfig: { retryCount: 2 } }));
      expect([stored().description, stored().schedule, stored().retryConfig.retryCount]).toEqual([
        undefined,
        '0 6 * * 1-5',
        2,
      ]);
      expect((await deployment.destroy()).map(({ name }) => name)).toEqual(['tick', 'web', 'cloudrunv2']);
    }));

  it("refuses the add-on on a new GKE version before any request, and reports GKE's failure after the opt-out", () =>
    dm.withDeployment(async (deployment, emulator) => {
      await expect(deployment.apply(dm.config(cluster({})))).rejects.toThrow('1.22 or older');
      expect(emulator.requests).toEqual([]);
      await expect(deployment.apply(dm.config(cluster({ skipCloudRunCheck: true })))).rejects.toThrow(
        /operations\/operation-.* failed: .*"code":2.*Failed to create cluster.*canonicalCode/,
      );
      await deployment.destroy();
      await deployment.apply(dm.config(cluster({ minMasterVersion: '1.22.17-gke.7500' })));
      expect(emulator.stored()[0].body).toMatchObject({
        status: 'RUNNING',
        currentMasterVersion: '1.22.17-gke.7500',
      });
    }));

  it('passes on the warning of a rule', () =>
    dm.withDeployment(async (deployment) => {
      const httpTarget = {
        uri: 'https://a/',
        headers: { authorization: 'x' },
        oidcToken: { serviceAccountEmail: 'a@b.c' },
      };
      const { warnings } = await deployment.apply(dm.config(job({ httpTarget })));
      expect(warnings).toEqual([expect.stringContaining('The OIDC token replaces')]);
    }));

  it("lets Google's Python client manage every resource through each generated descriptor", () =>
    dm.withDeployment(async (_deployment, emulator) => {
      const descriptors = filesBelow(dm.folder).filter((name) => /\/descriptor.*\.json$/.test(name));
      const trials = descriptors.flatMap((name) => {
        const product = dm.products.find(({ id }) => name.startsWith(`${id}/`));
        const location = /descriptor\.(.+)\.json/.exec(name)?.[1] ?? 'us-central1';
        return generatedApi(product).collections.map(({ name: collection, resource, routes }) => {
          const values = { ...resource.examples[0].values, location, project: 'my-project' };
          const calls = routes
            .filter(({ action }) => ['create', 'get', 'delete'].includes(action))
            .map(({ action, parameter, query }) => {
              const parameters = [[parameter.name, parameter.template], ...query].map(([key, text]) => [
                key,
                fillName(text, values),
              ]);
              return [
                action,
                {
                  ...Object.fromEntries(parameters),
                  ...(action === 'create' && { body: coreBody({ product, resource, values }) }),
                },
              ];
            });
          return {
            descriptor: readFileSync(join(dm.folder, name), 'utf8'),
            collection,
            calls,
            id: values.name,
          };
        });
      });
      expect(descriptors.length).toBeGreaterThanOrEqual(4);
      const input = JSON.stringify({
        emulator: emulator.url,
        token: emulator.environment.GOOGLE_OAUTH_ACCESS_TOKEN,
        trials,
      });
      const { stdout } = await run(
        requireTool('python'),
        [join(import.meta.dirname, 'call_with_client.py')],
        { input },
      );
      expect(JSON.parse(stdout).map(({ get }) => get.metadata?.name ?? get.name.split('/').at(-1))).toEqual(
        trials.map(({ id }) => id),
      );
      expect(emulator.requests.map(({ status }) => status)).toEqual(trials.flatMap(() => [200, 200, 200]));
    }));
});

describeWith(['ruff', 'mypy'], 'the Python of the Deployment Manager target', () => {
  it('passes ruff, generated and hand-written', async () => {
    const options = [
      '--no-cache',
      '--config',
      join(PACKAGE_ROOT, 'ruff.toml'),
      dm.folder,
      'templates/deploymentmanager',
      'generator/targets/kit/python',
      import.meta.dirname,
    ];
    for (const command of [['check'], ['format', '--check']])
      await expect(
        run(requireTool('ruff'), [...command, ...options], { cwd: PACKAGE_ROOT }),
      ).resolves.toMatchObject({ code: 0 });
  });

  it('passes strict mypy', async () => {
    const files = filesBelow(join(PACKAGE_ROOT, 'templates/deploymentmanager')).filter((name) =>
      name.endsWith('.py'),
    );
    const options = [
      '--strict',
      '--cache-dir',
      join(dm.folder, '.mypy'),
      ...files,
      join(PACKAGE_ROOT, 'generator/targets/kit/python'),
    ];
    const checked = run(requireTool('mypy'), options, {
      cwd: join(PACKAGE_ROOT, 'templates/deploymentmanager'),
      // The expression library is a copy that only the generated folder has.
      env: { MYPYPATH: dm.folder },
    });
    await expect(checked).resolves.toMatchObject({ code: 0 });
  });
});
