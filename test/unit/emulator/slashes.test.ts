import { expect, it } from 'vitest';
import { importWidget, field } from '../import/magic-modules/sources.js';
import { serve, WIDGETS } from './client.js';

it('serves an imported resource whose id holds a slash, at the escaped URL only', async () => {
  const { root } = await importWidget({
    base_url: 'projects/{{project}}/widgets',
    self_link: 'projects/{{project}}/widgets/{{%name}}',
    properties: [field('name', { required: true })],
  });
  const { call, read } = await serve({ root });
  await call('POST', WIDGETS, { name: 'nginx/requests' });
  expect(await read(`${WIDGETS}/nginx%2Frequests`)).toEqual({ name: 'nginx/requests' });
  expect((await call('GET', `${WIDGETS}/nginx/requests`)).status).toBe(404);
});
