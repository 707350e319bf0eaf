// Tries a resource's IAM types, beside the grants of someone else.
import {
  addressOf,
  asList,
  entry,
  fillEndpoint,
  requestFor,
  textOf,
  type Identity,
  type Values,
} from '../../core/index.js';
import type { Emulator } from '../../emulator/index.js';
import type { Grant, Stack } from '../../targets/kit/driver.js';
import { identityOf, type Trial } from '../../live/trials.js';
import { examplesAlone } from '../../targets/kit/pages/scenes.js';
import type { Deployment } from './deployment.js';
import { expectNone } from './results.js';

const [VIEWER, EDITOR, OWNER] = ['roles/viewer', 'roles/editor', 'roles/owner'];
const [ADA, TEAM, OUTSIDER] = ['user:ada@example.com', 'group:team@example.com', 'user:outsider@example.com'];

/** Members by role. */
type Policy = Record<string, string[]>;

const BEFORE: Policy = { [VIEWER]: [OUTSIDER], [EDITOR]: [OUTSIDER], [OWNER]: [OUTSIDER] };

/** A member leaves the outsider in its role, a binding does not, and a policy leaves nothing. */
const ROUNDS: { grants: Pick<Grant, 'kind' | 'role' | 'members'>[]; granted: Policy; revoked: Policy }[] = [
  {
    grants: [
      { kind: 'member', role: VIEWER, members: [ADA] },
      { kind: 'binding', role: EDITOR, members: [ADA, TEAM] },
    ],
    granted: { [VIEWER]: [ADA, OUTSIDER], [EDITOR]: [ADA, TEAM], [OWNER]: [OUTSIDER] },
    revoked: { [VIEWER]: [OUTSIDER], [OWNER]: [OUTSIDER] },
  },
  { grants: [{ kind: 'policy', role: VIEWER, members: [TEAM] }], granted: { [VIEWER]: [TEAM] }, revoked: {} },
];

interface Holder {
  trial: Trial;
  identity: Identity;
}

const bindingsOf = (policy: Policy) => Object.entries(policy).map(([role, members]) => ({ role, members }));

const describe = (policy: Values) =>
  asList(policy.bindings)
    .flatMap((binding) =>
      asList(entry(binding, 'members')).map(
        (member) => `${textOf(member)} as ${textOf(entry(binding, 'role'))}`,
      ),
    )
    .sort()
    .join(', ') || 'nobody';

/** Reads the policy, or sets it, as another client would. */
function call(
  emulator: Emulator,
  { trial: { product, spec, values }, identity }: Holder,
  policy?: Values,
): Values {
  const { iam } = spec;
  if (!iam) return {};
  const body = policy && (iam.barePolicy ? policy : { policy });
  const request = requestFor({ resource: spec, identity, values }, policy ? iam.set : iam.get, body);
  const [, url] = addressOf(request, fillEndpoint(product.baseUrl, identity), product.baseUrl);
  const reply = emulator.request(request.verb, url, request.body);
  if (reply.status !== 200) throw new Error(`${request.verb} ${url} was answered with ${reply.status}.`);
  return reply.body;
}

/** One example of a resource is enough. */
export const triesIam = ({ resource, example }: Trial): boolean =>
  resource.iam !== undefined &&
  example === [...examplesAlone(resource), ...(resource.connectedExamples ?? [])][0]?.name;

/** Throws at the first fault. */
export async function tryIam(
  members: Deployment[],
  emulator: Emulator,
  openStack: (name: string) => Stack,
): Promise<void> {
  const holders = members
    .filter(({ outcome }) => !outcome.failure)
    .map((member) => ({
      trial: member.trial,
      identity: { ...identityOf(member.trial, member.subject.values), ...member.stored()?.identity },
    }));
  if (holders.length === 0) return;
  const expectPolicy = (when: string, policy: Policy) =>
    expectNone(
      holders.flatMap((holder) => {
        const held = describe(call(emulator, holder));
        return held === describe({ bindings: bindingsOf(policy) }) ? [] : `${holder.trial.key} has ${held}.`;
      }),
      `${when}, the policy should have ${describe({ bindings: bindingsOf(policy) })}.`,
    );
  for (const [index, { grants, granted, revoked }] of ROUNDS.entries()) {
    const kinds = grants.map(({ kind }) => kind).join(' and ');
    const granting = openStack(`iam-${index + 1}`).grant?.(
      holders.flatMap(({ trial: { key, product, resource }, identity }) =>
        grants.map((grant) => ({ ...grant, key: `${key}_${grant.kind}`, product, resource, identity })),
      ),
    );
    if (!granting) continue;
    for (const holder of holders) call(emulator, holder, { bindings: bindingsOf(BEFORE) });
    await granting.apply();
    expectPolicy(`After the ${kinds} had been applied`, granted);
    expectNone(await granting.pending(), 'Another run would change:');
    // The types share the code that reads an id, and each run of a tool takes seconds.
    if (index === 0) expectNone(await granting.adopt(), 'What was read differs in:');
    await granting.destroy();
    expectPolicy(`After the ${kinds} had been destroyed`, revoked);
  }
}
