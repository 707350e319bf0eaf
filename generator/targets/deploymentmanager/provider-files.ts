// A product's type providers, each as a template with its schema, and the descriptors that they read.
import { dump } from 'js-yaml';
import type { Product } from '../../compiler/model/types.js';
import { header } from '../kit/header.js';
import type { Files, RenderContext } from '../kit/target.js';
import { buildDescriptor } from './descriptor.js';
import { descriptorPath, productFolder, providerPath, type DescriptorKind } from './names.js';
import { providerSettings } from './provider.js';
import type { Api } from './routes.js';
import { DRAFT_04 } from './schema.js';
import { descriptorBaseUrl, googleDescriptorUrl, hostField, regionsOf } from './settings.js';
import { indented, jinjaString, printed, toYaml, withoutJinja } from './text.js';

function templateFiles(
  product: Product,
  kind: DescriptorKind,
  api: Api,
  { descriptorUrl, schema }: { descriptorUrl: string; schema: object },
  { templates }: RenderContext,
): Files {
  const top = header('#', product.file);
  // Slower than `toYaml`, but it leaves the quotes in expressions unescaped.
  const settings = indented(
    withoutJinja(dump(providerSettings(api), { lineWidth: -1, noRefs: true }))
      .trimEnd()
      .split('\n'),
    6,
  );
  const info = {
    title: `${product.displayName} type provider`,
    description: `Teaches Deployment Manager to call ${product.displayName}, through ${kind === 'google' ? "Google's" : 'a generated'} descriptor.`,
  };
  const path = providerPath(product, kind);
  return new Map([
    [
      path,
      {
        text: templates.render('type-provider.jinja.hbs', {
          header: top,
          descriptorUrl: printed(descriptorUrl),
          settings,
        }),
      },
    ],
    [
      `${path}.schema`,
      { text: top + toYaml({ $schema: DRAFT_04, info, additionalProperties: false, ...schema }) },
    ],
  ]);
}

export function generatedProviderFiles(product: Product, api: Api, context: RenderContext): Files {
  const regions = regionsOf(product);
  const isRegional = regions.length > 0;
  const isGlobal = !isRegional || product.resources.some((resource) => !hostField(product, resource));
  const baseUrl = descriptorBaseUrl(product, context.settings);
  const required = [...(baseUrl ? [] : ['descriptorBaseUrl']), ...(isGlobal ? [] : ['region'])];
  const properties = {
    descriptorBaseUrl: {
      type: 'string',
      description: `Where ${productFolder(product)}/ is hosted, ending in a slash. Whoever can write there decides where your access token is sent.`,
      pattern: '^https://\\S+/$',
      ...(baseUrl && { default: baseUrl }),
    },
    ...(isRegional && {
      region: {
        type: 'string',
        description:
          'The region whose host is called. To add one, list it under `regions` in the override file.',
        enum: regions,
      },
    }),
  };
  const regional = descriptorPath(product, '\n')
    .split('\n')
    .map(jinjaString)
    .join(' ~ properties["region"] ~ ');
  const global = jinjaString(descriptorPath(product));
  const file = !isGlobal
    ? regional
    : isRegional
      ? `(${regional} if "region" in properties else ${global})`
      : global;
  const base = baseUrl
    ? `properties.get("descriptorBaseUrl", ${jinjaString(baseUrl)})`
    : 'properties["descriptorBaseUrl"]';
  const schema = { ...(required.length > 0 && { required }), properties };
  const files = templateFiles(
    product,
    'generated',
    api,
    { descriptorUrl: `(${base} ~ ${file})`, schema },
    context,
  );
  for (const region of isGlobal ? [...regions, undefined] : regions) {
    const descriptor = buildDescriptor(product, api, region);
    files.set(descriptorPath(product, region), { text: `${JSON.stringify(descriptor, undefined, 2)}\n` });
  }
  return files;
}

export function googleProviderFiles(product: Product, api: Api, context: RenderContext): Files {
  const descriptorUrl = jinjaString(googleDescriptorUrl(product) ?? '');
  return templateFiles(product, 'google', api, { descriptorUrl, schema: { properties: {} } }, context);
}
