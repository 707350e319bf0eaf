// What a definition says of Terraform alone: the names and versions that existing configurations and state use.
import { pascalCase, snakeCase } from '../../../../compiler/model/names.js';
import { compact } from '../../../../compiler/model/walk.js';
import type { ProductOverride, ResourceOverride } from '../../../../compiler/keys/overrides.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { Source } from '../../../../formats/magic-modules/source.js';

const DEFAULT_IDENTITY_VERSION = 1;

export function terraformOverrides({ product, resources, overrides }: Source, notes: Notes): ProductOverride {
  const given = overrides.get('terraform')?.resources ?? {};
  const usable = (owner: { legacy_name?: string }) => {
    const name = snakeCase(owner.legacy_name ?? '').replace(/^google_/, '');
    if (name && !/^[a-z]/.test(name)) notes.on(owner).refuse('invalid-name/legacy');
    return name || undefined;
  };
  const prefix = usable(product);
  const entries = resources.map((resource): [string, ResourceOverride] => {
    const identityVersion = resource.identity_schema_version ?? DEFAULT_IDENTITY_VERSION;
    const own = compact({
      exclude: given[resource.name]?.exclude,
      type_name: usable(resource),
      schema_version: resource.schema_version || undefined,
      identity_version: identityVersion > DEFAULT_IDENTITY_VERSION ? identityVersion : undefined,
    });
    return [resource.name, own];
  });
  return compact({
    name: prefix && prefix !== snakeCase(product.name) ? pascalCase(prefix) : undefined,
    resources: Object.fromEntries(entries),
  });
}
