// Servers on loopback, for what the emulator does not show: headers, a body's exact text, and TLS.
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { requireTool, run } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

/** Answers 200 with the text that `answer` gives for each request. */
export async function listen(answer, tls = undefined) {
  const requests = [];
  const server = (tls ? https : http).createServer({ ...tls }, async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, text: await text(request) });
    response.end(answer(request));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { url: `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}/`, requests };
}

/** The path of a new key with its certificate for 127.0.0.1, which is its own authority. */
export async function privateCertificate() {
  const path = join(scratchRoot(), 'certificate.pem');
  await run(requireTool('python'), ['-B', join(import.meta.dirname, 'certificate.py'), path]);
  return path;
}
