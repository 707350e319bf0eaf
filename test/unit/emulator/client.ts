import { onTestFinished } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';

export const WIDGETS = 'shop.googleapis.com/v1/projects/p/widgets';
export const field = (name, type = 'String', more = {}) => ({ name, type, ...more });

/** Adds `call`, which speaks HTTP to a real host's URL and gives `{ status, body, headers }`. */
export function withClient(emulator) {
  const call = async (method, url, body = undefined, headers = {}) => {
    const text = body === undefined || typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(`${emulator.url}/${url}`, {
      method,
      body: text,
      headers,
      redirect: 'manual',
    });
    return { status: response.status, body: await response.json(), headers: response.headers };
  };
  return { ...emulator, call, read: async (url) => (await call('GET', url)).body };
}

/** An emulator that is closed after the test. */
export async function serve(options) {
  const emulator = await startEmulator(options);
  onTestFinished(() => emulator.close());
  return withClient(emulator);
}

export const widgetRoot = (resource = {}, product = {}, files = {}) =>
  scratchRoot({ 'products/shop/api.yaml': widgetProduct(resource, product), ...files });

export const serveWidgets = (resource = {}, options = {}) =>
  serve({ root: widgetRoot(resource), ...options });
