import { apiPathOf, decode, encode, expandFields, isInBody } from './convert.js';
import { preserve } from './preserve.js';
import type { Change, Reconciliation } from './reconcile.js';
import { requestFor, withOutputs, type Request, type Subject } from './shaping.js';
import type { FieldSpec, Identity, ResourceSpec, Values } from './spec.js';
import { entry, getPath, setPath } from './values.js';

function toggleRequests(fields: FieldSpec[], subject: Subject): Request[] {
  return fields.flatMap(({ name, toggle }) => {
    if (!toggle) return [];
    const url = entry(subject.values, name) ? toggle.trueUrl : toggle.falseUrl;
    return [requestFor(subject, { verb: 'POST', url }, {})];
  });
}

export function createRequest(resource: ResourceSpec, desired: Values, identity: Identity): Request {
  return requestFor(
    { resource, identity, values: desired },
    resource.create,
    encode(resource, expandFields(resource.fields, desired, identity), identity),
  );
}

/** The calls that follow a create, once the id is known. */
export function followUpRequests(resource: ResourceSpec, desired: Values, identity: Identity): Request[] {
  return toggleRequests(
    resource.fields.filter((field) => entry(desired, field.name) === true),
    { resource, identity, values: desired },
  );
}

function subjectOfUpdate(resource: ResourceSpec, desired: Values, live: Values, identity: Identity): Subject {
  const isShaped = resource.update?.shaping ?? resource.everyRequest;
  const values = isShaped ? withOutputs(resource, desired, decode(resource, live, identity)) : desired;
  return { resource, identity, values };
}

/** The changed fields that the general update sends. */
export const generalChanges = ({ fields }: ResourceSpec, changes: Change[]): FieldSpec[] =>
  fields.filter(
    (field) => !field.updateCall && isInBody(field) && changes.some(({ path }) => path[0] === field.name),
  );

/** The requests of an update, in order. `live` is the API object that was just read, for its etag. */
export function updateRequests(
  resource: ResourceSpec,
  { desired, changes }: Reconciliation,
  live: Values,
  identity: Identity,
): Request[] {
  const changed = resource.fields.filter((field) => changes.some((change) => change.path[0] === field.name));
  const general = generalChanges(resource, changes);
  return [
    ...(general.length > 0 ? generalUpdate(resource, general, desired, live, identity) : []),
    ...ownUpdates(resource, changed, desired, live, identity),
    ...toggleRequests(changed, subjectOfUpdate(resource, desired, live, identity)),
  ];
}

/** Sends the desired values again although nothing differs, which retries a rollout that failed. */
export function rewriteRequests(
  resource: ResourceSpec,
  desired: Values,
  live: Values,
  identity: Identity,
): Request[] {
  const updatable = resource.fields.filter(
    (field) =>
      isInBody(field) && !field.updateCall && !field.immutable && entry(desired, field.name) !== undefined,
  );
  return generalUpdate(resource, updatable, desired, live, identity);
}

function copyPath(source: Values, from: string, target: Values, to: string): void {
  const value = getPath(source, from);
  if (value !== undefined) setPath(target, to, value);
}

function generalUpdate(
  resource: ResourceSpec,
  changed: FieldSpec[],
  desired: Values,
  live: Values,
  identity: Identity,
): Request[] {
  const method = resource.update;
  if (!method) return [];
  const mask = [...new Set(changed.flatMap((field) => field.maskPaths ?? [apiPathOf(field)]))];
  const isMasked = (field: FieldSpec) => mask.some((path) => `${apiPathOf(field)}.`.startsWith(`${path}.`));
  const isSent = (field: FieldSpec) =>
    method.mask
      ? changed.includes(field) || isMasked(field) || resource.identity.includes(field.name)
      : !(field.immutable && field.returned === 'never');
  const known = expandFields(resource.fields.filter(isSent), desired, identity);
  const whole = preserve(resource, known, live, identity);
  const masked = { ...known };
  for (const path of [...mask, ...changed.map(apiPathOf)]) copyPath(whole, path, masked, path);
  const body = encode(resource, method.mask ? masked : whole, identity);
  const token = resource.concurrencyToken && getPath(live, resource.concurrencyToken);
  if (resource.concurrencyToken && token) setPath(body, resource.concurrencyToken, token);
  return [requestFor(subjectOfUpdate(resource, desired, live, identity), method, body, mask.join(','))];
}

function ownUpdates(
  resource: ResourceSpec,
  changed: FieldSpec[],
  desired: Values,
  live: Values,
  identity: Identity,
): Request[] {
  const groupOf = ({ updateCall: call }: FieldSpec) => call && [call.verb, call.url, call.group].join(' ');
  const requests = new Map<string | undefined, Request>();
  for (const field of changed) {
    if (!field.updateCall || requests.has(groupOf(field))) continue;
    const members = resource.fields.filter((other) => groupOf(other) === groupOf(field));
    // Such a method has no way to say "choose again", so the server keeps what it has.
    if (members.every((member) => member.whenOmitted === 'keep' && entry(desired, member.name) === undefined))
      continue;
    const method = { ...field.updateCall, async: (resource.update ?? resource.create).async };
    const whole = preserve(resource, expandFields(members, desired, identity), live, identity);
    const body: Values = {};
    for (const member of members) copyPath(whole, apiPathOf(member), body, member.updateCall?.bodyPath ?? '');
    requests.set(
      groupOf(field),
      requestFor(subjectOfUpdate(resource, desired, live, identity), method, body),
    );
  }
  return [...requests.values()];
}
