// Checks the paths in `emulator.yaml` against the definition. One that names nothing would silently do nothing.
import { diagnostic, type Diagnostic, type Location } from '../../compiler/diagnostics/diagnostic.js';
import { locate, locateKey } from '../../compiler/diagnostics/positions.js';
import { didYouMean, nearest } from '../../compiler/diagnostics/suggest.js';
import { apiTreeOf, type ApiNode } from '../../compiler/model/api-tree.js';
import type { Resource } from '../../compiler/model/types.js';
import { allFields, childrenOf, followPath } from '../../compiler/model/walk.js';
import { parsePath } from '../../formats/mapping/paths.js';
import type { EnumNumbers, ResourceQuirks } from './schema.js';

interface Mistake {
  reason: string;
  suggestion?: string;
  /** The path may be right, and name a field of the API that the definition leaves out. */
  isBeyond?: boolean;
}

const unknown = (name: string, known: string[]): Mistake => ({
  reason: `the definition has no field "${name}" there`,
  suggestion: didYouMean(name, known),
  isBeyond: nearest(name, known) === undefined,
});

function mistakeIn(root: ApiNode, path: string): Mistake | undefined {
  let node = root;
  const steps = parsePath(path);
  for (const [index, { name, every, pick }] of steps.entries()) {
    const kind = node.field?.kind;
    if (kind === 'map' || kind === 'json') return undefined;
    if (kind && kind !== 'object' && kind !== 'list') return { reason: `a ${kind} has no field "${name}"` };
    const child = node.children.get(name);
    if (!child) return unknown(name, [...node.children.keys()]);
    const [isList, picksItems] = [child.field?.kind === 'list', every === true || pick !== undefined];
    if (child.field && !isList && picksItems)
      return { reason: `"${name}" has no items`, suggestion: `Write "${name}", since it is no list.` };
    if (isList && !picksItems && index < steps.length - 1)
      return { reason: `"${name}" is a list`, suggestion: `Write "${name}[]" for every item.` };
    node = child;
  }
  return undefined;
}

const isBelow = (path: string, parents: string[]) =>
  parents.some((parent) => `${path.replace(/\[.*?\]/g, '')}.`.startsWith(`${parent}.`));

export function checkPaths(resource: Resource, quirks: ResourceQuirks): Diagnostic[] {
  const { defaults = {}, keep_zero: zeros = [], server_owned: owned = [], no_default: hidden = [] } = quirks;
  const { url_aliases: aliases = {} } = quirks;
  const tree = apiTreeOf(resource);
  const found: Diagnostic[] = [];
  const report = (location: Location, mistake: Mistake | undefined, isDoubt = false) =>
    mistake && found.push(diagnostic(isDoubt ? 'doubtful-path' : 'unknown-field/step', location, mistake));
  for (const path of Object.keys(defaults)) {
    const mistake = isBelow(path, [...resource.omitted, ...owned]) ? undefined : mistakeIn(tree, path);
    if (mistake?.isBeyond) report(locateKey(defaults, path), { reason: mistake.reason }, true);
    else report(locateKey(defaults, path), mistake);
  }
  owned.forEach((path, index) => {
    const mistake = isBelow(path, resource.omitted) ? undefined : mistakeIn(tree, path);
    if (!mistake?.isBeyond) report(locate(owned, index), mistake, true);
  });
  zeros.forEach((path, index) => report(locate(zeros, index), mistakeIn(tree, path)));
  hidden.forEach((path, index) => {
    const { trail, missing } = followPath(resource, path);
    const known = childrenOf(trail.at(-1) ?? resource).map(({ name }) => name);
    if (missing !== undefined) report(locate(hidden, index), unknown(missing, known));
  });
  const urls = [resource.create, resource.read, resource.list].flatMap((method) => method?.url ?? []);
  for (const start of Object.keys(aliases).filter((key) => !urls.some((url) => url.startsWith(key)))) {
    const length = start.split('/').length - 1;
    const starts = new Set(urls.map((url) => `${url.split('/').slice(0, length).join('/')}/`));
    const values = { resource: resource.name, start, suggestion: didYouMean(start, starts) };
    found.push(diagnostic('invalid-url/alias', locateKey(aliases, start), values));
  }
  return found;
}

/** Replies may hold enums that the definition lacks, so only a near miss is reported. */
export function checkEnumNames(resources: Resource[], tables: EnumNumbers = {}): Diagnostic[] {
  if (Object.keys(tables).length === 0) return [];
  const names = new Set(resources.flatMap((resource) => allFields(resource)).map(({ name }) => name));
  return Object.keys(tables).flatMap((key) =>
    key.split('.').flatMap((name) => {
      const { isBeyond, ...mistake } = unknown(name, [...names]);
      return names.has(name) || isBeyond ? [] : diagnostic('doubtful-path', locateKey(tables, key), mistake);
    }),
  );
}
