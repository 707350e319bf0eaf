import { sameAddress, sameRange } from './addresses.js';
import { asNumberOf, parseJson } from './json.js';
import { sameName, sameProject } from './names.js';
import type { Comparison, Identity, Shape } from './spec.js';
import { deepEqual, entry, lastSegment, textOf, UNKNOWN, zeroOf, asList, type Maybe } from './values.js';

const QUANTITY_UNITS: Record<string, number> = {
  '': 1,
  n: 1e-9,
  u: 1e-6,
  m: 1e-3,
  k: 1e3,
  K: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
  Ki: 2 ** 10,
  Mi: 2 ** 20,
  Gi: 2 ** 30,
  Ti: 2 ** 40,
};

function quantity(text: string): number | undefined {
  const match = /^(\d+\.?\d*|\.\d+)([numkKMGT]|[KMGT]i)?$/.exec(text);
  return match ? Number(match[1]) * (QUANTITY_UNITS[match[2] ?? ''] ?? 1) : undefined;
}

export function durationSeconds(text: string): number | undefined {
  return /^-?\d+(\.\d{1,9})?s$/.test(text) ? Number(text.slice(0, -1)) : undefined;
}

export function timeMilliseconds(text: string): number | undefined {
  if (!/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(text)) return undefined;
  const time = Date.parse(text);
  return Number.isNaN(time) ? undefined : time;
}

/** The numbers of a version: `1.22.8-gke.200` gives 1, 22, 8, 200. An alias such as `latest` has none. */
export function versionParts(text: string): number[] | undefined {
  return /^v?\d/.test(text) ? text.match(/\d+/g)?.map(Number) : undefined;
}

/** Compares `version` with `limit` on as many parts as `limit` has. */
export function compareVersions(version: number[], limit: number[]): number {
  return limit.map((part, index) => (version[index] ?? 0) - part).find((difference) => difference !== 0) ?? 0;
}

const sameNumber =
  (parse: (text: string) => number | undefined, tolerance = 0) =>
  (a: string, b: string) => {
    const [first, second] = [parse(a), parse(b)];
    return (
      first !== undefined && second !== undefined && Math.abs(first - second) <= tolerance * Math.abs(first)
    );
  };

const sameAfter = (normalise: (text: string) => string) => (a: string, b: string) =>
  normalise(a) === normalise(b);

const COMPARISONS: Record<Exclude<Comparison, 'name'>, (wanted: string, held: string) => boolean> = {
  base64: sameAfter((text) => text.replace(/[=\s]/g, '').replaceAll('-', '+').replaceAll('_', '/')),
  case: sameAfter((text) => text.toLowerCase()),
  duration: sameNumber(durationSeconds),
  ip_address: sameAddress,
  ip_range: sameRange,
  json: (a, b) =>
    parseJson(a) !== undefined && parseJson(b) !== undefined && deepEqual(parseJson(a), parseJson(b)),
  last_segment: sameAfter(lastSegment),
  minimum_version: (wanted, held) => {
    const [minimum, version] = [versionParts(wanted), versionParts(held)];
    return minimum === undefined || (version !== undefined && compareVersions(version, minimum) >= 0);
  },
  project: sameProject,
  quantity: sameNumber(quantity, 1e-12),
  time: sameNumber(timeMilliseconds),
  trailing_slash: sameAfter((text) => text.replace(/\/$/, '')),
};

/**
 * Whether the server, holding `held`, has the scalar that the user wants. Absent counts as zero.
 * `identity` says where a partial name lies; without it, it may lie anywhere.
 */
export function equivalent(shape: Shape, wanted: Maybe, held: Maybe, identity?: Identity): boolean {
  if (wanted === UNKNOWN || held === UNKNOWN) return false;
  const [a, b] = [asNumberOf(shape, wanted ?? zeroOf(shape)), asNumberOf(shape, held ?? zeroOf(shape))];
  if (deepEqual(a, b)) return true;
  if (asList(entry(shape.readsBackAs, textOf(a))).includes(textOf(b))) return true;
  const forms = asList(entry(shape.readsBackAs, '*')).map(textOf);
  if (forms.some((form) => form.replace('*', () => textOf(a)) === textOf(b))) return true;
  if (typeof a !== 'string' || typeof b !== 'string' || !shape.compare) return false;
  if (shape.compare === 'duration') return COMPARISONS.duration(a || '0s', b || '0s');
  if (shape.kind === 'json') return COMPARISONS.json(a || 'null', b || 'null');
  if (a === '' || b === '') return false;
  return shape.compare === 'name' ? sameName(shape, a, b, identity) : COMPARISONS[shape.compare](a, b);
}
