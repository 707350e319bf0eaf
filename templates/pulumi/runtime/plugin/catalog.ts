import { entry as entryOf, textOf } from '../../../../generator/core/index.js';
import type { Family, FunctionEntry, PackageTable, ProductTable, ResourceEntry } from '../tables.js';

export interface Found<Entry> {
  product: ProductTable;
  entry: Entry;
}

export class Removed extends Error {}

/** Loads only the tables of the one resource that the token names. */
async function find<Entry>(
  table: PackageTable,
  token: string,
  pick: (family: Family) => Record<string, Entry>,
): Promise<Found<Entry>> {
  const [, moduleName = '', member = ''] = /^[^:]+:([^:/]+)[^:]*:(\w+)$/.exec(token) ?? [];
  const module = Object.hasOwn(table.modules, moduleName) ? await table.modules[moduleName]?.() : undefined;
  const family = await module?.families.find(({ members }) => members.includes(member))?.load();
  const entry = family && pick(family)[member];
  const advice = entryOf(module?.removed, member.replace(/^get|Iam(Policy|Binding|Member)$/g, ''));
  if (!entry && advice !== undefined)
    throw new Removed(`${moduleName}.${member} has been removed from ${table.name}. ${textOf(advice)}`);
  if (!module || !entry)
    throw new Error(
      `${table.name} ${table.version} has no ${token}; the SDK and the plugin may differ in version`,
    );
  return { product: module.product, entry };
}

export const findResource = (table: PackageTable, token: string): Promise<Found<ResourceEntry>> =>
  find(table, token, (family) => family.resources);

export const findFunction = (table: PackageTable, token: string): Promise<Found<FunctionEntry>> =>
  find(table, token, (family) => family.functions);
