// Tells which mappings of the YAML stand behind each API path, and which other paths they stand behind too.
import { apiTreeOf, type ApiNode } from '../../../compiler/model/api-tree.js';
import type { Product } from '../../../compiler/model/types.js';
import type { ApiDefinition } from '../../../compiler/keys/api.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';

/** One API path of one resource. */
export interface Site {
  resource: string;
  keys: string[];
  /** The mappings that describe it, from where it is used to its named type. Each may list `properties`. */
  parts: FieldDefinition[];
  /** The fields that those list or include. */
  fields: FieldDefinition[];
  /** Its field's name, and the site that has that field. Absent for the resource itself. */
  owner?: { name: string; site: Site };
  /** The last of `keys`, if they have no field of their own, as on the way to a dotted `api_name`. */
  unnamed: string[];
}

const idOf = (resource: string, keys: string[]) => JSON.stringify([resource, ...keys]);

/** A field's keys may be spread over its type and the uses that adjust it. */
export const apiNameIn = (fields: FieldDefinition[], { name }: FieldDefinition): string =>
  fields.find((field) => field.name === name && field.api_name)?.api_name ?? name ?? '';

export class Sites {
  private readonly byPath = new Map<string, Site>();
  private readonly users = new Map<object, Set<Site>>();
  private readonly types: Map<string | undefined, FieldDefinition>;

  constructor(definition: ApiDefinition, product: Product) {
    this.types = new Map(definition.types?.map((type) => [type.name, type]));
    for (const resource of product.resources) {
      const written = definition.resources.find(({ name }) => name === resource.name);
      if (!written) continue;
      const parts = [written as FieldDefinition];
      const fields = [
        ...this.fieldsOf(parts),
        ...(written.parameters ?? []),
        ...(written.virtual_fields ?? []),
      ];
      this.add({ resource: resource.name, keys: [], parts, fields, unnamed: [] }, apiTreeOf(resource));
    }
  }

  at = (resource: string, keys: string[]): Site | undefined => this.byPath.get(idOf(resource, keys));

  /** Every site that a new item in this list would reach. A YAML alias gives several mappings one list. */
  reachedBy = (part: FieldDefinition, key: 'properties' | 'enum_values'): Site[] => [
    ...(this.users.get(part[key] ?? part) ?? []),
  ];

  private partsOf(written: (FieldDefinition | string | undefined)[]): FieldDefinition[] {
    const parts = new Set<FieldDefinition>();
    const visit = (given: FieldDefinition | string | undefined) => {
      const part = typeof given === 'string' ? this.types.get(given) : given;
      if (!part || parts.has(part)) return;
      parts.add(part);
      [part.item_type, part.value_type, part.type].forEach(visit);
    };
    written.forEach(visit);
    return [...parts];
  }

  private withIncluded(parts: FieldDefinition[]): FieldDefinition[] {
    const all = new Set(parts);
    for (const part of all) for (const included of this.partsOf(part.include ?? [])) all.add(included);
    return [...all];
  }

  private fieldsOf = (parts: FieldDefinition[]) =>
    this.withIncluded(parts).flatMap((part) => part.properties ?? []);

  private add(site: Site, node: ApiNode): void {
    this.byPath.set(idOf(site.resource, site.keys), site);
    for (const part of site.unnamed.length > 0 ? [] : this.withIncluded(site.parts)) {
      for (const shared of [part, part.properties, part.enum_values].filter((one) => one !== undefined))
        this.users.set(shared, (this.users.get(shared) ?? new Set<Site>()).add(site));
    }
    for (const [key, child] of node.children) {
      const [keys, unnamed] = [
        [...site.keys, key],
        [...site.unnamed, key],
      ];
      const own = site.fields.filter((field) => apiNameIn(site.fields, field) === unnamed.join('.'));
      const parts = this.partsOf(own);
      // The halves of a split block share a path, and a new field goes to the last.
      const owner = { name: own.at(-1)?.name ?? '', site: this.named(site) };
      const below =
        own.length > 0 ? { parts, fields: this.fieldsOf(parts), owner, unnamed: [] } : { unnamed };
      this.add({ ...site, keys, ...below }, child);
    }
  }

  /** The nearest site at or above this one that is written as a field or a resource. */
  named = (site: Site): Site =>
    this.at(site.resource, site.keys.slice(0, site.keys.length - site.unnamed.length)) ?? site;
}
