// A simulation of one deployment. Like Deployment Manager, it compares a config with the last one, not with the server.
import { messageOf } from '../../../core/failures.js';
import { asObject, deepEqual, textOf, type Value, type Values } from '../../../core/index.js';
import type { Descriptor } from '../descriptor.js';
import { expand, type ExpandedResource } from './expand.js';
import { dependenciesOf, inDependencyOrder, inlineOutputs, resolveReferences } from './references.js';
import { ResourceType, type Caller, type TypeProvider } from './resource-type.js';
import { failedWith } from './transport.js';

const TYPE_PROVIDER = 'deploymentmanager.v2beta.typeProvider';
const CONFLICT_ATTEMPTS = 10;

/** What Deployment Manager would fetch, or know by itself. */
export interface Outside {
  descriptorAt(url: string): Descriptor;
  builtInProvider(name: string): TypeProvider | undefined;
}

interface Deployed {
  /** With its references resolved. */
  resource: ExpandedResource;
  self?: Values;
  /** False from a write until it has succeeded. */
  isSettled: boolean;
}

export interface Outcome {
  /** In the order in which they were taken. */
  actions: { name: string; action: 'create' | 'update' | 'delete' }[];
  outputs: Values;
  warnings: string[];
}

const contentOf = ({ type, properties, accessControl }: ExpandedResource): Value => [
  type,
  properties,
  accessControl?.gcpIamPolicy ?? null,
];

async function forResource<T>(name: string, step: () => T | Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    throw new Error(`${name}: ${messageOf(cause)}`, { cause });
  }
}

export class Deployment {
  private readonly deployed = new Map<string, Deployed>();
  /** What each resource last depended on, which deleting must respect when no config says so any more. */
  private readonly dependencies = new Map<string, string[]>();

  constructor(
    private readonly caller: Caller,
    private readonly outside: Outside,
  ) {}

  private typeOf({ type }: ExpandedResource): ResourceType {
    const [, owner = '', name = '', collection = ''] = /^([^/]+)\/([^:]+):(.+)$/.exec(type) ?? [];
    const own = owner === this.caller.project ? this.deployed.get(name)?.resource : undefined;
    const provider =
      own?.type === TYPE_PROVIDER
        ? { ...own.properties, descriptor: this.outside.descriptorAt(textOf(own.properties.descriptorUrl)) }
        : this.outside.builtInProvider(`${owner}/${name}`);
    if (!provider) throw new Error(`the type ${type} does not exist`);
    return new ResourceType(provider, collection, this.caller);
  }

  private readonly stateOf = (name: string) => this.deployed.get(name)?.self;

  private async plan(config: string) {
    const { resources, templateOutputs, outputs, warnings } = await expand(config, this.caller.project);
    const ordered = inDependencyOrder(inlineOutputs(resources, templateOutputs));
    return { ordered, outputs: inlineOutputs(outputs, templateOutputs), warnings };
  }

  private isCurrent(resource: ExpandedResource): boolean {
    const known = this.deployed.get(resource.name);
    return known?.isSettled === true && deepEqual(contentOf(known.resource), contentOf(resource));
  }

  private async create(type: ResourceType, resource: ExpandedResource): Promise<Values | undefined> {
    const onAccepted = () => this.deployed.set(resource.name, { resource, isSettled: false });
    try {
      return await type.call('create', resource, { onAccepted });
    } catch (cause) {
      // The default policy is to acquire a resource that exists.
      if (failedWith(cause, 409) && cause.reason === 'ALREADY_EXISTS') return undefined;
      throw cause;
    }
  }

  private async update(type: ResourceType, resource: ExpandedResource, known: Deployed): Promise<void> {
    if (known.resource.type !== resource.type) throw new Error('a resource cannot change its type');
    if (known.isSettled && deepEqual(known.resource.properties, resource.properties)) return;
    for (let attempt = 1; ; attempt++) {
      const self = await type.call('get', { ...resource, self: known.self });
      try {
        return void (await type.call(
          'update',
          { ...resource, self },
          { onAccepted: () => (known.isSettled = false) },
        ));
      } catch (cause) {
        const isConflict = failedWith(cause, 412) || (failedWith(cause, 409) && cause.reason === 'ABORTED');
        if (!isConflict || attempt === CONFLICT_ATTEMPTS) throw cause;
      }
    }
  }

  /** Returns what references to the resource see. */
  private async write(resource: ExpandedResource): Promise<Values> {
    if (resource.type === TYPE_PROVIDER) return { name: resource.name, ...resource.properties };
    const type = this.typeOf(resource);
    const known = this.deployed.get(resource.name);
    if (known) await this.update(type, resource, known);
    const self = await type.call('get', {
      ...resource,
      self: known ? known.self : await this.create(type, resource),
    });
    const policy = resource.accessControl?.gcpIamPolicy;
    if (policy && !(known?.isSettled && deepEqual(policy, known.resource.accessControl?.gcpIamPolicy)))
      await type.call('setIamPolicy', { ...resource, self }, { policy });
    return self;
  }

  private async remove(unwanted: string[]): Promise<Outcome['actions']> {
    const dependsOn = (name: string) =>
      this.dependencies.get(name)?.filter((other) => unwanted.includes(other));
    const outlines = unwanted.map((name) => ({
      name,
      type: '',
      properties: {},
      metadata: { dependsOn: dependsOn(name) },
    }));
    const names = inDependencyOrder(outlines)
      .map(({ name }) => name)
      .reverse();
    for (const name of names) {
      const { resource, self } = this.deployed.get(name) as Deployed;
      await forResource(name, async () => {
        const type = resource.type === TYPE_PROVIDER ? undefined : this.typeOf(resource);
        // Without a delete method, a resource can only be abandoned.
        if (!type?.has('delete')) return;
        await type.call('delete', { ...resource, self }).catch((cause: unknown) => {
          if (!failedWith(cause, 404)) throw cause;
        });
      });
      this.deployed.delete(name);
    }
    return names.map((name) => ({ name, action: 'delete' }));
  }

  /** Creates the deployment, or updates it to this config. */
  async apply(config: string): Promise<Outcome> {
    const { ordered, outputs, warnings } = await this.plan(config);
    const actions: Outcome['actions'] = [];
    for (const written of ordered) {
      const { name } = written;
      this.dependencies.set(name, dependenciesOf(written));
      const resource = await forResource(name, () => resolveReferences(written, this.stateOf));
      if (!this.isCurrent(resource))
        actions.push({ name, action: this.deployed.has(name) ? 'update' : 'create' });
      const self = this.isCurrent(resource)
        ? this.stateOf(name)
        : await forResource(name, () => this.write(resource));
      this.deployed.set(name, { resource, self, isSettled: true });
    }
    const dropped = [...this.deployed.keys()].filter(
      (name) => !ordered.some((resource) => resource.name === name),
    );
    actions.push(...(await this.remove(dropped)));
    return { actions, outputs: resolveReferences(outputs, this.stateOf), warnings };
  }

  /** The resources that applying this config would create or update. */
  async preview(config: string): Promise<string[]> {
    const { ordered } = await this.plan(config);
    const isCurrent = (resource: ExpandedResource) =>
      this.deployed.has(resource.name) && this.isCurrent(resolveReferences(resource, this.stateOf));
    return ordered.filter((resource) => !isCurrent(resource)).map(({ name }) => name);
  }

  /** Reads a deployed resource afresh, as acquiring it would. */
  read(name: string): Promise<Values> {
    return forResource(name, async () => {
      const known = this.deployed.get(name);
      if (!known) throw new Error('it is not in the deployment');
      return asObject(await this.typeOf(known.resource).call('get', { ...known.resource, self: known.self }));
    });
  }

  destroy(): Promise<Outcome['actions']> {
    return this.remove([...this.deployed.keys()]);
  }
}
