// The shapes of long-running operation.
import { randomUUID } from 'node:crypto';
import { writePath } from '../../formats/mapping/paths.js';
import type { Values } from '../../core/index.js';
import { timestamp } from './defaults.js';
import { hookContext } from './hook-context.js';
import { fill, resourcePath, scopeOf } from './naming.js';
import type { Entry, Operation, Rollout, Served } from './types.js';
import { visiblePart } from './wire.js';

export function newOperationId({ resource }: Served): string {
  return resource.operation?.style === 'status' ? `operation-${Date.now()}-${randomUUID()}` : randomUUID();
}

/** Where the polling URL spells out the collection, the name is a bare id. */
function operationName({ resource }: Served, id: string, path: string): string {
  if (resource.operation?.style === 'accepted' || /\/\{\{%op_id\}\}/.test(resource.operation?.url ?? ''))
    return id;
  const parent = /^(projects|organizations|folders)\/[^/]+\/(locations\/[^/]+\/)?/.exec(path)?.[0] ?? '';
  return `${parent}operations/${id}`;
}

function doneStyle(served: Served, found: Entry, rollout: Rollout, isDone: boolean): Values {
  const type = served.quirks.type_name;
  const resource = {
    ...(type && { '@type': `type.googleapis.com/${type}` }),
    ...visiblePart(served, found.body),
  };
  const target = resourcePath(served, found.identity);
  const metadata = type ? resource : { createTime: rollout.startTime, target, verb: rollout.action };
  if (!isDone) return { metadata };
  if (rollout.failure) return { metadata, done: true, error: { code: 13, ...rollout.failure } };
  const isEmpty = rollout.action === 'delete' && !type;
  return {
    metadata,
    done: true,
    response: isEmpty ? { '@type': 'type.googleapis.com/google.protobuf.Empty' } : resource,
  };
}

function statusStyle(served: Served, found: Entry, rollout: Rollout, isDone: boolean, name: string): Values {
  const { baseUrl, action, startTime, failure } = rollout;
  return {
    operationType: action === 'create' ? 'insert' : action,
    status: isDone ? 'DONE' : 'RUNNING',
    selfLink: baseUrl + fill(served.resource.operation?.url ?? '', { ...found.identity, op_id: name }),
    targetLink: baseUrl + resourcePath(served, found.identity),
    // Clients choose where to poll by this.
    ...scopeOf(baseUrl, resourcePath(served, found.identity)),
    startTime,
    ...(isDone && { endTime: timestamp() }),
    ...(isDone && failure && { error: { errors: [{ code: 'INTERNAL_ERROR', message: failure.message }] } }),
  };
}

/** Where an operation is polled. Without a URL in the definition, the reply's `Location` tells this one. */
export const operationUrl = ({ resource }: Served): string =>
  resource.operation?.url ?? 'operations/{{%op_id}}';

function acceptedStyle(
  served: Served,
  found: Entry,
  { failure }: Rollout,
  isDone: boolean,
  id: string,
): Values {
  const {
    idPath = 'id',
    statusPath = 'status',
    resultPath = 'resource',
    ...spec
  } = served.resource.operation ?? { style: 'accepted' };
  const end = failure ? (spec.failedValues?.[0] ?? 'failed') : (spec.readyValues?.[0] ?? 'succeeded');
  const body: Values = isDone && failure ? { message: failure.message } : {};
  writePath(body, idPath, id);
  writePath(body, statusPath, isDone ? end : 'running');
  if (isDone && !failure) writePath(body, resultPath, visiblePart(served, found.body));
  return body;
}

export function describeOperation(
  served: Served,
  found: Entry,
  rollout: Rollout,
  isDone: boolean,
): Operation {
  const id = rollout.operationId ?? '';
  const name = operationName(served, id, resourcePath(served, found.identity));
  const describe = { done: doneStyle, status: statusStyle, accepted: acceptedStyle };
  const shaped = describe[served.resource.operation?.style ?? 'done'](served, found, rollout, isDone, name);
  const context = hookContext(served, found, rollout.action, {
    failure: isDone ? rollout.failure : undefined,
  });
  const body = { name, ...shaped };
  return { id, entryKey: found.key, body: served.hooks.operation?.(body, context) ?? body };
}
