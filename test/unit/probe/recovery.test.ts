import { expect, test, vi } from 'vitest';
import { recover } from '../../support/recovery.js';

test('probe recovers the keys that were taken out of Cloud Scheduler', async () => {
  vi.stubEnv('MODSMITH_POLL_INTERVAL_MS', '1');
  const { found, wrong, stored, unfinished } = await recover('cloudscheduler', ['cloudrunv2']);
  expect({ wrong, stored, unfinished }).toEqual({ wrong: [], stored: [], unfinished: [] });
  expect(found.sort()).toMatchInlineSnapshot(`
    [
      "Job.appEngineHttpTarget.headers added",
      "Job.appEngineHttpTarget.httpMethod default",
      "Job.httpTarget.headers added",
      "Job.httpTarget.httpMethod default",
      "Job.httpTarget.oidcToken.audience default",
      "Job.retryConfig.maxBackoffDuration default",
      "Job.retryConfig.maxDoublings default",
      "Job.retryConfig.minBackoffDuration default",
    ]
  `);
});
