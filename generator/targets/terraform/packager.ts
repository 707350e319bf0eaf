// A provider's release, as the Terraform and OpenTofu registries read it, and a mirror of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { noSuch } from '../../compiler/diagnostics/suggest.js';
import { namesIn } from '../../compiler/load/layout.js';
import { inOrder, jsonBytes, libraryNotices, sha256, textMember, zip, type Members } from '../kit/archive.js';
import type { Packager, Packed, PackJob } from '../kit/packager.js';
import { run } from '../kit/process.js';
import { requireTool } from '../kit/tools/index.js';
import { addressesOf, providerNames } from './names.js';
import { isolate, offer } from './offer.js';
import { signature } from './signature.js';
import { runGo } from './verify/workspace.js';

const executableName = (binary: string, version: string, platform: string) =>
  `${binary}_v${version}${platform.startsWith('windows_') ? '.exe' : ''}`;

async function zipMembers(job: PackJob, platform: string): Promise<Members> {
  const { settings, packageFolder: cwd, workFolder } = job;
  const [GOOS, GOARCH] = platform.split('_');
  // The builder's own settings would change the bytes, or tie them to its processor.
  const neutral = { GOFLAGS: '-buildvcs=false', GOAMD64: 'v1', GOARM: '6', GOARM64: 'v8.0', GO386: 'sse2' };
  const env = { ...neutral, GOOS, GOARCH, CGO_ENABLED: '0' };
  const name = executableName(providerNames(settings).binary, settings.version, platform);
  const file = join(workFolder, platform, name);
  await runGo('build', ['-ldflags=-s -w -buildid=', '-o', file, '.'], { cwd, env });
  const format = '{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}';
  const { stdout } = await runGo('list', ['-deps', '-f', format, '.'], { cwd, env });
  const modules = [...stdout.matchAll(/^(.+)\t(.+)$/gm)].map(
    ([, path = '', dir = '']) => [path, dir] as const,
  );
  return new Map([
    [name, { bytes: readFileSync(file), executable: true }],
    ['LICENSE', textMember(job.licence)],
    libraryNotices(new Map(modules)),
  ]);
}

const checksums = (files: [string, Uint8Array][]) =>
  files.map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`).join('');

/** The hash of an unpacked provider, which lock files hold. */
function contentHash(members: Members): string {
  const listing = checksums(inOrder(members).map(([name, { bytes }]) => [name, bytes]));
  return `h1:${Buffer.from(sha256(listing), 'hex').toString('base64')}`;
}

function mirrorIndex(folder: string, version: string): Uint8Array {
  const earlier = namesIn(folder).flatMap((name) => /^(\d+\.\d+\.\d+.*)\.json$/.exec(name)?.[1] ?? []);
  return jsonBytes({ versions: Object.fromEntries([...earlier, version].sort().map((each) => [each, {}])) });
}

async function pack(job: PackJob): Promise<Packed> {
  const { version } = job.settings;
  const names = providerNames(job.settings);
  const stem = `${names.binary}_${version}`;
  const zips = new Map<string, Uint8Array>();
  const archives: Record<string, { url: string; hashes: string[] }> = {};
  for (const platform of job.platforms) {
    job.progress(`building the provider for ${platform}`);
    const members = await zipMembers(job, platform);
    const [url, bytes] = [`${stem}_${platform}.zip`, zip(members)];
    zips.set(url, bytes);
    archives[platform] = { url, hashes: [contentHash(members), `zh:${sha256(bytes)}`] };
  }
  const manifest = readFileSync(join(job.packageFolder, 'terraform-registry-manifest.json'));
  const fixed = new Map(zips).set(`${stem}_manifest.json`, manifest);
  const sums = Buffer.from(checksums(inOrder(fixed)));
  fixed.set(`${stem}_SHA256SUMS`, sums);
  const renewed = new Map<string, Uint8Array>();
  if (job.sign) renewed.set(`${stem}_SHA256SUMS.sig`, await signature(sums, job.sign));
  for (const folder of addressesOf(names).map((address) => `mirror/${address}`)) {
    for (const [name, bytes] of zips) fixed.set(`${folder}/${name}`, bytes);
    fixed.set(`${folder}/${version}.json`, jsonBytes({ archives }));
    renewed.set(`${folder}/index.json`, mirrorIndex(join(job.dest, folder), version));
  }
  return { fixed, renewed };
}

export const packager: Packager = {
  tools: ['go'],
  async check(_settings, { platforms, sign }) {
    const { stdout } = await run(requireTool('go'), ['tool', 'dist', 'list']);
    const known = stdout.trim().replaceAll('/', '_').split(/\s+/);
    const unknown = platforms.find((platform) => !known.includes(platform));
    if (unknown !== undefined) throw noSuch('Go has no platform', unknown, known);
    if (sign) await signature(Buffer.from('A trial of the key.\n'), sign);
    return [];
  },
  pack,
  clients: ['terraform', 'tofu'],
  isolate,
  offer,
};
