// A stored resource as a client sees it. Through a mapping, that is another shape than the stored one.
import { mapBackward, mapForward, MappingError, withoutOutputs } from '../../formats/mapping/index.js';
import { copy } from '../../formats/mapping/paths.js';
import { asObject, deepEqual, entry, isObject, put, type Maybe, type Values } from '../../core/index.js';
import { applyDefaults } from './defaults.js';
import { invalid } from './errors.js';
import { hookContext } from './hook-context.js';
import { keepServerValues } from './merge.js';
import type { Entry, Served } from './types.js';
import { readBody, visiblePart, withoutZeros } from './wire.js';

/** Keeps what the client `sent` wherever the value is still what it `read` back as then. */
function respell(now: Maybe, read: Maybe, sent: Maybe): Maybe {
  if (sent === undefined) return now;
  if (isObject(sent) && (isObject(now) || (now === undefined && read === undefined))) {
    const merged: Values = {};
    for (const key of new Set([...Object.keys(asObject(now)), ...Object.keys(sent)]))
      put(merged, key, respell(entry(now, key), entry(read, key), entry(sent, key)));
    return merged;
  }
  if (Array.isArray(now) && Array.isArray(read) && Array.isArray(sent) && sent.length === read.length)
    return now.map((item, index) => respell(item, read[index], sent[index]) ?? item);
  return deepEqual(now, read) ? sent : now;
}

/** With the values that replies leave out. The result is a copy. */
export function wholeViewOf(served: Served, found: Entry): Values {
  if (!served.storedAs) return copy(found.body);
  const mapped = mapBackward(served.storedAs.mapping, found.body);
  const view = copy(asObject(respell(mapped, found.spelling?.read, found.spelling?.sent)));
  applyDefaults(served, found.identity, view);
  return view;
}

export function viewOf(served: Served, found: Entry): Values {
  const view = wholeViewOf(served, found);
  const present = served.hooks.present?.(view, hookContext(served, found, 'update'));
  return visiblePart(served, present ?? view);
}

export function toStored(served: Served, body: Values): Values {
  try {
    const { storedAs } = served;
    // A map's entry may hold JSON of any type, so the result is checked like a request.
    return storedAs ? readBody(storedAs.served, mapForward(storedAs.mapping, body)) : body;
  } catch (failure) {
    throw failure instanceof MappingError ? invalid(`${failure.message}.`) : failure;
  }
}

/** A mapping loses spellings, and values that the other shape has no place for. Both must read back. */
export function rememberSpelling(served: Served, found: Entry, body: Values): void {
  if (!served.storedAs) return;
  const { mapping } = served.storedAs;
  const sent = withoutZeros(served, withoutOutputs(mapping, body));
  keepServerValues(served, undefined, sent);
  found.spelling = { sent, read: mapBackward(mapping, found.body) };
}
