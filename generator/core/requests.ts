import { withClears } from './clearing.js';
import { apiPathOf, decode, encode, expandFields, isInBody, readPathOf, runDecoder } from './convert.js';
import { callsAt } from './further-calls.js';
import { preserve } from './preserve.js';
import { reconcile, type Change, type Reconciliation } from './reconcile.js';
import { requestFor, withOutputs, type Request, type Subject } from './shaping.js';
import type { FieldSpec, Identity, Method, ResourceSpec, Values } from './spec.js';
import { entry, getPath, setPath } from './values.js';
import { withoutZeros } from './zeros.js';

function toggleRequests(fields: FieldSpec[], subject: Subject): Request[] {
  return fields.flatMap(({ name, toggle }) => {
    if (!toggle) return [];
    const url = entry(subject.values, name) ? toggle.trueUrl : toggle.falseUrl;
    return [requestFor(subject, { verb: 'POST', url }, {})];
  });
}

export function createRequest(resource: ResourceSpec, desired: Values, identity: Identity): Request {
  const values = withoutZeros(resource, resource.create, desired, {}, identity);
  const isSent = (field: FieldSpec) =>
    !field.updateOnly && (!resource.omitZeros || entry(values, field.name) !== undefined);
  const body = encode(resource, expandFields(resource.fields.filter(isSent), values, identity), identity);
  return requestFor({ resource, identity, values: desired }, resource.create, body);
}

/** The calls that follow a create, once the id is known. `current` has the toggles that the server starts with. */
export function followUpRequests(
  resource: ResourceSpec,
  desired: Values,
  identity: Identity,
  current: Values = {},
): Request[] {
  return toggleRequests(
    resource.fields.filter((field) => entry(desired, field.name) === !entry(current, field.name)),
    { resource, identity, values: desired },
  );
}

/** What a resource that has just been created still needs: the fields that only an update sets, its toggles and its calls. */
export function requestsAfterCreate(
  resource: ResourceSpec,
  desired: Values,
  live: Values,
  identity: Identity,
): Request[] {
  const current = decode(resource, live, identity);
  const toggles = [
    ...followUpRequests(resource, desired, identity, current),
    ...callsAt('after create', { resource, identity, values: desired }, live),
  ];
  if (!resource.fields.some((field) => field.updateOnly)) return toggles;
  const plan = reconcile(resource, { config: desired, current, omitted: 'keep' }, identity);
  // Nobody has sent these yet, so a reply that lacks one does not hold its zero.
  const isOwed = ({ name, updateOnly }: FieldSpec) =>
    updateOnly &&
    entry(desired, name) !== undefined &&
    (entry(current, name) === undefined || plan.changes.some(({ path }) => path[0] === name));
  const changes = resource.fields.filter(isOwed).map(({ name }) => ({ path: [name], replace: false }));
  return [...updateRequests(resource, { desired: plan.desired, changes }, live, identity), ...toggles];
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

const maskOf = (changed: FieldSpec[]) => [
  ...new Set(changed.flatMap((field) => field.maskPaths ?? [apiPathOf(field)])),
];

const topKeyOf = (field: FieldSpec) => apiPathOf(field).split('.')[0] ?? '';

/** The fields that a general update holds, and the API paths that it holds whole. No paths means the whole resource. */
function extentOf(resource: ResourceSpec, method: Method, changed: FieldSpec[]): [FieldSpec[], string[]?] {
  const select = (test: (field: FieldSpec) => boolean) =>
    resource.fields.filter((field) => field.sendUnchanged ?? (!field.createOnly && test(field)));
  if (method.mask) {
    const mask = maskOf(changed);
    const isMasked = (field: FieldSpec) => mask.some((path) => `${apiPathOf(field)}.`.startsWith(`${path}.`));
    return [
      select((field) => changed.includes(field) || isMasked(field) || resource.identity.includes(field.name)),
      [...mask, ...changed.map(apiPathOf)],
    ];
  }
  if (!method.updateStyle) return [select((field) => !(field.immutable && field.returned === 'never'))];
  // A server may replace an object that it is sent, so fields that share one go together.
  const keys = select((field) =>
    method.updateStyle === 'merge'
      ? isInBody(field) && !field.immutable && !field.updateCall
      : changed.includes(field),
  ).map(topKeyOf);
  return [select((field) => keys.includes(topKeyOf(field))), keys];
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
  const [fields, paths] = extentOf(resource, method, changed);
  const known = expandFields(fields, withoutZeros(resource, method, desired, live, identity), identity);
  const whole = preserve(resource, known, live, identity);
  let sent = paths ? known : whole;
  for (const path of paths ?? []) copyPath(whole, path, sent, path);
  const held = runDecoder(resource, live, identity);
  for (const field of fields.filter(({ output, sendUnchanged }) => output && sendUnchanged))
    copyPath(held, readPathOf(field), sent, apiPathOf(field));
  if (method.updateStyle) sent = withClears(changed, sent, held, method.updateStyle === 'merge_patch', true);
  const body = encode(resource, sent, identity);
  const token = resource.concurrencyToken && getPath(live, resource.concurrencyToken);
  if (resource.concurrencyToken && token) setPath(body, resource.concurrencyToken, token);
  const subject = subjectOfUpdate(resource, desired, live, identity);
  return [requestFor(subject, method, body, maskOf(changed).join(','))];
}

/** The request, with the token that `live` has. */
export function withToken(request: Request, live: Values): Request {
  if (!request.tokenPath) return request;
  const body = structuredClone(request.body ?? {});
  copyPath(live, request.tokenPath, body, request.tokenPath);
  return { ...request, body };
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
    const values = withoutZeros(resource, method, desired, live, identity);
    const whole = preserve(resource, expandFields(members, values, identity), live, identity);
    const body: Values = {};
    for (const member of members) {
      const place = member.updateCall?.bodyPath ?? '';
      copyPath(whole, apiPathOf(member), body, place);
      if (member.whenEmpty === 'value' && changed.includes(member) && getPath(body, place) === undefined)
        Object.assign(body, withClears([{ ...member, apiPath: place }], body, undefined, false, true));
    }
    const request = requestFor(subjectOfUpdate(resource, desired, live, identity), method, body);
    const tokenPath = members.find((member) => member.updateCall?.tokenPath)?.updateCall?.tokenPath;
    requests.set(groupOf(field), tokenPath ? withToken({ ...request, tokenPath }, live) : request);
  }
  return [...requests.values()];
}
