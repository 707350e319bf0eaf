import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import { rootOf } from '../build/selection.js';
import { jsonText } from '../core/index.js';
import { Service } from './api/service.js';
import { Store } from './api/store.js';
import { loadCatalog } from './catalog.js';
import { DiscoveryGate } from './discovery/gate.js';
import { environmentFor } from './environment.js';
import { Credentials } from './http/credentials.js';
import { Faults } from './http/faults.js';
import { createHttpServer } from './http/server.js';
import { TOKEN_PATH, Tokens } from './http/tokens.js';
import { inspection } from './inspection.js';
import { StateFile } from './state-file.js';
import { succeed } from './succession.js';
import type { Controls, Emulator, EmulatorOptions, LoggedRequest } from './types.js';

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (failure) {
    const isTaken = (failure as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw isTaken
      ? new UsageError(`Port ${port} is in use. Choose another with --port; 0 takes any that is free.`)
      : failure;
  }
  const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  return `http://${name}:${(server.address() as AddressInfo).port}`;
}

function openLog(file: string): (request: LoggedRequest) => void {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, '');
  return ({ token, headers, ...line }) => appendFileSync(file, `${jsonText(line)}\n`);
}

/** Serves a root's APIs in this process. Throws `InputError` if any of its files has errors. */
export async function startEmulator(options: EmulatorOptions = {}): Promise<Emulator> {
  const { host = '127.0.0.1', port = 0, polls = 2, pageSize, keepRequests = true } = options;
  const catalog = loadCatalog(rootOf({ root: options.root }), options.products);
  const store = new Store();
  const gate = options.discovery === undefined ? undefined : new DiscoveryGate(options.discovery);
  const service = new Service({ store, kinds: catalog.kinds, polls, pageSize }, catalog, gate);
  const state = options.state === undefined ? undefined : new StateFile(options.state, store);
  if (options.successors) succeed({ store, kinds: catalog.kinds }, options.successors);
  const log = options.log === undefined ? undefined : openLog(options.log);
  const tokens = new Tokens(options.tokenSeconds, options.requireToken);
  const faults = new Faults();
  faults.setChaos(options.chaos);
  const requests: LoggedRequest[] = [];
  const controls: Controls = {
    ...inspection(service, () => state?.changed()),
    inject: (fault) => faults.add(fault),
    faults: () => faults.waiting,
    clearFaults: () => faults.clear(),
    setChaos: (chaos) => faults.setChaos(chaos),
    expireTokens: () => tokens.expireAll(),
    serviceAccountKey: () => tokens.serviceAccountKey(url + TOKEN_PATH),
    reset: () => {
      store.restore();
      faults.clear();
      requests.length = 0;
      state?.changed();
    },
  };
  const onAnswered = (request: LoggedRequest) => {
    if (keepRequests) requests.push(request);
    log?.(request);
    state?.changed();
  };
  const credentials = new Credentials(catalog.versions, tokens);
  const server = createHttpServer({ service, faults, tokens, credentials, controls, onAnswered });
  // A file that cannot be written is better found now than at the first request.
  if (store.size === 0) state?.save();
  const url = await listen(server, host, port);
  const close = async () => {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
    state?.save();
  };
  const warnings = catalog.versions.flatMap((product) => gate?.gapFor(product) ?? []);
  return {
    ...controls,
    url,
    environment: environmentFor(url, catalog, options.apiVersion),
    requests,
    warnings,
    close,
  };
}
