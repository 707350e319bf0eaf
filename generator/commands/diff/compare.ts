// Runs the rules over two projects, once for each target.
import { startOf } from '../../compiler/diagnostics/diagnostic.js';
import type { Field, Lookup, Product, Resource } from '../../compiler/model/types.js';
import { allFields, followPath } from '../../compiler/model/walk.js';
import type { Project, TargetView } from '../../build/project.js';
import type { Surface } from '../../targets/kit/surface.js';
import { compareFields, inTodaysNames, type Walk } from './compare-fields.js';
import { Findings, type Judge, type Place } from './findings.js';
import { matchFields } from './matching.js';
import { pairResources } from './pairing.js';
import { Renames } from './renames.js';
import { CONSTRAINT_RULES } from './rules/constraints.js';
import { BROKEN_BASE_RULES, DOUBT_RULES } from './rules/doubts.js';
import {
  DEPRECATION_RULES,
  GONE_RESOURCE_RULES,
  NEW_RESOURCE_RULES,
  PACKAGE_RULES,
} from './rules/presence.js';
import { RESOURCE_RULES } from './rules/resources.js';
import type { Departure, Pair } from './rules/rule.js';
import { surfaceOf } from './surfaces.js';
import type { Change } from './types.js';

/** A resource or lookup, with the name that a target gives it. */
interface Entry<T> {
  product: Product;
  item: T;
  name: string;
}

const pathOf = ({ product, item }: Entry<Resource | Lookup>) => `${product.id}.${item.name}`;

function placeOf(entry: Entry<Resource | Lookup>, location = entry.item.location): Place {
  return { path: pathOf(entry), resource: pathOf(entry), location, owner: entry.name, shown: entry.name };
}

class TargetComparison {
  private readonly surface: Surface;
  private readonly keepsFormerNames: boolean;

  constructor(
    private readonly views: Pair<TargetView>,
    private readonly defined: Product[],
    private readonly judge: Judge,
  ) {
    this.surface = surfaceOf(views.after.target.name);
    this.keepsFormerNames = views.after.target.traits.includes('runtime');
  }

  /** The target's name for each of a product's resources. */
  private resourceNames(id: string): Map<string, string> {
    const { products, settings } = this.views.after;
    const product = products.find((one) => one.id === id);
    return new Map(
      product?.resources.map((item) => [item.name, this.surface.resourceName(product, item, settings)]),
    );
  }

  private definitionOf({ product, item }: Entry<Resource | Lookup>) {
    const owner = this.defined.find(({ id }) => id === product.id);
    const named = ({ name }: { name: string }) => name === item.name;
    return { owner, resource: owner?.resources.find(named), lookup: owner?.lookups.find(named) };
  }

  /** Reports those that come and go, and returns the others. */
  private match<T extends Resource | Lookup>(entriesOf: (view: TargetView) => Entry<T>[]): Pair<Entry<T>>[] {
    const { judge, views } = this;
    const { pairs, gone, added } = pairResources(
      entriesOf(views.before),
      entriesOf(views.after),
      ({ name }) => name,
    );
    for (const entry of added) judge(NEW_RESOURCE_RULES, entry, placeOf(entry));
    for (const entry of gone) {
      const { owner, resource, lookup } = this.definitionOf(entry);
      const isBeta = resource?.minVersion === 'beta' || (owner !== undefined && !owner.baseUrls.ga);
      const apiVersion =
        views.after.products.find(({ id }) => id === entry.product.id)?.apiVersion ??
        views.after.settings.api_version;
      const cause: Departure = !(resource ?? lookup)
        ? 'removed'
        : isBeta && apiVersion === 'ga'
          ? 'beta'
          : 'hidden';
      const location = resource?.location ?? owner?.location ?? startOf(entry.product.file);
      const farewell = { cause, name: entry.item.name, isResource: 'read' in entry.item };
      judge(
        GONE_RESOURCE_RULES,
        { ...farewell, owner: this.keepsFormerNames ? owner : undefined },
        { ...placeOf(entry, location), names: this.resourceNames(entry.product.id) },
      );
    }
    return pairs;
  }

  private doubt(parts: Pair<object>, place: Place): void {
    const excused = Object.keys(this.surface.harmlessKeys);
    this.judge(DOUBT_RULES, { ...parts, excused }, place);
  }

  private walkOf({ before, after }: Pair<Entry<Resource>>): Walk {
    const { judge, surface, keepsFormerNames } = this;
    const resources = { before: before.item, after: after.item };
    const [names, paths] = [new Map<Field, string>(), new Map<Field, string>()];
    const spellings = this.resourceNames(after.product.id);
    const nameOf = (field: Field) => names.get(field) ?? field.name;
    for (const { product, item } of [before, after]) {
      const [fields, own] = [allFields(item), surface.fieldNames(product, item)];
      for (const field of fields) {
        names.set(field, own(field));
        paths.set(field, followPath(item, field.path).trail.map(nameOf).join('.'));
        spellings.set(field.name, nameOf(field));
      }
      for (const field of fields) spellings.set(field.path, paths.get(field) ?? '');
    }
    const matching = matchFields(resources, (field) => !field.hidden && surface.shows(field), nameOf);
    return {
      surface,
      keepsFormerNames,
      judge,
      product: after.product.id,
      resources,
      place: { ...placeOf(after), names: spellings },
      matching,
      renames: new Renames(matching.matches),
      nameOf,
      shownPath: (field) => paths.get(field) ?? field.path,
      defined: this.definitionOf(after).resource,
    };
  }

  private compareResource({ before, after }: Pair<Entry<Resource>>): void {
    const { judge, surface, keepsFormerNames } = this;
    const walk = this.walkOf({ before, after });
    const { place, matching, nameOf } = walk;
    const resources = { before: inTodaysNames(walk, before.item, after.item), after: after.item };
    const standIn = { ...after.item, name: before.item.name, rename: undefined, override: undefined };
    const facts = {
      names: { before: before.name, after: after.name },
      canDeclare:
        keepsFormerNames &&
        before.item.name !== after.item.name &&
        surface.resourceName(after.product, standIn, this.views.after.settings) === before.name,
      renameAdvice: surface.renameAdvice,
      capabilities: {
        before: surface.capabilities(before.product, before.item),
        after: surface.capabilities(after.product, after.item),
      },
      keptArguments: matching.matches
        .filter(({ former }) => keepsFormerNames && former)
        .map((match) => ({ before: nameOf(match.before), after: nameOf(match.after) })),
    };
    judge(RESOURCE_RULES, { ...resources, ...facts }, place);
    judge(CONSTRAINT_RULES, resources, place);
    judge(DEPRECATION_RULES, resources, place);
    this.doubt(resources, place);
    compareFields(walk);
  }

  private compareLookup({ before, after }: Pair<Entry<Lookup>>): void {
    if (before.name === after.name)
      return this.doubt({ before: before.item, after: after.item }, placeOf(after));
    const farewell = { cause: 'removed', name: before.item.name, isResource: false } as const;
    this.judge(GONE_RESOURCE_RULES, farewell, placeOf(before, after.item.location));
    this.judge(NEW_RESOURCE_RULES, after, placeOf(after));
  }

  run(): void {
    const { surface, views } = this;
    const { target } = views.after;
    const names = {
      before: surface.packageName(views.before.settings),
      after: surface.packageName(views.after.settings),
    };
    if (views.before.products.length > 0) {
      const place = { path: `provider.${target.name}`, location: startOf('products/provider.yaml') };
      this.judge(PACKAGE_RULES, names, place);
      this.doubt({ before: views.before.settings, after: views.after.settings }, place);
    }
    const resourcesOf = ({ products, settings }: TargetView) =>
      products.flatMap((product) =>
        product.resources.map((item) => ({
          product,
          item,
          name: surface.resourceName(product, item, settings),
        })),
      );
    const lookupsOf = ({ products, settings }: TargetView) =>
      products.flatMap((product) =>
        product.lookups.flatMap((item) => {
          const name = surface.lookupName(product, item, settings);
          return name === undefined ? [] : [{ product, item, name }];
        }),
      );
    const [resources, lookups] = [this.match(resourcesOf), this.match(lookupsOf)];
    for (const pair of resources) this.compareResource(pair);
    for (const pair of lookups) this.compareLookup(pair);
    // A resource may have moved to another product, so products are paired through what they hold.
    for (const { before, after } of [...resources, ...lookups]) {
      const { id, location } = after.product;
      this.doubt({ before: before.product, after: after.product }, { path: id, location });
    }
  }
}

/** The projects must have the same targets. `broken` has the first error of each product that they leave out. */
export function compareProjects(
  before: Project,
  after: Project,
  broken = new Map<string, string>(),
): Change[] {
  const findings = new Findings();
  for (const [index, view] of after.views.entries()) {
    const judge = findings.judgeFor(view.target);
    new TargetComparison({ before: before.views[index] ?? view, after: view }, after.products, judge).run();
    for (const [id, problem] of broken)
      judge(BROKEN_BASE_RULES, problem, { path: id, location: startOf(`products/${id}/api.yaml`) });
  }
  return findings.changes();
}
