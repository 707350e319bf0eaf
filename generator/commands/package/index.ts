import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generate } from '../../build/generate.js';
import { loadProject, throwIfErrors } from '../../build/project.js';
import type { Selection } from '../../build/selection.js';
import { createFiles } from '../../build/write/create-files.js';
import { UsageError, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { tidy } from '../../compiler/diagnostics/report.js';
import { withSourceLines } from '../../compiler/load/text.js';
import type { Packager, Packed } from '../../targets/kit/packager.js';
import { newFolder, withScratchFolder } from '../../targets/kit/scratch.js';
import { findTool, HOST_PLATFORM, MissingToolError, remedyFor } from '../../targets/kit/tools/index.js';
import { diff } from '../diff/index.js';
import { licenceText } from './licence.js';
import { checkVersion } from './versions.js';

export interface PackageOptions extends Omit<Selection, 'products'> {
  /** Gets a folder for each target. Earlier versions in it stay. */
  dest: string;
  /** Such as `linux_amd64`, or `host`. */
  platforms?: string[];
  /** The gpg key that signs the provider's checksums. */
  sign?: string;
  /** The last release, as a git ref or a folder. A version too small for the changes since then is refused. */
  base?: string;
  /** The git tag that is being released. Any other version is refused. */
  tag?: string;
  progress?: (message: string) => void;
  /** Called before anything is built. */
  onWarnings?: (warnings: Diagnostic[]) => void;
}

export interface PackageResult {
  /** `files` are paths within the target's `folder`. */
  targets: { target: string; version: string; folder: string; files: string[] }[];
}

const USUAL_PLATFORMS = ['darwin_amd64', 'darwin_arm64', 'linux_amd64', 'linux_arm64', 'windows_amd64'];

function choosePlatforms(wanted: string[] = []): string[] {
  const names = wanted.map((name) => (name === 'host' ? HOST_PLATFORM : name.replace(/[/-]/, '_')));
  const malformed = wanted.find((_, index) => !/^[a-z\d]+_[a-z\d]+$/.test(names[index] ?? ''));
  if (malformed !== undefined)
    throw new UsageError(`"${malformed}" is no platform. Write OS_ARCH, such as linux_amd64, or host.`);
  return names.length > 0 ? [...new Set(names)].sort() : USUAL_PLATFORMS;
}

function requireTools(packagers: Packager[], isSigned: boolean): void {
  const needed = new Set([
    ...packagers.flatMap(({ tools }) => tools),
    ...(isSigned ? (['gpg'] as const) : []),
  ]);
  const remedies = [...needed].filter((name) => !findTool(name)).map(remedyFor);
  if (remedies.length > 0)
    throw new MissingToolError([...remedies, 'Or pass --target to build fewer targets.'].join('\n'));
}

/** Lock files hold checksums, so other bytes under the same version would break every user of it. */
function refuseOtherBytes(folder: string, version: string, { fixed }: Packed): void {
  for (const [path, bytes] of fixed) {
    const file = join(folder, path);
    if (existsSync(file) && !readFileSync(file).equals(bytes))
      throw new UsageError(
        `${file} is another build of version ${version}, so nothing was written. Raise the version in products/provider.yaml, or remove that build if nobody has installed it.`,
      );
  }
}

/**
 * Builds what each registry or mirror takes, from the definitions and not from `out/`. It writes all of it or
 * nothing. It throws `InputError` for problems in files, and `UsageError` if a tool is missing.
 */
export async function buildPackages(options: PackageOptions): Promise<PackageResult> {
  const { base, tag, sign, apiVersion } = options;
  if (options.dest === '' || sign === '') throw new UsageError('--dest and --sign cannot be empty.');
  const dest = resolve(options.dest);
  const release = { platforms: choosePlatforms(options.platforms), sign };
  const { root, views } = loadProject({ root: options.root, targets: options.targets, apiVersion });
  const selection = { root, targets: options.targets, apiVersion };
  const report = base === undefined ? undefined : await diff({ ...selection, base });
  const diagnostics = views.flatMap((view) => checkVersion(view, tag, report));
  const jobs = await Promise.all(
    views.map(async ({ target, settings }) => ({
      name: target.name,
      settings,
      licence: await licenceText(root, settings, diagnostics),
      packager: await target.loadPackager(),
    })),
  );
  requireTools(
    jobs.map(({ packager }) => packager),
    sign !== undefined,
  );
  for (const { packager, settings } of jobs)
    diagnostics.push(...((await packager.check?.(settings, release)) ?? []));
  throwIfErrors(root, diagnostics);
  return withScratchFolder('package', async (scratch) => {
    const { warnings } = await generate({ ...selection, out: join(scratch, 'out') });
    options.onWarnings?.(withSourceLines(root, tidy([...diagnostics, ...warnings])));
    const files = new Map<string, Uint8Array>();
    const targets: PackageResult['targets'] = [];
    for (const { name, packager, ...job } of jobs) {
      const folder = join(dest, name);
      const places = {
        packageFolder: join(scratch, 'out', name),
        workFolder: newFolder(scratch, name),
        dest: folder,
      };
      const progress = (message: string) => options.progress?.(`${name}: ${message}`);
      const packed = await packager.pack({ ...job, ...release, ...places, progress });
      refuseOtherBytes(folder, job.settings.version, packed);
      const own = new Map([...packed.fixed, ...(packed.renewed ?? [])]);
      for (const [path, bytes] of own) files.set(`${name}/${path}`, bytes);
      targets.push({ target: name, version: job.settings.version, folder, files: [...own.keys()].sort() });
    }
    createFiles(dest, files, { force: true });
    return { targets };
  });
}
