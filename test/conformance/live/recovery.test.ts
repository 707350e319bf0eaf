// The figures in docs/how-to/real-servers.md.
import { expect, test, vi } from 'vitest';
import { recover } from '../../support/recovery.js';

// Both mistakes put on a part of `startupProbe` the default that the definition gives the whole.
test.each([
  ['cloudscheduler', ['cloudrunv2'], 18, 8, []],
  ['pubsub', [], 10, 3, []],
  ['container', [], 8, 3, []],
  ['cloudrun', ['pubsub'], 51, 18, ['Service.template.spec.containers.startupProbe.tcpSocket default']],
  [
    'cloudrunv2',
    ['pubsub', 'cloudscheduler'],
    130,
    43,
    ['Service.template.containers.startupProbe.tcpSocket default'],
  ],
])('probe recovers keys of %s', async (id, others, removed, recovered, mistakes) => {
  vi.stubEnv('MODSMITH_POLL_INTERVAL_MS', '1');
  const { found, missed, wrong, stored, unfinished } = await recover(id, others);
  expect({ removed: found.length + missed.length, found: found.length, wrong, stored, unfinished }).toEqual({
    removed,
    found: recovered,
    wrong: mistakes,
    stored: [],
    unfinished: [],
  });
});
