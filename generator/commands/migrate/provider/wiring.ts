// Gives each official configuration that a moved resource uses an equal one of the generated provider, in every module on the way to it.
import {
  attributeNamed,
  contains,
  textAt,
  type Block,
  type Entry,
  type SourceFile,
} from '../../../formats/hcl/syntax.js';
import { callsIn, folderOf, type Call, type Module, type Workspace } from '../workspace.js';
import { Declarations, entriesOf, keyOf, type Configuration } from './declarations.js';
import type { Generated } from './types.js';

/** An official configuration, and the alias of the one that stands for it. */
export interface Pairing {
  official: Configuration;
  alias?: string;
}

/** What a caller gives a module under one of the module's names. */
export interface Passing {
  configuration: Configuration;
  /** Absent if the module inherits it. */
  entry?: Entry;
}

export const usualAlias = ({ provider, alias }: Configuration): string | undefined =>
  provider === 'google-beta' ? ['beta', alias].filter(Boolean).join('_') : alias;

export class Wiring {
  readonly calls: Call[];
  private readonly declarations: Map<Module, Declarations>;
  private readonly pairings = new Map<Module, Pairing[]>();

  /** `used` gives the configurations of a module's own resources that move. */
  constructor(
    private readonly workspace: Workspace,
    generated: Generated,
    private readonly used: (module: Module) => Configuration[],
  ) {
    const { modules } = workspace;
    this.declarations = new Map(modules.map((module) => [module, new Declarations(module, generated)]));
    this.calls = modules.flatMap((module) => callsIn(module, modules));
  }

  of(module: Module): Declarations {
    return this.declarations.get(module) as Declarations;
  }

  callsTo(module: Module): Call[] {
    return this.calls.filter(({ callee }) => callee === module);
  }

  /** Why the generated provider cannot be configured for a module, if it cannot. */
  obstacleIn(module: Module, seen: Module[] = []): string | undefined {
    if (seen.includes(module)) return `the module in ${module.folder} calls itself`;
    const { ownName, requirements } = this.of(module);
    if (requirements.has(ownName) && this.of(module).providerNamed(ownName) !== 'generated')
      return `the module in ${module.folder} already has another provider named "${ownName}"`;
    const json = module.jsonFiles.find(({ text }) => /"(required_providers|provider)"\s*:/.test(text));
    if (json) return `${json.path} configures providers, and files in JSON syntax are not rewritten`;
    const unread = [
      ...this.workspace.broken.map(({ folder, text }) => ({ folder, text, name: `the module in ${folder}` })),
      ...this.workspace.modules.flatMap(({ folder, jsonFiles }) =>
        jsonFiles.map(({ path, text }) => ({ folder, text, name: path })),
      ),
    ].find(({ folder, text }) =>
      [...text.matchAll(/source"?\s*[=:]\s*"([^"]*)"/g)].some(
        ([, source = '']) => folderOf(folder, source) === module.folder,
      ),
    );
    if (unread) return `${unread.name} calls its module, and cannot be rewritten`;
    return this.callsTo(module)
      .map(({ caller }) => this.obstacleIn(caller, [...seen, module]))
      .find(Boolean);
  }

  /** `block` is a `module` block, or a test's `run`. */
  passing(
    { caller, file, block }: { caller: Module; file: SourceFile; block: Block },
    callee: Module,
    wanted: Configuration,
  ): Passing {
    const entry = entriesOf(attributeNamed(block, 'providers')).find(({ key }) => {
      const named = this.of(callee).configurationAt(textAt(file, key));
      return named && keyOf(named) === keyOf(wanted);
    });
    return {
      entry,
      configuration: (entry && this.of(caller).configurationAt(textAt(file, entry.value))) ?? wanted,
    };
  }

  private ownSettings(module: Module, configuration: Configuration): string[] {
    const declarations = this.of(module);
    return declarations.providerBlocks(configuration).flatMap(({ file, item: block }) =>
      block.items
        .filter(({ name }) => name !== 'alias' && declarations.carriesOver(name))
        .map((item) => {
          const text =
            item.kind === 'attribute' ? `${item.name} = ${textAt(file, item.value)}` : textAt(file, item);
          return file.traversals.some((use) => contains(item, use)) ? `${text} in ${module.folder}` : text;
        }),
    );
  }

  /** A block without settings only stands in for what the caller passes. */
  isFromCaller(module: Module, configuration: Configuration): boolean {
    return this.ownSettings(module, configuration).length === 0;
  }

  /** Equal for two configurations of a module that have the same settings, however the module is reached. */
  private settingsOf(module: Module, configuration: Configuration): string {
    const calls = this.callsTo(module);
    if (!this.isFromCaller(module, configuration))
      return JSON.stringify(this.ownSettings(module, configuration).sort());
    if (calls.length > 0)
      return calls
        .map((call) => this.settingsOf(call.caller, this.passing(call, module, configuration).configuration))
        .join();
    const isUnknown =
      configuration.alias !== undefined && this.of(module).providerBlocks(configuration).length === 0;
    return isUnknown ? `passed as ${usualAlias(configuration) ?? ''}` : '[]';
  }

  /** Whether the module already has this configuration of the generated provider. */
  isDeclared(module: Module, alias: string | undefined): boolean {
    const declarations = this.of(module);
    if (declarations.providerBlocks({ provider: 'generated', alias }).length > 0) return true;
    return alias === undefined
      ? declarations.requirements.has(declarations.ownName)
      : declarations.expectedAliases().aliases.includes(alias);
  }

  private aliasFor(module: Module, official: Configuration, earlier: Pairing[]): string | undefined {
    const settings = this.settingsOf(module, official);
    const holderOf = (alias: string | undefined): Configuration | undefined => {
      const paired = earlier.find((pairing) => pairing.alias === alias)?.official;
      if (paired ?? this.isDeclared(module, alias)) return paired ?? { provider: 'generated', alias };
      // The name of a `google` block is kept for its own settings.
      const namesake: Configuration = { provider: 'google', alias };
      return this.of(module).providerBlocks(namesake).length > 0 ? namesake : undefined;
    };
    const stem = usualAlias(official) ?? official.provider;
    for (let attempt = 0; ; attempt++) {
      const alias = attempt === 0 ? official.alias : attempt === 1 ? stem : `${stem}_${attempt}`;
      const holder = holderOf(alias);
      if (!holder || this.settingsOf(module, holder) === settings) return alias;
    }
  }

  /** For the module's own resources, and for those of the modules that it calls. */
  pairingsOf(module: Module): Pairing[] {
    const known = this.pairings.get(module);
    if (known) return known;
    const pairings: Pairing[] = [];
    this.pairings.set(module, pairings);
    const passed = this.calls
      .filter(({ caller }) => caller === module)
      .flatMap((call) => this.passingsIn(call).map(({ configuration }) => configuration));
    const needed = new Map(
      [...this.used(module), ...passed].map((configuration) => [keyOf(configuration), configuration]),
    );
    const isBeta = ({ provider }: Configuration) => Number(provider === 'google-beta');
    for (const official of [...needed.values()].sort((a, b) => isBeta(a) - isBeta(b)))
      pairings.push({
        official,
        alias: official.provider === 'generated' ? official.alias : this.aliasFor(module, official, pairings),
      });
    return pairings;
  }

  aliasOf(module: Module, official: Configuration): string | undefined {
    return this.pairingsOf(module).find((pairing) => keyOf(pairing.official) === keyOf(official))?.alias;
  }

  /** What a call has to pass, with the alias under which the module takes each. */
  passingsIn(call: Call): (Passing & { alias?: string })[] {
    const { callee } = call;
    if (!callee) return [];
    return this.pairingsOf(callee)
      .filter(({ official }) => this.isFromCaller(callee, official))
      .map(({ official, alias }) => ({ ...this.passing(call, callee, official), alias }));
  }
}
