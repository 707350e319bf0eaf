// Reads a commit without touching the work tree or the index.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { isSafePath } from '../../build/write/manifest.js';

function git(folder: string, args: string[], input?: string) {
  const env = { ...process.env, LC_ALL: 'C', GIT_LITERAL_PATHSPECS: '1' };
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd: folder,
    input,
    env,
    maxBuffer: 2 ** 31 - 1,
  });
  if (error)
    throw new UsageError(`git could not be run (${error.message}). Install it, or give --base a folder.`);
  return { ok: status === 0, stdout, text: stdout.toString().trim(), problem: stderr.toString().trim() };
}

function explainUnknown(folder: string, ref: string): string {
  const name = ref.replace(/^origin\/|[~^].*$/g, '');
  if (git(folder, ['rev-parse', '--is-shallow-repository']).text === 'true') {
    const fetch = name === 'HEAD' ? 'git fetch --unshallow' : `git fetch --unshallow origin ${name}`;
    return `This is a shallow clone, which lacks "${ref}". Run \`${fetch}\`, or set \`fetch-depth: 0\` on actions/checkout.`;
  }
  const refs = git(folder, ['for-each-ref', '--format=%(refname:short)']).text.split('\n').filter(Boolean);
  if (refs.length === 0)
    return `"${ref}" is unknown, since the repository has no commits yet. Commit first, or give --base a folder.`;
  const guess = refs.includes(`origin/${ref}`) ? `Did you mean "origin/${ref}"?` : didYouMean(ref, refs);
  return `"${ref}" is neither a folder nor a ref that git knows. ${guess ? `${guess} ` : ''}If it is on a remote, run \`git fetch\` first.`;
}

/** Undefined if `ref` names no commit. */
export function findCommit(folder: string, ref: string): string | undefined {
  if (ref.startsWith('-')) return undefined;
  const { ok, text } = git(folder, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
  return ok && /^[0-9a-f]+$/.test(text) ? text : undefined;
}

export function unknownBase(folder: string, ref: string): UsageError {
  const { ok, problem } = git(folder, ['rev-parse', '--git-dir']);
  if (ok) return new UsageError(explainUnknown(folder, ref));
  const cause = problem.includes('not a git repository')
    ? `${folder} is not in a git repository`
    : `git says: ${problem}`;
  return new UsageError(`"${ref}" is not a folder, and ${cause}. Give --base another root to compare with.`);
}

const MODES = { link: '120000', executable: '100755', submodule: '160000' };

/** A commit of the root's repository, or of a submodule. */
interface Source {
  /** Where git runs. */
  folder: string;
  /** Those that tell git where the repository is. */
  flags: string[];
  commit: string;
  /** Its place in the root: empty, or ending in a slash. */
  prefix: string;
}

function readBlobs({ folder, flags }: Source, ids: string[]): Buffer[] {
  const input = ids.map((id) => `${id}\n`).join('');
  const { ok, stdout, problem } = git(folder, [...flags, 'cat-file', '--batch'], input);
  let offset = 0;
  return ids.map((id) => {
    const end = stdout.indexOf('\n', offset);
    const size = Number(stdout.toString('latin1', offset, end).split(' ')[2]);
    if (!ok || Number.isNaN(size))
      throw new UsageError(`git cannot read the object ${id}. Run \`git fetch\`. ${problem}`.trim());
    offset = end + size + 2;
    return stdout.subarray(end + 1, end + 1 + size);
  });
}

function listTree({ folder, flags, commit }: Source, paths: string[], ...options: string[]) {
  const { ok, stdout, problem } = git(folder, [
    ...flags,
    'ls-tree',
    ...options,
    '-z',
    commit,
    '--',
    ...paths,
  ]);
  if (!ok) throw new UsageError(`git cannot list ${commit}: ${problem}`);
  return stdout
    .toString()
    .split('\0')
    .flatMap((line) => {
      const [, mode, id = '', path = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) ?? [];
      return mode && isSafePath(path) ? [{ mode, id, path }] : [];
    });
}

/** A submodule that has since been removed is still in its parent's git folder. */
function openSubmodule(parent: Source, path: string, commit: string): Source {
  const ask = (...args: string[]) => git(parent.folder, [...parent.flags, 'rev-parse', ...args]).text;
  const kept = ask('--git-path', `modules/${ask('--show-prefix')}${path}`);
  const prefix = `${parent.prefix}${path}/`;
  const source = [join(path, '.git'), kept]
    .map((place) => resolve(parent.folder, place))
    .filter((place) => existsSync(place))
    .map((place) => ({
      folder: existsSync(join(parent.folder, path)) ? join(parent.folder, path) : parent.folder,
      flags: [`--git-dir=${place}`, '--work-tree=.'],
      commit,
      prefix,
    }))
    .find(({ folder, flags }) => git(folder, [...flags, 'cat-file', '-e', commit]).ok);
  if (source) return source;
  throw new UsageError(
    `At the base, the submodule ${prefix} is at ${commit}, which this clone lacks. Run \`git submodule update --init --recursive\`, and \`git fetch\` in it. On actions/checkout, set \`submodules: recursive\` and \`fetch-depth: 0\`.`,
  );
}

const foldersAbove = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Copies what a commit holds under the root. `git archive` would leave out submodules, and files marked export-ignore. */
export class CommitCopy {
  private readonly copied = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly commit: string,
    readonly folder: string,
  ) {}

  /** Also copies whatever links among these paths lead to. */
  fetch(paths: string[]): void {
    const linked = this.copy({ folder: this.root, flags: [], commit: this.commit, prefix: '' }, paths);
    if (linked.length > 0) this.fetch(linked);
  }

  /** Returns the targets of the links that it made. */
  private copy(source: Source, paths: string[]): string[] {
    const listed = listTree(source, paths, '-r');
    const above = [...new Set(paths.flatMap(foldersAbove))];
    const around = above.length > 0 ? listTree(source, above) : [];
    const submodules = [...listed, ...around.filter(({ path }) => above.includes(path))].filter(
      ({ mode }) => mode === MODES.submodule,
    );
    const files = listed.filter(
      ({ mode, path }) => mode !== MODES.submodule && !this.copied.has(source.prefix + path),
    );
    const blobs = readBlobs(
      source,
      files.map(({ id }) => id),
    );
    return [
      ...files.flatMap(({ mode, path }, index) => this.write(source.prefix + path, mode, blobs[index])),
      ...submodules.flatMap(({ id, path }) => {
        const inside = paths.flatMap((one) => (one.startsWith(`${path}/`) ? one.slice(path.length + 1) : []));
        const isWhole = listed.some((entry) => entry.path === path);
        return this.copy(openSubmodule(source, path, id), isWhole ? ['.'] : inside);
      }),
    ];
  }

  private write(path: string, mode: string, content: Buffer = Buffer.alloc(0)): string[] {
    const file = join(this.folder, path);
    this.copied.add(path);
    mkdirSync(dirname(file), { recursive: true });
    if (mode !== MODES.link) {
      writeFileSync(file, content, { mode: mode === MODES.executable ? 0o755 : 0o644 });
      return [];
    }
    const target = posix.join(posix.dirname(path), content.toString()).replace(/\/$/, '');
    // The loader refuses a link that leaves the root, so leaving it out loses nothing.
    if (posix.isAbsolute(content.toString()) || !isSafePath(target)) return [];
    symlinkSync(content, file);
    return [target];
  }
}
