// gcloud, which speaks Cloud Run v1, works against the emulator.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { describeWith, referencePath, requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

const PARENT = 'projects/my-project/locations/us-central1';
const IMAGE = '--image=us-docker.pkg.dev/cloudrun/container/hello';

describeWith(['gcloud', 'reference'], 'gcloud', () => {
  let emulator, env;
  const gcloud = (line, accept = [0]) =>
    run(requireTool('gcloud'), line.trim().split(/\s+/), { env, accept, timeoutMinutes: 2 });
  const cloudRun = (line, accept) => gcloud(`run ${line} --region=us-central1`, accept);
  const scheduler = (line) => gcloud(`scheduler jobs ${line} --location=us-central1`);
  const service = (name) => emulator.get('cloudrunv2', 'Service', `${PARENT}/services/${name}`);
  const job = () => emulator.get('cloudscheduler', 'Job', `${PARENT}/jobs/tick`);

  beforeAll(async () => {
    emulator = await startEmulator({ root: PACKAGE_ROOT, discovery: referencePath('discovery') });
    env = { ...emulator.environment, CLOUDSDK_CONFIG: scratchRoot() };
  });
  afterAll(() => emulator?.close());

  it('deploys a service, whose flags show up in the v2 fields', async () => {
    const { output } = await cloudRun(`deploy shop ${IMAGE} --allow-unauthenticated --description=Sells
      --labels=team=web --ingress=internal --min=1 --max=9 --add-custom-audiences=a,b --binary-authorization=default
      --revision-suffix=blue --service-account=shop@my-project.iam.gserviceaccount.com --timeout=60 --concurrency=5
      --min-instances=2 --max-instances=5 --execution-environment=gen2 --session-affinity --no-cpu-throttling --cpu-boost
      --cpu=2 --memory=1Gi --port=9000 --command=serve --args=a,b --set-env-vars=MODE=live
      --set-secrets=KEY=api-key:3,/keys/tls=projects/987/secrets/tls:latest --add-cloudsql-instances=p:r:db
      --network=net --subnet=sub --network-tags=web --vpc-egress=all-traffic
      --add-volume=name=files,type=cloud-storage,bucket=assets,readonly=true`);
    expect(output).toMatch(/shop-blue.* has been deployed and is serving .*100.* percent of traffic/);
    expect(service('shop')).toMatchObject({
      description: 'Sells',
      client: 'gcloud',
      labels: { team: 'web' },
      ingress: 'INGRESS_TRAFFIC_INTERNAL_ONLY',
      scaling: { minInstanceCount: 1, maxInstanceCount: 9 },
      customAudiences: ['a', 'b'],
      binaryAuthorization: { useDefault: true },
      template: {
        revision: 'shop-blue',
        serviceAccount: 'shop@my-project.iam.gserviceaccount.com',
        timeout: '60s',
        maxInstanceRequestConcurrency: 5,
        scaling: { minInstanceCount: 2, maxInstanceCount: 5 },
        executionEnvironment: 'EXECUTION_ENVIRONMENT_GEN2',
        sessionAffinity: true,
        vpcAccess: {
          egress: 'ALL_TRAFFIC',
          networkInterfaces: [{ network: 'net', subnetwork: 'sub', tags: ['web'] }],
        },
        volumes: expect.arrayContaining([
          { name: 'files', gcs: { bucket: 'assets', readOnly: true } },
          { name: 'cloudsql', cloudSqlInstance: { instances: ['p:r:db'] } },
          expect.objectContaining({
            secret: { secret: 'projects/987/secrets/tls', items: [{ path: 'tls', version: 'latest' }] },
          }),
        ]),
      },
    });
    const [container] = service('shop').template.containers;
    expect(container.resources).toEqual({ limits: { cpu: '2', memory: '1Gi' }, startupCpuBoost: true });
    expect(container).toMatchObject({
      command: ['serve'],
      args: ['a', 'b'],
      ports: [{ containerPort: 9000 }],
      env: [
        { name: 'MODE', value: 'live' },
        { name: 'KEY', valueSource: { secretKeyRef: { secret: 'api-key', version: '3' } } },
      ],
    });
    expect(emulator.stored()[0].policy.bindings).toEqual([
      { role: 'roles/run.invoker', members: ['allUsers'] },
    ]);
  });

  it('describes, updates and lists a service that was made through v2', async () => {
    const template = { containers: [{ image: 'example.com/blog' }], scaling: { maxInstanceCount: 4 } };
    emulator.request('POST', `https://run.googleapis.com/v2/${PARENT}/services?serviceId=blog`, { template });
    expect((await cloudRun('services describe blog')).stdout).toMatch(
      /example\.com\/blog[^]*Max instances: +4/i,
    );
    await cloudRun('services update blog --update-env-vars=A=1');
    expect(service('blog').template.containers[0].env).toEqual([{ name: 'A', value: '1' }]);
    expect(service('blog').latestReadyRevision).toMatch(/blog-00002-/);
    expect((await gcloud('run services list')).stdout).toMatch(/blog +us-central1[^]*shop +us-central1/);
  });

  it("reports the server's reason when a revision does not start", async () => {
    const { output } = await cloudRun('deploy blog --image=example.com/never-ready', [1]);
    expect(output).toContain('is not ready and cannot serve traffic');
  });

  it('deploys a new service without being told who may call it', async () => {
    await cloudRun(`deploy plain ${IMAGE} --quiet`);
    expect(service('plain')).toMatchObject({ client: 'gcloud' });
    await cloudRun('services delete plain');
  });

  it('deletes a service', async () => {
    await cloudRun('services delete blog');
    expect(service('blog')).toBeUndefined();
  });

  it('creates, updates, pauses, resumes and lists a Scheduler job', async () => {
    await run(
      requireTool('gcloud'),
      [
        'scheduler',
        'jobs',
        'create',
        'http',
        'tick',
        '--location=us-central1',
        '--schedule=*/5 * * * *',
        '--uri=https://example.com/tick',
      ],
      { env },
    );
    await scheduler('update http tick --description=Ticks');
    expect(job()).toMatchObject({
      description: 'Ticks',
      schedule: '*/5 * * * *',
      httpTarget: { uri: 'https://example.com/tick' },
    });
    await scheduler('pause tick');
    expect(job().state).toBe('PAUSED');
    await scheduler('resume tick');
    expect((await scheduler('list')).stdout).toMatch(/tick +us-central1 .*ENABLED/);
  });
});
