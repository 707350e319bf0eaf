import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT, PYTHON_EXPRESSIONS } from '../../installation.js';
import { hasErrors, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { kebabCase } from '../../compiler/model/names.js';
import type { Example, Product, Resource } from '../../compiler/model/types.js';
import { allFields } from '../../compiler/model/walk.js';
import { header, headerLines } from '../kit/header.js';
import type { Files, RenderContext, Renderer } from '../kit/target.js';
import { diagnostic } from './diagnostics.js';
import { checkProduct } from './check.js';
import { buildConfig } from './config.js';
import {
  productFolder,
  providerName,
  providerPath,
  resourceStem,
  templatePath,
  type DescriptorKind,
} from './names.js';
import { generatedProviderFiles, googleProviderFiles } from './provider-files.js';
import {
  EXPRESSIONS_FILE,
  hooksInUse,
  needsPython,
  pythonStep,
  rulesInUse,
  RUNTIME_FILE,
} from './python-step.js';
import { collectionOf, generatedApi, googleApi, type Placement } from './routes.js';
import { builtInType } from './settings.js';
import { renderTemplateSchema } from './template-schema.js';
import { renderTemplate } from './template.js';
import { commentLines, toYaml } from './text.js';

/** The most that Deployment Manager takes of a config with its imports, and of the expanded config. */
export const SIZE_LIMIT = 1_000_000;
export const NEAR_SIZE_LIMIT = 0.8 * SIZE_LIMIT;

interface Summary {
  folder: string;
  type: string;
  templates: string[];
  /** What the templates leave out, and why. */
  limits: string[];
}

function exampleFile(
  { product, resource }: Placement,
  example: Example,
  descriptor: DescriptorKind,
  context: RenderContext,
) {
  const suffix = descriptor === 'google' ? '.google' : '';
  const own = kebabCase(`${resourceStem(resource)} ${example.name}`);
  const name = own.startsWith(providerName(product, 'generated')) ? `my-${own}` : own;
  const config = buildConfig(
    [{ name, product, resource, values: example.values, descriptor }],
    context.settings,
    '../..',
  );
  const comments = example.description ? `#\n${commentLines(example.description).join('\n')}\n` : '';
  const path = `${productFolder(product)}/examples/${resourceStem(resource)}.${example.name}${suffix}.yaml`;
  return [path, { text: header('#', product.file) + comments + toYaml(config) }] as const;
}

function resourceFiles(placement: Placement, context: RenderContext): Files {
  const { product, resource, google } = placement;
  const step = needsPython(resource) ? pythonStep(placement, context.templates) : undefined;
  const path = templatePath(product, resource);
  const kinds: DescriptorKind[] = google ? ['generated', 'google'] : ['generated'];
  return new Map([
    [path, { text: renderTemplate(placement, context.templates) }],
    [`${path}.schema`, { text: renderTemplateSchema(placement, context.settings.version, step) }],
    ...(step?.files ?? []),
    ...resource.examples.flatMap((example) =>
      kinds.map((kind) => exampleFile(placement, example, kind, context)),
    ),
  ]);
}

function layOut(product: Product, context: RenderContext) {
  const [generated, google] = [generatedApi(product), googleApi(product)];
  const hasProvider = !builtInType(product) && product.resources.length > 0;
  return {
    placements: generated.collections.map((collection): Placement => {
      const { resource } = collection;
      return { product, resource, generated: collection, google: collectionOf(google, resource) };
    }),
    providerFiles: (): Files =>
      new Map([
        ...(hasProvider ? generatedProviderFiles(product, generated, context) : []),
        ...(hasProvider && google.collections.length > 0
          ? googleProviderFiles(product, google, context)
          : []),
      ]),
  };
}

/** Rendering twice would be slow, so only resources that could be large are measured. */
function couldBeLarge(resource: Resource): boolean {
  const ofFields = allFields(resource).map(
    (field) =>
      JSON.stringify([field.description, field.enumValues, field.defaultValue]).length +
      300 +
      12 * field.path.length,
  );
  const others = [resource.description, resource.examples, hooksInUse(resource).map(({ source }) => source)];
  return ofFields.reduce((sum, size) => sum + size, JSON.stringify(others).length) > NEAR_SIZE_LIMIT / 3;
}

function sizeWarnings(product: Product, context: RenderContext): Diagnostic[] {
  const large = product.resources.filter(couldBeLarge);
  if (large.length === 0) return [];
  const { placements, providerFiles } = layOut(product, context);
  const provider = providerFiles().get(providerPath(product, 'generated'))?.text ?? '';
  return placements
    .filter(({ resource }) => large.includes(resource))
    .flatMap((placement) => {
      const sizes = [...resourceFiles(placement, context)].map(([path, { text }]) => ({
        isExample: path.endsWith('.yaml'),
        size: Buffer.byteLength(text),
      }));
      const example = Math.max(...sizes.map(({ isExample, size }) => (isExample ? size : 0)));
      const total = sizes.reduce(
        (sum, { isExample, size }) => sum + (isExample ? 0 : size),
        example + Buffer.byteLength(provider),
      );
      if (total < NEAR_SIZE_LIMIT) return [];
      const { name, location } = placement.resource;

      return [diagnostic('config-size', location, { resource: name, kilobytes: Math.round(total / 1000) })];
    });
}

export const renderer: Renderer<Summary> = {
  check(product, context) {
    const problems = checkProduct(product);
    return hasErrors(problems) ? problems : [...problems, ...sizeWarnings(product, context)];
  },

  claims(product) {
    const whole = { owner: product.name, location: product.overrideLocation ?? product.location };
    return [
      { scope: 'folder', name: productFolder(product).toLowerCase(), ...whole },
      { scope: 'type provider', name: providerName(product, 'generated'), ...whole },
      ...product.resources.map((resource) => ({
        scope: 'template',
        name: templatePath(product, resource),
        owner: `${product.name}.${resource.name}`,
        location: resource.overrideLocation ?? resource.location,
      })),
    ];
  },

  renderProduct(product, context, shares) {
    const { placements, providerFiles } = layOut(product, context);
    for (const placement of placements)
      shares.add(product, placement.resource, () => ({ files: resourceFiles(placement, context) }));
    return {
      files: providerFiles(),
      summary: {
        folder: productFolder(product).replace(/[`|]/g, '_'),
        type: builtInType(product) ?? 'type-provider.jinja',
        templates: product.resources.map((resource) => `${resourceStem(resource)}.jinja`),
        limits: [
          ...(product.leftOut ?? []).map(
            ({ name, reason }) => `${product.name}.${name} has no template, because ${reason}.`,
          ),
          ...product.resources.flatMap((resource) =>
            (resource.rules ?? [])
              .filter((rule) => !rulesInUse(resource).includes(rule))
              .map(
                ({ name }) =>
                  `${product.name}.${resource.name} skips the rule ${name}, which needs the resource that exists.`,
              ),
          ),
        ],
      },
    };
  },

  renderPackage(products, { templates, settings }) {
    const source = `runtime/${RUNTIME_FILE}`;
    const readme = {
      header: headerLines('products/').join(' '),
      products,
      limits: products.flatMap(({ limits }) => limits),
      license: settings.license,
    };
    return new Map([
      ['README.md', { text: templates.render('README.md.hbs', readme) }],
      [RUNTIME_FILE, { text: header('#', `templates/deploymentmanager/${source}`) + templates.read(source) }],
      [
        EXPRESSIONS_FILE,
        {
          text:
            header('#', PYTHON_EXPRESSIONS) + readFileSync(join(PACKAGE_ROOT, PYTHON_EXPRESSIONS), 'utf8'),
        },
      ],
    ]);
  },
};
