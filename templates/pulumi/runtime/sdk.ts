// What the generated classes and functions share. It runs in the user's program, not in the plugin.
import * as pulumi from '@pulumi/pulumi';
import { OFFICIAL_PACKAGE } from './cloud.js';
import {
  DELETES_FIRST,
  EXPECT_IMPORT,
  INHERITED,
  PROTECTED_BY,
  SECRET_PATHS,
  type SdkDeclaration,
} from './messages.js';
import { holdsDroppedKey } from './sdk/dropped-keys.js';
import { argumentOf } from './sdk/former.js';
import { inheritedSettings } from './sdk/inheritance.js';
import { withNarrowSecrets } from './sdk/lookups.js';
import { Protections, type Deletion } from './sdk/protections.js';

export { followFormerNames } from './sdk/former.js';
export { fieldsOf } from './tables.js';

export type Optional<T> = Partial<T>;

/** The value of an export until `lazily` replaces it. */
export const LAZY = undefined as never;

export function lazily(target: object, load: () => Record<string, unknown>, names: string[]): void {
  for (const name of names)
    Object.defineProperty(target, name, { enumerable: true, get: () => load()[name] });
}

export function hasType(value: unknown, type: string): boolean {
  return (value as { __pulumiType?: unknown } | null | undefined)?.__pulumiType === type;
}

type Arguments = Record<string, unknown>;
type ResourceClass = new (name: string, args: never, opts: pulumi.CustomResourceOptions) => pulumi.Resource;

/** Every property must have a key, since the engine fills in only those that do. */
function propertiesOf(label: string, args: Arguments, inputs: string[], outputs: string[] = []): Arguments {
  const stray = Object.keys(args).find((key) => !inputs.includes(key) && (args[key] ?? null) !== null);
  if (stray !== undefined)
    throw new Error(
      `${label}: ${stray} is ${outputs.includes(stray) ? 'an output' : 'not an argument'}, so it cannot be set`,
    );
  const lossy = inputs.find((name) => holdsDroppedKey(args[name]));
  if (lossy !== undefined)
    throw new Error(`${label}: ${lossy} has the key __proto__, which Pulumi would drop`);
  const values = [...inputs, ...outputs].map((name) => [
    name,
    Object.hasOwn(args, name) ? args[name] : undefined,
  ]);
  return Object.fromEntries(values) as Arguments;
}

/** A program may rename a resource in the same step as it leaves `@pulumi/gcp`. */
function aliasesOf(types: string[], given: pulumi.ResourceOptions['aliases'] = []): typeof given {
  const retyped = (type: string) =>
    given.map((alias) =>
      pulumi.output(alias).apply((known) => (typeof known === 'string' ? known : { type, ...known })),
    );
  return [...given, ...types.flatMap((type) => [{ type }, ...retyped(type)])];
}

export class Package {
  private readonly providerArguments = new WeakMap<object, Arguments>();
  private readonly protections = new Protections();

  constructor(
    private readonly name: string,
    private readonly version: string,
    /** The modules that have credentials of their own, and so take nothing from the official package. */
    private readonly independent: string[] = [],
  ) {}

  options<T extends { version?: string }>(opts: T | undefined): T {
    return { ...opts, version: opts?.version ?? this.version } as T;
  }

  /** The properties and the options that a class hands to the engine. */
  resource(
    declaration: SdkDeclaration,
    name: string,
    given: object | undefined,
    opts: pulumi.CustomResourceOptions = {},
  ): [pulumi.Inputs, pulumi.CustomResourceOptions] {
    const { type, aliases, inputs, outputs } = declaration;
    const label = `${type.slice(type.lastIndexOf(':') + 1)} "${name}"`;
    if (opts.urn) return [propertiesOf(label, {}, inputs, outputs), this.options(opts)];
    const provider = this.providerFor(label, type, opts);
    const inherited = this.inherited(type, provider !== undefined);
    const args: Arguments = { ...given };
    if (opts.id) {
      // The state that `get` takes may hold outputs, which the server's replace.
      const state = { ...args, ...Object.fromEntries(outputs.map((output) => [output, undefined])) };
      return [{ ...propertiesOf(label, state, inputs, outputs), [INHERITED]: inherited }, this.options(opts)];
    }
    const deletesFirst =
      opts.deleteBeforeReplace === undefined && this.mustGoFirst(declaration, args, provider);
    const protectedBy = declaration.isIam && this.protections.behind(args, opts);
    const properties = {
      ...propertiesOf(label, args, inputs, outputs),
      ...(deletesFirst && { [DELETES_FIRST]: true }),
      ...(protectedBy && { [PROTECTED_BY]: protectedBy }),
      [INHERITED]: inherited,
    };
    const announced = opts.import && this.announceImport(type, name, properties, opts);
    const options = {
      ...opts,
      aliases: aliasesOf(aliases, opts.aliases),
      ...(deletesFirst && { deleteBeforeReplace: true }),
    };
    return [
      { ...properties, [INHERITED]: announced ? announced.then(() => inherited) : inherited },
      this.options(options),
    ];
  }

  noteResource(
    resource: pulumi.Resource,
    declaration: SdkDeclaration,
    args: object | undefined,
    opts: pulumi.CustomResourceOptions = {},
  ): void {
    // The engine never asks the plugin to delete these.
    if (opts.urn || opts.id || opts.retainOnDelete || opts.deletedWith) return;
    const provider = this.providerFor(declaration.type, declaration.type, opts);
    this.protections.note(resource, this.deletionOf(declaration, { ...args }, provider));
  }

  async invoke<T>(token: string, args: object, names: string[], opts?: pulumi.InvokeOptions): Promise<T> {
    const properties = this.argumentsOf(token, args, names, opts);
    const result = (await pulumi.runtime.invoke(token, properties, this.options(opts))) as object | undefined;
    if (result) Reflect.deleteProperty(result, SECRET_PATHS);
    return result as T;
  }

  invokeOutput<T>(
    token: string,
    args: object,
    names: string[],
    opts?: pulumi.InvokeOutputOptions,
  ): pulumi.Output<T> {
    const properties = this.argumentsOf(token, args, names, opts);
    const result = pulumi.runtime.invokeOutput<Arguments>(token, properties, this.options(opts));
    return withNarrowSecrets(result, properties) as pulumi.Output<T>;
  }

  /** Lets the engine turn references, such as a component's outputs, back into these classes. */
  register(module: string, exported: Record<string, ResourceClass>, classes: string[]): void {
    for (const name of classes) {
      pulumi.runtime.registerResourceModule(
        this.name,
        `${module}/${name.charAt(0).toLowerCase()}${name.slice(1)}`,
        {
          version: this.version,
          construct: (resourceName, _type, urn) =>
            new (exported[name] as ResourceClass)(resourceName, {} as never, { urn }),
        },
      );
    }
  }

  registerProvider(
    Provider: new (name: string, args: undefined, opts: pulumi.ResourceOptions) => pulumi.ProviderResource,
  ): void {
    pulumi.runtime.registerResourcePackage(this.name, {
      version: this.version,
      constructProvider: (name, _type, urn) => new Provider(name, undefined, { urn }),
    });
  }

  noteProvider(provider: pulumi.ProviderResource, args: object): void {
    this.providerArguments.set(provider, { ...args });
  }

  private inherits(token: string): boolean {
    return !this.independent.includes(token.split(/[:/]/)[1] ?? '');
  }

  private inherited(token: string, isExplicit: boolean): Arguments | undefined {
    return this.inherits(token) ? inheritedSettings(this.name, isExplicit) : undefined;
  }

  private argumentsOf(
    token: string,
    args: object,
    names: string[],
    opts: pulumi.InvokeOptions = {},
  ): pulumi.Inputs {
    const label = token.slice(token.lastIndexOf(':') + 1);
    const inherited = this.inherited(token, this.providerFor(label, token, opts) !== undefined);
    return { ...propertiesOf(label, { ...args }, names), [INHERITED]: inherited };
  }

  /** The explicit provider. The engine would pass over one of `@pulumi/gcp`, and its credentials, without a word. */
  private providerFor(
    label: string,
    token: string,
    { provider, parent }: pulumi.InvokeOptions,
  ): object | undefined {
    const candidates = [
      provider,
      parent?.getProvider(token),
      parent?.getProvider(`${OFFICIAL_PACKAGE}:index:any`),
    ];
    const [own, official] = [this.name, OFFICIAL_PACKAGE].map((name) =>
      candidates.find((candidate) => hasType(candidate, `pulumi:providers:${name}`)),
    );
    if (official && !own && this.inherits(token))
      throw new Error(
        `${label} is given a provider of @pulumi/${OFFICIAL_PACKAGE}, whose settings ${this.name} cannot read. Give it this package's Provider.`,
      );
    return own;
  }

  /**
   * `--replace` does not ask the plugin, and a create would find its name taken. But the engine deletes dependents
   * before the resource, so one that may refuse to go is better stopped by that create.
   */
  private mustGoFirst(declaration: SdkDeclaration, args: Arguments, provider: object | undefined): boolean {
    const { namedBy, fields } = declaration;
    const { policy, guards } = this.deletionOf(declaration, args, provider);
    return (
      namedBy !== undefined &&
      argumentOf(args, namedBy, fields) !== undefined &&
      policy === 'DELETE' &&
      guards.every((guard) => guard === false)
    );
  }

  private deletionOf(
    { type, inputs, fields, guards = {}, deletionPolicy = 'DELETE' }: SdkDeclaration,
    args: Arguments,
    provider: object | undefined,
  ): Deletion {
    const setting = provider
      ? this.providerArguments.get(provider)?.deletionPolicy
      : (pulumi.runtime.getConfig(`${this.name}:deletionPolicy`) ??
        this.inherited(type, false)?.deletionPolicy);
    return {
      policy: inputs.includes('deletionPolicy')
        ? (args.deletionPolicy ?? setting ?? deletionPolicy)
        : 'DELETE',
      guards: Object.entries(guards).map(([name, byDefault]) => argumentOf(args, name, fields) ?? byDefault),
    };
  }

  /** The engine reads an import without the program's values, so it would miss their settings and their secrets. */
  private async announceImport(
    type: string,
    name: string,
    properties: pulumi.Inputs,
    { provider, parent, version }: pulumi.CustomResourceOptions,
  ): Promise<void> {
    // As text, since an invoke unwraps secrets, and is skipped if a value is unknown.
    const inputs = JSON.stringify(await pulumi.runtime.serializeProperties(name, properties));
    await pulumi.runtime.invoke(
      `${this.name}:${EXPECT_IMPORT}`,
      { type, name, inputs },
      this.options({ provider, parent, version }),
    );
  }
}

/** A provider's settings reach the engine as text. */
export function providerProperties(args: object, secrets: string[]): pulumi.Inputs {
  const settings = Object.entries(args as Record<string, pulumi.Input<string | boolean | object> | undefined>)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const text = pulumi
        .output(value)
        .apply((known) => (typeof known === 'string' ? known : JSON.stringify(known)));
      return [name, secrets.includes(name) ? pulumi.secret(text) : text];
    });
  return {
    project: undefined,
    region: undefined,
    zone: undefined,
    ...(Object.fromEntries(settings) as pulumi.Inputs),
  };
}
