// Between the protocol's messages and plain objects.
import { Metadata, status, type handleUnaryCall, type ServerErrorResponse } from '@grpc/grpc-js';
import * as pb from '@pulumi/pulumi/proto/provider_pb.js';
import { Status } from '@pulumi/pulumi/proto/status_pb.js';
import { Any } from 'google-protobuf/google/protobuf/any_pb.js';
import { Struct } from 'google-protobuf/google/protobuf/struct_pb.js';
import { messageOf } from '../../../../generator/core/failures.js';
import type { Values } from '../../../../generator/core/index.js';
import type { PropertyChange } from './diff.js';
import type { Failure } from './failures.js';
import type { Naming } from './naming.js';
import type { Stored } from './state.js';

export const fromStruct = (struct: Struct | undefined): Values => struct?.toJavaScript() ?? {};
export const toStruct = (values: Values): Struct => Struct.fromJavaScript(values);

export const toFailures = (failures: Failure[]): pb.CheckFailure[] =>
  failures.map(({ property, reason }) => new pb.CheckFailure().setProperty(property).setReason(reason));

/** Older engines send the type and the name only as parts of the URN. */
export function splitUrn(urn: string): { type: string; name: string } {
  const [, , types = '', ...name] = urn.split('::');
  return { type: types.slice(types.lastIndexOf('$') + 1), name: name.join('::') };
}

export function namingOf(request: pb.CheckRequest): Naming {
  const options = request.getAutonaming();
  const mode = (['propose', 'enforce', 'disable'] as const)[options?.getMode() ?? 0] ?? 'propose';
  return {
    logicalName: splitUrn(request.getUrn()).name,
    seed: request.getRandomseed_asU8(),
    proposal: options && { name: options.getProposedName(), mode },
  };
}

const { Kind } = pb.PropertyDiff;
const KINDS = {
  add: [Kind.ADD, Kind.ADD_REPLACE],
  delete: [Kind.DELETE, Kind.DELETE_REPLACE],
  update: [Kind.UPDATE, Kind.UPDATE_REPLACE],
} as const;

export function toDiffResponse(changes: PropertyChange[], deleteFirst: boolean): pb.DiffResponse {
  const properties = (some: PropertyChange[]) => [...new Set(some.map(({ property }) => property))];
  const response = new pb.DiffResponse()
    .setChanges(
      changes.length > 0 ? pb.DiffResponse.DiffChanges.DIFF_SOME : pb.DiffResponse.DiffChanges.DIFF_NONE,
    )
    .setDiffsList(properties(changes))
    .setReplacesList(properties(changes.filter(({ replace }) => replace)))
    .setDeletebeforereplace(deleteFirst)
    .setHasdetaileddiff(true);
  for (const { path, kind, replace } of changes)
    response.getDetaileddiffMap().set(path, new pb.PropertyDiff().setKind(KINDS[kind][replace ? 1 : 0]));
  return response;
}

/** Makes the engine record the resource, and still fail. */
export class InitFailed extends Error {
  readonly metadata = new Metadata();

  constructor({ id, outputs, inputs }: Stored, reason: string) {
    super(reason);
    const details = new pb.ErrorResourceInitFailed()
      .setId(id)
      .setProperties(toStruct(outputs))
      .setInputs(toStruct(inputs))
      .setReasonsList([reason]);
    const packed = new Any();
    packed.pack(details.serializeBinary(), 'pulumirpc.ErrorResourceInitFailed');
    const trailer = new Status().setCode(status.UNKNOWN).setMessage(reason).setDetailsList([packed]);
    this.metadata.add('grpc-status-details-bin', Buffer.from(trailer.serializeBinary()));
  }
}

export function unary<Request, Response>(
  answer: (request: Request) => Response | Promise<Response>,
): handleUnaryCall<Request, Response> {
  return (call, respond) => {
    Promise.resolve(call.request)
      .then(answer)
      .then(
        (response) => respond(null, response),
        (cause: unknown) => {
          const metadata = cause instanceof InitFailed ? cause.metadata : undefined;
          const error: Partial<ServerErrorResponse> = {
            code: status.UNKNOWN,
            details: messageOf(cause),
            metadata,
          };
          respond(error);
        },
      );
  };
}
