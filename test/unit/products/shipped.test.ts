// What the shipped definitions accept, refuse and keep, tried on the Pulumi plugin and the emulator.
import { describe, expect, it } from 'vitest';
import { Managed } from '../pulumi/support/managed.js';
import { usePlugin } from '../pulumi/support/plugin.js';
import { IMAGE, PLACE, schedulerJob, service, SERVICE_ID, v1Service } from '../pulumi/support/programs.js';

const world = usePlugin();
const deploy = (type, args) => new Managed(world, type).up(args);
const stored = () => world.emulator.get('cloudrunv2', 'Service', SERVICE_ID);

const job = (rest) => ['cloudscheduler.Job', schedulerJob(rest)];
const appEngineJob = (target) =>
  job({ httpTarget: undefined, appEngineHttpTarget: { relativeUri: '/', ...target } });
const httpJob = (target) => job({ httpTarget: { uri: 'https://example.com/run', ...target } });
const v2 = (...args) => ['cloudrunv2.Service', service(...args)];
const runJob = (task, rest) => [
  'cloudrunv2.Job',
  {
    name: 'batch',
    location: 'us-central1',
    template: { template: { containers: [{ image: IMAGE }], ...task } },
    ...rest,
  },
];
const withoutUndefined = (args) => JSON.parse(JSON.stringify(args));

const ZEROS = { timeoutSeconds: 0, periodSeconds: 0, failureThreshold: 0, httpGet: { path: '/' } };
const EGRESS_ALONE = { vpcAccess: { egress: 'ALL_TRAFFIC' } };
const PORTS = { containerPort: 8080 };
const PROBE = { tcpSocket: { port: 9090 } };
const pair = (app, sidecar) => [
  { name: 'app', image: IMAGE, ports: PORTS, ...app },
  { name: 'proxy', image: IMAGE, ...sidecar },
];
const v2Pair = (...args) => v2({}, { template: { containers: pair(...args) } });
const v1Pair = (sidecar, dependencies = {}) => {
  const annotations = { 'run.googleapis.com/container-dependencies': JSON.stringify(dependencies, null, 1) };
  const template = { metadata: { annotations }, spec: { containers: pair({ ports: [PORTS] }, sidecar) } };
  return ['cloudrun.Service', v1Service({}, { template })];
};
const transform = (functionName) => ({ javascriptUdf: { functionName, code: 'function f() {}' } });

it.each([
  ['a dependency with a probe', v2Pair({ dependsOns: ['proxy'] }, { startupProbe: PROBE })],
  ['a v1 dependency with a probe', v1Pair({ startupProbe: PROBE }, { app: ['proxy'] })],
  ['a v1 dependency on the container that serves', v1Pair({}, { proxy: ['app'] })],
  ["App Engine's longest deadline", job({ ...appEngineJob()[1], attemptDeadline: '86415s' })],
  ['the time zone utc', job({ timeZone: 'utc' })],
  ['an empty App Engine path', appEngineJob({ relativeUri: '' })],
  ['an unspecified HTTP method', httpJob({ httpMethod: 'HTTP_METHOD_UNSPECIFIED' })],
  ['a v2 probe of zeros', v2({ startupProbe: ZEROS, livenessProbe: ZEROS })],
  ['a v1 probe of zeros', ['cloudrun.Service', v1Service({ startupProbe: ZEROS, livenessProbe: ZEROS })]],
  ['a service without ingress', v2({}, { ingress: 'INGRESS_TRAFFIC_NONE' })],
  ['an empty VPC block', v2({}, { template: { vpcAccess: {} } })],
  [
    'an empty mount path for Cloud SQL',
    v2(
      { volumeMounts: [{ name: 'cloudsql', mountPath: '' }] },
      {
        template: {
          volumes: [{ name: 'cloudsql', cloudSqlInstance: { instances: ['my-project:us-central1:db'] } }],
        },
      },
    ),
  ],
  ['a cluster without a location', ['container.Cluster', { name: 'sandbox' }]],
])('%s applies, and is then quiet', async (_what, [type, args]) => {
  expect(await (await deploy(type, withoutUndefined(args))).pending()).toEqual({});
});

it.each([
  ['a job without a schedule', job({ schedule: undefined }), 'needs a schedule'],
  [
    'a message without content',
    job({ httpTarget: undefined, pubsubTarget: { topicName: 't' } }),
    'at least one of data',
  ],
  ['a URL without a scheme', httpJob({ uri: 'example.com' }), 'Start with http'],
  ['a body on a GET', httpJob({ httpMethod: 'GET', body: 'e30=' }), 'may have a body'],
  [
    'a body on a DELETE to App Engine',
    appEngineJob({ httpMethod: 'DELETE', body: 'e30=' }),
    'may have a body',
  ],
  ['a PATCH to App Engine', appEngineJob({ httpMethod: 'PATCH' }), 'neither PATCH nor OPTIONS'],
  ['a space in an App Engine path', appEngineJob({ relativeUri: '/a b' }), 'as %20'],
  ["a service's egress without a network", v2({}, { template: EGRESS_ALONE }), 'needs a connector'],
  ["a job's egress without a network", runJob(EGRESS_ALONE), 'needs a connector'],
  [
    "a pool's egress without a network",
    ['cloudrunv2.WorkerPool', service({}, { template: EGRESS_ALONE })],
    'needs a connector',
  ],
  [
    'an interface without a network',
    v2({}, { template: { vpcAccess: { networkInterfaces: [{ tags: ['a'] }] } } }),
    'at least one of network',
  ],
  ['a second port', v2Pair({}, { ports: PORTS }), 'Only the container that serves'],
  ['a second port in v1', v1Pair({ ports: [PORTS] }), 'Only the container that serves'],
  ['a dependency without a probe', v2Pair({ dependsOns: ['proxy'] }), 'needs a startup probe'],
  ['a v1 dependency without a probe', v1Pair({}, { app: ['other', 'proxy'] }), 'needs a startup probe'],
  ['a mount of no volume', v2({ volumeMounts: [{ name: 'data', mountPath: '/data' }] }), 'does not have'],
  [
    'a timeout above its period',
    v2({ startupProbe: { ...PROBE, timeoutSeconds: 11 } }),
    'longer than its period',
  ],
  [
    'breaking glass without a policy',
    v2({}, { binaryAuthorization: { breakglassJustification: 'x' } }),
    'needs one',
  ],
  ['a deadline of an hour over HTTP', job({ attemptDeadline: '3600s' }), 'at most 1800s'],
  ['a long execution token', runJob({}, { startExecutionToken: 'x'.repeat(58) }), 'fewer than 63'],
  [
    'two functions of one name',
    ['pubsub.Topic', { name: 'events', messageTransforms: [transform('f'), transform('f')] }],
    'name of its own',
  ],
  ['a topic id that Google reserves', ['pubsub.Topic', { name: 'google-events' }], 'cannot start with'],
  [
    'a domain that no URL can hold',
    ['cloudrun.DomainMapping', { name: '..', location: 'us-central1', spec: { routeName: 'web' } }],
    'cannot be put in a URL',
  ],
])('%s is refused by the checks', async (_what, [type, args], message) => {
  await expect(new Managed(world, type).check(withoutUndefined(args))).rejects.toThrow(message);
});

describe('an update', () => {
  it("cannot remove a job's schedule", async () => {
    const nightly = await deploy(...job());
    await expect(nightly.plan(withoutUndefined(schedulerJob({ schedule: undefined })))).rejects.toThrow(
      'needs a schedule',
    );
  });

  it('moves the port that the server chose to the container that is given one', async () => {
    const web = await deploy(...v2({ name: 'app' }));
    await web.up(withoutUndefined(v2Pair({ ports: undefined }, { ports: PORTS })[1]));
    expect(stored().template.containers.map(({ ports }) => ports?.length)).toEqual([undefined, 1]);
  });

  it('keeps a setting that the definition lacks', async () => {
    const web = await deploy(...v2());
    world.emulator.edit('cloudrunv2', 'Service', SERVICE_ID, (body) => {
      body.template.encryptionKeyRevocationAction = 'PREVENT_NEW';
    });
    await web.up(service({}, { labels: { team: 'shop' } }));
    expect(stored()).toMatchObject({
      labels: { team: 'shop' },
      template: { encryptionKeyRevocationAction: 'PREVENT_NEW' },
    });
  });

  it("sends a move to another project's secret, and none to the service's own", async () => {
    const using = (secret) => service({ envs: [{ name: 'DB', valueSource: { secretKeyRef: { secret } } }] });
    const web = await deploy('cloudrunv2.Service', using('db'));
    expect(await web.plan(using('projects/my-project/secrets/db'))).toEqual({});
    await web.up(using('projects/other/secrets/db'));
    expect(stored().template.containers[0].env[0].valueSource.secretKeyRef.secret).toBe(
      'projects/other/secrets/db',
    );
  });

  it('runs a job once for each token, also after someone else has run it', async () => {
    const id = `${PLACE}/jobs/batch`;
    const batch = await deploy(...runJob({}, { startExecutionToken: 'one' }));
    world.emulator.edit('cloudrunv2', 'Job', id, (body) => {
      delete body.startExecutionToken;
      body.latestCreatedExecution.name = 'batch-x7k2p';
    });
    expect(await batch.pending()).toEqual({});
    await batch.up(runJob({ maxRetries: 1 }, { startExecutionToken: 'one' })[1]);
    expect(batch.outputs).toMatchObject({ executionCount: 1, startExecutionToken: 'one' });
    await batch.up(runJob({ maxRetries: 1 }, { startExecutionToken: 'two' })[1]);
    expect(batch.outputs.executionCount).toBe(2);
  });
});
