import { once } from 'node:events';
import { expect, test } from 'vitest';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { usePlugin } from './support/plugin.js';

const world = usePlugin({ root: scratchRoot({ 'products/shop/api.yaml': widgetProduct() }) });

test('the plugin outlasts a Ctrl-C, and leaves at the interrupt that follows a cancellation', async () => {
  const { plugin } = world;
  plugin.process.kill('SIGINT');
  await plugin.configure();
  await plugin.call('cancel');
  expect(plugin.process.exitCode).toBeNull();
  plugin.process.kill('SIGINT');
  expect(await once(plugin.process, 'exit')).toEqual([0, null]);
});
