import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadProject, type TargetView } from '../../build/project.js';
import { rootOf } from '../../build/selection.js';
import { createFiles } from '../../build/write/create-files.js';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { findYaml } from '../../compiler/load/layout.js';
import { decodeText } from '../../compiler/load/text.js';
import { hooksOfResource, type HookKind } from '../../compiler/model/hooks.js';
import type { Product } from '../../compiler/model/types.js';
import { findField } from '../../compiler/model/walk.js';
import { inStyleOf } from '../../formats/yaml/edit.js';
import { withEntry } from './entries.js';
import { draftOf, firstCase, subjectOf, type Subject } from './subject.js';

export interface ScaffoldOptions {
  /** Defaults to the current folder. */
  root?: string;
  /** Its key in override files, such as `post_create`. */
  hook: string;
  /** `product.Resource`, or `product.Resource.field` at any depth. */
  where: string;
  /** Defaults to each that would run the hook, and lacks it. */
  targets?: string[];
}

/** Paths from the root. */
export interface ScaffoldResult {
  written: string[];
  /** Source files that were there already. They are attached as they are. */
  kept: string[];
}

/** All that a target without a runtime can run. */
const ON_THE_BODY: HookKind[] = ['custom_expand', 'encoder'];

function obstacleIn(
  { target, products }: TargetView,
  { kind, resource, field }: Subject,
): string | undefined {
  const seen = products[0]?.resources.find(({ name }) => name === resource.name);
  if (!seen || (field && !findField(seen, field.path)))
    return `${target.title} has no ${field ? field.path : resource.name}.`;
  if (!target.traits.includes('runtime') && !ON_THE_BODY.includes(kind))
    return `${target.title} cannot run a ${kind} hook.`;
  const held = hooksOfResource(seen).find((use) => use.kind === kind && use.field?.path === field?.path);
  return held && `${target.title} has this hook already, in ${held.hook.file}.`;
}

/** Writes a hook's source for each target, attaches it, and gives it a first case. It writes all or nothing. */
export function scaffold(options: ScaffoldOptions): ScaffoldResult {
  const root = rootOf(options);
  const [id = '', ...steps] = options.where.split('.');
  const project = loadProject({ root, products: [id], targets: options.targets });
  const subject = subjectOf(project.products[0] as Product, options.hook, steps);
  const obstacles = project.views.flatMap((view) => obstacleIn(view, subject) ?? []);
  if (obstacles.length === project.views.length || (obstacles.length > 0 && options.targets?.length))
    throw new UsageError(obstacles.join(' '));

  const draft = draftOf(subject);
  const { kind, resource, field } = subject;
  const keys = ['resources', resource.name, ...(field ? ['properties', field.path] : []), kind];
  const [files, kept] = [new Map<string, string>(), new Set<string>()];
  const enter = (stem: string, value: object) => {
    const found = findYaml(root, `overrides/${id}/${stem}`, []);
    const file = found ?? `overrides/${id}/${stem}.yaml`;
    const bytes = found ? readFileSync(join(root, found)) : Buffer.from(schemaLine(root, stem));
    const text = withEntry(file, decodeText(bytes, file).replace(/\r\n?/g, '\n'), keys, value);
    if (text !== undefined) files.set(file, inStyleOf(bytes, text));
  };
  for (const { target } of project.views.filter((view) => !obstacleIn(view, subject))) {
    const { source, function: name } = target.scaffoldHook(draft);
    const file = `hooks/${draft.name}${target.hookExtension}`;
    const path = `overrides/${id}/${file}`;
    if (existsSync(join(root, path))) kept.add(path);
    else files.set(path, source);
    enter(target.name, { file, function: name });
  }
  enter('cases', [firstCase(draft)]);
  createFiles(root, files, { force: true });
  return { written: [...files.keys()], kept: [...kept] };
}

/** For editors, if the root has the schemas. */
function schemaLine(root: string, stem: string): string {
  const schema = ['schemas', 'docs/schemas']
    .map((folder) => `${folder}/${stem}.schema.json`)
    .find((file) => existsSync(join(root, file)));
  return schema ? `# yaml-language-server: $schema=../../${schema}\n` : '';
}
