// Decides which of a document's schemas become named types.
import type { Schema, SchemaSet } from '../../../formats/schema.js';
import { pascalCase } from '../../../compiler/model/names.js';
import { Unsupported } from './unsupported.js';

export const DEEPEST_SCHEMA = 100;
export const tooDeep = () => new Unsupported(`its fields are nested more than ${DEEPEST_SCHEMA} deep`);

/** The schemas that a schema refers to directly, once for each reference. */
function referencesIn(schema: Schema | undefined): string[] {
  if (!schema) return [];
  if (schema.$ref) return [schema.$ref];
  return [schema.items, schema.additionalProperties, ...Object.values(schema.properties ?? {})].flatMap(
    referencesIn,
  );
}

export interface Usage {
  /** Used in several places. */
  shared: Set<string>;
  /** Every cycle passes through one of these. */
  recursive: Set<string>;
}

export function usageBelow(document: SchemaSet, top: Schema): Usage {
  const usage: Usage = { shared: new Set(), recursive: new Set() };
  const seen = new Set<string>();
  const open = new Set<string>();
  const visit = (name: string) => {
    if (open.has(name)) usage.recursive.add(name);
    if (seen.has(name)) return void usage.shared.add(name);
    if (open.size > DEEPEST_SCHEMA) throw tooDeep();
    seen.add(name);
    open.add(name);
    referencesIn(document.schemas?.[name]).forEach(visit);
    open.delete(name);
  };
  referencesIn(top).forEach(visit);
  return usage;
}

/** Drops the package that some APIs put before every name, as in `GoogleCloudThingV1Widget` or `shop.v1.Widget`. */
export function plainName(schemaName: string): string {
  const name = pascalCase(
    schemaName
      .replace(/^(?:[\w-]+\.)+(?=[A-Z])|#[\d#+]*$/g, '')
      .replace(/^Google\w*?V\d+(?:p\d+)?(?:(?:alpha|beta|main)\d*)?(?=[A-Z])/, ''),
  );
  return /^[A-Z]/.test(name) ? name : `Type${name}`;
}
