import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { scratchRoot, shippedFile } from '../../support/root.js';
import { serve } from './client.js';

const PARENT = 'projects/my-project/locations/us-central1';

it('opens a state file that release 0.1.0 wrote, whole', async () => {
  const text = shippedFile('test/fixtures/released/emulator-state.json');
  const { resources, operations } = JSON.parse(text);
  const state = join(scratchRoot({ 'state.json': text }), 'state.json');
  const { read, stored } = await serve({ root: PACKAGE_ROOT, state });
  expect(stored().map(({ body }) => body)).toEqual(expect.arrayContaining(resources.map(({ body }) => body)));

  const service = `run.googleapis.com/v2/${PARENT}/services/shop`;
  expect(await read(`${service}:getIamPolicy`)).toMatchObject({ bindings: [{ members: ['allUsers'] }] });
  expect((await read(`${service}/revisions`)).revisions).toHaveLength(1);
  expect((await read(service.replace('v2', 'v1'))).spec.template.metadata.annotations).toEqual({
    'run.googleapis.com/sessionAffinity': 'True',
  });
  expect(await read(`cloudscheduler.googleapis.com/v1/${PARENT}/jobs`)).toMatchObject({
    jobs: [{ state: 'PAUSED', description: 'Zürich' }],
  });
  expect(JSON.parse(readFileSync(state, 'utf8'))).toEqual(JSON.parse(text));

  const unfinished = `run.googleapis.com/v2/${operations[0].body.name}`;
  expect([(await read(unfinished)).done, (await read(unfinished)).done]).toEqual([undefined, true]);
});
