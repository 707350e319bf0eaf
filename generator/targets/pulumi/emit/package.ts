// The files that belong to no one product.
import { readdirSync, readFileSync } from 'node:fs';
import { CORE_SOURCES } from '../../../installation.js';
import type { AccessSetting } from '../../../core/index.js';
import { runtimeSources, subjectOf, type Source } from '../../kit/edition.js';
import { header, headerLines } from '../../kit/header.js';
import { guideLinks, guideText, markdownHeader, readGuide } from '../../kit/pages/guides.js';
import type { Files, Guide, OutputFile, RenderContext } from '../../kit/target.js';
import { packageNames } from '../keys.js';
import type { Member, TypeReference } from '../model/types.js';
import { COMMON_SETTINGS, SETTINGS, type Setting } from '../runtime.js';
import { commentText } from './docs.js';
import { inputType } from './declarations.js';
import { quote } from './literal.js';
import { pagePath } from './pages.js';
import { schemaFile } from './schema.js';

export interface Summary {
  module: string;
  productName: string;
  title: string;
  isGoogle: boolean;
  settings: Omit<AccessSetting, 'role'>[];
  classes: string[];
  functions: string[];
  /** A short program, for the README. */
  sample?: string;
  /** The sections of `schema.json` that it has entries in. */
  sections: string[];
}

function settingMembers(summaries: Summary[], hasGoogle: boolean): Member[] {
  const added = summaries
    .flatMap(({ settings }) => settings)
    .map(({ name, description = '', variable, secret }): [string, Setting] => [
      name,
      { kind: 'string', description, variables: [variable], secret },
    ]);
  const all = hasGoogle
    ? [...Object.entries(SETTINGS), ...added]
    : [...added, ...Object.entries(COMMON_SETTINGS)];
  return all.map(([name, { kind, description, variables, secret }]) => {
    const type: TypeReference =
      kind === 'list' || kind === 'map' ? { kind, item: { kind: 'string' } } : { kind };
    const fallback = variables
      ? ` Also read from ${variables.map((variable) => `\`${variable}\``).join(', ')}.`
      : '';
    return { name, type, secret, description: description + fallback };
  });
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
  const { hasGoogle, subject } = subjectOf(summaries);
  const members = settingMembers(summaries, hasGoogle);
  const code = (list: string[]) => list.map((name) => `\`${name}\``).join(', ');
  const view = {
    ...names,
    version: settings.version,
    license: settings.license,
    repository: settings.repository && JSON.stringify(settings.repository),
    notice: headerLines('products/').join(' '),
    hasGoogle,
    subject,
    independent: summaries.flatMap(({ module, isGoogle }) => (isGoogle ? [] : quote(module))).join(', '),
    productSettings: summaries.flatMap((summary) =>
      summary.settings.map(({ name, secret = false }) => ({ name, secret })),
    ),
    modules: summaries.map(({ module, classes, functions }) => ({
      module,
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
  const isWanted = (name: string) => /(?<!\.test)\.ts$/.test(name);
  const core = readdirSync(CORE_SOURCES)
    .filter(isWanted)
    .map((name): [string, Source] => [
      `core/${name}`,
      { origin: `generator/core/${name}`, text: readFileSync(`${CORE_SOURCES}/${name}`, 'utf8') },
    ]);
  for (const [path, { origin, text }] of runtimeSources(templates, hasGoogle, isWanted, core)) {
    // The runtime imports the generator's core, and in the package it must import the copy.
    const up = '../'.repeat(path.split('/').length - 1) || './';
    const top = header('//', origin.replace(/^(?!generator)/, 'templates/pulumi/'));
    files.set(`runtime/${path}`, { text: `${top}\n${text.replace(/(\.\.\/)+generator\//g, up)}` });
  }
  const modules = Object.fromEntries(summaries.map(({ module, productName }) => [module, productName]));
  const sections = summaries.flatMap((summary) => summary.sections);
  return files.set('schema.json', schemaFile(sections, members, modules, subject, context));
}
