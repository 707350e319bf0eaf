import { firstSettings } from '../../compiler/model/auth.js';
import type { Product } from '../../compiler/model/types.js';
import type { AccessSetting } from '../../core/index.js';
import { runtimeSources, subjectOf } from '../kit/edition.js';
import { header, headerLines } from '../kit/header.js';
import { guideLinks, guideText, readGuide } from '../kit/pages/guides.js';
import { relocateHook } from '../kit/python/hooks.js';
import { hookFiles } from '../kit/shared.js';
import type { Files, Guide, RenderContext, Rendered, Renderer, Shares } from '../kit/target.js';
import { check, claims } from './check.js';
import { declareLookup, declareResource } from './declarations.js';
import { routesOf, routing, withPast, type Route } from './former.js';
import { code } from './markup.js';
import { actionGroup, authOf, hookModuleName, lookupModuleName, moduleName } from './names.js';
import { lookupModule, resourceModules, type ModuleView } from './modules.js';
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

/** Writes the declaration of one resource or lookup, and the modules that use it. */
function moduleWriter(product: Product, { settings, templates }: RenderContext) {
  const { folder, license } = collectionOf(settings);
  const own = authOf(product)?.settings ?? [];
  const { isGoogle, endpointVariable } = product;
  const shared = { header: header('#', product.file), license };
  const connection = { isGoogle, endpointVariable, ownConnection: own.length > 0 && connectionDocs(own) };
  const file = (path: string, template: string, view: object) =>
    [
      `${folder}/plugins/${path}.py`,
      { text: templates.render(`${template}.py.hbs`, { ...shared, ...view }) },
    ] as const;
  return (name: string, declaration: object, modules: ModuleView[]) => ({
    files: new Map([
      file(`module_utils/resources/${name}`, 'declarations', declaration),
      ...modules.map((module) =>
        file(`modules/${module.name}`, `modules/${module.template}`, { ...module, ...connection }),
      ),
    ]),
    data: modules.map(({ name, summary }) => ({ name, summary })),
  });
}

function renderProduct(written: Product, context: RenderContext, shares: Shares): Rendered<Summary> {
  const product = withPast(written);
  const [collection, write] = [collectionOf(context.settings), moduleWriter(product, context)];
  const modules = [
    ...product.resources.flatMap((each) =>
      shares.add(product, each, () =>
        write(
          moduleName(product, each),
          declareResource(product, each),
          resourceModules(collection, product, each),
        ),
      ),
    ),
    ...product.lookups.flatMap((each) =>
      shares.add(product, each, () =>
        write(lookupModuleName(product, each), declareLookup(product, each), [
          lookupModule(collection, product, each),
        ]),
      ),
    ),
  ];
  const files: Files = new Map();
  for (const hook of hookFiles(product)) {
    const source = relocateHook(hook.source)
      .replace(/^#!.*\n/, '')
      .trim();
    files.set(`${collection.folder}/plugins/module_utils/hooks/${hookModuleName(product, hook)}.py`, {
      text: `${header('#', hook.file)}${source}\n`,
    });
  }
  const routes = routesOf(product).map(({ name, successor, message }) => ({ name, successor, message }));
  return {
    files,
    summary: {
      title: product.displayName,
      isGoogle: product.isGoogle,
      group: actionGroup(product),
      settings: authOf(product)?.settings ?? [],
      modules,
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
