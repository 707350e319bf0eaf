// The npm tarball, and the archives that `pulumi plugin install` takes.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { jsonBytes, libraryNotices, tarball, textMember, type Member } from '../kit/archive.js';
import type { Offer, OfferJob, Packager, Packed, PackJob } from '../kit/packager.js';
import { run } from '../kit/process.js';
import { newFolder } from '../kit/scratch.js';
import { requireTool } from '../kit/tools/index.js';
import { buildPackage, type BuiltPackage } from './verify/build.js';
import { linkLibraries, offlineEnvironment } from './verify/project.js';

const launcherOf = ({ pluginName }: BuiltPackage) => `pulumi-resource-${pluginName}`;

const memberOf = (built: BuiltPackage, path: string): Member => ({
  bytes: readFileSync(join(built.folder, path)),
  executable: path === launcherOf(built),
});

async function npmTarball(built: BuiltPackage, licence: string): Promise<[string, Uint8Array]> {
  const file = join(built.folder, 'package.json');
  // It is compiled already, and the sources stay behind.
  const { scripts, devDependencies, ...manifest } = JSON.parse(readFileSync(file, 'utf8')) as Record<
    string,
    unknown
  >;
  writeFileSync(file, jsonBytes(manifest));
  writeFileSync(join(built.folder, 'LICENSE'), licence);
  // npm chooses the files and the name. Its own archive would depend on the umask and on its version.
  const { stdout } = await run(requireTool('npm'), ['pack', '--dry-run', '--json'], { cwd: built.folder });
  const [{ filename, files }] = JSON.parse(stdout) as [{ filename: string; files: { path: string }[] }];
  return [filename, tarball(new Map(files.map(({ path }) => [`package/${path}`, memberOf(built, path)])))];
}

/** Its libraries are built in, so that it runs wherever there is Node, for programs in any language. */
async function pluginArchive(built: BuiltPackage, licence: string): Promise<Uint8Array> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: built.folder,
    entryPoints: ['bin/plugin.js'],
    outfile: 'plugin.js',
    bundle: true,
    platform: 'node',
    // Otherwise the bundle names the cache's folder.
    preserveSymlinks: true,
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  const libraries = Object.keys(metafile.inputs)
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [])
    .map((path) => [path.replace('node_modules/', ''), join(built.folder, path)] as const);
  const copied = [launcherOf(built), `${launcherOf(built)}.cmd`, 'schema.json'];
  return tarball(
    new Map([
      ...copied.map((path) => [path, memberOf(built, path)] as const),
      ...outputFiles.map(({ path, contents }) => [`bin/${basename(path)}`, { bytes: contents }] as const),
      // Pulumi would run `npm install` for a package.json at the top. This one says what the bundle is.
      ['bin/package.json', { bytes: jsonBytes({ type: 'commonjs' }) }],
      ['LICENSE', textMember(licence)],
      libraryNotices(new Map(libraries)),
    ]),
  );
}

async function pack(job: PackJob): Promise<Packed> {
  const built = await buildPackage(job.packageFolder, join(job.workFolder, 'package'), job.progress);
  const plugin = await pluginArchive(built, job.licence);
  // Pulumi asks a server for its own platform's name, although the bytes are the same for all.
  const plugins = job.platforms.map((platform): [string, Uint8Array] => [
    `${launcherOf(built)}-v${job.settings.version}-${platform.replace('_', '-')}.tar.gz`,
    plugin,
  ]);
  return { fixed: new Map([await npmTarball(built, job.licence), ...plugins]) };
}

/** The user's login and chosen stacks stay out of reach, and their other plugins do not. */
function isolate(home: string, state: string): NodeJS.ProcessEnv {
  const plugins = resolve(process.env.PULUMI_HOME || join(homedir(), '.pulumi'), 'plugins');
  if (existsSync(plugins)) symlinkSync(plugins, join(home, 'plugins'), 'junction');
  return { ...offlineEnvironment(home, state), PULUMI_ACCESS_TOKEN: undefined, PULUMI_STACK: undefined };
}

async function offer({ packageFolder, workFolder, environment, progress }: OfferJob): Promise<Offer> {
  const built = await buildPackage(packageFolder, join(workFolder, 'package'), progress, ['--noCheck']);
  newFolder(fileURLToPath(environment.PULUMI_BACKEND_URL ?? ''));
  // The backend is new, so `pulumi up` would have no stack.
  if (['Pulumi.yaml', 'Pulumi.yml'].some((name) => existsSync(name))) {
    const args = ['stack', 'select', '--create', 'emulator', '--non-interactive'];
    await run(requireTool('pulumi'), args, { env: environment });
  }
  const libraries = [linkLibraries(workFolder, built), environment.NODE_PATH].filter(Boolean);
  // TypeScript does not look in NODE_PATH for types.
  const variables = { NODE_PATH: libraries.join(delimiter), PULUMI_NODEJS_TRANSPILE_ONLY: 'true' };
  return { variables, programs: built.folder };
}

export const packager: Packager = { tools: ['npm'], pack, clients: ['pulumi'], isolate, offer };
