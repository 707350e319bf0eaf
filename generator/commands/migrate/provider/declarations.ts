// How a module names and configures its providers.
import { textOf } from '../../../core/index.js';
import {
  attributeNamed,
  blocksNamed,
  constantOf,
  labelsOf,
  textAt,
  type Attribute,
  type Block,
  type Entry,
  type SourceFile,
} from '../../../formats/hcl/syntax.js';
import { isTest, type Module } from '../workspace.js';
import { OFFICIAL_PREFIX, type Generated } from './types.js';

const OFFICIALS = ['google', 'google-beta'] as const;

/** One configuration of a provider, whatever a module calls that provider. */
export interface Configuration {
  provider: (typeof OFFICIALS)[number] | 'generated';
  alias?: string;
}

export const keyOf = ({ provider, alias = '' }: Configuration): string => `${provider}.${alias}`;

export interface Placed<T> {
  file: SourceFile;
  item: T;
}

export const entriesOf = (attribute: Attribute | undefined): Entry[] =>
  attribute?.value.kind === 'object' ? attribute.value.entries : [];

const withoutRegistry = (source: string) =>
  source.toLowerCase().replace(/^registry\.(terraform\.io|opentofu\.org)\//, '');

export class Declarations {
  /** The module's own files, with those that override the others last. */
  readonly files: SourceFile[];
  /** The entries of `required_providers`, by local name. */
  readonly requirements = new Map<string, Placed<Attribute>>();
  private readonly sources = new Map<string, string>();
  /** What the module calls the generated provider, or is to call it. */
  readonly ownName: string;

  constructor(
    module: Module,
    private readonly generated: Generated,
  ) {
    const isOverride = ({ path }: SourceFile) => Number(/(^|[/_])override\.\w+$/.test(path));
    this.files = module.files.filter((file) => !isTest(file)).sort((a, b) => isOverride(a) - isOverride(b));
    for (const { file, item: block } of this.requirementBlocks()) {
      for (const item of block.items.filter((other) => other.kind === 'attribute')) {
        const source = entriesOf(item).find(({ name }) => name === 'source');
        this.requirements.set(item.name, { file, item });
        if (source) this.sources.set(item.name, withoutRegistry(textOf(constantOf(source.value))));
      }
    }
    const { prefix, source } = generated;
    const usual = prefix === OFFICIAL_PREFIX ? (source.split('/').at(-2) ?? prefix) : prefix;
    this.ownName = [...this.sources.keys()].find((name) => this.providerNamed(name) === 'generated') ?? usual;
  }

  blocks(name: string, files = this.files): Placed<Block>[] {
    return files.flatMap((file) => blocksNamed(file, name).map((item) => ({ file, item })));
  }

  requirementBlocks(): Placed<Block>[] {
    return this.blocks('terraform').flatMap(({ file, item }) =>
      blocksNamed(item, 'required_providers').map((inner) => ({ file, item: inner })),
    );
  }

  /** A name without a source is HashiCorp's. */
  providerNamed(name: string): Configuration['provider'] | undefined {
    const source = this.sources.get(name) ?? name;
    if (source === withoutRegistry(this.generated.source)) return 'generated';
    return OFFICIALS.find((official) => [official, `hashicorp/${official}`].includes(source));
  }

  /** What a reference such as `google.eu` stands for, if it is to one of these providers. */
  configurationAt(reference: string): Configuration | undefined {
    const [name = '', alias] = reference.match(/[\p{ID_Continue}-]+/gu) ?? [];
    const provider = this.providerNamed(name);
    return provider && { provider, alias };
  }

  /** A reference to the generated provider. It keeps the instance key of the one that it replaces. */
  reference(alias: string | undefined, replaced = ''): string {
    return this.ownName + (alias === undefined ? '' : `.${alias}`) + replaced.replace(/^[^[]*/, '');
  }

  /** The blocks that hold a configuration's settings: those of the module, or else those of a test. */
  providerBlocks(configuration: Configuration, files = this.files): Placed<Block>[] {
    return [...this.blocks('provider', files), ...this.blocks('mock_provider', files)].filter(({ item }) => {
      const alias = attributeNamed(item, 'alias');
      return (
        this.providerNamed(labelsOf(item)) === configuration.provider &&
        (alias && constantOf(alias.value)) === configuration.alias
      );
    });
  }

  /** The aliases of the generated provider that the module expects its caller to pass. */
  expectedAliases(): { list?: Entry; aliases: (string | undefined)[] } {
    const { file, item } = this.requirements.get(this.ownName) ?? {};
    const list = entriesOf(item).find(({ name }) => name === 'configuration_aliases');
    const items =
      file && list?.value.kind === 'tuple' ? list.value.items.map((other) => textAt(file, other)) : [];
    return { list, aliases: items.map((text) => this.configurationAt(text)?.alias) };
  }

  /** Whether the generated provider takes this setting of an official block. */
  carriesOver(name: string): boolean {
    return (
      name !== 'version' &&
      (!name.endsWith('_custom_endpoint') || this.generated.endpointSettings.includes(name))
    );
  }
}
