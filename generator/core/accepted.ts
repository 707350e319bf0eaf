// Writes that answer 202, and what a reply's `Location` tells. Polling itself belongs to the caller.
import { errorMessageIn, following, type Head } from './answers.js';
import { objectNamed } from './convert.js';
import { idNameOf } from './identity.js';
import { jsonText } from './json.js';
import type { Progress } from './progress.js';
import { requestFor, type Request, type Subject } from './shaping.js';
import type { ResourceSpec, Values } from './spec.js';
import { asObject, entry, escapeRegex, getPath, isObject, overlay, textOf } from './values.js';

const USUAL_STATES = {
  pending: /^(pending|queued|accepted|waiting|running|started|processing|in.?progress|not.?started)$/i,
  succeeded: /^(succeeded|success|successful|done|complete|completed|finished)$/i,
  failed: /^(failed|failure|error|errored|cancell?ed|aborted)$/i,
};
const USUAL_RESULTS = ['resource', 'resource_id', 'resourceId', 'resource_url', 'resourceLocation'];

/** The values of the read's variables, if the URL is that of such a read. */
function valuesAt({ read }: ResourceSpec, url: string): string[] | undefined {
  const parts = (read.url.split('?')[0] ?? '').replace(/\/$/, '').split(/\{\{%?\w+\}\}/);
  return new RegExp(`(?:^|/)${parts.map(escapeRegex).join('([^/]+)')}/?$`)
    .exec(url.split('?')[0] ?? '')
    ?.slice(1);
}

/** What a URL tells of the resource: its id, if the URL is that of one of its kind. A parent's URL holds none. */
function objectAt(resource: ResourceSpec, url: string): Values | undefined {
  const names = [...resource.read.url.matchAll(/\{\{%?(\w+)\}\}/g)].map(([, name]) => name);
  const id = valuesAt(resource, url)?.[names.indexOf(idNameOf(resource))];
  return id ? objectNamed(resource, decodeURIComponent(id.replace(/%(?![\da-f]{2})/gi, '%25'))) : undefined;
}

/** A write's reply, with the id that only its `Location` may tell. */
export const withLocation = (resource: ResourceSpec, reply: Values | undefined, head: Head): Values =>
  overlay(objectAt(resource, head.header('location')), asObject(reply));

export const isAccepted = (request: Request, head: Head): boolean =>
  head.status === 202 && !request.async && request.replies?.plain === true;

/** The request that polls a 202. Without one, the reply is about the resource itself, and only reads can tell. */
export function pollOf(
  subject: Subject & { resource: ResourceSpec },
  reply: Values,
  head: Head,
): Request | undefined {
  const { resource, identity } = subject;
  const { url, idPath = '' } = resource.operation ?? {};
  const id = url ? textOf(getPath(reply, idPath)) : '';
  if (url && id)
    return requestFor({ ...subject, identity: { ...identity, op_id: id } }, { verb: 'GET', url });
  const link = head.header('operation-location') || head.header('location');
  if (!link || valuesAt(resource, link)) return undefined;
  return following(requestFor(subject, { verb: 'GET', url: '' }), head, link);
}

/** Gives nothing if the operation has ended without saying how. */
export function acceptedProgress(
  { operation: spec, replies }: ResourceSpec,
  operation: Values,
  head: Head,
): Progress | undefined {
  const own = spec?.statusPath;
  const status = textOf(
    own ? getPath(operation, own) : (entry(operation, 'status') ?? entry(operation, 'state')),
  );
  if (spec?.failedValues?.includes(status) ?? USUAL_STATES.failed.test(status)) {
    const details = (spec?.detailPaths ?? []).map((path) => textOf(getPath(operation, path)));
    const parts = [status, errorMessageIn(replies, jsonText(operation)), ...details];
    return { state: 'failed', detail: `the operation failed: ${parts.filter(Boolean).join('; ')}` };
  }
  if (head.status === 303 || (spec?.readyValues?.includes(status) ?? USUAL_STATES.succeeded.test(status)))
    return { state: 'succeeded' };
  const isPending = head.status === 202 || USUAL_STATES.pending.test(status) || (own && status);
  return isPending ? { state: 'pending' } : undefined;
}

/** What an operation tells of its resource. Its own id is never taken for the resource's. */
export function acceptedResult(resource: ResourceSpec, operation: Values, head: Head): Values {
  const own = resource.operation?.resultPath;
  const usual = isObject(operation.result) ? ['result'] : USUAL_RESULTS;
  const result = (own ? [own] : usual).map((path) => getPath(operation, path)).find(Boolean);
  if (result === undefined || isObject(result)) return withLocation(resource, result, head);
  const text = textOf(result);
  return (text.includes('/') ? objectAt(resource, text) : objectNamed(resource, text)) ?? {};
}
