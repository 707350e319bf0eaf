import { expect, it } from 'vitest';
import { serveWidgets, WIDGETS } from './client.js';

const CREATE = `${WIDGETS}?widgetId=one`;

it("answers with an error's reasons and details", async () => {
  const { call } = await serveWidgets();
  const errors = [{ reason: 'rateLimitExceeded', domain: 'usageLimits' }];
  const details = [{ '@type': 'type.googleapis.com/google.rpc.ErrorInfo', reason: 'RATE_LIMIT_EXCEEDED' }];
  await call('POST', '_emulator/faults', { status: 403, message: 'Slow down.', errors, details });
  expect((await call('POST', CREATE, {})).body).toEqual({
    error: { code: 403, message: 'Slow down.', status: 'PERMISSION_DENIED', errors, details },
  });
});

it.each([
  [{ status: 200, body: '' }, 200, ''],
  [{ body: '' }, 200, ''],
  [{ status: 200 }, 200, ''],
  [{ status: 204 }, 204, ''],
  [{ status: 502, body: '<html>Bad gateway, é</html>' }, 502, '<html>Bad gateway, é</html>'],
  [{ status: 200, body: { error: { code: 500 } } }, 200, '{"error":{"code":500}}'],
])('answers the fault %j as it is, and the request has no effect', async (fault, status, text) => {
  const { call, url, stored, requests } = await serveWidgets();
  expect((await call('POST', '_emulator/faults', fault)).status).toBe(200);
  const reply = await fetch(`${url}/${CREATE}`, { method: 'POST' });
  expect([reply.status, await reply.text(), requests[0].status]).toEqual([status, text, status]);
  expect(stored()).toEqual([]);
});

it('can let the request take effect before it gives the wrong answer', async () => {
  const { call, inject, stored } = await serveWidgets();
  inject({ status: 502, takesEffect: true });
  expect((await call('POST', CREATE, {})).status).toBe(502);
  expect(stored()).toHaveLength(1);
});
