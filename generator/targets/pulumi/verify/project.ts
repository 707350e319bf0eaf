// A Pulumi project that is complete in one folder: program, state and plugin path. It needs no account.
import { copyFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { dump } from 'js-yaml';
import { PACKAGE_ROOT } from '../../../installation.js';
import { run, type RunOptions, type RunResult } from '../../kit/process.js';
import { requireTool } from '../../kit/tools/index.js';
import type { BuiltPackage } from './build.js';

export const scriptPath = (name: string): string => join(PACKAGE_ROOT, 'templates/pulumi/verify', name);

export interface Step {
  op: string;
  urn: string;
  detailedDiff?: Record<string, { kind: string }> | null;
}

/** Gives a folder the `node_modules` that a program needs, and returns its path. */
export function linkLibraries(folder: string, built: BuiltPackage): string {
  const links = {
    [built.npmName]: built.folder,
    '@pulumi/pulumi': join(built.libraries, '@pulumi/pulumi'),
    '@grpc/grpc-js': join(built.libraries, '@grpc/grpc-js'),
  };
  for (const [name, target] of Object.entries(links)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(target, link, 'junction');
  }
  return join(folder, 'node_modules');
}

export const offlineEnvironment = (home: string, state: string): Record<string, string> => ({
  PULUMI_HOME: home,
  PULUMI_BACKEND_URL: pathToFileURL(state).href,
  PULUMI_CONFIG_PASSPHRASE: '',
  PULUMI_SKIP_UPDATE_CHECK: 'true',
  PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: 'true',
  PULUMI_DISABLE_REGISTRY_RESOLVE: 'true',
  METADATA_SERVER_DETECTION: 'none',
});

export class PulumiProject {
  readonly environment: Record<string, string>;
  private hasStack = false;

  constructor(
    readonly folder: string,
    built: BuiltPackage,
    environment: Record<string, string>,
    runtime = 'nodejs',
  ) {
    mkdirSync(join(folder, 'state'), { recursive: true });
    linkLibraries(folder, built);
    const plugins = { providers: [{ name: built.pluginName, path: `node_modules/${built.npmName}` }] };
    writeFileSync(join(folder, 'Pulumi.yaml'), dump({ name: 'verify', runtime, plugins }));
    copyFileSync(scriptPath('run.cjs'), join(folder, 'run.cjs'));
    this.environment = { ...environment, ...offlineEnvironment(join(folder, 'home'), join(folder, 'state')) };
    const lines = Object.entries(this.environment).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(join(folder, 'pulumi.env'), lines.join(''));
  }

  write(program: string): void {
    writeFileSync(join(this.folder, 'program.js'), program);
  }

  /** A command that does not run the program. */
  cli(args: string[], options: RunOptions = {}): Promise<RunResult> {
    return this.start([], args, options);
  }

  /** `up`, `preview`, `refresh` or `destroy`. */
  operate([command = '', ...flags]: string[], options: RunOptions = {}): Promise<RunResult> {
    return this.start(
      [process.execPath, 'run.cjs'],
      [command, ...(command === 'preview' ? [] : ['--yes', '--skip-preview']), ...flags],
      options,
    );
  }

  /** The steps that would do something to a resource of the package. */
  async preview(...flags: string[]): Promise<Step[]> {
    const { stdout } = await this.operate(['preview', '--json', ...flags]);
    const { steps = [] } = JSON.parse(stdout) as { steps?: Step[] };
    return steps.filter(
      ({ op, urn }) => !['same', 'refresh', 'read'].includes(op) && !/::pulumi:(pulumi|providers):/.test(urn),
    );
  }

  private async start(launcher: string[], args: string[], options: RunOptions): Promise<RunResult> {
    const settings = { cwd: this.folder, env: { ...this.environment, ...options.env } };
    const pulumi = requireTool('pulumi');
    if (!this.hasStack)
      await run(pulumi, ['stack', 'select', '--create', 'test', '--non-interactive'], settings);
    this.hasStack = true;
    const [command = '', ...rest] = [...launcher, pulumi, ...args, '--non-interactive'];
    return run(command, rest, { ...options, ...settings });
  }
}
