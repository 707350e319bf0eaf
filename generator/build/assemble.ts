// Puts the products' fragments into a package's file. They stay bytes, since such a file can hold tens of megabytes.
import { hashOf } from '../compiler/hash.js';
import { bytesOf, type RenderCache } from './cache/index.js';
import { toBlob, type Blob, type Unit, type UnitFile } from './unit.js';

function piecesOf({ blob, gaps = [] }: UnitFile, products: Unit[]): Blob[] {
  const ownPiece = (from = 0, to?: number) => toBlob(bytesOf(blob).subarray(from, to));
  return [
    ...gaps.flatMap(({ offset, fragment, separator }, index) => {
      const between = toBlob(separator);
      const fragments = products.flatMap((unit) => unit.fragments[fragment] ?? []);
      return [
        ownPiece(gaps[index - 1]?.offset, offset),
        ...fragments.flatMap((piece, position) => (position > 0 ? [between, piece] : [piece])),
      ];
    }),
    ownPiece(gaps.at(-1)?.offset),
  ];
}

/** The cache keeps only the result's hash, so the fragments are read when the file must be written. */
export function assemble(file: UnitFile, products: Unit[], cache: RenderCache): UnitFile {
  if (!file.gaps) return file;
  const pieces = piecesOf(file, products);
  let joined: Buffer | undefined;
  const join = () => (joined ??= Buffer.concat(pieces.map(bytesOf)));
  const hash = cache.remember(
    pieces.map((piece) => piece.hash),
    () => hashOf(join()),
  );
  const blob = {
    hash,
    get bytes() {
      return join();
    },
  };
  return { path: file.path, executable: file.executable, blob };
}
