// Holds targets to each other: one example must leave the same thing on the server, whatever tool applied it.
import { apiTreeOf, type ApiNode } from '../../compiler/model/api-tree.js';
import { asList, asObject, entry, equivalent, formatPath, isZero, textOf } from '../../core/index.js';
import type { Maybe, Path, Values } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { innermost } from '../../compiler/model/walk.js';
import { show } from './expectation.js';

/** What one target left on the server after a step. */
export interface Snapshot {
  target: string;
  /** As that target sees it. */
  resource: Resource;
  config: Values;
  held: Values;
  /** The API object that `held` was decoded from. */
  body: Values;
}

interface Side<T> {
  target: string;
  shape: T;
  config: Maybe;
  held: Maybe;
}

const ATTRIBUTION_LABEL = /^goog-.*(provisioned|dm)$/;

function differs(path: Path, a: Side<unknown>, b: Side<unknown>): string[] {
  return [`${formatPath(path)}: ${a.target} stored ${show(a.held)}, but ${b.target} stored ${show(b.held)}`];
}

function descend<T>(side: Side<unknown>, shape: T, key: string): Side<T> {
  return { target: side.target, shape, config: entry(side.config, key), held: entry(side.held, key) };
}

function inLists(path: Path, a: Side<ModelShape>, b: Side<ModelShape>): string[] {
  const { listKey, unordered } = a.shape;
  const itemsOf = (side: Side<ModelShape>) => {
    const items = asList(side.held).map((held, index) => ({
      target: side.target,
      shape: side.shape.item ?? side.shape,
      config: asList(side.config)[index],
      held,
    }));
    const rank = ({ held }: (typeof items)[number]) => textOf(listKey ? entry(held, listKey) : held);
    return unordered ? items.sort((x, y) => Number(rank(x) > rank(y)) - Number(rank(x) < rank(y))) : items;
  };
  const [ours, theirs] = [itemsOf(a), itemsOf(b)];
  if (ours.length !== theirs.length) return differs(path, a, b);
  return ours.flatMap((item, index) => inValues([...path, index], item, theirs[index] ?? item));
}

function inMaps(path: Path, a: Side<ModelShape>, b: Side<ModelShape>): string[] {
  const keys = new Set([a, b].flatMap((side) => Object.keys(asObject(side.held))));
  return [...keys].flatMap((key) => {
    const [ours, theirs] = [
      descend(a, a.shape.item ?? a.shape, key),
      descend(b, b.shape.item ?? b.shape, key),
    ];
    const isInBoth = ours.held !== undefined && theirs.held !== undefined;
    // Beside attribution, that leaves what the server stamps on both, such as the id of the last operation.
    const isForeign =
      a.shape.shared && ours.config === undefined && (isInBoth || ATTRIBUTION_LABEL.test(key));
    if (isForeign) return [];
    return isInBoth ? inValues([...path, key], ours, theirs) : differs([...path, key], ours, theirs);
  });
}

function inValues(path: Path, a: Side<ModelShape>, b: Side<ModelShape>): string[] {
  const { kind } = a.shape;
  if (kind === 'object') return inFields(path, a, b);
  if (kind === 'list') return inLists(path, a, b);
  if (kind === 'map') return inMaps(path, a, b);
  return equivalent(a.shape, a.held, b.held) ? [] : differs(path, a, b);
}

type Holder = Side<{ fields?: Field[] }>;

function inFields(path: Path, a: Holder, b: Holder): string[] {
  return (a.shape.fields ?? []).flatMap((field) => {
    const other = b.shape.fields?.find((candidate) => candidate.name === field.name);
    if (!other || field.hidden || other.hidden || field.output || field.whenOmitted === 'ignore') return [];
    const found = inValues(
      [...path, field.name],
      descend(a, field, field.name),
      descend(b, other, field.name),
    );
    const hook = field.expandHook ?? other.expandHook;
    return hook ? found.map((text) => `${text} (see ${hook.function} in ${hook.file})`) : found;
  });
}

/** What only one of the two stored where neither definition has a field. */
function undeclared(path: Path, a: Side<ApiNode>, b: Side<ApiNode>): string[] {
  if (Array.isArray(a.held))
    return a.held.flatMap((held, at) =>
      undeclared([...path, at], { ...a, held }, { ...b, held: asList(b.held)[at] ?? held }),
    );
  const { field } = a.shape;
  if (field && (field.output || field.kind === 'map' || !innermost(field).fields)) return [];
  return [...new Set([a, b].flatMap((side) => Object.keys(asObject(side.held))))].flatMap((key) => {
    const [ours, theirs] = [a.shape.children.get(key), b.shape.children.get(key)];
    if (ours && theirs) return undeclared([...path, key], descend(a, ours, key), descend(b, theirs, key));
    const isLopsided = isZero(entry(a.held, key)) !== isZero(entry(b.held, key));
    return isLopsided && !ours && !theirs
      ? differs([...path, key], descend(a, 0, key), descend(b, 0, key))
      : [];
  });
}

/** The differences in the fields that both targets offer, and in those that neither does. */
function differencesBetween(a: Snapshot, b: Snapshot): string[] {
  const side = ({ target, resource, config, held }: Snapshot) => ({ target, shape: resource, config, held });
  const raw = ({ target, resource, body }: Snapshot) => ({
    target,
    shape: apiTreeOf(resource),
    config: {},
    held: body,
  });
  return [...inFields([], side(a), side(b)), ...undeclared([], raw(a), raw(b))];
}

/** For each target outside the largest group that agrees, how it differs from that group. */
export function dissenters(snapshots: Snapshot[]): Map<string, string[]> {
  const allies = (one: Snapshot) =>
    snapshots.filter((other) => differencesBetween(one, other).length === 0).length;
  const [reference] = snapshots.toSorted((a, b) => allies(b) - allies(a));
  const found = new Map<string, string[]>();
  for (const snapshot of snapshots) {
    const differences = reference ? differencesBetween(snapshot, reference) : [];
    if (differences.length > 0) found.set(snapshot.target, differences);
  }
  return found;
}
