// The requests that a definition adds around the usual ones.
import { decode } from './convert.js';
import type { Versions } from './reconcile.js';
import { bodilessRequest, compute, selfOf, type Request, type Subject } from './shaping.js';
import type { FieldSpec, FurtherCall, ResourceSpec, Values } from './spec.js';
import { deepEqual, entry, put } from './values.js';

type Known = Subject & { resource: ResourceSpec };
type Moment = 'after create' | 'after read' | 'before update' | 'after update' | 'before delete';

/** `live` gives `self` its outputs; and everything else too, where nothing is being written. */
export function callsAt(
  moment: Moment,
  { resource, identity, values = {} }: Known,
  live: Values,
  isAsked?: (call: FurtherCall) => boolean,
): Request[] {
  const calls = (resource.calls ?? []).filter(
    (call) => call.moments.includes(moment) && (isAsked?.(call) ?? true),
  );
  if (calls.length === 0) return [];
  const current = decode(resource, live, identity);
  const isWrite = moment !== 'after read' && moment !== 'before delete';
  const isUnread = (field: FieldSpec) => field.clientSide ?? field.urlOnly ?? field.returned === 'never';
  const known: Values = {};
  for (const field of resource.fields) {
    const isHeld = field.output ?? !(isWrite || isUnread(field));
    put(known, field.name, entry(isHeld ? current : values, field.name));
  }
  const subject = { resource, identity, values: known };
  const self = selfOf(subject);
  return calls
    .filter(({ when }) => !when || compute('the condition of a call', when, { self }) === true)
    .map(({ method }) => bodilessRequest(subject, method));
}

/** No plan shows that the server has left what an option asks for, so only a change to the option mends that. */
export function withCallsAround(
  requests: Request[],
  subject: Known,
  { config, previous }: Pick<Versions, 'config' | 'previous'>,
  live: Values,
): Request[] {
  const isAsked = ({ options }: FurtherCall) =>
    options?.some((name) => !deepEqual(entry(config, name), entry(previous, name))) ?? true;
  return [
    ...callsAt('before update', subject, live, isAsked),
    ...requests,
    ...callsAt('after update', subject, live, isAsked),
  ];
}
