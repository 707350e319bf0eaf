// What a definition says of Terraform alone: the names and versions that existing configurations and state use.
import { asList, textOf, variablesOf, type Maybe } from '../../../../core/index.js';
import type { Product } from '../../../../compiler/model/types.js';
import { FALLBACKS } from '../../../../compiler/model/urls.js';
import { pascalCase, snakeCase } from '../../../../compiler/model/names.js';
import { compact } from '../../../../compiler/model/walk.js';
import type { ProductOverride, ResourceOverride } from '../../../../compiler/keys/overrides.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import type { Source, SourceResource } from '../../../../formats/magic-modules/source.js';

const DEFAULT_IDENTITY_VERSION = 1;

/** The official identity has the variables of the longest import format, as far as they are fields or settings. */
function officialIdentity(resource: SourceResource, fields: string[]): string[] {
  const { import_format: written, identity = ['name'], base_url: base = '', custom_code: code } = resource;
  const formats = written?.length ? written : [[base, ...identity.map((name) => `{{${name}}}`)].join('/')];
  const [longest = ''] = formats.toSorted((a, b) => b.split('/').length - a.split('/').length);
  const names = variablesOf(longest).map(snakeCase);
  const custom = asList(code?.custom_identity as Maybe).map((name) => snakeCase(textOf(name)));
  return [...new Set([...names.filter((name) => fields.includes(name) || FALLBACKS.has(name)), ...custom])];
}

/** Names the attributes of each identity that has others than the variables of the resource's URLs. */
export function identityOverrides({ resources }: Source, product: Product | undefined): ProductOverride {
  const entries = (product?.resources ?? []).flatMap(
    ({ name, identity, fields }): [string, ResourceOverride][] => {
      const source = resources.find((resource) => resource.name === name);
      if (!source || source.exclude_identity_generation) return [];
      const official = officialIdentity(
        source,
        fields.map((field) => snakeCase(field.name)),
      );
      const isRequired = (variable: string) => !fields.find((field) => field.name === variable)?.fallback;
      const isSame =
        official.every((attribute) => identity.map(snakeCase).includes(attribute)) &&
        identity.filter(isRequired).every((variable) => official.includes(snakeCase(variable)));
      return isSame || official.length === 0
        ? []
        : [[name, { identity_attributes: official } as ResourceOverride]];
    },
  );
  return { resources: Object.fromEntries(entries) };
}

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
