import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { loadTranscripts, replayTranscripts } from '../../support/transcripts.js';

describe('the Pulumi runtime', () => replayTranscripts('pulumi'));

it('gives a reason for each difference between tools, which the manual explains', () => {
  const transcripts = loadTranscripts();
  const reasons = new Set();
  JSON.stringify(transcripts, (key, value) => (key === 'because' && value ? reasons.add(value) : value));
  const manual = readFileSync(join(PACKAGE_ROOT, 'docs/reference/behaviour.md'), 'utf8');
  const explained = [...manual.matchAll(/^\| `([a-z]+(?:-[a-z]+)+)` \|/gm)].map(([, reason]) => reason);
  expect([...reasons].sort()).toEqual(explained.sort());
  expect(transcripts.filter(({ only, because }) => only && !because)).toEqual([]);
});
