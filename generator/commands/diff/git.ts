// Reads a commit without touching the work tree or the index.
import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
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

const LINK_MODE = '120000';

function readBlobs(folder: string, ids: string[]): Buffer[] {
  const { ok, stdout, problem } = git(folder, ['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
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

/** Copies what a commit holds under the root. `git archive` would leave out files marked export-ignore. */
export class CommitCopy {
  private readonly copied = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly commit: string,
    readonly folder: string,
  ) {}

  /** Also copies whatever links among these paths lead to. */
  fetch(paths: string[]): void {
    const { ok, stdout, problem } = git(this.root, ['ls-tree', '-r', '-z', this.commit, '--', ...paths]);
    if (!ok) throw new UsageError(`git cannot list ${this.commit}: ${problem}`);
    const entries = stdout
      .toString()
      .split('\0')
      .flatMap((line) => {
        const [, mode, id = '', path = ''] = /^(\d+) blob (\w+)\t(.*)$/s.exec(line) ?? [];
        return mode && isSafePath(path) && !this.copied.has(path) ? [{ mode, id, path }] : [];
      });
    const blobs = readBlobs(
      this.root,
      entries.map(({ id }) => id),
    );
    const linked: string[] = [];
    entries.forEach(({ mode, path }, index) => {
      const [file, content = Buffer.alloc(0)] = [join(this.folder, path), blobs[index]];
      this.copied.add(path);
      mkdirSync(dirname(file), { recursive: true });
      if (mode !== LINK_MODE) return writeFileSync(file, content);
      const target = posix.join(posix.dirname(path), content.toString()).replace(/\/$/, '');
      // The loader refuses a link that leaves the root, so leaving it out loses nothing.
      if (posix.isAbsolute(content.toString()) || !isSafePath(target)) return;
      symlinkSync(content, file);
      linked.push(target);
    });
    if (linked.length > 0) this.fetch(linked);
  }
}
