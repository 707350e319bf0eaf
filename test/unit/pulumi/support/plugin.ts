// Starts a generated plugin from its sources, and talks to it over gRPC.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { credentials, Server, ServerCredentials } from '@grpc/grpc-js';
import engineGrpc from '@pulumi/pulumi/proto/engine_grpc_pb.js';
import enginePb from '@pulumi/pulumi/proto/engine_pb.js';
import providerGrpc from '@pulumi/pulumi/proto/provider_grpc_pb.js';
import pb from '@pulumi/pulumi/proto/provider_pb.js';
import statusPb from '@pulumi/pulumi/proto/status_pb.js';
import emptyPb from 'google-protobuf/google/protobuf/empty_pb.js';
import structPb from 'google-protobuf/google/protobuf/struct_pb.js';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { startEmulator } from '../../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../../generator/installation.js';
import { generate } from '../../../../generator/build/generate.js';
import { environmentFor } from '../../../../generator/targets/kit/process.js';
import { scratchRoot } from '../../../support/root.js';

export const UNKNOWN = '04da6b54-80e4-46f7-96ec-b56ff0331ba9';
export const secret = (value) => ({
  '4dabf18193072939515e22adb298388d': '1b47061264138c4ac30d75fd1eb44270',
  value,
});

const toStruct = (value) => structPb.Struct.fromJavaScript(JSON.parse(JSON.stringify(value)));
const isPlain = (value) => value?.constructor === Object;

function partialStateOf(failure) {
  const [trailer] = failure.metadata?.get('grpc-status-details-bin') ?? [];
  if (!trailer) return undefined;
  const [packed] = statusPb.Status.deserializeBinary(trailer).getDetailsList();
  const details = pb.ErrorResourceInitFailed.deserializeBinary(packed.getValue_asU8());
  return {
    id: details.getId(),
    outputs: details.getProperties().toJavaScript(),
    inputs: details.getInputs().toJavaScript(),
  };
}

async function startEngineLog() {
  const [warnings, notes] = [[], []];
  const server = new Server();
  const log = (call, respond) => {
    const isWarning = call.request.getSeverity() === enginePb.LogSeverity.WARNING;
    (isWarning ? warnings : notes).push(call.request.getMessage());
    respond(null, new emptyPb.Empty());
  };
  server.addService(engineGrpc.EngineService, { log });
  const port = await new Promise((resolve) =>
    server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (_error, bound) => resolve(bound)),
  );
  return { server, port, warnings, notes };
}

async function startPlugin(folder, environment, engine) {
  const plugin = { warnings: engine.warnings, notes: engine.notes, output: '' };
  const loader = join(PACKAGE_ROOT, 'node_modules/tsx/dist/loader.mjs');
  const args = ['--import', loader, 'plugin.ts', '--logtostderr', '-v=11', `127.0.0.1:${engine.port}`];
  const child = spawn(process.execPath, args, {
    cwd: folder,
    env: environmentFor({ ...environment, METADATA_SERVER_DETECTION: 'none' }),
  });
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (plugin.output += text));
  await Promise.race([
    once(child.stdout, 'data'),
    once(child, 'exit').then(() => Promise.reject(new Error(plugin.output))),
  ]);
  const address = `127.0.0.1:${/^\d+$/m.exec(plugin.output)[0]}`;
  const client = new providerGrpc.ResourceProviderClient(address, credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
  });

  /** `fields` are named as their setters are. A failure carries any partial state. */
  plugin.call = (method, fields = {}) => {
    const request = new providerGrpc.ResourceProviderService[method].requestType();
    for (const [name, value] of Object.entries(fields))
      if (value !== undefined) request[`set${name}`](isPlain(value) ? toStruct(value) : value);
    return new Promise((resolve, reject) =>
      client[method](request, (failure, response) =>
        failure
          ? reject(Object.assign(new Error(failure.details), { partial: partialStateOf(failure) }))
          : resolve(response),
      ),
    );
  };
  /** Starts a new run, as the engine does by starting a new process. */
  plugin.configure = (settings = {}) => plugin.call('configure', { Args: settings });
  plugin.invoke = async (name, args) => {
    const [module, member] = name.split('.');
    const response = await plugin.call('invoke', {
      Tok: `modsmith-gcp:${module}/${member}:${member}`,
      Args: args,
    });
    throwFailures(response);
    return response.getReturn().toJavaScript();
  };
  plugin.process = child;
  plugin.stop = () => {
    client.close();
    child.kill();
  };
  return plugin;
}

export function throwFailures(response) {
  const reasons = response.getFailuresList().map((failure) => failure.getReason());
  if (reasons.length > 0) throw new Error(reasons.join('\n'));
}

/** One plugin and one emulator for a test file. Each test starts with both empty. */
export function usePlugin({
  root = PACKAGE_ROOT,
  environment = {},
  emulator: options = {},
  keepsResources = false,
} = {}) {
  const world = {};
  const started = [];
  let engine;
  beforeAll(async () => {
    const out = scratchRoot();
    await generate({ root, out, targets: ['pulumi'] });
    symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(out, 'node_modules'), 'junction');
    world.emulator = await startEmulator({ root, polls: 1, ...options });
    const quick = { MODSMITH_POLL_INTERVAL_MS: '1', MODSMITH_RETRY_BASE_MS: '1' };
    engine = await startEngineLog();
    world.folder = join(out, 'pulumi');
    /** The engine starts a process for each provider. */
    world.startPlugin = async (more = {}) => {
      const variables = { ...world.emulator.environment, ...quick, ...environment, ...more };
      started.push(await startPlugin(world.folder, variables, engine));
      return started.at(-1);
    };
    world.plugin = await world.startPlugin();
  });
  beforeEach(async () => {
    if (!keepsResources) world.emulator.reset();
    world.emulator.clearFaults();
    world.emulator.requests.length = 0;
    engine.warnings.length = engine.notes.length = 0;
    await Promise.all(started.map((plugin) => plugin.configure()));
  });
  afterAll(async () => {
    for (const plugin of started) plugin.stop();
    engine?.server.forceShutdown();
    await world.emulator?.close();
  });
  world.writes = () => world.emulator.requests.filter(({ method }) => method !== 'GET');
  return world;
}
