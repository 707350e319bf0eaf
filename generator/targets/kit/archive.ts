// Archives whose bytes follow from their files alone: not from the clock, the owner, the umask or the order on disk.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { gzipSync, zipSync, type Zippable } from 'fflate';
import { Header, Pax } from 'tar';

export interface Member {
  bytes: Uint8Array;
  executable?: boolean;
  /** Only in a tarball. */
  isFolder?: boolean;
}

/** By path, with forward slashes. */
export type Members = ReadonlyMap<string, Member>;

const BLOCK = 512;
const UNIX = 3;
const REGULAR_FILE = 0o100000;

export const sha256 = (bytes: Uint8Array | string): string =>
  createHash('sha256').update(bytes).digest('hex');
export const textMember = (text: string): Member => ({ bytes: Buffer.from(text) });
export const jsonBytes = (value: unknown): Uint8Array => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

const modeOf = ({ executable, isFolder }: Member) => (executable || isFolder ? 0o755 : 0o644);
export const inOrder = <T>(members: ReadonlyMap<string, T>): [string, T][] =>
  [...members].sort(([a], [b]) => (a < b ? -1 : 1));

/** Every file below a folder, but for hidden ones. */
export function membersOf(folder: string): Map<string, Member> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => !/(^|\/)\./.test(path) && statSync(join(folder, path)).isFile());
  return new Map(paths.map((path) => [path, { bytes: readFileSync(join(folder, path)) }]));
}

export function zip(members: Members): Uint8Array {
  const entries = inOrder(members).map(([path, member]): [string, Zippable[string]] => [
    path,
    [member.bytes, { os: UNIX, attrs: (REGULAR_FILE | modeOf(member)) * 2 ** 16 }],
  ]);
  // A zip holds local time, so this is the same in every zone.
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0, 1) });
}

export function tarball(members: Members): Uint8Array {
  const blocks = inOrder(members).flatMap(([path, member]) => {
    const { length: size } = member.bytes;
    const mtime = new Date(Date.UTC(2000, 0, 1));
    const type = member.isFolder ? 'Directory' : 'File';
    const header = new Header({ path, size, mtime, mode: modeOf(member), type, uid: 0, gid: 0 });
    const block = Buffer.alloc(BLOCK);
    const longName = header.encode(block) ? [new Pax({ path }).encode()] : [];
    return [...longName, block, member.bytes, Buffer.alloc(-size & (BLOCK - 1))];
  });
  // Node's own zlib gives other bytes on other processors.
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]), { mtime: 0 });
}

/** The licences of the libraries that a program has built in, from each one's folder by its name. */
export function libraryNotices(folders: ReadonlyMap<string, string>): [string, Member] {
  const sections = inOrder(folders).flatMap(([name, folder]) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && /^(licen[cs]e|notice|copying)/i.test(entry.name))
      .map((entry) => entry.name)
      .sort()
      .map((file) => `== ${name}\n\n${readFileSync(join(folder, file), 'utf8')}`),
  );
  return ['THIRD_PARTY_LICENSES', textMember(sections.join('\n'))];
}
