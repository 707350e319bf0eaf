// What the references in an example stand for, once its parents exist.
import { mapTexts, piecesOf, referentOf } from '../compiler/model/connections.js';
import type { Companion, Resource } from '../compiler/model/types.js';
import { getPath, textOf, type Values } from '../core/index.js';

export interface Made {
  companion: Companion;
  id: string;
  config: Values;
  held: Values;
}

export function withReferents(resource: Resource, values: Values, made: Made[]): Values {
  const companions = made.map(({ companion }) => companion);
  const pieceText = (piece: ReturnType<typeof piecesOf>[number]) => {
    if (typeof piece === 'string') return piece;
    const { id, config, held } = made.find(({ companion }) => companion.name === piece.name) ?? {};
    if (referentOf(piece, companions)?.trail.length === 0) return id;
    return textOf(getPath(config, piece.path) ?? getPath(held, piece.path));
  };
  return mapTexts(resource, values, (written, { kind }) => {
    const text = piecesOf(written, companions).map(pieceText).join('');
    return kind === 'integer' && Number.isSafeInteger(Number(text)) ? Number(text) : text;
  });
}
