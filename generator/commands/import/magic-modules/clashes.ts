// Runs each target's own checks on an imported product, and answers what they refuse with overrides.
import { diagnostic, type Diagnostic, type Location } from '../../../compiler/diagnostics/diagnostic.js';
import { derivedFrom } from '../../../compiler/diagnostics/positions.js';
import { atVersion } from '../../../compiler/model/narrow.js';
import { applyOverrides } from '../../../compiler/model/overrides.js';
import type { Field, Product, Resource } from '../../../compiler/model/types.js';
import { allFields, findField } from '../../../compiler/model/walk.js';
import { loadSettings } from '../../../build/project.js';
import { openTemplates } from '../../../build/templates.js';
import type { ProductOverride, ResourceOverride } from '../../../compiler/keys/overrides.js';
import type { NameClaim, RenderContext, Renderer, Target } from '../../../targets/kit/target.js';
import type { Notes } from '../../../formats/magic-modules/notes.js';

const MOST_ROUNDS = 6;

/** Drops what an old override file says of things that were not imported, or may not be hidden. */
function applicable(product: Product, overrides: ProductOverride, notes: Notes): ProductOverride {
  const entries = product.resources.flatMap((resource): [string, ResourceOverride][] => {
    if (!Object.hasOwn(overrides.resources ?? {}, resource.name)) return [];
    const { properties = {}, ...own } = overrides.resources?.[resource.name] ?? {};
    const kept = Object.entries(properties).filter(([path, { exclude }]) => {
      const field = findField(resource, path);
      const isUsable = field && !(exclude && (field.required || resource.identity.includes(field.path)));
      const here = notes.on({}, { resource: resource.name, field: path });
      if (!isUsable)
        here.repair('unknown_override', 'The field is gone or is required, so its override was dropped.');
      return isUsable;
    });
    const override = { ...own, ...(kept.length > 0 && { properties: Object.fromEntries(kept) }) };
    return Object.keys(override).length > 0 ? [[resource.name, derivedFrom(override, resource)]] : [];
  });
  return derivedFrom({ ...overrides, resources: Object.fromEntries(entries) }, product);
}

function entryFor<T extends object>(entries: Record<string, T>, name: string, owner: object): T {
  if (!Object.hasOwn(entries, name)) entries[name] = {} as T;
  // With its owner's position, a complaint about an override leads back to what it overrides.
  return derivedFrom(entries[name] as T, owner);
}

/** One target's judge of every product in an import, since names must be unique across them. */
export class ClashResolver {
  private readonly claimed = new Map<string, string>();

  private constructor(
    readonly target: Target,
    private readonly renderer: Renderer,
    private readonly context: RenderContext,
  ) {}

  static async open(root: string, target: Target): Promise<ClashResolver> {
    const context = { settings: loadSettings(root, [])(target), templates: openTemplates(root, target.name) };
    return new ClashResolver(target, await target.loadRenderer(), context);
  }

  /** The override file with which this target accepts the product. */
  async resolve(product: Product, given: ProductOverride, notes: Notes): Promise<ProductOverride> {
    const overrides = applicable(product, given, notes);
    for (let round = 1; notes.ledger.errors.length === 0; round++) {
      const view = atVersion(
        applyOverrides(product, overrides, () => undefined, []),
        'beta',
      );
      if (!view?.resources.length) break;
      const claims = this.renderer.claims(view, this.context);
      const checked = await this.renderer.check(view, this.context);
      const faults = [...checked.filter(({ severity }) => severity === 'error'), ...this.clashes(claims)];
      if (faults.length === 0) {
        for (const claim of claims) this.claimed.set(`${claim.scope} ${claim.name}`, claim.owner);
        break;
      }
      for (const fault of new Map(faults.map((one) => [one.location.line, one])).values()) {
        if (round > MOST_ROUNDS || !this.answer(product, fault.location, fault.message, overrides, notes))
          notes.relay(fault);
      }
    }
    return overrides;
  }

  private clashes(claims: NameClaim[]): Diagnostic[] {
    const own = new Map<string, string>();
    return claims.flatMap(({ scope, name, owner, location }) => {
      const other = this.claimed.get(`${scope} ${name}`) ?? own.get(`${scope} ${name}`);
      own.set(`${scope} ${name}`, owner);
      const values = { target: this.target.name, first: owner, second: other ?? '', scope, name };
      return other === undefined ? [] : [diagnostic('name-collision/target', location, values)];
    });
  }

  /** Changes the overrides of whatever is written at `location`. False if no override can help. */
  private answer(
    product: Product,
    { line }: Location,
    fault: string,
    overrides: ProductOverride,
    notes: Notes,
  ): boolean {
    if (line === product.location.line && overrides.name === undefined) {
      overrides.name = `${product.name}Api`;
      notes.repair('renamed', `${fault}. In ${this.target.name} the product is now ${overrides.name}.`);
      return true;
    }
    const uses = product.resources.flatMap((resource) =>
      allFields(resource)
        .filter((field) => field.location.line === line && line !== resource.location.line)
        .map((field): [Resource, Field?] => [resource, field]),
    );
    const holder = product.resources
      .filter((resource) => resource.location.line <= line)
      .sort((a, b) => b.location.line - a.location.line)[0];
    if (uses.length === 0 && holder) uses.push([holder]);
    for (const [resource, field] of uses) {
      const override = entryFor((overrides.resources ??= {}), resource.name, resource);
      const here = notes.on({}, { resource: resource.name, field: field?.path });
      const entry = field ? entryFor((override.properties ??= {}), field.path, field) : override;
      if (entry.name === undefined) {
        entry.name = field ? this.target.spell(`${resource.name}_${field.name}`) : `${resource.name}Resource`;
        here.repair('renamed', `${fault}. In ${this.target.name} it is now ${entry.name}.`);
      } else {
        override.exclude = true;
        here.omit('unsupported', `${fault}. The resource is left out of ${this.target.name}.`);
      }
    }
    return uses.length > 0;
  }
}
