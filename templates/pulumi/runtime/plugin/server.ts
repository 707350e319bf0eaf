// Pulumi's ResourceProvider service. The SDK's own `provider.main` drops settings, previews and detailed diffs.
import { readFile } from 'node:fs/promises';
import { credentials, Server, ServerCredentials } from '@grpc/grpc-js';
import { EngineClient } from '@pulumi/pulumi/proto/engine_grpc_pb.js';
import { LogRequest, LogSeverity } from '@pulumi/pulumi/proto/engine_pb.js';
import { PluginInfo, type PluginAttach } from '@pulumi/pulumi/proto/plugin_pb.js';
import { ResourceProviderService } from '@pulumi/pulumi/proto/provider_grpc_pb.js';
import * as pb from '@pulumi/pulumi/proto/provider_pb.js';
import { Empty } from 'google-protobuf/google/protobuf/empty_pb.js';
import { messageOf } from '../../../../generator/core/failures.js';
import { trustSystemAuthorities } from '../api/trust.js';
import { isZero, mapValues } from '../../../../generator/core/index.js';
import { EXPECT_IMPORT, INHERITED } from '../messages.js';
import { SETTINGS } from '../settings.js';
import type { PackageTable } from '../tables.js';
import { Unfinished, type Calls } from './calls.js';
import { PLACES, Provider, type Call } from './provider.js';
import { Run } from './run.js';
import { redact } from './redaction.js';
import { reveal, secret } from './secrets.js';
import type { Stored } from './state.js';
import {
  fromStruct,
  InitFailed,
  namingOf,
  splitUrn,
  toDiffResponse,
  toFailures,
  toStruct,
  unary,
} from './wire.js';

const ORPHAN_CHECK_MS = 1000;
const MAX_MESSAGE_BYTES = 400 * 1024 * 1024;

const storedBy = (request: pb.DiffRequest | pb.UpdateRequest): Stored => ({
  id: request.getId(),
  outputs: fromStruct(request.getOlds()),
  inputs: fromStruct(request.getOldInputs()),
});

class Service {
  isCancelled = false;
  private provider: Provider;
  private engine: EngineClient | undefined;
  private engineAddress: string | undefined;

  constructor(private readonly table: PackageTable) {
    this.provider = new Provider(table, {});
  }

  attach(address: string | undefined): void {
    this.engineAddress = address;
    this.engine = address ? new EngineClient(address, credentials.createInsecure()) : undefined;
  }

  private log(urn: string, severity: 'info' | 'warning', message: string): Promise<void> {
    const request = new LogRequest()
      .setSeverity(severity === 'info' ? LogSeverity.INFO : LogSeverity.WARNING)
      .setUrn(urn)
      .setMessage(message);
    return new Promise((resolve) => {
      if (this.engine) this.engine.log(request, () => resolve());
      else process.stderr.write(`${severity}: ${message}\n`, () => resolve());
    });
  }

  /** Whatever the step logs or throws is cleared of the secrets in its inputs and in `stored`. */
  private async on<T>(
    urn: string,
    { stored, ...call }: Omit<Call, 'log'> & { stored?: Stored },
    step: (calls: Calls) => T | Promise<T>,
  ): Promise<T> {
    const sources = [call.inputs, stored?.inputs ?? {}, stored?.outputs ?? {}];
    const clear = (message: string) =>
      redact(
        message,
        sources.map((source) => calls?.state.forRedaction(source) ?? source),
      );
    let calls: Calls | undefined;
    try {
      calls = await this.provider.resource(urn, {
        ...call,
        log: (severity, message) => this.log(urn, severity, clear(message)),
      });
      return await step(calls);
    } catch (cause) {
      const message = clear(messageOf(cause));
      throw cause instanceof Unfinished
        ? new InitFailed(cause.result, message)
        : new Error(message, { cause });
    }
  }

  readonly methods = {
    getPluginInfo: unary(() => new PluginInfo().setVersion(this.table.version)),
    getSchema: unary(async () =>
      new pb.GetSchemaResponse().setSchema(await readFile(this.table.schemaFile, 'utf8')),
    ),
    attach: unary((request: PluginAttach) => {
      this.attach(request.getAddress());
      return new Empty();
    }),
    cancel: unary(() => {
      this.provider.cancel();
      this.isCancelled = true;
      return new Empty();
    }),

    checkConfig: unary((request: pb.CheckRequest) => {
      const news = fromStruct(request.getNews());
      const isSecret = (name: string) => SETTINGS[name]?.secret ?? this.table.settings[name] === true;
      const inputs = mapValues(news, (value, name) => (isSecret(name) ? secret(value) : value));
      return new pb.CheckResponse()
        .setInputs(toStruct(inputs))
        .setFailuresList(toFailures(new Provider(this.table, news).configFailures()));
    }),
    // No setting replaces the provider, and with it every resource. Each resource's own diff decides if it has moved.
    diffConfig: unary(() => new pb.DiffResponse().setChanges(pb.DiffResponse.DiffChanges.DIFF_UNKNOWN)),
    configure: unary((request: pb.ConfigureRequest) => {
      this.provider = new Provider(this.table, fromStruct(request.getArgs()), new Run(this.engineAddress));
      return new pb.ConfigureResponse()
        .setAcceptsecrets(true)
        .setSupportspreview(true)
        .setSupportsAutonamingConfiguration(true);
    }),

    check: unary(async (request: pb.CheckRequest) => {
      const places = this.provider.run.replaced.get(request.getUrn());
      const news = { ...fromStruct(request.getNews()), ...(places && { [PLACES]: { ...places } }) };
      const { inputs, failures } = await this.on(request.getUrn(), { inputs: news }, (calls) =>
        calls.check(fromStruct(request.getOlds()), news, namingOf(request)),
      );
      const all = [...this.provider.configFailures(reveal(news)[INHERITED]), ...failures];
      const redacted = all.map((failure) => ({ ...failure, reason: redact(failure.reason, [inputs]) }));
      return new pb.CheckResponse().setInputs(toStruct(inputs)).setFailuresList(toFailures(redacted));
    }),
    diff: unary(async (request: pb.DiffRequest) => {
      const stored = storedBy(request);
      const call = {
        stored,
        inputs: fromStruct(request.getNews()),
        ignoreChanges: request.getIgnorechangesList(),
      };
      const { changes, deleteFirst } = await this.on(request.getUrn(), call, (calls) =>
        calls.diff(stored, call.inputs),
      );
      return toDiffResponse(changes, deleteFirst);
    }),
    create: unary(async (request: pb.CreateRequest) => {
      const inputs = fromStruct(request.getProperties());
      const { id, outputs } = await this.on(
        request.getUrn(),
        { inputs, timeoutSeconds: request.getTimeout() },
        (calls) => (request.getPreview() ? calls.preview(inputs) : calls.create(inputs)),
      );
      return new pb.CreateResponse().setId(id).setProperties(toStruct(outputs));
    }),
    read: unary(async (request: pb.ReadRequest) => {
      const stored = {
        id: request.getId(),
        outputs: fromStruct(request.getProperties()),
        inputs: fromStruct(request.getInputs()),
      };
      const program = isZero(stored.outputs)
        ? this.provider.run.importOf(splitUrn(request.getUrn()))
        : undefined;
      const call = {
        stored,
        inputs: program ?? (isZero(stored.inputs) ? stored.outputs : stored.inputs),
        timeoutSeconds: request.getTimeout(),
      };
      const result = await this.on(request.getUrn(), call, (calls) =>
        program ? calls.import(stored.id, program) : calls.read(stored),
      );
      if (!result) return new pb.ReadResponse();
      return new pb.ReadResponse()
        .setId(result.id)
        .setProperties(toStruct(result.outputs))
        .setInputs(toStruct(result.inputs));
    }),
    update: unary(async (request: pb.UpdateRequest) => {
      const [inputs, stored] = [fromStruct(request.getNews()), storedBy(request)];
      const call = {
        stored,
        inputs,
        timeoutSeconds: request.getTimeout(),
        ignoreChanges: request.getIgnorechangesList(),
      };
      const result = await this.on(request.getUrn(), call, (calls) =>
        request.getPreview() ? calls.preview(inputs, stored) : calls.update(stored, inputs),
      );
      return new pb.UpdateResponse().setProperties(toStruct(result.outputs));
    }),
    delete: unary(async (request: pb.DeleteRequest) => {
      const stored = {
        id: request.getId(),
        outputs: fromStruct(request.getProperties()),
        inputs: fromStruct(request.getOldInputs()),
      };
      await this.on(
        request.getUrn(),
        { stored, inputs: stored.inputs, timeoutSeconds: request.getTimeout() },
        (calls) => calls.delete(stored),
      );
      return new Empty();
    }),
    invoke: unary(async (request: pb.InvokeRequest) => {
      const call: Call = {
        inputs: fromStruct(request.getArgs()),
        log: (severity, message) => this.log('', severity, message),
      };
      if (request.getTok() === `${this.table.name}:${EXPECT_IMPORT}`) {
        this.provider.run.expectImport(call.inputs);
        return new pb.InvokeResponse().setReturn(toStruct({}));
      }
      const { result, failures } = await this.provider.invoke(request.getTok(), call);
      return new pb.InvokeResponse()
        .setReturn(result && toStruct(result))
        .setFailuresList(toFailures(failures));
    }),
  };
}

function followEngine(service: Service, server: Server): void {
  // Ctrl-C may reach the whole process group, but the engine decides when a step may stop. When it has
  // finished, it cancels and interrupts, and then waits five seconds for a plugin that does not leave.
  process.on('SIGINT', () => service.isCancelled && server.tryShutdown(() => process.exit(0)));
  // An engine that is killed cannot stop its plugins.
  const engine = process.ppid;
  setInterval(() => process.ppid === engine || process.exit(1), ORPHAN_CHECK_MS).unref();
}

/** Serves on loopback and prints the port, as the engine expects. Its own address is the last argument. */
export function serve(table: PackageTable, args: string[]): void {
  trustSystemAuthorities(process.env);
  // The engine would show users the libraries' notes on what is experimental.
  process.removeAllListeners('warning');
  const service = new Service(table);
  service.attach(args.at(-1)?.match(/^\S+:\d+$/)?.[0]);
  const server = new Server({ 'grpc.max_receive_message_length': MAX_MESSAGE_BYTES });
  server.addService(ResourceProviderService, service.methods);
  if (args.length > 0) followEngine(service, server);
  server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    process.stdout.write(`${port}\n`);
  });
}
