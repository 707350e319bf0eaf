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
import { error, startOf, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';
import { hasPositions, lineIndex, setPositions } from '../diagnostics/positions.js';
import { LIMITS } from './limits.js';
import { explainSyntaxError } from './yaml-errors.js';
import { offsetOfExcess } from './yaml-size.js';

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
  children?: Map<string, { keyOffset: number; place: Place }>;
}

class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly offset: number,
    message: string,
    readonly suggestion?: string,
  ) {
    super(message);
  }
}

function scalarOffset(event: ScalarEvent): number {
  const quoted = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return quoted ? event.valueStart - 1 : event.valueStart;
}

/** Walks the events once, finding positions and every problem that construction would stop at or miss. */
class PlaceReader {
  readonly repeats: Refusal[] = [];
  private next = 0;
  private readonly anchors = new Map<string, Place>();

  constructor(
    private readonly text: string,
    private readonly events: Event[],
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
      ? { offset: scalarOffset(event), size: 1, characters: event.valueEnd - event.valueStart, depth: 0 }
      : { offset: event.start, size: 0, characters: 0, depth: 0 };
    if (event.anchorStart >= 0) this.anchors.set(this.text.slice(event.anchorStart, event.anchorEnd), place);
    if (!isScalar) this.readChildren(place, event.type === EVENT_ID.MAPPING);
    return place;
  }

  private alias(start: number, end: number): Place {
    const target = this.anchors.get(this.text.slice(start, end));
    if (target?.size === 0) {
      throw new Refusal(
        'yaml-cycle',
        start - 1,
        'This alias is inside its own anchor',
        'For recursion, use a named type with `max_depth`.',
      );
    }
    return target ?? { offset: start, size: 1, characters: 0, depth: 0 };
  }

  private readChildren(place: Place, isMapping: boolean): void {
    const children: Place['children'] = new Map();
    let size = 1;
    while (this.events[this.next]?.type !== EVENT_ID.POP) {
      const [name, keyOffset] = isMapping ? this.key(place) : [String(children.size), -1];
      const child = this.place();
      if (children.has(name) && this.repeats.length < MOST_REPEATS)
        this.repeats.push(
          new Refusal('duplicate-key', keyOffset, `The key "${name}" is repeated`, 'Keep one of the two.'),
        );
      children.set(name, { keyOffset: isMapping ? keyOffset : child.offset, place: child });
      size += child.size;
      place.depth = Math.max(place.depth, child.depth + 1);
      place.characters += child.characters + name.length;
      const limit =
        (size > LIMITS.yamlValues && `${LIMITS.yamlValues} values`) ||
        (place.depth > LIMITS.yamlDepth && `${LIMITS.yamlDepth} levels`) ||
        (place.characters > LIMITS.expandedText && `${LIMITS.expandedText} characters of text`);
      if (limit)
        throw new Refusal(
          'too-large',
          place.offset,
          `With its aliases expanded, this has more than ${limit}`,
        );
    }
    this.next++;
    Object.assign(place, { size, children });
  }

  private key(owner: Place): [string, number] {
    const event = this.events[this.next];
    const place = this.place();
    if (event?.type === EVENT_ID.SCALAR) return [getScalarValue(this.text, event), place.offset];
    if (!place.children) return [`*${place.offset}`, place.offset];
    throw new Refusal(
      'unquoted-template',
      owner.offset,
      'YAML reads an unquoted `{{` as a mapping',
      "Put the value in quotes: '{{name}}'.",
    );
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

function attach(data: unknown, place: Place, at: (offset: number) => Location): void {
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
  });
  for (const [name, value] of Object.entries(data)) {
    if (typeof value === 'object') attach(value, findChild(place, name)?.place ?? place, at);
  }
}

/** Parses one YAML document. A repeated key is reported, and the last one is used. */
export function parseYaml(file: string, text: string, schema: Schema = YAML_SCHEMA): Parsed {
  const at = lineIndex(file, text);
  const toDiagnostic = ({ code, offset, message, suggestion }: Refusal) =>
    error(code, at(offset), message, suggestion);
  const excess = offsetOfExcess(text);
  if (excess !== undefined)
    return {
      diagnostics: [
        error('too-large', at(excess), `By here, the file has more than ${LIMITS.yamlValues} values`),
      ],
    };
  try {
    const events = parseEvents(text, { maxDepth: LIMITS.yamlDepth });
    const reader = new PlaceReader(text, events);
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
    if (second)
      throw new Refusal(
        'several-documents',
        second.place?.offset ?? 0,
        'A second YAML document starts here',
        'Remove the `---` above it.',
      );
    if (first?.place) attach(first.data, first.place, at);
    return { data: first?.data ?? null, diagnostics: reader.repeats.map(toDiagnostic) };
  } catch (cause) {
    if (cause instanceof Refusal) return { diagnostics: [toDiagnostic(cause)] };
    if (cause instanceof YAMLException) return { diagnostics: [explainSyntaxError(cause, text, at)] };
    return { diagnostics: [error('yaml-syntax', startOf(file), `Not valid YAML: ${String(cause)}`)] };
  }
}
