// Configs that use the templates: the examples, and what `verify` deploys.
import { posix } from 'node:path';
import { textOf, type Value, type Values } from '../../core/index.js';
import type { Product, Resource } from '../../compiler/model/types.js';
import type { RenderContext } from '../kit/target.js';
import { toProperties } from './defaults.js';
import {
  controlName,
  propertyName,
  providerName,
  providerPath,
  templatePath,
  type DescriptorKind,
} from './names.js';
import { builtInType, descriptorBaseUrl, EXAMPLE_LOCATIONS, hostField } from './settings.js';
import { DOLLAR_RESOURCE, looksLikeReference } from './text.js';

export interface ConfigResource {
  name: string;
  type: string;
  properties?: Values;
}

export interface Config {
  imports: { path: string; name: string }[];
  resources: ConfigResource[];
}

export interface Instance {
  name: string;
  product: Product;
  resource: Resource;
  /** By field name. */
  values: Values;
  descriptor?: DescriptorKind;
}

/** A domain that can never be registered, so that a config left as it is sends nothing anywhere. */
const PLACEHOLDER_HOST = 'https://your-descriptors.invalid/';
const DOLLAR_NAME = 'dollar-sign';

function propertiesOf({ resource, values, descriptor }: Instance): Values {
  const properties = toProperties(resource, values);
  for (const field of resource.fields) {
    if (field.fallback && field.fallback !== 'project')
      properties[propertyName(field)] ??= EXAMPLE_LOCATIONS[field.fallback];
  }
  if (descriptor === 'google') properties[controlName(resource, 'typeProvider')] = { descriptor };
  return JSON.parse(JSON.stringify(properties), (_key, value: Value) =>
    typeof value === 'string'
      ? value.replace(/\$(?=\(ref\.)/g, () => `$(ref.${DOLLAR_NAME}.description)`)
      : value,
  ) as Values;
}

function providerOf(
  instance: Instance,
  properties: Values,
  settings: RenderContext['settings'],
): ConfigResource {
  const { product, resource, descriptor = 'generated' } = instance;
  const [name, type] = [providerName(product, descriptor), providerPath(product, descriptor)];
  if (descriptor === 'google') return { name, type };
  const host = hostField(product, resource);
  const region = host && textOf(properties[propertyName(host)] ?? host.defaultValue);
  return {
    name: region ? `${name}-${region}` : name,
    type,
    properties: {
      descriptorBaseUrl: descriptorBaseUrl(product, settings) ?? PLACEHOLDER_HOST,
      ...(region && { region }),
    },
  };
}

/** `packagePath` leads from the config's folder to the generated package. */
export function buildConfig(
  instances: Instance[],
  settings: RenderContext['settings'],
  packagePath: string,
): Config {
  const resources = new Map<string, ConfigResource>();
  for (const instance of instances) {
    const { name, product, resource, values } = instance;
    const properties = propertiesOf(instance);
    if (looksLikeReference(values)) resources.set(DOLLAR_NAME, { name: DOLLAR_NAME, ...DOLLAR_RESOURCE });
    const provider = builtInType(product) ? undefined : providerOf(instance, properties, settings);
    if (provider) resources.set(provider.name, provider);
    resources.set(name, { name, type: templatePath(product, resource), properties });
  }
  const types = new Set(
    [...resources.values()].map(({ type }) => type).filter((type) => type.endsWith('.jinja')),
  );
  return {
    imports: [...types].map((name) => ({ path: posix.join(packagePath, name), name })),
    resources: [...resources.values()],
  };
}
