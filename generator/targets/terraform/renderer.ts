import { byText } from '../../compiler/diagnostics/report.js';
import type { Product } from '../../compiler/model/types.js';
import { header } from '../kit/header.js';
import { markdownHeader, readGuide } from '../kit/pages/guides.js';
import type { Files, Guide, RenderContext, Renderer } from '../kit/target.js';
import { checkResource, claimsOf } from './checks.js';
import { guideDoc, productDocs } from './docs.js';
import { withPast } from './former.js';
import { hclRequirement } from './hcl.js';
import { checkHooks } from './hook-checks.js';
import { relocateRuntime } from './hook-source.js';
import { endpointSetting, goPackage, providerNames } from './names.js';
import { productPackage } from './product.js';
import { RETRY_TABLE_FILE, retryTable } from './retry-table.js';

interface Summary {
  package: string;
  baseUrl: string;
  endpointSetting: string;
  endpointVariable: string;
}

const MANIFEST = { version: 1, metadata: { protocol_versions: ['5.0'] } };
const OWN_FILES: Record<string, string> = {
  'main.go': '//',
  'server/server.go': '//',
  'README.md': '',
  'docs/index.md': '#',
  'docs/data-sources/iam_policy.md': '#',
};

function runtimeFiles({ settings, templates }: RenderContext): Files {
  const { module } = providerNames(settings);
  const copy = (name: string): string => {
    const [source, mark] = [templates.read(name), header('//', `templates/terraform/${name}`)];
    if (name.endsWith('.go')) return `${mark}\n${relocateRuntime(source, module)}`;
    return name.endsWith('/go.mod')
      ? `${mark}\n${source.replace(/^module .*/m, `module ${module}`)}`
      : source;
  };
  const names = templates.list('runtime').filter((name) => !name.endsWith('_test.go'));
  return new Map(names.map((name) => [name.slice('runtime/'.length), { text: copy(name) }]));
}

function renderPackage(summaries: Summary[], context: RenderContext, guides: Guide[]): Files {
  const names = providerNames(context.settings);
  const products = [...summaries].sort((a, b) => byText(a.package, b.package));
  const view = { ...context.settings, ...names, products, requirement: hclRequirement(names) };
  const files = runtimeFiles(context).set(RETRY_TABLE_FILE, { text: retryTable() });
  for (const [name, sign] of Object.entries(OWN_FILES)) {
    const template = `${name.replace(/(data-sources|server)\//, '')}.hbs`;
    const source = `templates/terraform/${template}`;
    const mark = sign ? header(sign, source) : markdownHeader(source);
    files.set(name, { text: context.templates.render(template, { ...view, header: mark }) });
  }
  for (const guide of guides) files.set(`docs/guides/${guide.name}.md`, { text: guideDoc(readGuide(guide)) });
  return files.set('terraform-registry-manifest.json', { text: `${JSON.stringify(MANIFEST, null, 2)}\n` });
}

const productFiles = (product: Product, context: RenderContext): Files =>
  new Map([...productPackage(product, context), ...productDocs(product, context)]);

export const renderer: Renderer<Summary> = {
  check: async (product) => [
    ...withPast(product, '').resources.flatMap((resource) => checkResource(product, resource)),
    ...(await checkHooks(product)),
  ],
  claims: (product, { settings }) => claimsOf(product, providerNames(settings).prefix),
  renderProduct: (product, context) => ({
    files: productFiles(withPast(product, providerNames(context.settings).prefix), context),
    summary: {
      package: goPackage(product),
      baseUrl: product.baseUrl,
      endpointSetting: endpointSetting(product),
      endpointVariable: product.endpointVariable,
    },
  }),
  renderPackage,
};
