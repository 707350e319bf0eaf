import {
  constructFromEvents,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  mergeTag,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
  type ScalarEvent,
  type Schema,
} from 'js-yaml';
import {
  diagnostic,
  InputError,
  startOf,
  type Diagnostic,
  type Location,
} from '../diagnostics/diagnostic.js';
import { hasPositions, lineIndex, setPositions, type Scalar } from '../diagnostics/positions.js';
import { LIMITS } from './limits.js';
import { explainSyntaxError } from './yaml-errors.js';
import { hasTooManyLines, offsetOfExcess } from './yaml-size.js';

const MOST_REPEATS = 1000;

export const YAML_SCHEMA = CORE_SCHEMA.withTags(mergeTag);

export interface Parsed {
  /** Null for an empty file, and undefined if the file cannot be parsed. Use `locate` on any part of it. */
  data?: unknown;
  diagnostics: Diagnostic[];
}

/** Where a value is written. It is measured with its aliases expanded, and `size` is 0 until it is complete. */
interface Place {
  offset: number;
  size: number;
  characters: number;
  depth: number;
  event?: ScalarEvent;
  children?: Map<string, { keyOffset: number; place: Place }>;
}

function scalarOffset(event: ScalarEvent): number {
  const quoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return quoted ? event.valueStart - 1 : event.valueStart;
}

function scalarAt(text: string, event: ScalarEvent, at: (offset: number) => Location): Scalar {
  const { valueStart, valueEnd, tagStart, tagEnd, style } = event;
  return {
    written: text.slice(valueStart, valueEnd),
    quote: style === SCALAR_STYLE.DOUBLE_QUOTED ? '"' : style === SCALAR_STYLE.SINGLE_QUOTED ? "'" : '',
    at: (offset) => at(valueStart + offset),
    tag: tagStart < 0 ? undefined : { text: text.slice(tagStart, tagEnd), location: at(tagStart) },
    isCutByComment: style === SCALAR_STYLE.PLAIN && /^[ \t]+#/.test(text.slice(valueEnd, valueEnd + 80)),
  };
}

/** Walks the events once, finding positions and every problem that construction would stop at or miss. */
class PlaceReader {
  readonly repeats: Diagnostic[] = [];
  private next = 0;
  private readonly anchors = new Map<string, Place>();

  constructor(
    private readonly text: string,
    private readonly events: Event[],
    private readonly at: (offset: number) => Location,
  ) {}

  documents(): Place[] {
    const places: Place[] = [];
    while (this.events[this.next++]?.type === EVENT_ID.DOCUMENT) {
      places.push(this.place());
      this.next++;
    }
    return places;
  }

  private place(): Place {
    const event = this.events[this.next++];
    if (event?.type === EVENT_ID.ALIAS) return this.alias(event.anchorStart, event.anchorEnd);
    if (!event || event.type === EVENT_ID.DOCUMENT || event.type === EVENT_ID.POP)
      return { offset: 0, size: 1, characters: 0, depth: 0 };
    const isScalar = event.type === EVENT_ID.SCALAR;
    const place: Place = isScalar
      ? {
          offset: scalarOffset(event),
          size: 1,
          characters: event.valueEnd - event.valueStart,
          depth: 0,
          event,
        }
      : { offset: event.start, size: 0, characters: 0, depth: 0 };
    if (event.anchorStart >= 0) this.anchors.set(this.text.slice(event.anchorStart, event.anchorEnd), place);
    if (!isScalar) this.readChildren(place, event.type === EVENT_ID.MAPPING);
    return place;
  }

  private alias(start: number, end: number): Place {
    const target = this.anchors.get(this.text.slice(start, end));
    if (target?.size === 0) throw new InputError([diagnostic('yaml-cycle', this.at(start - 1))]);
    return target ?? { offset: start, size: 1, characters: 0, depth: 0 };
  }

  private readChildren(place: Place, isMapping: boolean): void {
    const children: Place['children'] = new Map();
    let size = 1;
    while (this.events[this.next]?.type !== EVENT_ID.POP) {
      const [name, keyOffset] = isMapping ? this.key(place) : [String(children.size), -1];
      const child = this.place();
      if (children.has(name) && this.repeats.length < MOST_REPEATS)
        this.repeats.push(diagnostic('duplicate-key', this.at(keyOffset), { key: name }));
      children.set(name, { keyOffset: isMapping ? keyOffset : child.offset, place: child });
      size += child.size;
      place.depth = Math.max(place.depth, child.depth + 1);
      place.characters += child.characters + name.length;
      const limit =
        (size > LIMITS.yamlValues && `${LIMITS.yamlValues} values`) ||
        (place.depth > LIMITS.yamlDepth && `${LIMITS.yamlDepth} levels`) ||
        (place.characters > LIMITS.expandedText && `${LIMITS.expandedText} characters of text`);
      if (limit) throw new InputError([diagnostic('too-large/aliases', this.at(place.offset), { limit })]);
    }
    this.next++;
    Object.assign(place, { size, children });
  }

  private key(owner: Place): [string, number] {
    const event = this.events[this.next];
    const place = this.place();
    if (event?.type === EVENT_ID.SCALAR) return [getScalarValue(this.text, event), place.offset];
    if (!place.children) return [`*${place.offset}`, place.offset];
    throw new InputError([diagnostic('unquoted-template', this.at(owner.offset))]);
  }
}

function findChild(place: Place, name: string): { keyOffset: number; place: Place } | undefined {
  const own = place.children?.get(name);
  const merged = own ? undefined : place.children?.get('<<')?.place;
  if (!merged) return own;
  const sources = merged.children?.has('0')
    ? [...merged.children.values()].map((child) => child.place)
    : [merged];
  return sources.map((source) => findChild(source, name)).find(Boolean);
}

const significantDigits = (number: string) => number.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');

/** Fractions are rounded everywhere, but a whole number that changes is another id or another limit. */
function checkNumber(
  value: number,
  text: string,
  offset: number,
  at: (offset: number) => Location,
): Diagnostic[] {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return [];
  const written = /[^\s,\]}'"]+/.exec(text.slice(offset, offset + 400))?.[0] ?? '';
  if (!Number.isFinite(value)) return [diagnostic('inexact-number/infinite', at(offset), { written })];
  const isExact = significantDigits(written) === significantDigits(String(value));
  return isExact ? [] : [diagnostic('inexact-number', at(offset), { written, held: value })];
}

/** Gives the data its positions. `onNumber` gets each number, with the offset of its text. */
function attach(
  data: unknown,
  place: Place,
  text: string,
  at: (offset: number) => Location,
  onNumber: (value: number, offset: number) => void,
): void {
  if (typeof data === 'number') onNumber(data, place.offset);
  if (typeof data !== 'object' || data === null || hasPositions(data)) return;
  setPositions(data, {
    start: () => at(place.offset),
    key: (name) => {
      const child = findChild(place, name);
      return child && at(child.keyOffset);
    },
    value: (name) => {
      const child = findChild(place, name);
      return child && at(child.place.offset < 0 ? child.keyOffset : child.place.offset);
    },
    scalar: (name) => {
      const event = findChild(place, name)?.place.event;
      return event && scalarAt(text, event, at);
    },
  });
  for (const [name, value] of Object.entries(data)) {
    if (typeof value !== 'string') attach(value, findChild(place, name)?.place ?? place, text, at, onNumber);
  }
}

/** Parses one YAML document. A repeated key is reported, and the last one is used. */
export function parseYaml(file: string, text: string, schema: Schema = YAML_SCHEMA): Parsed {
  const at = lineIndex(file, text);

  const excess = offsetOfExcess(text);
  if (excess !== undefined)
    return {
      diagnostics: [diagnostic('too-large/values', at(excess), { limit: LIMITS.yamlValues })],
    };
  if (hasTooManyLines(text))
    return { diagnostics: [diagnostic('too-large/lines', startOf(file), { limit: LIMITS.yamlLines })] };
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.yamlDepth });
    const reader = new PlaceReader(text, events, at);
    const places = reader.documents();
    const documents = constructFromEvents(events, {
      source: text,
      schema,
      json: true,
      maxTotalMergeKeys: LIMITS.yamlValues,
    })
      .map((data, index) => ({ data, place: places[index] }))
      .filter(({ data }) => data !== null && data !== undefined);
    const [first, second] = documents;
    if (second) return { diagnostics: [diagnostic('several-documents', at(second.place?.offset ?? 0))] };
    const diagnostics = reader.repeats;
    if (first?.place)
      attach(first.data, first.place, text, at, (value, offset) =>
        diagnostics.push(...checkNumber(value, text, offset, at)),
      );
    return { data: first?.data ?? null, diagnostics };
  } catch (cause) {
    if (cause instanceof InputError) return { diagnostics: cause.diagnostics };
    if (cause instanceof YAMLException) return { diagnostics: [explainSyntaxError(cause, text, at)] };
    return { diagnostics: [diagnostic('yaml-syntax', startOf(file), { reason: String(cause) })] };
  }
}
