// The files that belong to no one product.
import { readdirSync, readFileSync } from 'node:fs';
import { CORE_SOURCES } from '../../../installation.js';
import { header, headerLines } from '../../kit/header.js';
import { guideLinks, guideText, markdownHeader, readGuide } from '../../kit/pages/guides.js';
import type { Files, Guide, OutputFile, RenderContext } from '../../kit/target.js';
import { packageNames } from '../keys.js';
import type { Member, TypeReference } from '../model/types.js';
import { SETTINGS, type Setting } from '../runtime.js';
import { commentText } from './docs.js';
import { inputType } from './declarations.js';
import { quote } from './literal.js';
import { pagePath } from './pages.js';
import { schemaFile } from './schema.js';

export interface Summary {
  module: string;
  productName: string;
  endpointSetting: string;
  endpointVariable: string;
  classes: string[];
  functions: string[];
  /** A short program, for the README. */
  sample?: string;
  /** The sections of `schema.json` that it has entries in. */
  sections: string[];
}

function settingMembers(summaries: Summary[]): Member[] {
  const endpoints = summaries.map(({ module, endpointSetting, endpointVariable }): [string, Setting] => [
    endpointSetting,
    { kind: 'string', description: `The base URL for the ${module} module.`, variables: [endpointVariable] },
  ]);
  return [...Object.entries<Setting>(SETTINGS), ...endpoints].map(
    ([name, { kind, description, variables, secret }]) => {
      const type: TypeReference =
        kind === 'list' || kind === 'map' ? { kind, item: { kind: 'string' } } : { kind };
      const fallback = variables
        ? ` Also read from ${variables.map((variable) => `\`${variable}\``).join(', ')}.`
        : '';
      return { name, type, secret, description: description + fallback };
    },
  );
}

/** The index of the pages, and the guides. */
function docFiles(summaries: Summary[], { templates, settings }: RenderContext, written: Guide[]): Files {
  const guides = written.map(readGuide);
  const index = templates.render('docs/index.md.hbs', {
    ...packageNames(settings),
    header: markdownHeader('products/'),
    guides: guideLinks(guides, '_guides'),
    modules: summaries.map(({ module, classes, functions }) => ({
      module,
      pages: [...classes, ...functions].map((name) => `[\`${name}\`](${pagePath(module, name)})`),
    })),
  });
  // No module's name starts with an underscore.
  const pages = guides.map((guide) => [`docs/_guides/${guide.name}.md`, { text: guideText(guide) }] as const);
  return new Map([['docs/index.md', { text: index }], ...pages]);
}

export function packageFiles(summaries: Summary[], context: RenderContext, guides: Guide[]): Files {
  const { templates, settings } = context;
  const names = packageNames(settings);
  const members = settingMembers(summaries);
  const code = (list: string[]) => list.map((name) => `\`${name}\``).join(', ');
  const view = {
    ...names,
    version: settings.version,
    license: settings.license,
    repository: settings.repository && JSON.stringify(settings.repository),
    notice: headerLines('products/').join(' '),
    modules: summaries.map(({ module, endpointSetting, classes, functions }) => ({
      module,
      endpointSetting,
      classes: code(classes),
      functions: code(functions),
    })),
    sample: summaries.flatMap(({ sample }) => sample ?? []).sort((a, b) => a.length - b.length)[0] ?? '',
    settings: members.map((member) => ({
      name: member.name,
      description: member.description,
      comment: commentText(member.description).replaceAll('\n', '\n * '),
      type: inputType(member, ''),
    })),
    secrets: members
      .filter(({ secret }) => secret)
      .map(({ name }) => quote(name))
      .join(', '),
  };
  const top = `${header('//', 'products/')}\n`;
  const files = docFiles(summaries, context, guides);
  for (const name of templates.list('package')) {
    const [path, text] = [name.replace(/^package\/|\.hbs$/g, ''), templates.render(name, view)];
    const file: OutputFile = path.endsWith('.ts') ? { text: top + text, format: 'typescript' } : { text };
    files.set(path, file);
  }
  files.set(`pulumi-resource-${names.name}`, {
    text: `#!/usr/bin/env node\n${top}require('./bin/plugin.js');\n`,
    executable: true,
  });
  // On Windows the engine starts only an `.exe` or a `.cmd`.
  files.set(`pulumi-resource-${names.name}.cmd`, {
    text: `${header('@rem', 'products/')}@node "%~dp0bin\\plugin.js" %*\n`,
  });
  const copy = (path: string, origin: string, text: string) =>
    /(?<!\.test)\.ts$/.test(path) && files.set(path, { text: `${header('//', origin)}\n${text}` });
  for (const name of readdirSync(CORE_SOURCES))
    copy(`runtime/core/${name}`, `generator/core/${name}`, readFileSync(`${CORE_SOURCES}/${name}`, 'utf8'));
  for (const name of templates.list('runtime')) {
    // The runtime imports the generator's core, and in the package it must import the copy.
    const up = '../'.repeat(name.split('/').length - 2) || './';
    copy(name, `templates/pulumi/${name}`, templates.read(name).replace(/(\.\.\/)+generator\//g, up));
  }
  const modules = Object.fromEntries(summaries.map(({ module, productName }) => [module, productName]));
  const sections = summaries.flatMap((summary) => summary.sections);
  return files.set('schema.json', schemaFile(sections, members, modules, context));
}
