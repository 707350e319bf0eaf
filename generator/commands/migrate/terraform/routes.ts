// A mapping's rules, which speak of API paths, laid over the fields that Terraform users write.
import {
  destinationOf,
  parsePath,
  type ResourceMapping,
  type Rule,
  type Step,
} from '../../../formats/mapping/index.js';
import { apiPathOf } from '../../../core/index.js';
import type { Field, ModelShape, Resource } from '../../../compiler/model/types.js';
import { childrenOf } from '../../../compiler/model/walk.js';
import type { Step as HclStep } from '../../../formats/hcl/syntax.js';

export interface Place extends Omit<Step, 'name'> {
  field: Field;
}

export interface Target {
  rule: Rule;
  /** From the block that the source field's parent becomes. */
  to: Place[];
}

/** What becomes of one field of the old resource. */
export interface Route {
  field: Field;
  /** Absent if the new resource has no such thing. A block whose `to` is empty merges into its parent. */
  target?: Target;
  children: Route[];
  /** For a map: the rules for single entries. Those without a field in the new resource have no `to`. */
  entries: (Partial<Target> & { rule: Rule })[];
  /** Why the field needs no counterpart, if the mapping says so. */
  dropped?: string;
  /** For a list: the block that has its first item, which the new list lacks. */
  leading?: Place[];
  /** For a map: whether it has the entry that declares aliases. */
  declaresAliases?: boolean;
}

/** `loadCounterparts` renames every field to what Terraform calls it. */
export const hclNameOf = (field: Field): string => field.rename ?? field.name;

export const hasFields = (shape: ModelShape): boolean => (shape.item ?? shape).kind === 'object';

export const routeNamed = (routes: Route[], name: string): Route | undefined =>
  routes.find(({ field }) => hclNameOf(field) === name);

/** `first` is how the path writes a block's only item: `[0]` or `.0`. */
export const pathText = (places: Place[], first: string): string =>
  places.map(({ field }) => `.${hclNameOf(field)}`).join(first);

export const firstItemText = (steps: HclStep[], text: string): string =>
  steps.some(({ kind, start }) => kind !== 'attribute' && text[start] === '.') ? '.0' : '[0]';

function placesFor(owner: Resource | Field, steps: Step[]): Place[] | undefined {
  if (steps.length === 0) return [];
  for (const field of childrenOf(owner).filter(({ hidden }) => !hidden)) {
    const names = apiPathOf(field).split('.');
    if (!names.every((name, index) => steps[index]?.name === name)) continue;
    const rest = placesFor(field, steps.slice(names.length));
    const { every, pick } = steps[names.length - 1] ?? {};
    if (rest) return [{ field, every, pick }, ...rest];
  }
  return undefined;
}

/** The rules for one list item, or for the resource, and the counterpart that their paths start from. */
interface Scope {
  rules: Rule[];
  owner: Resource | Field;
  /** The path of the map that declares aliases. */
  aliases?: string;
}

/** A rule without a converter copies a whole object, so it stands for a rule for each thing in it. */
function ruleFor(path: string, rules: Rule[]): Rule | undefined {
  const whole = rules.filter(({ key }) => key === undefined);
  const exact = whole.findLast(({ from }) => from === path);
  const outer = whole.find(({ from, each }) => path.startsWith(`${from}.`) && !each);
  return exact ?? (outer && { from: path, to: destinationOf(outer) + path.slice(outer.from.length) });
}

const targetsOf = ({ target, entries }: Route) => [...entries, ...(target ? [target] : [])];

function buildRoute(field: Field, prefix: string, scope: Scope): Route {
  const path = prefix + apiPathOf(field);
  const rules = scope.rules.filter(({ output }) => field.output || !output);
  const resolve = (rule: Rule) =>
    rule.drop ? undefined : placesFor(scope.owner, parsePath(destinationOf(rule)));
  const entries = rules
    .filter(({ from, key }) => from === path && key !== undefined)
    .map((rule) => ({ rule, to: resolve(rule) }));
  const rule = ruleFor(path, rules);
  const to = rule && resolve(rule);
  if (field.kind === 'object') {
    const children = childrenOf(field).map((child) => buildRoute(child, `${path}.`, scope));
    const isMapped = to !== undefined || children.some((child) => targetsOf(child).length > 0);
    return { field, entries, children, target: isMapped ? { rule: { from: path }, to: [] } : undefined };
  }
  const owner = to?.at(-1)?.field;
  const picked = rules.find(({ from }) => from.startsWith(`${path}[`));
  // Where single items are picked out of a list, positions in it no longer mean the same.
  if (!rule || !owner || (picked && !field.output))
    return { field, entries, children: [], dropped: rule?.drop };
  const each = rule.each ?? childrenOf(field).map((child) => ({ from: apiPathOf(child) }));
  return {
    field,
    entries,
    target: { rule, to },
    children: routesIn(field, { rules: each, owner }),
    leading: picked && resolve(picked)?.slice(0, -1),
    declaresAliases: path === scope.aliases,
  };
}

function routesIn(source: Resource | Field, scope: Scope): Route[] {
  return childrenOf(source).map((field) => settle(buildRoute(field, '', scope)));
}

/** Every target below a route that still counts from the scope, and not from a list item of its own. */
function looseTargets(route: Route): Partial<Target>[] {
  return route.field.kind === 'object' ? route.children.flatMap(looseTargets) : targetsOf(route);
}

/** An object becomes the block that everything in it goes to, and its children then count from there. */
function settle(route: Route): Route {
  if (route.field.kind !== 'object' || !route.target) return route;
  const targets = looseTargets(route).filter(({ to }) => to !== undefined);
  const first = targets[0]?.to?.[0];
  if (first?.field.kind === 'object' && targets.every(({ to }) => to?.[0]?.field === first.field)) {
    route.target.to = [first];
    for (const target of targets) target.to = target.to?.slice(1);
  }
  route.children.forEach(settle);
  return route;
}

export function buildRoutes({ from, to, rules, aliases }: ResourceMapping): Route[] {
  return routesIn(from.resource, { rules, owner: to.resource, aliases: aliases?.from }).map((route) => {
    const { name } = route.field;
    const field = to.resource.fields.find((candidate) => candidate.name === name);
    const carriesOver =
      from.resource.identity.includes(name) || (route.field.clientSide && field?.clientSide);
    return field && carriesOver ? { ...route, target: { rule: { from: name }, to: [{ field }] } } : route;
  });
}
