// What Google takes and refuses, by its Discovery documents and its own provider's tests.
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';

const PARENT = 'projects/my-project/locations/us-central1';
const RUN = `run.googleapis.com/v2/${PARENT}`;
const SCHEDULER = `cloudscheduler.googleapis.com/v1/${PARENT}/jobs`;
const template = { containers: [{ image: 'app' }] };

let emulator;
beforeAll(async () => {
  emulator = await startEmulator({ root: PACKAGE_ROOT });
});
beforeEach(() => emulator.reset());
afterAll(() => emulator.close());

const send = (method, url, body = undefined) => emulator.request(method, url, body);
const get = (url) => send('GET', url).body;

it("takes a worker pool's split without a percent, and refuses percents that do not add up", () => {
  const type = 'INSTANCE_SPLIT_ALLOCATION_TYPE_LATEST';
  const create = (split) =>
    send('POST', `${RUN}/workerPools?workerPoolId=pool`, { template, instanceSplits: [split] });
  expect(create({ type, percent: 60 }).body.error.message).toContain('should add up to 100');
  expect(create({ type }).status).toBe(200);
  expect(get(`${RUN}/workerPools/pool`).instanceSplits).toEqual([{ type }]);
});

it('takes the time zone "utc", and an empty relative URI', () => {
  const job = { name: `${PARENT}/jobs/tick`, schedule: '* * * * *', timeZone: 'utc' };
  const { body } = send('POST', SCHEDULER, { ...job, appEngineHttpTarget: { relativeUri: '' } });
  expect(body).toMatchObject(job);
  expect(body.appEngineHttpTarget.relativeUri).toBeUndefined();
});

it("takes a probe's zeros for omitted, in both versions of Cloud Run", () => {
  const zeros = { timeoutSeconds: 0, periodSeconds: 0, failureThreshold: 0, httpGet: { port: 0 } };
  const containers = [{ image: 'app', startupProbe: zeros, livenessProbe: zeros }];
  send('POST', `${RUN}/services?serviceId=new`, { template: { containers } });
  send('POST', `run.googleapis.com/v1/${PARENT}/services`, {
    metadata: { name: 'old' },
    spec: { template: { spec: { containers } } },
  });
  const filled = { timeoutSeconds: 1, periodSeconds: 10, failureThreshold: 3, httpGet: { port: 8080 } };
  const expected = [{ startupProbe: filled, livenessProbe: filled }];
  expect(get(`${RUN}/services/new`).template.containers).toMatchObject(expected);
  expect(get(`run.googleapis.com/v1/${PARENT}/services/old`).spec.template.spec.containers).toMatchObject(
    expected,
  );
});

it('leaves the observed generation behind when a rollout fails, but not in v1', () => {
  send('POST', `${RUN}/services?serviceId=shop`, { template });
  send('PATCH', `${RUN}/services/shop`, { template: { containers: [{ image: 'never-ready' }] } });
  const service = get(`${RUN}/services/shop`);
  expect(service).toMatchObject({
    generation: '2',
    observedGeneration: '1',
    terminalCondition: { state: 'CONDITION_FAILED' },
  });
  expect(service.reconciling).toBeUndefined();
  const { status } = get(`run.googleapis.com/v1/${PARENT}/services/shop`);
  expect([status.observedGeneration, status.conditions[0].status]).toEqual([2, 'False']);
});

describe("a job's execution token", () => {
  const JOB = `${RUN}/jobs/sync`;
  const write = (more) => send('PATCH', `${JOB}?allowMissing=true`, { template: { template }, ...more });

  it('names a new execution, which has started or has finished when the job is ready', () => {
    write({ startExecutionToken: 'a' });
    expect(get(JOB).latestCreatedExecution).toEqual({
      name: 'sync-a',
      createTime: expect.any(String),
      completionStatus: 'EXECUTION_RUNNING',
    });
    write({ runExecutionToken: 'b' });
    expect(get(JOB)).toMatchObject({
      executionCount: 2,
      latestCreatedExecution: { name: 'sync-b', completionTime: expect.any(String) },
    });
  });

  it('starts nothing while the job holds it, and cannot be used again afterwards', () => {
    write({ startExecutionToken: 'a' });
    expect(write({ startExecutionToken: 'a', labels: { team: 'x' } }).status).toBe(200);
    write({});
    expect(write({ startExecutionToken: 'a' }).body.error).toMatchObject({
      code: 409,
      message: "Resource 'sync-a' already exists.",
    });
    expect(get(JOB).executionCount).toBe(1);
  });

  it("must have fewer than 63 characters together with the job's name", () => {
    expect(write({ runExecutionToken: 'x'.repeat(59) }).status).toBe(400);
    expect(write({ runExecutionToken: 'x'.repeat(58) }).status).toBe(200);
  });
});
