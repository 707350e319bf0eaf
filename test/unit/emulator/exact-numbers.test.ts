import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { field, serve, widgetRoot, WIDGETS } from './client.js';

it('keeps every digit of a large number in replies, the log and the state file', async () => {
  const root = widgetRoot({
    properties: [field('size', 'Integer', { int64: true }), field('doc', 'Json'), field('note')],
  });
  const [state, log] = [join(root, 'state.json'), join(root, 'log.jsonl')];
  const { call } = await serve({ root, state, log });
  const doc = '"doc":{"id":18446744073709551615}';
  expect((await call('POST', `${WIDGETS}?widgetId=one`, `{${doc},"size":9007199254740993}`)).status).toBe(
    200,
  );
  expect((await call('POST', `${WIDGETS}?widgetId=two`, '{"note":9007199254740993}')).status).toBe(400);
  expect(readFileSync(log, 'utf8')).toContain(doc);
  const reply = await (await fetch(`${(await serve({ root, state })).url}/${WIDGETS}/one`)).text();
  expect(reply).toContain(doc);
  expect(reply).toContain('"size":"9007199254740993"');
});
