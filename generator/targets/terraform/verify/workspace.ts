// Builds a generated provider, and runs Terraform or OpenTofu with it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Value, Values } from '../../../core/index.js';
import { hclRequirement, hclString } from '../hcl.js';
import type { ProviderNames } from '../names.js';
import { run, type RunOptions, type RunResult } from '../../kit/process.js';
import { requireTool } from '../../kit/tools/index.js';

export interface InstalledProvider extends Pick<ProviderNames, 'prefix' | 'address'> {
  /** The folder that holds the executable. */
  folder: string;
}

/** `-trimpath` lets every generated copy share Go's build cache. */
export function runGo(command: string, args: string[], options: RunOptions): Promise<RunResult> {
  return run(requireTool('go'), [command, '-trimpath', ...args], {
    ...options,
    env: { GOWORK: 'off', ...options.env },
  });
}

export async function buildProvider(
  names: ProviderNames,
  packageFolder: string,
  folder: string,
): Promise<InstalledProvider> {
  const executable = join(folder, names.binary + (process.platform === 'win32' ? '.exe' : ''));
  await runGo('build', ['-buildvcs=false', '-ldflags=-s -w', '-o', executable, '.'], { cwd: packageFolder });
  return { prefix: names.prefix, address: names.address, folder };
}

export interface PlannedChange {
  address: string;
  actions: string[];
  before: Values | null;
  after: Values | null;
  /** The dotted paths whose values differ or are unknown. */
  paths: string[];
}

interface PlanFile {
  resource_changes?: { address: string; mode: string; change: Omit<PlannedChange, 'address' | 'paths'> }[];
}

function differingPaths(before: Value | undefined, after: Value | undefined, path: string[] = []): string[] {
  if (!before || !after || typeof before !== 'object' || typeof after !== 'object')
    return before === after ? [] : [path.join('.')];
  const [old, next] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...old.keys(), ...next.keys()])].flatMap((key) =>
    differingPaths(old.get(key), next.get(key), [...path, key]),
  );
}

/** A folder with a configuration and its state. Providers are found without `init`, and so without a network. */
export class Workspace {
  constructor(
    readonly folder: string,
    readonly environment: Record<string, string | undefined>,
    private providers: InstalledProvider[],
    readonly tool: 'terraform' | 'oldest-terraform' | 'tofu' = 'terraform',
  ) {
    mkdirSync(folder, { recursive: true });
    this.use(providers);
  }

  use(providers: InstalledProvider[]): void {
    this.providers = providers;
    const overrides = providers
      .map(({ address, folder }) => `    "${address}" = ${hclString(folder)}\n`)
      .join('');
    this.write('terraformrc', `provider_installation {\n  dev_overrides {\n${overrides}  }\n}`);
    this.write('versions.tf', this.requirements);
  }

  /** What a module of this configuration needs, to use the same providers. */
  get requirements(): string {
    return hclRequirement(...this.providers.map(({ prefix, address }) => ({ prefix, source: address })));
  }

  write(name: string, text: string): void {
    writeFileSync(join(this.folder, name), `${text}\n`);
  }

  get variables(): Record<string, string | undefined> {
    return {
      TF_CLI_CONFIG_FILE: join(this.folder, 'terraformrc'),
      TF_CLI_ARGS: '-no-color',
      TF_INPUT: '0',
      TF_IN_AUTOMATION: '1',
      ...this.environment,
    };
  }

  run(args: string[], options: RunOptions = {}): Promise<RunResult> {
    return run(requireTool(this.tool), args, {
      ...options,
      cwd: this.folder,
      env: { ...this.variables, ...options.env },
    });
  }

  apply(args: string[] = [], options: RunOptions = {}): Promise<RunResult> {
    return this.run(['apply', '-auto-approve', ...args], options);
  }

  /** The managed resources that a plan would change. The plan is left in `plan.tfplan`. */
  async plan(args: string[] = []): Promise<PlannedChange[]> {
    const { code } = await this.run(['plan', '-detailed-exitcode', '-out=plan.tfplan', ...args], {
      accept: [0, 2],
    });
    return code === 0 ? [] : this.savedPlan();
  }

  async savedPlan(): Promise<PlannedChange[]> {
    const plan = JSON.parse((await this.run(['show', '-json', 'plan.tfplan'])).stdout) as PlanFile;
    return (plan.resource_changes ?? [])
      .filter(({ mode, change }) => mode === 'managed' && change.actions.join() !== 'no-op')
      .map(({ address, change: { actions, before, after } }) => ({
        address,
        actions,
        before,
        after,
        paths: differingPaths(before, after),
      }));
  }
}
