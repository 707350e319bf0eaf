// The three IAM resources. Each owns a part of one policy: all of it, one role, or one member of a role.
import { randomUUID } from 'node:crypto';
import {
  asList,
  containsUnknown,
  deepEqual,
  entry,
  fillName,
  mapValues,
  parseImportId,
  resolveIdentity,
  RETRIES,
  textOf,
  UNKNOWN,
  validate,
} from '../../../../generator/core/index.js';
import type {
  Change,
  IamSpec,
  Identity,
  Problem,
  ResourceSpec,
  Speller,
  Values,
} from '../../../../generator/core/index.js';
import type { IamEntry, IamKind } from '../tables.js';
import { describeGrants, warnOfGrants } from './grant-notices.js';
import {
  addressedBy,
  holderOf,
  isHeldByAnother,
  PROGRAM_SEEN,
  problemsOf,
  READ_MINUTES,
  type Context,
  type Difference,
  type Handler,
  type Memo,
  type Outcome,
  type Prior,
} from './handler.js';
import { grantNamed, splitId } from './iam-ids.js';
import { mayBeSame, placesForCheck, placesOf, storedIdentity } from './places.js';
import {
  bindingKey,
  bindingsOf,
  changePolicy,
  conditionOf,
  grantKey,
  grantsOf,
  inTurn,
  parsePolicy,
  policyKey,
  policyText,
  readPolicy,
  sameGrants,
  type Grant,
} from './policy.js';
import { fateKey } from './protection.js';

const WRITE_MINUTES = RETRIES.seconds.iamChange / 60;
const GRANT_FIELD = { policy: 'policyData', binding: 'members', member: 'member' };

const bindingOf = (values: Values) => ({
  role: textOf(values.role),
  condition: conditionOf(values.condition),
});

function wantedGrants(kind: IamKind, values: Values): Grant[] {
  if (kind === 'policy') return grantsOf(parsePolicy(textOf(values.policyData)));
  const members = kind === 'binding' ? asList(values.members) : [values.member];
  return members.map((member) => ({ ...bindingOf(values), member: textOf(member) }));
}

function ownedBy(kind: IamKind, values: Values): (grant: Grant) => boolean {
  if (kind === 'policy') return () => true;
  if (kind === 'binding') return (grant) => bindingKey(grant) === bindingKey(bindingOf(values));
  return (grant) => sameGrants([grant], wantedGrants(kind, values));
}

const auditConfigsOf = (values: Values) => asList(parsePolicy(textOf(values.policyData)).auditConfigs);

export class IamHandler implements Handler {
  private readonly kind: IamKind;
  private readonly iam: IamSpec;
  private readonly parent: ResourceSpec;

  constructor(
    private readonly table: IamEntry,
    private readonly context: Context,
    private readonly spell: Speller,
  ) {
    this.kind = table.kind;
    this.iam = table.resource.iam as IamSpec;
    this.parent = addressedBy(table.resource, table.fields);
  }

  check(config: Values, isNew: boolean): Problem[] {
    const problems = validate(
      { ...this.parent, fields: this.table.fields, constraints: [] },
      config,
      this.spell,
    );
    if (problems.length > 0) return problems;
    return problemsOf(() => [
      resolveIdentity(this.parent, config, placesForCheck(this.context.settings.places, isNew)),
      containsUnknown(config) || wantedGrants(this.kind, config),
    ]);
  }

  diff(prior: Prior, written: Values): Difference {
    const { kind } = this;
    const config = this.context.keepIgnored(written, prior.state);
    const stored = this.identityOf(prior);
    const identity = this.resolve(config, stored);
    const moved = this.parent.identity.filter((name) => identity[name] !== stored[name]);
    if (textOf(config.role) !== textOf(prior.state.role)) moved.push('role');
    if (
      config.condition === UNKNOWN ||
      !deepEqual(conditionOf(config.condition), conditionOf(prior.state.condition))
    )
      moved.push('condition');
    const changes: Change[] = moved.map((name) => ({ path: [name], replace: true }));
    const field = GRANT_FIELD[kind];
    const differs =
      containsUnknown(config[field]) ||
      !this.saysTheSame({ ...prior.state, [field]: config[field] ?? null }, prior.state);
    if (differs) changes.push({ path: [field], replace: kind === 'member' });
    // Claims are made under one spelling of the project, so a later delete under the other would revoke the new grants.
    const keepsIdentity =
      moved.length > 0 &&
      moved.every((name) => this.parent.identity.includes(name) && mayBeSame(name, identity, stored));
    return { changes, keepsIdentity, places: placesOf(this.parent, stored) };
  }

  private saysTheSame(a: Values, b: Values): boolean {
    const sameAudits = this.kind !== 'policy' || deepEqual(auditConfigsOf(a), auditConfigsOf(b));
    return sameAudits && sameGrants(wantedGrants(this.kind, a), wantedGrants(this.kind, b));
  }

  keep(prior: Prior, written: Values): void {
    const config = this.context.keepIgnored(written, prior.state);
    if (!containsUnknown(config)) this.claim(config, this.identityOf(prior), holderOf(prior, this.context));
  }

  async preview(written: Values, prior?: Prior): Promise<Values> {
    const config = prior ? this.context.keepIgnored(written, prior.state) : written;
    const identity = this.resolve(config, prior && this.identityOf(prior));
    if (this.kind !== 'member') {
      // What is still unknown may name any of them.
      const known = containsUnknown(config[GRANT_FIELD[this.kind]]) ? undefined : config;
      const [owns, isOthers] = [ownedBy(this.kind, config), this.isNotIn(known, prior?.previous)];
      const sentence = (grants: string) =>
        `This ${this.kind} ${known ? 'removes' : 'may remove'} grants that others made: ${grants}.`;
      await warnOfGrants(
        this.context,
        this.parent,
        identity,
        (grant) => owns(grant) && isOthers(grant),
        sentence,
      );
    }
    return { ...identity, ...config, etag: UNKNOWN };
  }

  create(config: Values): Promise<Outcome> {
    return this.grant(config, this.resolve(config), { id: '', state: {}, memo: { creation: randomUUID() } });
  }

  async update(prior: Prior, config: Values): Promise<Outcome> {
    return this.grant(this.context.keepIgnored(config, prior.state), this.identityOf(prior), prior);
  }

  private async grant(config: Values, identity: Identity, prior: Prior): Promise<Outcome> {
    const owns = ownedBy(this.kind, config);
    const audits = this.kind === 'policy' ? auditConfigsOf(config) : undefined;
    this.claim(config, identity, holderOf(prior, this.context));
    const change = (grants: Grant[]) => [
      ...grants.filter((grant) => !owns(grant)),
      ...wantedGrants(this.kind, config),
    ];
    const { policy } = await this.modify(identity, prior, change, audits);
    if (!policy)
      throw new Error(`${this.parentId(identity)} does not exist, so it has no IAM policy to change`);
    return this.outcome(config, identity, policy, { creation: prior.memo.creation });
  }

  private claim(config: Values, identity: Identity, holder: string): void {
    for (const grant of wantedGrants(this.kind, config))
      this.context.claims.set(this.claimKey(identity, grant), holder);
  }

  private isNotIn(...configs: (Values | undefined)[]): (grant: Grant) => boolean {
    const keys = new Set(
      configs.flatMap((config) => (config ? wantedGrants(this.kind, config) : [])).map(grantKey),
    );
    return (grant) => !keys.has(grantKey(grant));
  }

  async read(prior: Prior): Promise<Outcome | undefined> {
    const { kind } = this;
    const identity = this.identityOf(prior);
    const policy = await readPolicy(this.context.connect(identity, READ_MINUTES), this.parent, identity);
    if (!policy) return undefined;
    const known = prior.previous ?? grantNamed(kind, prior.id, policy);
    const held = grantsOf(policy).filter(ownedBy(kind, known));
    const expectsNone = kind === 'policy' || (kind === 'binding' && deepEqual(known.members, []));
    if (held.length === 0 && !expectsNone) return undefined;
    const field = GRANT_FIELD[kind];
    const live = {
      policy: policyText(policy),
      binding: held.map((grant) => grant.member),
      member: held[0]?.member ?? '',
    }[kind];
    const seen = { ...known, [field]: live };
    const keepsSpelling = entry(known, field) !== undefined && this.saysTheSame(known, seen);
    return this.outcome(keepsSpelling ? known : seen, identity, policy, prior.memo);
  }

  async delete(prior: Prior): Promise<void> {
    const identity = this.identityOf(prior);
    const owns = ownedBy(this.kind, prior.state);
    // A replacement, or a renamed resource, makes its grants before the old one is deleted.
    const stays = (grant: Grant) =>
      !owns(grant) || isHeldByAnother(this.claimKey(identity, grant), prior, this.context);
    const refuser = this.refuserOf(prior, identity);
    const { revoked } = await this.modify(identity, prior, (grants) => {
      if (refuser === undefined || grants.every(stays)) return grants.filter(stays);
      throw new Error(
        `deletionProtection or deletionPolicy forbids deleting ${refuser}, so its grants stay too. ` +
          'To remove both, first run `pulumi up` with both in the program, and with the protection lifted or `retainOnDelete` set on that resource itself. ' +
          'If it has left the stack, first run `pulumi up` with this one in the program. ' +
          'To revoke only this grant, remove only it from the program and run `pulumi up` without `--target`.',
      );
    });
    if (revoked.length === 0 || this.context.claims.get(PROGRAM_SEEN).length > 0) return;
    await this.context.log(
      'info',
      `Revoked ${describeGrants(revoked)}. This run cannot tell whether another resource holds the same grant; ` +
        'if this one was only renamed, run `pulumi up --refresh`, and rename with `aliases` next time.',
    );
  }

  /**
   * The protected resource that this run is about to delete too. The engine deletes dependents first, and would hear
   * its refusal only when nobody can use it any more.
   */
  private refuserOf({ protectedBy = [] }: Prior, identity: Identity): string | undefined {
    const isClaimed = (key: string) => this.context.claims.get(key).length > 0;
    // An alias keeps the parent under another URN.
    if (isClaimed(policyKey(this.iam, identity))) return undefined;
    return protectedBy.find((urn) => !isClaimed(fateKey(urn)));
  }

  /** Gives no policy if the parent is gone. */
  private async modify(
    identity: Identity,
    { previous }: Prior,
    change: (grants: Grant[]) => Grant[],
    audits?: Values[string][],
  ): Promise<{ policy: Values | undefined; revoked: Grant[] }> {
    let revoked: Grant[] = [];
    const policy = await inTurn(this.parentId(identity), () => {
      const api = this.context.connect(identity, WRITE_MINUTES, this.parent.retryOn);
      return changePolicy(api, this.parent, identity, (held) => {
        const grants = change(grantsOf(held));
        const changesAudits = audits !== undefined && !deepEqual(audits, asList(held.auditConfigs));
        if (!changesAudits && sameGrants(grants, grantsOf(held))) return undefined;
        const kept = new Set(grants.map(grantKey));
        revoked = grantsOf(held).filter((grant) => !kept.has(grantKey(grant)));
        return { ...held, ...(changesAudits && { auditConfigs: audits }), bindings: bindingsOf(grants) };
      });
    });
    const others = this.kind === 'member' ? [] : revoked.filter(this.isNotIn(previous));
    if (others.length > 0)
      await this.context.log(
        'warning',
        `This ${this.kind} removed grants that others made: ${describeGrants(others)}.`,
      );
    return { policy, revoked };
  }

  private resolve(config: Values, stored: Identity = {}): Identity {
    return resolveIdentity(this.parent, config, {
      ...this.context.settings.places,
      ...placesOf(this.parent, stored),
    });
  }

  private identityOf(prior: Prior): Identity {
    const formats = [...new Set([...this.iam.importFormats, this.table.resource.idFormat])];
    return storedIdentity(this.parent, prior, this.context.settings.places, (defaults) =>
      parseImportId(this.parent, splitId(this.kind, prior.id).parent, defaults, formats),
    );
  }

  private parentId(identity: Identity): string {
    return fillName(this.iam.idFormat, identity);
  }

  private claimKey(identity: Identity, grant: Grant): string {
    return `${policyKey(this.iam, identity)} ${grantKey(grant)}`;
  }

  private outcome(values: Values, identity: Identity, policy: Values, memo: Memo): Outcome {
    const parts = [this.parentId(identity), values.role, values.member, entry(values.condition, 'title')];
    return {
      id: parts.map(textOf).filter(Boolean).join('/'),
      state: { ...identity, ...mapValues(values, (value) => value), etag: textOf(policy.etag) },
      memo: { ...memo, identity },
    };
  }
}
