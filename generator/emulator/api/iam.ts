import { createHash, randomBytes } from 'node:crypto';
import {
  asList,
  entry,
  getPath,
  isObject,
  textOf,
  type Maybe,
  type Value,
  type Values,
} from '../../core/index.js';
import { ApiError, invalid, wrongType } from './errors.js';
import { existingEntry, findEntry, newEntry } from './naming.js';
import type { Entry, Exchange } from './types.js';
import { bodyOf } from './writes.js';

const EMPTY_POLICY: Values = { etag: 'ACAB' };
const MEMBER = /^(allUsers|allAuthenticatedUsers|[A-Za-z]+:.+)$/s;
const ROLE = /^((projects|organizations)\/[^/]+\/)?roles\/.+$/;

const newEtag = () => randomBytes(8).toString('base64');

function listAt(value: Maybe, at: string): Value[] {
  if (value !== undefined && !Array.isArray(value)) throw wrongType(at, 'list', value);
  return value ?? [];
}

/** One binding for each role and condition, with no empty binding and no member twice. */
function normalise(bindings: Value[]): Values[] {
  const merged = new Map<string, { role: string; members: string[]; condition?: Values }>();
  for (const binding of bindings) {
    const [role, condition] = [textOf(entry(binding, 'role')), entry(binding, 'condition')];
    const members = listAt(entry(binding, 'members'), 'bindings.members').map(textOf);
    const strange = members.find((member) => !MEMBER.test(member));
    if (!ROLE.test(role)) throw invalid(`Role ${role} is not supported for this resource.`);
    if (strange !== undefined) throw invalid(`The member ${strange} is of an unknown type.`);
    const key = JSON.stringify([
      role,
      ...['expression', 'title', 'description'].map((name) => entry(condition, name)),
    ]);
    const all = new Set([...(merged.get(key)?.members ?? []), ...members]);
    if (all.size > 0)
      merged.set(key, { role, members: [...all].sort(), ...(isObject(condition) && { condition }) });
  }
  return [...merged.values()].sort((a, b) => Number(a.role > b.role) - Number(a.role < b.role));
}

/** A client that does not know conditions sees such a binding under a role of its own. */
function asVersionOne(binding: Value): Value {
  const condition = entry(binding, 'condition');
  if (!condition) return binding;
  const suffix = createHash('sha256').update(textOf(condition)).digest('hex').slice(0, 20);
  return {
    role: `${textOf(entry(binding, 'role'))}_withcond_${suffix}`,
    members: entry(binding, 'members') ?? [],
  };
}

/** What no package manages is taken to exist, and is stored once it has a policy. */
function holderOf(exchange: Exchange): Entry {
  const { world, served, variables } = exchange;
  if (!served.resource.policyOnly) return existingEntry(exchange);
  return findEntry(world, served, variables) ?? newEntry(world, served, variables);
}

export function getPolicy(exchange: Exchange): Values {
  const { call, served } = exchange;
  const policy = holderOf(exchange).policy ?? EMPTY_POLICY;
  const parameter = served.resource.iam?.versionParameter ?? '';
  const asked = call.query[parameter] ?? textOf(getPath(call.body, 'options.requestedPolicyVersion'));
  if (policy.version !== 3 || asked === '3') return policy;
  return { ...policy, version: 1, bindings: asList(policy.bindings).map(asVersionOne) };
}

export function setPolicy(exchange: Exchange): Values {
  const { world, call, served } = exchange;
  const found = holderOf(exchange);
  const sent = bodyOf(call.body, served.resource.iam?.barePolicy ? undefined : 'policy');
  if (call.effects.concurrentWrite) found.policy = { ...found.policy, etag: newEtag() };
  if (sent.etag && sent.etag !== (found.policy ?? EMPTY_POLICY).etag)
    throw new ApiError(
      409,
      'There were concurrent policy changes. Read the policy again and retry.',
      'ABORTED',
    );
  const bindings = normalise(listAt(entry(sent, 'bindings'), 'bindings'));
  const auditConfigs = listAt(entry(sent, 'auditConfigs') ?? found.policy?.auditConfigs, 'auditConfigs');
  const hasConditions = bindings.some((binding) => binding.condition);
  if (hasConditions && Number(textOf(sent.version)) !== 3)
    throw invalid('A policy with conditions must have version 3.');
  found.policy = {
    version: hasConditions ? 3 : 1,
    etag: newEtag(),
    ...(bindings.length > 0 && { bindings }),
    ...(auditConfigs.length > 0 && { auditConfigs }),
  };
  world.store.save(found);
  return found.policy;
}

/** Nothing is enforced, so the caller has all that it asks about. gcloud asks before the resource exists. */
export function testPermissions({ call }: Exchange): Values {
  const permissions = listAt(entry(call.body, 'permissions'), 'permissions').map(textOf);
  return permissions.length > 0 ? { permissions } : {};
}
