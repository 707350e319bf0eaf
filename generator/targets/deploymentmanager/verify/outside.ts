// What the simulator uses in place of the things that only Google has: hosting, its descriptors and its built-in types.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { apiPathOf, isInBody, variablesOf } from '../../../core/index.js';
import type { Product } from '../../../compiler/model/types.js';
import { buildDescriptor, type Descriptor } from '../descriptor.js';
import { joined, pathBelow, type Variables } from '../expressions.js';
import { collectionOptions, providerSettings, type InputMapping, type ProviderOptions } from '../provider.js';
import { builtInParameters, generatedApi, googleApi, type Api, type Collection } from '../routes.js';
import { builtInType, googleDescriptorUrl } from '../settings.js';
import { toYaml } from '../text.js';
import type { Outside } from './deployment.js';
import type { TypeProvider } from './resource-type.js';
import { bodyKeyOf } from '../shaping.js';

/** Google's types take `parent` and a short id, and keep their mappings private. These are guessed from the definition. */
function builtInOptions(api: Api, collection: Collection): ProviderOptions {
  const { resource } = collection;
  const parameters = builtInParameters(collection);
  const parent = parameters[0]?.[1] ?? '';
  const id = resource.fields.find((field) => field.name === resource.identity.at(-1));
  const idPath =
    id && isInBody(id) ? [bodyKeyOf(resource.create), apiPathOf(id)].filter(Boolean).join('.') : undefined;
  const variables: Variables = (name) => {
    const parameter = parameters.find(([, template]) => template === `{{${name}}}`)?.[0];
    return pathBelow('$.resource.properties', parameter ?? (name === id?.name ? idPath : undefined) ?? name);
  };
  const fromParent = <T extends { url: string }>(call: T): T => ({
    ...call,
    url: call.url.replace(parent, '{{parent}}'),
  });
  const routes = collection.routes.map((route) => ({
    ...route,
    parameter: route.parameter && {
      ...route.parameter,
      template: route.parameter.template.replace(parent, '{{parent}}'),
    },
  }));
  const relative = {
    ...resource,
    read: fromParent(resource.read),
    operation: resource.operation && fromParent({ url: '', ...resource.operation }),
  };
  const options = collectionOptions(api, { ...collection, resource: relative, routes }, variables);
  const wholeName: InputMapping[] =
    idPath && id?.namePattern && variablesOf(id.namePattern).at(-1) === id.name
      ? [
          {
            location: 'BODY',
            fieldName: idPath,
            methodMatch: '^(create|update)$',
            value: joined(id.namePattern.replace(parent, '{{parent}}'), variables),
          },
        ]
      : [];
  return {
    ...options,
    virtualProperties: toYaml({
      properties: Object.fromEntries(parameters.map(([name]) => [name, { type: 'string' }])),
    }),
    inputMappings: [...(options.inputMappings ?? []), ...wholeName],
  };
}

function builtInProvider(product: Product): TypeProvider {
  const api = generatedApi(product);
  return {
    descriptor: buildDescriptor(product, api),
    options: providerSettings(api).options,
    collectionOverrides: api.collections.map((collection) => ({
      collection: collection.name,
      options: builtInOptions(api, collection),
    })),
  };
}

const readDescriptor = (file: string) => JSON.parse(readFileSync(file, 'utf8')) as Descriptor;

export interface OutsideOptions {
  /** As this target sees them. */
  products: Product[];
  /** The generated package, which stands for wherever descriptors are hosted. */
  packageFolder: string;
  /** A folder of Google's documents, named `API.VERSION.json`. Without one, stand-ins are made from the definitions. */
  discovery?: string;
}

export function outsideOf({ products, packageFolder, discovery }: OutsideOptions): Outside {
  return {
    descriptorAt(url) {
      const [, api, version] =
        /([a-z\d]+)\.googleapis\.com\/\$discovery\/rest\?version=(\w+)$/.exec(url) ?? [];
      const file = api
        ? discovery && join(discovery, `${api}.${version ?? ''}.json`)
        : join(packageFolder, ...url.split('/').slice(-2));
      if (file && existsSync(file)) return readDescriptor(file);
      const product = products.find((candidate) => googleDescriptorUrl(candidate) === url);
      if (!product) throw new Error(`the simulator has no descriptor for ${url}`);
      return buildDescriptor(product, googleApi(product));
    },
    builtInProvider(name) {
      const product = products.find((candidate) => builtInType(candidate) === name);
      return product && builtInProvider(product);
    },
  };
}
