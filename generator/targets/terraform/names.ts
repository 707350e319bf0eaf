// What things are called in configurations and in the generated Go.
import pluralize from 'pluralize';
import { variablesOf, type Auth } from '../../core/index.js';
import { rememberedFor } from '../../compiler/collections.js';
import { authSpecOf, settingName } from '../../compiler/model/auth.js';
import { pascalCase, snakeCase } from '../../compiler/model/names.js';
import type { Field, Lookup, ModelShape, Overridden, Product, Resource } from '../../compiler/model/types.js';
import { idVariable } from '../kit/shared.js';
import { settingsOf, type RenderContext } from '../kit/target.js';
import { RESOURCE_KEYS } from './keys.js';

export interface ProviderNames {
  prefix: string;
  /** As `required_providers` takes it. */
  source: string;
  /** The source with its registry. */
  address: string;
  /** The name of the executable. */
  binary: string;
  /** The path of the Go module. */
  module: string;
}

export function providerNames(settings: RenderContext['settings']): ProviderNames {
  const { prefix = 'google', source = `modsmith/${prefix}` } = settings as {
    prefix?: string;
    source?: string;
  };
  const parts = source.split('/');
  const binary = `terraform-provider-${parts.at(-1) ?? ''}`;
  return {
    prefix,
    source,
    address: parts.length === 3 ? source : `registry.terraform.io/${source}`,
    binary,
    module: (settings.go_module as string | undefined) ?? binary,
  };
}

/** Each tool reads a source without a host as being in its own registry. */
export const addressesOf = ({ source, address }: ProviderNames): string[] =>
  source === address ? [address] : [address, `registry.opentofu.org/${source}`];

type Named = Overridden & { name: string };

const productPrefix = (product: Product): string =>
  product.isNamesake ? '' : `${snakeCase(product.rename ?? product.name)}_`;
const ownName = (resource: Named): string => snakeCase(resource.rename ?? resource.name);

/** Type names come without the provider's prefix. */
export const typeName = (product: Product, resource: Named): string =>
  settingsOf(RESOURCE_KEYS, resource).type_name ?? productPrefix(product) + ownName(resource);

export const lookupTypeName = (product: Product, lookup: Lookup): string =>
  productPrefix(product) + snakeCase(lookup.name);

const typeNames = rememberedFor((product: Product) => [
  ...product.resources.map((resource) => typeName(product, resource)),
  ...product.lookups.map((lookup) => lookupTypeName(product, lookup)),
]);

/** The list data source and the attribute that holds its results. */
export function listNames(product: Product, resource: Resource): { type: string; attribute: string } {
  const plural = (name: string, taken: string[]) =>
    taken.includes(pluralize(name)) ? `${name}_list` : pluralize(name);
  const attributes = listArguments(product, resource).map((field) => attributeName(resource, field));
  return {
    type: plural(typeName(product, resource), typeNames(product)),
    attribute: plural(ownName(resource), attributes),
  };
}

export const IAM_KINDS = ['policy', 'binding', 'member'] as const;

function fieldsIn(resource: Resource, urls: string): Field[] {
  return [...new Set(variablesOf(urls))].flatMap(
    (name) => resource.fields.find((field) => field.name === name) ?? [],
  );
}

export const listArguments = (product: Product, resource: Resource): Field[] =>
  fieldsIn(resource, product.baseUrl + (resource.list?.url ?? ''));

/** The attributes in which IAM resources name their parent, with the field that each stands for. */
export function iamArguments(product: Product, resource: Resource): { name: string; field: Field }[] {
  const { iam } = resource;
  if (!iam) return [];
  const idName = idVariable(iam.get.url);
  return fieldsIn(resource, product.baseUrl + iam.get.url + iam.idFormat).map((field) => ({
    field,
    name:
      field.name === idName && iam.parentArgument !== idName
        ? snakeCase(iam.parentArgument)
        : attributeName(resource, field),
  }));
}

const RESERVED_AT_TOP = new Set(
  'connection count depends_on for_each id lifecycle locals provider provisioner timeouts'.split(' '),
);
const COMPANIONS = new Set(['terraform_labels', 'effective_labels', 'effective_annotations']);

/** Whether Terraform or the provider has its own use for the name, where this field is. */
export function isReserved(field: Field, name: string): boolean {
  const isTopLevel = !field.path.includes('.');
  return (
    (isTopLevel && RESERVED_AT_TOP.has(name)) ||
    COMPANIONS.has(name) ||
    (name === 'dynamic' && isBlock(field))
  );
}

/** A reserved name gets the resource's in front: a widget's `count` is `widget_count`. */
export function attributeName(resource: Resource, field: Field): string {
  const name = snakeCase(field.name);
  return field.rename ?? (isReserved(field, name) ? `${ownName(resource)}_${name}` : name);
}

export const holdsObjects = (shape: ModelShape): boolean => shape.item?.kind === 'object';

export const isBlock = (field: Field): boolean =>
  !field.output && (field.kind === 'object' || holdsObjects(field));

/** What each block of a map of objects calls its key. */
export const keyName = (shape: ModelShape): string | undefined =>
  shape.kind === 'map' && holdsObjects(shape) ? snakeCase(shape.keyName ?? 'name') : undefined;

export const visible = (fields: Field[] | undefined): Field[] =>
  (fields ?? []).filter((field) => !field.hidden);

/** The labels or annotations field that gets computed companions: the one nearest the top. */
export function sharedMapOf(fields: Field[], role: Field['role']): Field | undefined {
  const open = visible(fields).filter((field) => !field.output);
  if (open.length === 0) return undefined;
  return (
    open.find((field) => field.role === role) ??
    sharedMapOf(
      open.flatMap((field) => field.fields ?? []),
      role,
    )
  );
}

// The suffix keeps every name clear of Go's keywords, and of folders that the go command treats specially.
export const goPackage = (product: Product): string => `${snakeCase(product.name).replaceAll('_', '')}api`;

export const endpointSetting = (product: Product): string => `${snakeCase(product.name)}_custom_endpoint`;

export const authOf = (product: Product): Auth | undefined =>
  authSpecOf(product, (role) => settingName(product, role));

export const goName = (resource: Resource): string => pascalCase(resource.rename ?? resource.name);
