// Decides where each addition is written: in the most widely shared place in which it is true of every use.
import { locate } from '../../../compiler/diagnostics/positions.js';
import { camelCase, snakeCase } from '../../../compiler/model/names.js';
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { Schema } from '../../../formats/schema.js';
import type { Appendix } from '../../../formats/yaml/append.js';
import { FieldConverter } from '../draft/fields.js';
import { guess } from '../guess.js';
import type { Comparison } from './drift.js';
import type { FieldGap, Finding, Gap } from './findings.js';
import type { Source } from './source.js';
import { apiNameIn, Sites, type Site } from './sites.js';

type Missing = Finding & { gap: Gap };

/** One thing to write, which mends a finding for each use of its place. */
export interface Addition {
  findings: Missing[];
  gap: Gap;
  site: Site;
  home: FieldDefinition;
  /** The names from `home` down to the object, where only one use of a named type is adjusted. */
  via: string[];
}

export const keyOf = ({ resource, path }: Pick<Finding, 'resource' | 'path'>): string =>
  `${resource} ${path}`;

/** A type with one of these says something of its uses, which need not hold of a new one. */
const OF_USES = ['required', 'output', 'immutable', 'default_value', 'flatten_object', 'api_name'];

export class Placement {
  readonly additions: Addition[] = [];
  /** Why a finding cannot be mended, by `keyOf`. */
  readonly obstacles = new Map<string, string>();
  private readonly sites: Sites;
  private readonly missing: Map<string, Missing>;

  constructor(
    private readonly document: Source,
    private readonly definition: ApiDefinition,
    private readonly comparison: Comparison,
  ) {
    this.sites = new Sites(definition, comparison.product);
    const missing = comparison.findings.filter((finding): finding is Missing => finding.gap !== undefined);
    this.missing = new Map(missing.map((finding) => [keyOf(finding), finding]));
    const placed = new Set<Missing>();
    for (const finding of missing) {
      if (placed.has(finding)) continue;
      const result = this.place(finding);
      if (typeof result === 'string') this.obstacles.set(keyOf(finding), result);
      else this.additions.push(result);
      if (typeof result !== 'string') for (const mended of result.findings) placed.add(mended);
    }
  }

  /** The document is of the beta API, and the place is in the GA API too. */
  private widensGa({ gap, resource }: Missing): boolean {
    const { apiVersion, baseUrls, resources } = this.comparison.product;
    const isBeta =
      gap.isBeta || resources.some(({ name, minVersion }) => name === resource && minVersion === 'beta');
    return apiVersion === 'beta' && baseUrls.ga !== undefined && !isBeta;
  }

  /** The findings at the same `ending` below each of the sites, unless one of them does not want the same. */
  private wantedAt(sites: Site[], ending: (site: Site) => string, { gap }: Missing): Missing[] | undefined {
    const found = sites.flatMap((site) => this.missing.get(keyOf({ ...site, path: ending(site) })) ?? []);
    const schemaOf = (one: Gap) => 'siblings' in one && one.siblings;
    return found.length === sites.length && found.every((one) => schemaOf(one.gap) === schemaOf(gap))
      ? found
      : undefined;
  }

  private place(finding: Missing): Addition | string {
    const { gap } = finding;
    const site = this.sites.at(finding.resource, gap.holder);
    if (!site) return 'its place in the YAML was not found.';
    if ('key' in gap) return this.placeField(finding, gap, site);
    const home = site.parts.find((part) => part.enum_values);
    const reached = home && this.sites.reachedBy(home, 'enum_values');
    const findings =
      reached && this.wantedAt(reached, ({ keys }) => `${keys.join('.')}=${gap.value}`, finding);
    if (!home || !findings) return 'the list of values also serves a field that does not have this one.';
    if (findings.some((one) => this.widensGa(one)))
      return 'the list of values also serves the GA API, which this document does not describe.';
    return { findings, gap, site, home, via: [] };
  }

  private placeField(finding: Missing, gap: FieldGap, site: Site): Addition | string {
    const apiName = [...site.unnamed, gap.key].join('.');
    const written = site.fields.find((field) => apiNameIn(site.fields, field) === apiName);
    if (written) {
      const cause =
        written.min_version === 'beta'
          ? 'has `min_version: beta`'
          : 'one of its keys, or an `omit`, keeps it from this API';
      return `it is written at line ${locate(written).line} of ${locate(written).file}, but ${cause}.`;
    }
    if (site.unnamed.length > 0 && dottedSiblings(site).length === 0)
      return 'no field holds the object that it is in.';
    let via: string[] = [];
    for (let outer: Site | undefined = this.sites.named(site); outer; outer = outer.owner?.site) {
      const ending = [...gap.holder, gap.key].slice(outer.keys.length);
      for (const home of outer.parts.toReversed()) {
        const reached = this.sites.reachedBy(home, 'properties');
        const findings = this.wantedAt(reached, ({ keys }) => [...keys, ...ending].join('.'), finding);
        if (findings) return { findings, gap, site, home, via };
      }
      via = [outer.owner?.name ?? '', ...via];
    }
    return 'the list of fields also serves an object that does not have this one.';
  }

  private converterFor(gaps: FieldGap[]): FieldConverter {
    const { types = [], name } = this.definition;
    const isPlain = ([, typeName]: [Schema, string]) =>
      types.some((type) => type.name === typeName && !OF_USES.some((key) => key in type));
    // Drafted together, so that a schema which two of them use becomes a named type.
    const properties = Object.fromEntries(
      gaps.map(({ siblings, key }, index) => [index, siblings[key] ?? {}]),
    );
    return new FieldConverter(
      this.document,
      { properties },
      {
        isGoogle: this.document.importer === 'discovery',
        maxDepth: 2,
        prefix: name,
        takenNames: new Set(types.map((type) => type.name ?? '')),
        knownTypes: new Map([...this.comparison.faithfulTypes].filter(isPlain)),
      },
    );
  }

  /** What to append to the files for these additions. The fields in it are new, and may still be changed. */
  draft(additions: Addition[]): {
    appendices: Appendix[];
    types: FieldDefinition[];
    fields: FieldDefinition[];
  } {
    const converter = this.converterFor(additions.flatMap(({ gap }) => ('key' in gap ? [gap] : [])));
    const pending = new Pending();
    const fields: FieldDefinition[] = [];
    for (const { gap, site, home, via, findings } of additions) {
      if ('value' in gap) {
        pending.list(home, 'enum_values').push(gap.value);
        continue;
      }
      const field = converter.lateField(gap.siblings, gap.key, gap.holder.length > 0);
      const list = pending.fieldsAt(home, via);
      fitBeside(field, gap.key, site, list);
      if (findings.some((one) => this.widensGa(one))) field.min_version = 'beta';
      // An object without fields may be empty by default, and users' files rely on that.
      const mayBeEmpty = site.fields.length === 0 && !site.parts.some((part) => 'allow_empty_object' in part);
      if (mayBeEmpty && via.length === 0) pending.set(home, 'allow_empty_object', true);
      if (!field.output) for (const one of findings) this.extendMask(one, pending);
      list.push(field);
      fields.push(field);
    }
    return { appendices: pending.appendices, types: converter.types, fields };
  }

  /** A block that spells out its mask would never update a field that the mask lacks. */
  private extendMask({ resource, path, gap }: Missing, pending: Pending): void {
    for (const length of gap.holder.keys()) {
      const site = this.sites.at(resource, gap.holder.slice(0, length + 1));
      const owner =
        site?.unnamed.length === 0 ? site.parts.find((part) => part.update_mask_fields) : undefined;
      if (!owner || owner.update_mask_fields?.some((entry) => `${path}.`.startsWith(`${entry}.`))) continue;
      pending.list(owner, 'update_mask_fields').push(path);
    }
  }
}

const dottedSiblings = ({ fields, unnamed }: Site) =>
  fields.filter(({ api_name = '' }) => api_name.startsWith(`${unnamed.join('.')}.`));

/** Gives a field a longer name, and keeps its place in the API. */
export function rename(field: FieldDefinition, before: string, reason: string): void {
  field.api_name ??= field.name;
  guess(field, 'name', camelCase(`${before} ${field.name ?? ''}`), `renamed. ${reason}.`);
}

function fitBeside(field: FieldDefinition, key: string, site: Site, others: FieldDefinition[]): void {
  if (site.unnamed.length > 0) {
    field.api_name = [...site.unnamed, key].join('.');
    if (dottedSiblings(site).every(({ output }) => output)) field.output = true;
  }
  const isTaken = [...site.fields, ...others].some(
    ({ name = '' }) => snakeCase(name) === snakeCase(field.name ?? ''),
  );
  if (isTaken)
    rename(field, site.keys.at(-1) ?? site.resource, `Another field is called ${field.name ?? ''}`);
}

/** What is to be appended, with one entry for each key of each mapping. */
class Pending {
  readonly appendices: Appendix[] = [];

  set(owner: FieldDefinition, key: keyof FieldDefinition, value: unknown): unknown {
    const isSame = (other: Appendix) =>
      other.key === key &&
      (other.owner === owner || (owner[key] && Reflect.get(other.owner, key) === owner[key]));
    const known = this.appendices.find(isSame);
    if (!known) this.appendices.push({ owner, key, value });
    return known?.value ?? value;
  }

  list = (owner: FieldDefinition, key: keyof FieldDefinition) => this.set(owner, key, []) as unknown[];

  fieldsAt(home: FieldDefinition, via: string[]): FieldDefinition[] {
    return via.reduce(
      (fields, name) => {
        const adjustment = fields.find((field) => field.name === name) ?? { name };
        if (!fields.includes(adjustment)) fields.push(adjustment);
        return (adjustment.properties ??= []);
      },
      this.list(home, 'properties') as FieldDefinition[],
    );
  }
}
