import { byText } from '../../compiler/diagnostics/report.js';
import { firstSettings } from '../../compiler/model/auth.js';
import type { Product } from '../../compiler/model/types.js';
import type { AccessSetting } from '../../core/index.js';
import { header } from '../kit/header.js';
import { markdownHeader, readGuide } from '../kit/pages/guides.js';
import { runtimeSources, subjectOf, type Source } from '../kit/edition.js';
import type { Files, Guide, RenderContext, Renderer, Shares } from '../kit/target.js';
import { checkResource, claimsOf } from './checks.js';
import { guideDoc, lookupDocs, resourceDocs } from './docs.js';
import { withPast } from './former.js';
import { hclRequirement, hclString } from './hcl.js';
import { checkHooks } from './hook-checks.js';
import { relocateRuntime } from './hook-source.js';
import { authOf, endpointSetting, goPackage, providerNames } from './names.js';
import { productPackage, resourceFile } from './product.js';
import { RETRY_TABLE_FILE, retryTable } from './retry-table.js';

interface Summary {
  package: string;
  baseUrl: string;
  endpointSetting: string;
  endpointVariable: string;
  isGoogle: boolean;
  title: string;
  /** Those of its own credential, if it has one. */
  settings: AccessSetting[];
}

const MANIFEST = { version: 1, metadata: { protocol_versions: ['5.0'] } };
const OWN_FILES: Record<string, string> = {
  'main.go': '//',
  'server/server.go': '//',
  'README.md': '',
  'docs/index.md': '#',
  'docs/data-sources/iam_policy.md': '#',
};

function runtimeFiles({ settings, templates }: RenderContext, hasGoogle: boolean): Files {
  const { module } = providerNames(settings);
  const copy = ({ origin, text }: Source): string => {
    const mark = header('//', `templates/terraform/${origin}`);
    if (origin.endsWith('.go')) return `${mark}\n${relocateRuntime(text, module)}`;
    return origin.endsWith('/go.mod') ? `${mark}\n${text.replace(/^module .*/m, `module ${module}`)}` : text;
  };
  const sources = runtimeSources(templates, hasGoogle, (name) => !name.endsWith('_test.go'));
  return new Map(
    [...sources].map(([path, source]) => [
      path,
      { text: copy(source), ...(source.isEdited && { format: 'go' as const }) },
    ]),
  );
}

/** The settings that a first provider block needs, aligned as `terraform fmt` would. */
function exampleSettings(products: Summary[], hasGoogle: boolean): string[] {
  const own = products.flatMap(({ settings, baseUrl }) =>
    firstSettings(settings).map(
      ({ role, name }) => [name, role === 'endpoint' ? hclString(baseUrl) : `var.${name}`] as const,
    ),
  );
  const all = hasGoogle ? [['project', '"my-project"'], ['region', '"us-central1"'], ...own] : own;
  const width = Math.max(...all.map(([name]) => name.length));
  return all.map(([name, value]) => `${name.padEnd(width)} = ${value}`);
}

function renderPackage(summaries: Summary[], context: RenderContext, guides: Guide[]): Files {
  const names = providerNames(context.settings);
  const products = [...summaries].sort((a, b) => byText(a.package, b.package));
  const { hasGoogle, subject } = subjectOf(products);
  const view = {
    ...context.settings,
    ...names,
    products,
    hasGoogle,
    subject,
    example: exampleSettings(products, hasGoogle),
    requirement: hclRequirement(names),
  };
  const files = runtimeFiles(context, hasGoogle).set(RETRY_TABLE_FILE, { text: retryTable() });
  for (const [name, sign] of Object.entries(OWN_FILES)) {
    if (!hasGoogle && name.endsWith('iam_policy.md')) continue;
    const template = `${name.replace(/(data-sources|server)\//, '')}.hbs`;
    const source = `templates/terraform/${template}`;
    const mark = sign ? header(sign, source) : markdownHeader(source);
    files.set(name, { text: context.templates.render(template, { ...view, header: mark }) });
  }
  for (const guide of guides) files.set(`docs/guides/${guide.name}.md`, { text: guideDoc(readGuide(guide)) });
  return files.set('terraform-registry-manifest.json', { text: `${JSON.stringify(MANIFEST, null, 2)}\n` });
}

function productFiles(product: Product, context: RenderContext, shares: Shares): Files {
  for (const resource of product.resources)
    shares.add(product, resource, () => ({
      files: new Map([resourceFile(product, resource, context), ...resourceDocs(product, resource, context)]),
    }));
  return new Map([...productPackage(product, context), ...lookupDocs(product, context)]);
}

export const renderer: Renderer<Summary> = {
  check: async (product) => [
    ...withPast(product, '').resources.flatMap((resource) => checkResource(product, resource)),
    ...(await checkHooks(product)),
  ],
  claims: (product, { settings }) => claimsOf(product, providerNames(settings).prefix),
  renderProduct: (product, context, shares) => ({
    files: productFiles(withPast(product, providerNames(context.settings).prefix), context, shares),
    summary: {
      package: goPackage(product),
      baseUrl: product.baseUrl,
      endpointSetting: endpointSetting(product),
      endpointVariable: product.endpointVariable,
      isGoogle: product.isGoogle,
      title: product.displayName,
      settings: authOf(product)?.settings ?? [],
    },
  }),
  renderPackage,
};
