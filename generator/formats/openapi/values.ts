// Real documents bend the specification, so a part of the wrong type counts as absent.
import { asList, asObject, entry, type Maybe, type Values } from '../../core/index.js';
import { DOCUMENT_LIMITS } from './limits.js';

/** Only the start of a long text is ever used. */
export function textAt(owner: Maybe, key: string): string | undefined {
  const value = entry(owner, key);
  return typeof value === 'string' ? value.slice(0, DOCUMENT_LIMITS.nameLength) : undefined;
}

export function numberAt(owner: Maybe, key: string): number | undefined {
  const value = entry(owner, key);
  return typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

export const textsAt = (owner: Maybe, key: string): string[] =>
  asList(entry(owner, key)).filter((item) => typeof item === 'string');

function unescaped(step: string): string {
  const text = step.replace(/(%[\da-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );
  return text.replaceAll('~1', '/').replaceAll('~0', '~');
}

/** What a `$ref` points at, in a bundled document. */
export function referredTo(document: Values, value: Maybe): Values | undefined {
  const steps = textAt(value, '$ref')?.split('/').slice(1).map(unescaped);
  const inside = (owner: Maybe, step: string) =>
    Array.isArray(owner) ? owner[Number(step)] : entry(owner, step);
  return steps && asObject(steps.reduce<Maybe>(inside, document));
}

/** The same through any further references, or else the value itself. A circle of them leads nowhere. */
export function follow(document: Values, value: Maybe): Values {
  let target = asObject(value);
  for (let count = 0; count < DOCUMENT_LIMITS.depth; count++) {
    const next = referredTo(document, target);
    if (!next) return target;
    target = next;
  }
  return {};
}
