// Makes the calls that Terraform makes for one resource. `real-terraform.test.ts` holds the two to the same results.
import { Refusal } from './plugin.js';
import { changedPaths, configured, fromWire, proposed, toWire } from './values.js';

const clientCapabilities = { writeOnlyAttributesAllowed: true };
const identityData = (identity) => (identity ? { identityData: toWire(identity) } : undefined);
const bytesOf = (instance) => Buffer.from(instance?.private ?? '', 'base64');

/** An instance is laid out as in a state file, and is undefined if the resource does not exist. */
export class Engine {
  constructor(plugin, typeName, schema) {
    Object.assign(this, { plugin, typeName, schema });
  }

  call(method, request) {
    return this.plugin.call(method, { typeName: this.typeName, clientCapabilities, ...request });
  }

  instance(state, bytes, identity) {
    const attributes = fromWire(state);
    if (!attributes) return undefined;
    return {
      attributes,
      schema_version: this.schema.version,
      private: Buffer.from(bytes ?? []).toString('base64'),
      identity: fromWire(identity?.identityData) ?? undefined,
      identity_schema_version: this.schema.identity?.version ?? 0,
    };
  }

  /** Opens stored state, which may be another provider's. */
  async open(stored) {
    if (stored.schema_version > this.schema.version)
      throw new Refusal(`its schema version ${stored.schema_version} is above ${this.schema.version}`);
    const { upgradedState } = await this.call('UpgradeResourceState', {
      version: stored.schema_version,
      rawState: { json: Buffer.from(JSON.stringify(stored.attributes)) },
    });
    return this.instance(upgradedState, bytesOf(stored), await this.openIdentity(stored));
  }

  async openIdentity({ identity, identity_schema_version: version }) {
    const own = this.schema.identity;
    if (!identity || !own) return undefined;
    if (version > own.version) throw new Refusal(`its identity version ${version} is above ${own.version}`);
    if (version < own.version) {
      const rawIdentity = { json: Buffer.from(JSON.stringify(identity)) };
      return (await this.call('UpgradeResourceIdentity', { version, rawIdentity })).upgradedIdentity;
    }
    const stray = Object.keys(identity).find((name) => !own.attributes[name]);
    if (stray) throw new Refusal(`failed to decode identity: unsupported attribute ${stray}`);
    const attributes = Object.entries(own.attributes).map(([name, { type }]) => [
      name,
      { type, optional: true },
    ]);
    return identityData(configured({ attributes: Object.fromEntries(attributes) }, identity));
  }

  async refresh(instance) {
    const reply = await this.call('ReadResource', {
      currentState: toWire(instance.attributes),
      private: bytesOf(instance),
      currentIdentity: identityData(instance.identity),
    });
    const read = this.instance(reply.newState, reply.private, reply.newIdentity);
    if (!read) throw new Refusal('the resource is not found');
    return read;
  }

  async import(id) {
    const { importedResources: [imported] = [] } = await this.call('ImportResourceState', { id });
    if (!imported) throw new Refusal('nothing is imported');
    return this.refresh(this.instance(imported.state, imported.private, imported.identity));
  }

  /** Without a configuration, it plans the deletion. */
  async plan(prior, written) {
    const { block } = this.schema;
    const [before, config] = [prior?.attributes ?? null, written ? configured(block, written) : null];
    if (config) await this.call('ValidateResourceTypeConfig', { config: toWire(config) });
    const sides = { priorState: toWire(before), config: toWire(config) };
    const reply = await this.call('PlanResourceChange', {
      ...sides,
      proposedNewState: toWire(proposed(block, before, config)),
      priorPrivate: bytesOf(prior),
      priorIdentity: identityData(prior?.identity),
    });
    const changes = changedPaths(block, before, fromWire(reply.plannedState));
    const fixed = (reply.requiresReplace ?? []).map(({ steps }) => steps[0].attributeName);
    const { plannedState, plannedPrivate, plannedIdentity } = reply;
    return {
      changes,
      replaces: changes.some(({ path }) => fixed.includes(path.split('.')[0])),
      apply: async () => {
        const request = { ...sides, plannedState, plannedPrivate, plannedIdentity };
        const applied = await this.call('ApplyResourceChange', request);
        return this.instance(applied.newState, applied.private, applied.newIdentity);
      },
    };
  }

  async converge(prior, written) {
    return (await this.plan(prior, written)).apply();
  }
}
