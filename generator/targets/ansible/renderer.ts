import { firstSettings } from '../../compiler/model/auth.js';
import type { Product } from '../../compiler/model/types.js';
import type { AccessSetting } from '../../core/index.js';
import { runtimeSources, subjectOf } from '../kit/edition.js';
import { header, headerLines } from '../kit/header.js';
import { guideLinks, guideText, readGuide } from '../kit/pages/guides.js';
import { relocateHook } from '../kit/python/hooks.js';
import { hookFiles } from '../kit/shared.js';
import type { Files, Guide, RenderContext, Rendered, Renderer } from '../kit/target.js';
import { check, claims } from './check.js';
import { declareLookup, declareResource } from './declarations.js';
import { routesOf, routing, withPast, type Route } from './former.js';
import { code } from './markup.js';
import { actionGroup, authOf, hookModuleName, lookupModuleName, moduleName } from './names.js';
import { lookupModule, resourceModules } from './modules.js';
import { RETRY_TABLE_FILE, retryTable } from './retry-table.js';
import { collectionOf } from './settings.js';
import { yamlBlock, yamlText, type Yaml } from '../kit/python/yaml.js';

/** The releases of ansible-core that the collection runs on, oldest first. */
const CORE_VERSIONS = ['2.17', '2.18', '2.19', '2.20', '2.21', '2.22'];

interface Summary {
  title: string;
  isGoogle: boolean;
  group: string;
  /** The options of its own credential, if it has one. */
  settings: AccessSetting[];
  modules: { name: string; summary: string }[];
  routes: Omit<Route, 'owner'>[];
}

function connectionDocs(settings: AccessSetting[]): string {
  const docs = settings.map(({ role, name, variable, description = '' }): [string, Yaml] => [
    name,
    {
      description: [
        description.replace(/`(.*)`/, (_match, text: string) => code(text)),
        `Falls back to E(${variable}).`,
      ],
      type: role === 'ca_file' ? 'path' : 'str',
    },
  ]);
  return yamlBlock(Object.fromEntries(docs), '  ').trimEnd();
}

function renderProduct(written: Product, { settings, templates }: RenderContext): Rendered<Summary> {
  const product = withPast(written);
  const collection = collectionOf(settings);
  const files: Files = new Map();
  const add = (path: string, text: string) => files.set(`${collection.folder}/plugins/${path}.py`, { text });
  const shared = { header: header('#', product.file), license: collection.license };

  const declared = [
    ...product.resources.map((each) => [moduleName(product, each), declareResource(product, each)] as const),
    ...product.lookups.map(
      (each) => [lookupModuleName(product, each), declareLookup(product, each)] as const,
    ),
  ];
  for (const [name, view] of declared)
    add(`module_utils/resources/${name}`, templates.render('declarations.py.hbs', { ...shared, ...view }));

  for (const hook of hookFiles(product)) {
    const source = relocateHook(hook.source)
      .replace(/^#!.*\n/, '')
      .trim();
    add(`module_utils/hooks/${hookModuleName(product, hook)}`, `${header('#', hook.file)}${source}\n`);
  }

  const modules = [
    ...product.resources.flatMap((resource) => resourceModules(collection, product, resource)),
    ...product.lookups.map((lookup) => lookupModule(collection, product, lookup)),
  ];
  const own = authOf(product)?.settings ?? [];
  const { isGoogle, endpointVariable, displayName: title } = product;
  const connection = { isGoogle, endpointVariable, ownConnection: own.length > 0 && connectionDocs(own) };
  for (const module of modules) {
    const view = { ...shared, ...module, ...connection };
    add(`modules/${module.name}`, templates.render(`modules/${module.template}.py.hbs`, view));
  }
  const routes = routesOf(product).map(({ name, successor, message }) => ({ name, successor, message }));
  return {
    files,
    summary: {
      title,
      isGoogle,
      group: actionGroup(product),
      settings: own,
      modules: modules.map(({ name, summary }) => ({ name, summary })),
      routes,
    },
  };
}

const markdownText = (text: string) => text.replace(/[\\`*_[\]<>|&]/g, '\\$&');

function renderPackage(
  summaries: Summary[],
  { settings, templates }: RenderContext,
  written: Guide[],
): Files {
  const collection = collectionOf(settings);
  const files: Files = new Map();
  const add = (path: string, text: string) => files.set(`${collection.folder}/${path}`, { text });

  const { hasGoogle, subject } = subjectOf(summaries);
  const isWanted = (name: string) => name.endsWith('.py') && !name.startsWith('runtime/tests/');
  for (const [path, { origin, text }] of runtimeSources(templates, hasGoogle, isWanted))
    add(`plugins/module_utils/${path}`, header('#', `templates/ansible/${origin}`) + text);
  add(RETRY_TABLE_FILE, retryTable());

  const guides = written.map(readGuide);
  for (const guide of guides) add(`docs/${guide.name}.md`, guideText(guide));

  const view = {
    ...collection,
    hasGoogle,
    subject,
    groups: [...new Set(summaries.map(({ group }) => group))].map((name) => {
      const members = summaries.filter(({ group }) => group === name);
      const settings = members[0]?.settings ?? [];
      return {
        name,
        modules: members.flatMap(({ modules }) => modules),
        defaults: firstSettings(settings).map(
          (setting) => `${setting.name}: "{{ ${setting.variable.toLowerCase()} }}"`,
        ),
      };
    }),
    guides: guideLinks(guides, 'docs'),
    header: header('#', 'products'),
    markdownHeader: `<!-- ${headerLines('products').join(' ')} -->`,
    author: yamlText(collection.author),
    repository: yamlText(collection.repository),
    oldestCore: CORE_VERSIONS[0],
    routing: yamlBlock(
      routing(
        summaries.flatMap(({ routes }) => routes),
        collection,
      ),
      '    ',
    ).trimEnd(),
    modules: summaries
      .flatMap(({ modules }) => modules)
      .map(({ name, summary }) => ({ name, summary: markdownText(summary) })),
  };
  for (const path of [
    'galaxy.yml',
    'meta/runtime.yml',
    'README.md',
    'CHANGELOG.md',
    'requirements.txt',
    'ruff.toml',
  ])
    add(path, templates.render(`collection/${path}.hbs`, view));
  add('tests/config.yml', templates.render('collection/config.yml.hbs', view));
  // Ansible refuses a line that is only a comment here, so the header follows each waiver.
  const waivers = view.modules.map(
    ({ name }) => `plugins/modules/${name}.py validate-modules:missing-gplv3-license`,
  );
  const text = waivers.map((waiver) => `${waiver} # ${headerLines('products').join(' ')}\n`).join('');
  if (text) for (const version of CORE_VERSIONS) add(`tests/sanity/ignore-${version}.txt`, text);
  return files;
}

export const renderer: Renderer<Summary> = { check, claims, renderProduct, renderPackage };
