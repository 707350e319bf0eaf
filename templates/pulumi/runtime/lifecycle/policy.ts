// IAM policies as flat lists of grants, and the requests that read and write them.
import type { Api } from '../api/client.js';
import { unlessNotFound } from '../api/errors.js';
import {
  asList,
  asObject,
  deepEqual,
  entry,
  fillName,
  holdsPolicy,
  isObject,
  isZero,
  mapValues,
  parseJson,
  requestFor,
  RETRIES,
  textOf,
  withQuery,
} from '../../../../generator/core/index.js';
import type { IamSpec, Identity, Maybe, ResourceSpec, Values } from '../../../../generator/core/index.js';

const POLICY_VERSION = 3;

export interface Grant {
  role: string;
  member: string;
  condition?: Values;
}

export function conditionOf(value: Maybe): Values | undefined {
  const { description, expression, title } = asObject(value);
  const condition = mapValues(
    { description: description ?? null, expression: expression ?? null, title: title ?? null },
    (text) => text || undefined,
  );
  return isZero(condition) ? undefined : condition;
}

export const bindingKey = ({ role, condition }: Omit<Grant, 'member'>): string =>
  JSON.stringify([role, condition]);

/** The server lowers the case of addresses, but not of federated identities. */
const memberKey = (member: string) =>
  /^(user|group|serviceAccount|domain):/.test(member) ? member.toLowerCase() : member;

export const grantKey = (grant: Grant): string => `${bindingKey(grant)} ${memberKey(grant.member)}`;

/** Leaves out the API's version, since two versions share one policy. */
export const policyKey = ({ idFormat }: IamSpec, identity: Identity): string =>
  fillName(idFormat, identity).replace(/^v\d\w*\//, '');

export function grantsOf(policy: Maybe): Grant[] {
  return asList(entry(policy, 'bindings')).flatMap((binding) =>
    asList(entry(binding, 'members')).map((member) => ({
      role: textOf(entry(binding, 'role')),
      member: textOf(member),
      condition: conditionOf(entry(binding, 'condition')),
    })),
  );
}

export function sameGrants(a: Grant[], b: Grant[]): boolean {
  const [first, second] = [new Set(a.map(grantKey)), new Set(b.map(grantKey))];
  return first.size === second.size && [...first].every((key) => second.has(key));
}

export function bindingsOf(grants: Grant[]): Values[] {
  const bindings = new Map<string, Values & { members: string[] }>();
  const unique = [...new Map(grants.map((grant) => [grantKey(grant), grant]))].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  for (const [, { role, member, condition }] of unique) {
    const key = bindingKey({ role, condition });
    const binding = bindings.get(key) ?? { ...(condition && { condition }), members: [], role };
    binding.members.push(member);
    bindings.set(key, binding);
  }
  return [...bindings.values()];
}

export function policyText(policy: Values): string {
  const parts = { auditConfigs: policy.auditConfigs ?? null, bindings: bindingsOf(grantsOf(policy)) };
  return JSON.stringify(mapValues(parts, (part) => (isZero(part) ? undefined : part)));
}

/** Refuses anything else, since a policy that is misread as empty would revoke every grant. */
export function parsePolicy(text: string): Values {
  const policy = parseJson(text.replace(/^\uFEFF/, ''));
  const bindings = entry(policy, 'bindings') ?? [];
  const isBinding = (binding: Maybe) =>
    typeof entry(binding, 'role') === 'string' && Array.isArray(entry(binding, 'members'));
  const isPolicyKey = (key: string) => ['bindings', 'auditConfigs', 'etag', 'version'].includes(key);
  if (
    isObject(policy) &&
    Object.keys(policy).every(isPolicyKey) &&
    Array.isArray(bindings) &&
    bindings.every(isBinding)
  )
    return policy;
  throw new Error('policyData must be JSON like {"bindings": [{"role": "…", "members": ["…"]}]}');
}

/** Gives nothing if the resource is gone. */
export function readPolicy(
  api: Api,
  resource: ResourceSpec,
  identity: Identity,
): Promise<Values | undefined> {
  const { get, versionParameter, versionInQuery, policyVersion = POLICY_VERSION } = resource.iam as IamSpec;
  const isInQuery = get.verb === 'GET' || versionInQuery;
  const options: Values =
    versionParameter && !isInQuery ? { options: { requestedPolicyVersion: policyVersion } } : {};
  const request = requestFor({ resource, identity }, get, get.verb === 'GET' ? undefined : options);
  if (isInQuery && versionParameter)
    request.url = withQuery(request.url, versionParameter, String(policyVersion));
  return api.read(request, holdsPolicy).catch(unlessNotFound);
}

/** `edit` gives the policy as it should be, or nothing if it is so. Gives nothing if the resource is gone. */
export function changePolicy(
  api: Api,
  resource: ResourceSpec,
  identity: Identity,
  edit: (policy: Values) => Values | undefined,
): Promise<Values | undefined> {
  const { set, barePolicy, namesMask, policyVersion = POLICY_VERSION } = resource.iam as IamSpec;
  return api.untilUncontested(async () => {
    // A write that is answered without a policy may not have been made, and only a read can tell.
    for (let writes = 0; ; writes++) {
      const policy = await readPolicy(api, resource, identity);
      const wanted = policy && edit(policy);
      if (!wanted) return policy;
      if (writes === RETRIES.attempts.badReply)
        throw new Error('the server did not confirm the change, and the policy does not show it');
      const sent = { ...wanted, version: policyVersion };
      const mask = `bindings,etag${namesMask ? ',version' : ''}`;
      const wrapped: Values = { policy: sent, ...(namesMask && { updateMask: mask }) };
      // The default mask leaves audit settings as they are.
      if (!deepEqual(asList(wanted.auditConfigs), asList(policy.auditConfigs)))
        wrapped.updateMask = `${mask},auditConfigs`;
      const request = requestFor({ resource, identity }, set, barePolicy ? sent : wrapped);
      const written = await api.write(request).catch(unlessNotFound);
      if (written && holdsPolicy(written)) return written;
    }
  });
}

const queues = new Map<string, Promise<unknown>>();

/** Changes to one policy take turns, or else all but one of them would lose the race each round. */
export function inTurn<T>(key: string, change: () => Promise<T>): Promise<T> {
  const result = (queues.get(key) ?? Promise.resolve()).then(change, change);
  queues.set(key, result);
  return result;
}
