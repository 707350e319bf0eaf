// The list of what `generate` wrote in one target's folder. It is how our files are told from users'.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import { header } from '../../targets/kit/header.js';

export const MANIFEST_NAME = '.modsmith-manifest';
const FORMAT = 1;
const HASH_LENGTH = 12;

export interface ManifestEntry {
  path: string;
  hash: string;
  product?: string;
}

export const shortHash = (hash: string): string => hash.slice(0, HASH_LENGTH);

export function isSafePath(path: string): boolean {
  return !/[\\\p{Cc}]|^[A-Za-z]:|(^|\/)(\.{0,2}|\.git)(\/|$)/u.test(path);
}

/** Lines that make no sense, such as a merge conflict's markers, are skipped. */
export function parseManifest(text: string, folder: string): ManifestEntry[] {
  const format = Number(/^format (\d+)/m.exec(text)?.[1] ?? FORMAT);
  if (format > FORMAT)
    throw new UsageError(`${folder} was written by a newer modsmith. Upgrade, or delete that folder.`);
  let product: string | undefined;
  return text.split(/\r?\n/).flatMap((line) => {
    if (line.startsWith('product ')) product = line.slice('product '.length);
    const [, hash, path] = /^([0-9a-f]{12}) (.+)$/.exec(line) ?? [];
    return hash && path && isSafePath(path) ? [{ path, hash, product }] : [];
  });
}

export function readManifestText(folder: string): string | undefined {
  try {
    return readFileSync(join(folder, MANIFEST_NAME), 'utf8');
  } catch (failure) {
    if ((failure as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw failure;
  }
}

export function formatManifest(entries: ManifestEntry[]): string {
  const sorted = entries.toSorted(
    (a, b) => byText(a.product ?? '', b.product ?? '') || byText(a.path, b.path),
  );
  const lines = sorted.flatMap(({ path, hash, product }, index) => [
    ...(product !== sorted[index - 1]?.product ? ['', `product ${product ?? ''}`] : []),
    `${hash} ${path}`,
  ]);
  return `${header('#', 'products/')}format ${FORMAT}\n\n${lines.join('\n')}\n`;
}
